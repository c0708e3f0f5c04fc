//! The briefing, behind which the level's art and corner table load a slice at a time.

use aee_sdk::{Display, Millis};
use fastrand::Rng;

use super::play::Play;
use super::{Context, Failure, Mission, Next, SLICE_JOB, Screen, back_to_title};
use crate::controls::Button;
use crate::draw::briefing::Briefing;
use crate::draw::{Scale, field};
use crate::level::{Level, Theme};
use crate::options::Slicing;
use crate::text::Text;
use crate::world::{Pilot, World};

/// Slices come faster than the screen needs repainting.
const PAINT_INTERVAL: Millis = Millis(30);

pub struct Loading {
    mission: Mission,
    /// Made by the first slice.
    world: Option<(World, Theme)>,
    painted_at: Millis,
}

impl Loading {
    pub(super) fn new(mission: Mission) -> Self {
        Self { mission, world: None, painted_at: Millis(0) }
    }

    fn work(&mut self, context: &mut Context) -> Result<bool, Failure> {
        loop {
            let loaded: bool = self.step(context)?;
            if loaded || context.session.options.slicing == Slicing::On {
                return Ok(loaded);
            }
        }
    }

    /// Does one event's share, and answers whether all is loaded.
    fn step(&mut self, context: &mut Context) -> Result<bool, Failure> {
        let Some((world, _)) = &mut self.world else {
            self.world = Some(self.make_world(context)?);
            return Ok(false);
        };
        Ok(context.session.art.load_one(&mut context.shell.display())? && world.load_slice()?)
    }

    fn make_world(
        &self,
        Context { shell, session }: &mut Context,
    ) -> Result<(World, Theme), Failure> {
        let mut random: Rng = Rng::with_seed(shell.random().into());
        let pilot: Pilot = if session.options.autopilot { Pilot::Autopilot } else { Pilot::Keypad };
        let (level, pilot): (Level, Pilot) = match self.mission {
            Mission::Level(number) => (Level::numbered(number), pilot),
            Mission::Arena { hunters } => {
                let theme: Theme = Level::numbered(session.level).theme;
                (Level::arena(hunters, theme, &mut random), Pilot::Decoy)
            }
        };
        let mut display: Display = shell.display();
        let scale: Scale = Scale::of_field(display.size());
        session.art.choose(&mut display, scale, &field::sheets(&level));
        let theme: Theme = level.theme;
        Ok((World::new(level, pilot, random)?, theme))
    }

    fn paint(&mut self, context: &mut Context) {
        let text: &Text = context.session.text;
        let (number, name, objective): (String, &str, &str) = match self.mission {
            Mission::Level(number) => (
                format!("{} {number}", text.level),
                text.level_names[number.index()],
                text.objective,
            ),
            Mission::Arena { hunters } => {
                (format!("{} {hunters}", text.hunters), text.arena, text.arena_objective)
            }
        };
        let percent: u32 = self.world.as_ref().map_or(0, |(world, _)| {
            (context.session.art.percent_loaded() + 3 * world.percent_loaded()) / 4
        });
        self.painted_at = context.shell.now();
        let mut display: Display = context.shell.display();
        Briefing { number: &number, name, objective, percent }.draw(&mut display);
        display.update();
    }
}

impl Screen for Loading {
    fn show(&mut self, context: &mut Context) -> Result<(), Failure> {
        if let Mission::Level(number) = self.mission {
            context.session.level = number;
        }
        self.paint(context);
        context.shell.continue_later(SLICE_JOB);
        Ok(())
    }

    fn press(&mut self, _: &mut Context, button: Button) -> Next {
        if button == Button::Back { back_to_title() } else { Next::Stay }
    }

    fn slice(&mut self, context: &mut Context) -> Result<Next, Failure> {
        if context.shell.now() - self.painted_at > PAINT_INTERVAL {
            self.paint(context);
        } else if self.work(context)?
            && let Some((world, theme)) = self.world.take()
        {
            return Ok(Next::Show(Box::new(Play::new(context, self.mission, world, theme))));
        }
        context.shell.continue_later(SLICE_JOB);
        Ok(Next::Stay)
    }
}
