//! A world that runs and is shown, whether played or as the title's demo.

use aee_sdk::Rect;

use super::screen::SLICE_JOB;
use crate::autopilot::Autopilot;
use crate::context::Context;
use crate::controls::Controls;
use crate::draw::field::Field;
use crate::options::Slicing;
use crate::world::{Pilot, World};

pub struct Battle {
    pub world: Box<World>,
    pub field: Field,
    autopilot: Autopilot,
}

impl Battle {
    pub fn new(world: Box<World>, view: Rect, context: &Context) -> Self {
        let field = Field::new(context.game.art.field_scale, view, &world);
        Self { world, field, autopilot: Autopilot::default() }
    }

    pub fn tick(&mut self, context: &mut Context, keypad: Controls) {
        let flies_itself: bool = self.world.pilot == Pilot::Autopilot;
        let orders: Controls =
            if flies_itself { self.autopilot.orders(&mut self.world) } else { keypad };
        self.world.tick(orders);
        self.field.follow(&self.world);
        self.schedule_slice(context);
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
