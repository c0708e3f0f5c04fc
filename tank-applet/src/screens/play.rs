//! A mission in play, with the pause and the results over it.

use aee_sdk::{Color, Display, Millis, log};

use super::menu::{Leave, Menu};
use super::{Context, Failure, Mission, Next, SLICE_JOB, Screen};
use crate::ai::navigator::Navigator;
use crate::clock::{TICK_TIMER, Ticks, schedule_tick, show_soon};
use crate::controls::Button;
use crate::draw::field::Field;
use crate::draw::widgets::Dialog;
use crate::draw::{hud, palette};
use crate::level::{LevelNumber, Theme};
use crate::options::Slicing;
use crate::text::Text;
use crate::world::{Outcome, Pilot, Tally, World};

/// Play runs on this long after the last shot, so that its blast is seen.
const AFTERMATH: Ticks = Ticks(40);
/// The results ignore SELECT this long, since the player may still be firing.
const RESULTS_GUARD: Millis = Millis(400);

/// A dialog that holds the game still.
struct Overlay {
    heading: &'static str,
    color: Color,
    rows: Vec<(&'static str, String)>,
    /// `None` resumes play.
    menu: Menu<Option<Leave>>,
    selectable_at: Millis,
}

pub struct Play {
    mission: Mission,
    world: World,
    field: Field,
    overlay: Option<Overlay>,
}

impl Play {
    pub(super) fn new(context: &mut Context, mission: Mission, world: World, theme: Theme) -> Self {
        match mission {
            Mission::Level(number) => log::info!("level {number} started"),
            Mission::Arena { .. } => log::info!("arena started"),
        }
        context.session.keypad.leave_menu();
        let field: Field = Field::new(context.shell.display().size(), theme, &world);
        Self { mission, world, field, overlay: None }
    }

    fn paint(&self, context: &mut Context) {
        let mut display: Display = context.shell.display();
        self.field.draw(&mut display, &context.session.art, &self.world);
        hud::draw(&mut display, &context.session.art, &self.world);
        if let Some(Overlay { heading, color, rows, menu, .. }) = &self.overlay {
            let rows: Vec<(&str, &str)> =
                rows.iter().map(|(label, value)| (*label, &value[..])).collect();
            Dialog { heading, color: *color, rows: &rows, choices: menu.choices() }
                .draw(&mut display);
        } else if let Mission::Level(number) = self.mission {
            let text: &Text = context.session.text;
            hud::announce(
                &mut display,
                self.world.now,
                text.level_names[number.index()],
                text.level_hints[number.index()],
            );
        }
        display.update();
    }

    fn pause(&mut self, text: &Text) {
        let menu: Menu<Option<Leave>> = Menu::new(&[
            (text.resume, None),
            (text.restart, Some(Leave::For(self.mission))),
            (text.quit, Some(Leave::ToTitle)),
        ]);
        let (heading, color): (&str, Color) = (text.paused, palette::GOLD);
        self.overlay =
            Some(Overlay { heading, color, rows: Vec::new(), menu, selectable_at: Millis(0) });
    }

    fn show_results(
        &mut self,
        context: &mut Context,
        number: LevelNumber,
        outcome: Outcome,
        at: Ticks,
    ) {
        let text: &Text = context.session.text;
        let onward = |label: &'static str, level: LevelNumber| {
            (label, Some(Leave::For(Mission::Level(level))))
        };
        let quit: (&str, Option<Leave>) = (text.quit, Some(Leave::ToTitle));
        let (heading, color, menu): (&str, Color, Menu<Option<Leave>>) =
            match (outcome, number.next()) {
                (Outcome::Lost, _) => {
                    (text.lost, palette::RED, Menu::new(&[onward(text.restart, number), quit]))
                }
                (Outcome::Cleared, Some(next)) => (
                    text.cleared,
                    palette::GREEN,
                    Menu::new(&[onward(text.next_level, next), quit]),
                ),
                (Outcome::Cleared, None) => (text.victory, palette::GOLD, Menu::new(&[quit])),
            };

        let Tally { shots, hits, destroyed } = self.world.tally;
        let seconds: u32 = at.whole_seconds();
        let rows: Vec<(&str, String)> = vec![
            (text.time, format!("{}:{:02}", seconds / 60, seconds % 60)),
            (
                text.destroyed,
                format!("{destroyed}/{}", destroyed as usize + self.world.enemies.len()),
            ),
            (text.accuracy, format!("{}%", hits * 100 / shots.max(1))),
        ];
        let selectable_at: Millis = context.shell.now() + RESULTS_GUARD;
        self.overlay = Some(Overlay { heading, color, rows, menu, selectable_at });
    }

    fn log_routes(&self) {
        let navigators = || self.world.enemies.iter().map(|enemy| &enemy.navigator);
        let served: u32 = navigators().map(|navigator| navigator.routes_served).sum();
        let hunters: usize = navigators().filter(|navigator| navigator.routes_served > 0).count();
        let wait = |navigator: &Navigator| -> Ticks { navigator.longest_wait(self.world.now) };
        let Millis(longest) = navigators().map(wait).max().unwrap_or_default().millis();
        log::info!("routes served={served} hunters_served={hunters} longest_wait_ms={longest}");
    }

    fn report(&mut self, context: &mut Context) {
        let now: Ticks = self.world.now;
        match (self.mission, self.world.outcome) {
            (Mission::Arena { .. }, _) if now.every(Ticks::SECOND) => self.log_routes(),
            (Mission::Level(number), Some((outcome, at))) if now == at => match outcome {
                Outcome::Cleared => {
                    log::info!("level {number} cleared");
                    context.session.level = number.next().unwrap_or(LevelNumber::FIRST);
                }
                Outcome::Lost => log::info!("level {number} lost"),
            },
            (Mission::Level(number), Some((outcome, at))) if now >= at + AFTERMATH => {
                self.show_results(context, number, outcome, at);
            }
            _ => {}
        }
    }

    fn keep_searching(&self, context: &mut Context) {
        if self.world.has_searches() {
            context.shell.continue_later(SLICE_JOB);
        }
    }
}

impl Screen for Play {
    fn show(&mut self, context: &mut Context) -> Result<(), Failure> {
        self.paint(context);
        if self.overlay.is_none() && context.shell.timer_remaining(TICK_TIMER).is_none() {
            schedule_tick(context.shell, self.world.now);
        }
        Ok(())
    }

    fn press(&mut self, context: &mut Context, button: Button) -> Next {
        match (&mut self.overlay, button) {
            (None, Button::Back) => self.pause(context.session.text),
            (None, _) | (Some(_), Button::Left | Button::Right) => return Next::Stay,
            (Some(_), Button::Back) => return Leave::ToTitle.next(),
            (Some(overlay), _) if context.shell.now() < overlay.selectable_at => return Next::Stay,
            (Some(overlay), _) => match overlay.menu.press(button) {
                Some(Some(leave)) => return leave.next(),
                Some(None) => {
                    self.overlay = None;
                    context.session.keypad.leave_menu();
                }
                None => {}
            },
        }
        show_soon(context.shell);
        Next::Stay
    }

    fn tick(&mut self, context: &mut Context) -> Next {
        if self.overlay.is_some() {
            return Next::Stay;
        }
        self.world.tick(context.session.keypad.read());
        self.field.follow(&self.world);
        self.report(context);
        show_soon(context.shell);
        if self.overlay.is_none() {
            schedule_tick(context.shell, self.world.now);
            self.keep_searching(context);
        } else if self.world.pilot == Pilot::Autopilot {
            self.paint(context);
            return Next::Exit;
        }
        Next::Stay
    }

    fn slice(&mut self, context: &mut Context) -> Result<Next, Failure> {
        if self.overlay.is_none() {
            self.world.search_slice();
            while context.session.options.slicing == Slicing::Off && self.world.has_searches() {
                self.world.search_slice();
            }
            self.keep_searching(context);
        }
        Ok(Next::Stay)
    }

    /// A tank that drives itself has nobody to wait for, and goes on when resumed.
    fn suspend(&mut self, context: &mut Context) {
        if self.overlay.is_none() && self.world.pilot == Pilot::Keypad {
            self.pause(context.session.text);
        }
    }
}
