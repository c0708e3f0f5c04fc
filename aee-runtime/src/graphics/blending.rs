//! Laying a colour over another.

use aee_sdk::{Blend, Color};

pub(super) const OPAQUE: u8 = 255;
const CHANNELS: [u32; 3] = [0xF800, 0x07E0, 0x001F];

/// A pixel of a bitmap.
#[derive(Clone, Copy, Default)]
pub(super) struct Texel {
    pub color: Color,
    pub opacity: u8,
}

impl Texel {
    #[inline]
    pub(super) fn lay_over(self, beneath: &mut u16, blend: Blend) {
        if self.opacity == 0 {
            return;
        }
        let combine = |channel: fn(u32, u32, u32) -> u32| -> Color {
            let (old, new): (u32, u32) = ((*beneath).into(), self.color.0.into());
            Color(
                CHANNELS
                    .iter()
                    .map(|&mask| (channel(old & mask, new & mask, mask) & mask) as u16)
                    .sum(),
            )
        };
        let color: Color = match blend {
            Blend::Add => combine(|old, new, full| (old + new).min(full)),
            Blend::Multiply => combine(|old, new, full| old * new / full),
            _ => self.color,
        };
        *beneath = if self.opacity == OPAQUE {
            color.0
        } else {
            Color(*beneath).mix(color, self.opacity).0
        };
    }
}
