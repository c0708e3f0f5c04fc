//! What follows the last level: the drive home, under fireworks.

use super::loader;
use super::screen::{GameError, Screen, Transition, leave_mission};
use crate::audio::Tune;
use crate::clock::{Ticks, schedule_tick};
use crate::context::{Context, GameState};
use crate::controls::Button;
use crate::draw::{self, Canvas};
use crate::level::Mission;

pub struct Ending {
    mission: Mission,
    now: Ticks,
}

impl Ending {
    pub fn after(mission: Mission) -> Self {
        Self { mission, now: Ticks::ZERO }
    }
}

impl Screen for Ending {
    fn on_enter(&mut self, context: &mut Context) -> Result<(), GameError> {
        context.audio().play(Tune::Victory);
        schedule_tick(context.shell, self.now);
        loader::load_title_art(context)
    }

    fn paint(&self, canvas: &mut Canvas, _: &GameState) {
        draw::title::draw_ending(canvas, self.now);
    }

    fn press(&mut self, context: &mut Context, button: Button) -> Transition {
        if matches!(button, Button::Select | Button::Back) {
            leave_mission(context.game, &self.mission)
        } else {
            Transition::Stay
        }
    }

    fn tick(&mut self, context: &mut Context) -> Result<Transition, GameError> {
        self.now = self.now.next();
        schedule_tick(context.shell, self.now);
        Ok(Transition::Repaint)
    }
}
