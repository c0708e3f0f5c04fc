//! The dialogs: the pause, the results and notices.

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
use crate::level::{LevelNumber, Mission};
use crate::text::{self, Phrase};
use crate::world::{Outcome, Pilot, Scoreboard, World};
use crate::{audio, save};

/// The results wait for this long without a key, since the player may still be firing.
const RESULTS_INPUT_DELAY: Millis = Millis(400);

#[derive(Clone)]
enum Action {
    Close,
    /// Starts a mission from its beginning.
    Start(Mission),
    Settings,
    Help,
    Sign(usize),
    Ending,
    Leave,
}

struct Dialog {
    panel: Panel,
    actions: Vec<Action>,
    on_back: Action,
    accepts_input_at: Millis,
    /// The game exits once it has been shown.
    is_last: bool,
}

impl Dialog {
    fn new(mut panel: Panel, items: Vec<(Phrase, Action)>, on_back: Action) -> Self {
        let actions: Vec<Action>;
        (panel.choices, actions) = items.into_iter().unzip();
        Self { panel, actions, on_back, accepts_input_at: Millis(0), is_last: false }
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
        (text::QUIT, Action::Leave),
    ];
    Box::new(Dialog::new(Panel::new(text::PAUSED, palette::GOLD), items, Action::Leave))
}

/// How a mission ended.
pub struct MissionResult<'a> {
    pub mission: &'a Mission,
    pub outcome: Outcome,
    pub at: Ticks,
    /// The place won among the high scores.
    pub place: Option<usize>,
}

pub fn results(context: &mut Context, result: &MissionResult, world: &World) -> Box<dyn Screen> {
    let again = || Some((text::RESTART, Action::Start(result.mission.clone())));
    let onward = |next: LevelNumber| (text::NEXT_LEVEL, Action::Start(Mission::Level(next)));
    let base_fell: bool = world.base.as_ref().is_some_and(|base| !base.is_alive());
    let is_won: bool = result.outcome == Outcome::Cleared;
    let is_the_end: bool = is_won && *result.mission == Mission::Level(LevelNumber::LAST);
    let (heading, item): (Phrase, Option<(Phrase, Action)>) = match result.mission {
        _ if !is_won => (if base_fell { text::BASE_LOST } else { text::GAME_OVER }, again()),
        Mission::Level(number) => (text::CLEARED, number.next().map(onward)),
        _ => (text::CLEARED, again()),
    };
    context.audio().play(if is_won { &audio::CLEARED } else { &audio::LOST });

    let panel = Panel {
        stars: is_won.then(|| save::stars(&world.scoreboard)),
        rows: figures(result, world),
        ..Panel::new(heading, if is_won { palette::GREEN } else { palette::RED })
    };
    let sign: Option<(Phrase, Action)> =
        result.place.map(|place| (text::SIGN_SCORE, Action::Sign(place)));
    let leave: (Phrase, Action) =
        if is_the_end { (text::THE_END, Action::Ending) } else { (text::QUIT, Action::Leave) };
    let on_back: Action = leave.1.clone();
    let items: Vec<(Phrase, Action)> = sign.into_iter().chain(item).chain([leave]).collect();
    Box::new(Dialog {
        accepts_input_at: context.shell.now() + RESULTS_INPUT_DELAY,
        is_last: world.pilot == Pilot::Autopilot,
        ..Dialog::new(panel, items, on_back)
    })
}

fn figures(result: &MissionResult, world: &World) -> Vec<(Phrase, String)> {
    let Scoreboard { shots, hits, destroyed, score, .. } = world.scoreboard;
    let seconds: u32 = result.at.whole_seconds();
    vec![
        (text::TIME, format!("{}:{:02}", seconds / 60, seconds % 60)),
        (text::ACCURACY, format!("{}%", hits * 100 / shots.max(1))),
        match result.outcome {
            Outcome::Cleared => (text::BONUS, format!("+{}", world.bonus())),
            Outcome::Lost => (text::DESTROYED, destroyed.to_string()),
        },
        (text::SCORE, score.to_string()),
    ]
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
                self.accepts_input_at = context.shell.now() + RESULTS_INPUT_DELAY;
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
                context.game.save.snapshot.clear();
                Transition::Briefing(mission)
            }
            Action::Settings => Transition::Push(Box::new(SettingsScreen::default())),
            Action::Help => Transition::Push(Box::new(Help::default())),
            Action::Sign(place) => {
                self.panel.selected = step(self.panel.selected, self.actions.len(), true);
                Transition::Push(Box::new(NameEntry::new(context.game, place)))
            }
            Action::Ending => Transition::ResetTo(Box::new(Ending::default())),
            Action::Leave => leave_mission(context.game),
        }
    }
}
