//! Spreads the painting of a frame over as many events as it needs.
//!
//! A frame is a fixed series of layers, and a layer is a list of strokes. Each stroke has a price,
//! no less than its cycles, worked out from what it draws. An event paints until the next stroke
//! would take it past its allowance, and the next event goes on from there.

use aee_sdk::Size;

/// On the slowest handset, whose events may take 400,000 cycles.
const ALLOWANCE: i32 = 340_000;
/// A larger screen has a faster handset behind it, and gets as much again for this many pixels.
const PIXELS_PER_ALLOWANCE: i32 = 2 * 120 * 160;

/// What one event may paint on a screen of this size.
pub fn allowance(screen: Size) -> i32 {
    ALLOWANCE * (1 + screen.width * screen.height / PIXELS_PER_ALLOWANCE)
}

/// The rest of the frame must wait for another event.
pub struct Unfinished;

pub struct Pace {
    pub allowance: i32,
    spent: i32,
    /// How many layers this event has come to.
    layers_met: usize,
    /// The layer and the stroke to paint next.
    layer: usize,
    stroke: usize,
}

impl Pace {
    pub fn new(view: Size) -> Self {
        Self { allowance: allowance(view), spent: 0, layers_met: 0, layer: 0, stroke: 0 }
    }

    pub fn begin_frame(&mut self) {
        (self.layer, self.stroke) = (0, 0);
    }

    pub fn begin_event(&mut self) {
        (self.spent, self.layers_met) = (0, 0);
    }

    /// The strokes of the next layer that are still to paint. Each must be [paid](Self::pay) for.
    pub fn layer<'a, Stroke>(&mut self, strokes: &'a [Stroke]) -> &'a [Stroke] {
        self.layers_met += 1;
        if self.layers_met > self.layer {
            (self.layer, self.stroke) = (self.layers_met, 0);
        }
        // A tick between two events may have shortened the list.
        strokes.get(self.stroke..).filter(|_| self.layers_met == self.layer).unwrap_or_default()
    }

    /// An event's first stroke is never refused, so that every frame comes to an end.
    #[inline(always)]
    pub fn pay(&mut self, price: i32) -> Result<(), Unfinished> {
        if self.spent > 0 && self.spent + price > self.allowance {
            return Err(Unfinished);
        }
        self.spent += price;
        self.stroke += 1;
        Ok(())
    }

    /// A layer of one stroke. Answers whether it is to be painted now.
    pub fn single(&mut self, price: i32) -> Result<bool, Unfinished> {
        if self.layer(&[()]).is_empty() { Ok(false) } else { self.pay(price).map(|()| true) }
    }
}
