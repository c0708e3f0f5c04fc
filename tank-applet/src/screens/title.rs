//! The title screen, and the help over it.

use aee_sdk::Display;

use super::menu::Menu;
use super::{Context, Failure, Mission, Next, Screen, start};
use crate::clock::{Ticks, schedule_tick};
use crate::controls::Button;
use crate::draw::widgets::{Choices, Dialog};
use crate::draw::{Scale, palette, title};
use crate::level::LevelNumber;
use crate::text::Text;

#[derive(Clone, Copy)]
enum Action {
    Play,
    Help,
}

#[derive(Default)]
pub struct Title {
    menu: Option<Menu<Action>>,
    now: Ticks,
    showing_help: bool,
}

impl Title {
    /// Paints, and keeps the scenery rolling unless the help is open.
    fn paint(&self, context: &mut Context) {
        let text: &Text = context.session.text;
        let mut display: Display = context.shell.display();
        let menu: Option<Choices> = self.menu.as_ref().map(Menu::choices);
        title::draw(
            &mut display,
            &context.session.art,
            self.now,
            menu.filter(|_| !self.showing_help),
        );
        if self.showing_help {
            let choices: Choices = Choices { labels: &[text.back], selected: 0 };
            Dialog { heading: text.help, color: palette::GOLD, rows: &text.keys, choices }
                .draw(&mut display);
        }
        display.update();
    }
}

impl Screen for Title {
    fn show(&mut self, context: &mut Context) -> Result<(), Failure> {
        let text: &Text = context.session.text;
        let mut display: Display = context.shell.display();
        let scale: Scale = Scale::of_menus(display.size());
        context.session.art.choose(&mut display, scale, &title::SHEETS);
        while !context.session.art.load_one(&mut display)? {}
        let play: &str =
            if context.session.level == LevelNumber::FIRST { text.play } else { text.resume };
        self.menu
            .get_or_insert_with(|| Menu::new(&[(play, Action::Play), (text.help, Action::Help)]));
        self.paint(context);
        schedule_tick(context.shell, self.now);
        Ok(())
    }

    fn press(&mut self, context: &mut Context, button: Button) -> Next {
        if self.showing_help {
            if let Button::Select | Button::Back = button {
                self.showing_help = false;
                schedule_tick(context.shell, self.now);
            }
            return Next::Stay;
        }
        match self.menu.as_mut().and_then(|menu| menu.press(button)) {
            Some(Action::Play) => return start(Mission::Level(context.session.level)),
            Some(Action::Help) => {
                self.showing_help = true;
                self.paint(context);
            }
            None if button == Button::Back => return Next::Exit,
            None => {}
        }
        Next::Stay
    }

    fn tick(&mut self, context: &mut Context) -> Next {
        if !self.showing_help {
            self.now = self.now.next();
            self.paint(context);
            schedule_tick(context.shell, self.now);
        }
        Next::Stay
    }
}
