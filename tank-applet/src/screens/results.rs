//! The results of a mission.

use aee_sdk::Color;

use super::dialog::{Action, Dialog};
use super::screen::Screen;
use crate::audio::Tune;
use crate::clock::Ticks;
use crate::context::{Context, GameState};
use crate::draw::palette;
use crate::draw::widgets::{Figure, Panel};
use crate::level::Mission;
use crate::text::{self, Phrase};
use crate::world::rating::GOOD_ACCURACY;
use crate::world::{Outcome, Pilot, Scoreboard, World};

/// How a mission ended.
pub struct MissionResult<'a> {
    pub mission: &'a Mission,
    pub outcome: Outcome,
    pub at: Ticks,
    /// The place won among the high scores.
    pub place: Option<usize>,
}

#[inline(never)] // The sandbox charges a function for its whole body, taken or not.
pub fn dialog(context: &mut Context, result: &MissionResult, world: &World) -> Box<dyn Screen> {
    let is_won: bool = result.outcome == Outcome::Cleared;
    context.audio().play(if is_won { Tune::Cleared } else { Tune::Lost });
    let panel: Panel = if is_won {
        Panel {
            stars: Some(world.scoreboard.stars(result.at, world.par)),
            rows: figures_of_a_win(result.at, world),
            ..Panel::new(text::CLEARED, palette::GREEN)
        }
    } else {
        let base_fell: bool = world.base.as_ref().is_some_and(|base| !base.is_alive());
        Panel {
            rows: figures_of_a_defeat(result.at, world),
            ..Panel::new(if base_fell { text::BASE_LOST } else { text::GAME_OVER }, palette::RED)
        }
    };
    let (onward, leave) = ways_on(context.game, result.mission, is_won);
    let sign: Option<(Phrase, Action)> =
        result.place.map(|place| (text::SIGN_SCORE, Action::Sign(place)));
    let on_back: Action = leave.1.clone();
    let items: Vec<(Phrase, Action)> = sign.into_iter().chain(onward).chain([leave]).collect();
    let dialog = Dialog::new(panel, items, on_back);
    Box::new(dialog.after_play(context.shell.now(), world.pilot == Pilot::Autopilot))
}

/// What to play next, if anything, and the way out.
fn ways_on(
    game: &GameState,
    mission: &Mission,
    is_won: bool,
) -> (Option<(Phrase, Action)>, (Phrase, Action)) {
    let leave: (Phrase, Action) = (text::QUIT, Action::Leave(mission.clone()));
    let next = mission.level().and_then(|level| game.pack.after(level)).filter(|_| is_won);
    match (mission, next) {
        (_, Some(next)) => {
            let next: Mission = game.progress().mission(next, game.pack.last);
            (Some((text::NEXT_LEVEL, Action::Open(next))), leave)
        }
        (Mission::Level(_), None) if is_won => {
            (None, (text::THE_END, Action::Ending(mission.clone())))
        }
        _ => (Some((text::RESTART, Action::Start(mission.clone()))), leave),
    }
}

/// What stars depend on is green if it was good enough, and else red beside what would have been.
fn figures_of_a_win(time: Ticks, world: &World) -> Vec<Figure> {
    let Scoreboard { lives_lost, score, .. } = world.scoreboard;
    let accuracy: u32 = world.scoreboard.accuracy();
    let judged = |label: Phrase, value: String, is_good: bool, needed: String| -> Figure {
        if is_good {
            (label, value, palette::GREEN)
        } else {
            (label, value + &needed, palette::RED)
        }
    };
    vec![
        judged(text::TIME, time.to_string(), time.is_within(world.par), format!(">{}", world.par)),
        judged(
            text::ACCURACY,
            format!("{accuracy}%"),
            accuracy >= GOOD_ACCURACY,
            format!("<{GOOD_ACCURACY}%"),
        ),
        judged(text::LIVES_LOST, lives_lost.to_string(), lives_lost == 0, String::new()),
        (text::BONUS, format!("+{}", world.bonus(time)), palette::WHITE),
        (text::SCORE, score.to_string(), palette::GOLD),
    ]
}

fn figures_of_a_defeat(time: Ticks, world: &World) -> Vec<Figure> {
    const PLAIN: Color = palette::WHITE;
    let Scoreboard { destroyed, score, .. } = world.scoreboard;
    vec![
        match &world.waves {
            Some(waves) => (text::WAVE, waves.number.to_string(), PLAIN),
            None => (text::TIME, time.to_string(), PLAIN),
        },
        (text::ACCURACY, format!("{}%", world.scoreboard.accuracy()), PLAIN),
        (text::DESTROYED, destroyed.to_string(), PLAIN),
        (text::SCORE, score.to_string(), palette::GOLD),
    ]
}
