//! The dialogs: the pause and notices, and what the results share with them.

use aee_sdk::Millis;

use super::ending::Ending;
use super::help::Help;
use super::scores::NameEntry;
use super::screen::{GameError, Screen, Transition, leave_mission, step};
use super::settings::SettingsScreen;
use crate::clock::{Ticks, schedule_tick};
use crate::context::{Context, GameState};
use crate::controls::Button;
use crate::draw::widgets::Panel;
use crate::draw::{Canvas, palette};
use crate::level::Mission;
use crate::text::{self, Phrase};

/// After play, a dialog waits for this long without a key.
const INPUT_DELAY: Millis = Millis(400);

#[derive(Clone)]
pub enum Action {
    Close,
    /// Starts a mission from its beginning.
    Start(Mission),
    /// Starts a mission, or takes it up where it was left.
    Open(Mission),
    Settings,
    Help,
    Sign(usize),
    Ending(Mission),
    Leave(Mission),
}

pub struct Dialog {
    panel: Panel,
    actions: Vec<Action>,
    on_back: Action,
    accepts_input_at: Millis,
    /// The game exits once it has been shown.
    is_last: bool,
}

impl Dialog {
    pub fn new(mut panel: Panel, items: Vec<(Phrase, Action)>, on_back: Action) -> Self {
        let actions: Vec<Action>;
        (panel.choices, actions) = items.into_iter().unzip();
        Self { panel, actions, on_back, accepts_input_at: Millis(0), is_last: false }
    }

    /// For one that opens while the player may still be firing. If it `is_last`, the game exits.
    pub fn after_play(self, now: Millis, is_last: bool) -> Self {
        Self { accepts_input_at: now + INPUT_DELAY, is_last, ..self }
    }
}

pub fn notice(message: Phrase) -> Box<dyn Screen> {
    let panel = Panel { message: Some(message), ..Panel::new(text::NOTICE, palette::RED) };
    Box::new(Dialog::new(panel, vec![(text::OK, Action::Close)], Action::Close))
}

pub fn pause(mission: &Mission) -> Box<dyn Screen> {
    let items: Vec<(Phrase, Action)> = vec![
        (text::RESUME, Action::Close),
        (text::RESTART, Action::Start(mission.clone())),
        (text::SETTINGS, Action::Settings),
        (text::HELP, Action::Help),
        (text::QUIT, Action::Leave(mission.clone())),
    ];
    Box::new(Dialog::new(
        Panel::new(text::PAUSED, palette::GOLD),
        items,
        Action::Leave(mission.clone()),
    ))
}

impl Screen for Dialog {
    fn is_dialog(&self) -> bool {
        true
    }

    fn on_enter(&mut self, context: &mut Context) -> Result<(), GameError> {
        if self.is_last {
            schedule_tick(context.shell, Ticks::ZERO);
        }
        Ok(())
    }

    fn tick(&mut self, _: &mut Context) -> Result<Transition, GameError> {
        Ok(Transition::Exit)
    }

    fn paint(&self, canvas: &mut Canvas, _: &GameState) {
        self.panel.draw(canvas);
    }

    fn press(&mut self, context: &mut Context, button: Button) -> Transition {
        let action: &Action = match button {
            _ if context.shell.now() < self.accepts_input_at => {
                self.accepts_input_at = context.shell.now() + INPUT_DELAY;
                return Transition::Stay;
            }
            Button::Select => &self.actions[self.panel.selected],
            Button::Back => &self.on_back,
            Button::Up | Button::Down => {
                self.panel.selected =
                    step(self.panel.selected, self.actions.len(), button == Button::Down);
                context.audio().click();
                return Transition::Repaint;
            }
            _ => return Transition::Stay,
        };
        match action.clone() {
            Action::Close => Transition::Pop,
            Action::Start(mission) => {
                if !matches!(mission, Mission::Replay(_)) {
                    context.game.progress_mut().0.snapshot.clear();
                }
                Transition::Briefing(mission)
            }
            Action::Open(mission) => Transition::Briefing(mission),
            Action::Settings => Transition::Push(Box::new(SettingsScreen::default())),
            Action::Help => Transition::Push(Box::new(Help::default())),
            Action::Sign(place) => {
                self.panel.selected = step(self.panel.selected, self.actions.len(), true);
                Transition::Push(Box::new(NameEntry::new(context.game, place)))
            }
            Action::Ending(mission) => Transition::ResetTo(Box::new(Ending::after(mission))),
            Action::Leave(mission) => leave_mission(context.game, &mission),
        }
    }
}
