//! What follows the last level: the drive home, under fireworks.

use super::loader;
use super::screen::{Failure, Next, Screen, leave_mission};
use crate::audio;
use crate::clock::{Ticks, schedule_tick};
use crate::controls::Button;
use crate::draw::{self, Canvas};
use crate::session::{Context, Session};

#[derive(Default)]
pub struct Ending {
    now: Ticks,
}

impl Screen for Ending {
    fn wake(&mut self, context: &mut Context) -> Result<(), Failure> {
        context.audio().play(&audio::VICTORY);
        schedule_tick(context.shell, self.now);
        loader::load_title_art(context)
    }

    fn paint(&self, canvas: &mut Canvas, _: &Session) {
        draw::title::draw_ending(canvas, self.now);
    }

    fn press(&mut self, context: &mut Context, button: Button) -> Next {
        if matches!(button, Button::Select | Button::Back) {
            leave_mission(context.session)
        } else {
            Next::Stay
        }
    }

    fn tick(&mut self, context: &mut Context) -> Result<Next, Failure> {
        self.now = self.now.next();
        schedule_tick(context.shell, self.now);
        Ok(Next::Repaint)
    }
}
