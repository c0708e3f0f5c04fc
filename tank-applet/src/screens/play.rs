//! A mission in play.

use aee_sdk::{Millis, Rect, log};

use super::battle::Battle;
use super::dialog::{self, MissionResult};
use super::screen::{GameError, Screen, Transition};
use crate::ai::navigator::Navigator;
use crate::ai::tuning::{GRADED_RANKS, SLOT_RANKS};
use crate::audio;
use crate::clock::{Ticks, schedule_tick};
use crate::context::{Context, GameState};
use crate::controls::{Button, Controls};
use crate::draw::{Canvas, hud};
use crate::level::Mission;
use crate::save::{Save, snapshot};
use crate::world::{Outcome, Pilot, World};

/// Play runs on this long after the last shot, so that its blast is seen.
const RESULTS_DELAY: Ticks = Ticks(40);

pub struct Play {
    mission: Mission,
    battle: Battle,
    /// The place that this game has won among the high scores.
    place: Option<usize>,
}

impl Play {
    pub(super) fn new(context: &mut Context, mission: Mission, world: Box<World>) -> Self {
        log::info!("{mission} started");
        context.audio().play(&audio::ADVANCE);
        let view: Rect = hud::field_view(context.shell.display().size());
        Self { mission, battle: Battle::new(world, view, context), place: None }
    }

    /// Everything is saved at the deciding shell, so that nothing after it can lose the result.
    fn record_outcome(&mut self, context: &mut Context, outcome: Outcome) {
        let save: &mut Save = &mut context.game.save;
        let world: &World = &self.battle.world;
        log::info!(
            "{} {}",
            self.mission,
            if outcome == Outcome::Cleared { "cleared" } else { "lost" }
        );
        if let Mission::Level(number) = self.mission {
            self.place = match outcome {
                Outcome::Cleared => save.clear_level(number, &world.scoreboard),
                Outcome::Lost => save.end_run(world.scoreboard.score),
            };
            context.write_save();
        }
    }

    fn log_routes(&self) {
        let world: &World = &self.battle.world;
        let navigators = || world.enemies.iter().map(|enemy| &enemy.navigator);
        let served: u32 = navigators().map(|navigator| navigator.routes_served).sum();
        let hunters: usize = navigators().filter(|navigator| navigator.routes_served > 0).count();
        let wait = |navigator: &Navigator| -> Ticks { navigator.longest_wait(world.now) };
        let Millis(longest) = navigators().map(wait).max().unwrap_or_default().millis();
        log::info!("routes served={served} hunters_served={hunters} longest_wait_ms={longest}");
    }
}

impl Screen for Play {
    fn on_enter(&mut self, context: &mut Context) -> Result<(), GameError> {
        let is_graded: bool = context.game.save.settings.graded_lock;
        self.battle.world.ranks = if is_graded { &GRADED_RANKS } else { &SLOT_RANKS };
        context.game.keypad.leave_menu();
        schedule_tick(context.shell, self.battle.world.now);
        self.battle.schedule_slice(context);
        Ok(())
    }

    fn on_exit(&mut self, context: &mut Context) {
        if let (Mission::Level(number), None) = (&self.mission, self.battle.world.outcome) {
            context.game.save.keep_snapshot(*number, snapshot::capture(&self.battle.world));
            context.write_save();
        }
    }

    /// A tank that drives itself has nobody to wait for, and goes on when resumed.
    fn pause_screen(&self) -> Option<Box<dyn Screen>> {
        let World { pilot, outcome, .. } = *self.battle.world;
        (pilot == Pilot::Keypad && outcome.is_none()).then(|| dialog::pause(&self.mission))
    }

    fn paint(&self, canvas: &mut Canvas, game: &GameState) {
        let Battle { world, field } = &self.battle;
        field.draw(canvas, world, game.ai_view);
        hud::draw(canvas, world);
        if game.save.settings.map {
            field.draw_map(canvas, world);
        }
        field.draw_marks(canvas, world);
    }

    fn press(&mut self, context: &mut Context, button: Button) -> Transition {
        match button {
            Button::Back if self.battle.world.outcome.is_none() => {
                return Transition::Push(dialog::pause(&self.mission));
            }
            Button::AiView => context.game.ai_view ^= true,
            Button::Map => context.game.save.settings.map ^= true,
            _ => {}
        }
        Transition::Stay
    }

    fn tick(&mut self, context: &mut Context) -> Result<Transition, GameError> {
        let GameState { keypad, save, .. } = context.game;
        let controls: Controls =
            keypad.read(save.settings.steering, self.battle.world.player.tank.hull);
        self.battle.tick(context, controls);
        let World { now, outcome, .. } = *self.battle.world;
        if !self.battle.world.cues.is_empty() {
            context.audio().react(&self.battle.world.cues);
        }
        match (&self.mission, outcome) {
            (Mission::Arena { .. }, _) if now.every(Ticks::SECOND) => self.log_routes(),
            (_, Some((outcome, at))) if now == at => self.record_outcome(context, outcome),
            (mission, Some((outcome, at))) if now >= at + RESULTS_DELAY => {
                let result = MissionResult { mission, outcome, at, place: self.place };
                return Ok(Transition::Push(dialog::results(context, &result, &self.battle.world)));
            }
            _ => {}
        }
        schedule_tick(context.shell, now);
        Ok(Transition::Repaint)
    }

    fn slice(&mut self, context: &mut Context) -> Result<Transition, GameError> {
        self.battle.slice(context);
        Ok(Transition::Stay)
    }
}
