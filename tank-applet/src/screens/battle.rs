//! A world that runs and is shown, whether played or as the title's demo.

use aee_sdk::{Millis, Rect};

use super::screen::SLICE_JOB;
use crate::autopilot::Autopilot;
use crate::clock::{TICK_TIMER, Ticks};
use crate::context::Context;
use crate::controls::Controls;
use crate::draw::field::Field;
use crate::options::Slicing;
use crate::world::{Pilot, Tick, World};

pub struct Battle {
    pub world: Box<World>,
    pub field: Field,
    autopilot: Autopilot,
    /// A tick that was too much for one event.
    tick: Option<Tick>,
    tick_began: Millis,
}

impl Battle {
    pub fn new(world: Box<World>, view: Rect, context: &Context) -> Self {
        let field = Field::new(context.game.art.field_scale, view, &world);
        Self { world, field, autopilot: Autopilot::default(), tick: None, tick_began: Millis(0) }
    }

    /// Runs a tick, or one event's share of a crowded one. Only a new tick takes the `keypad`.
    pub fn tick(&mut self, context: &mut Context, keypad: Controls) {
        let mut tick: Tick = self.tick.take().unwrap_or_else(|| {
            self.tick_began = context.shell.now();
            match self.world.pilot {
                Pilot::Autopilot => {
                    Tick::planned(&mut self.world, |world| self.autopilot.orders(world))
                }
                _ => Tick::new(keypad),
            }
        });
        if self.world.tick_slice(&mut tick) {
            self.field.follow(&self.world);
            self.schedule_slice(context);
        } else {
            self.tick = Some(tick);
        }
    }

    pub fn is_mid_tick(&self) -> bool {
        self.tick.is_some()
    }

    /// Asks for the rest of this tick at once, or else for the next tick on the beat.
    pub fn schedule_tick(&self, context: &mut Context) {
        let now: Ticks = self.world.now;
        let due: Millis = self.tick_began + (now.next().millis() - now.millis());
        let wait: u64 =
            if self.is_mid_tick() { 0 } else { due.0.saturating_sub(context.shell.now().0) };
        context.shell.set_timer(TICK_TIMER, Millis(wait));
    }

    /// One slice of whatever is done between ticks.
    pub fn slice(&mut self, context: &mut Context) {
        if self.field.is_stale(&self.world, context.game.ai_view) {
            self.field.refresh(&mut context.shell.display(), &mut context.game.art, &self.world);
        } else {
            self.world.search_slice();
            while context.game.options.slicing == Slicing::Off && self.world.has_searches() {
                self.world.search_slice();
            }
        }
        self.schedule_slice(context);
    }

    pub fn schedule_slice(&self, context: &mut Context) {
        if self.world.has_searches() || self.field.is_stale(&self.world, context.game.ai_view) {
            context.shell.continue_later(SLICE_JOB);
        }
    }
}
