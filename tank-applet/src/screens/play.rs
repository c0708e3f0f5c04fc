//! A mission in play.

use aee_sdk::{Millis, Rect, log};

use super::battle::Battle;
use super::dialog;
use super::results::{self, MissionResult};
use super::screen::{GameError, Screen, Transition};
use crate::ai::navigator::Navigator;
use crate::ai::tuning::{GRADED_RANKS, SLOT_RANKS};
use crate::audio::Tune;
use crate::clock::{Ticks, schedule_tick};
use crate::context::{Context, GameState};
use crate::controls::{Button, Controls};
use crate::draw::{Canvas, hud};
use crate::level::{Digest, LevelNumber, Mission};
use crate::save::{Best, Progress, Run, snapshot};
use crate::world::{Cue, Outcome, Pilot, Scoreboard, World};

/// Play runs on this long after the last shot, so that its blast is seen.
const RESULTS_DELAY: Ticks = Ticks(40);

pub struct Play {
    mission: Mission,
    digest: Digest,
    battle: Battle,
    /// The place that this game has won among the high scores.
    place: Option<usize>,
    tune: Tune,
    /// Whether the tune has begun, and so a pause only interrupts it.
    is_tune_begun: bool,
}

impl Play {
    pub(super) fn new(
        context: &mut Context,
        mission: Mission,
        digest: Digest,
        world: Box<World>,
    ) -> Self {
        log::info!("{mission} started");
        let view: Rect = hud::field_view(context.shell.display().size());
        let has_boss: bool =
            world.enemies.iter().chain(&world.reinforcements).any(|enemy| enemy.stats().is_boss);
        let tune: Tune = if has_boss { Tune::Boss } else { Tune::Battle(world.theme) };
        let battle = Battle::new(world, view, context);
        Self { mission, digest, battle, place: None, tune, is_tune_begun: false }
    }

    /// Everything is saved at the deciding shell, so that nothing after it can lose the result.
    #[inline(never)] // The sandbox charges a function for its whole body, taken or not.
    fn record_outcome(&mut self, context: &mut Context, outcome: Outcome) {
        let is_won: bool = outcome == Outcome::Cleared;
        log::info!("{} {}", self.mission, if is_won { "cleared" } else { "lost" });
        context.audio().stop_tune();
        let World { scoreboard, difficulty, now, par, .. } = *self.battle.world;
        let Scoreboard { score, lives, .. } = scoreboard;
        let next: Option<LevelNumber> =
            self.mission.level().and_then(|level| context.game.pack.after(level));
        let (progress, name): (&mut Progress, &str) = context.game.progress_mut();
        let run: Option<Run> = progress.run.filter(|_| self.is_part_of_run());
        if let (true, Some(level)) = (is_won, self.mission.level()) {
            let earned: u32 = score.saturating_sub(run.map_or(0, |run| run.score));
            let best = Best { time: now, score: earned, difficulty };
            progress.note_clearing(level, scoreboard.stars(now, par), best);
        }
        match (run, next) {
            (None, _) => {}
            (Some(_), Some(level)) if is_won => progress.advance_run(Run { level, score, lives }),
            (Some(_), _) => {
                self.note_wave(progress);
                self.place = progress.end_run(score, name);
            }
        }
        context.write_save();
    }

    fn is_part_of_run(&self) -> bool {
        matches!(self.mission, Mission::Level(_) | Mission::Survival)
    }

    /// A game of survival that is given up still counts as far as it went.
    fn note_wave(&self, progress: &mut Progress) {
        let World { waves, scoreboard: Scoreboard { score, lives, .. }, .. } = &*self.battle.world;
        if let Some(waves) = waves {
            progress.run = Some(Run { level: waves.number.into(), score: *score, lives: *lives });
        }
    }

    #[inline(never)]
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
        if self.battle.world.outcome.is_none() {
            self.is_tune_begun = context.audio().carry_on(self.tune, self.is_tune_begun);
        }
        schedule_tick(context.shell, self.battle.world.now);
        self.battle.schedule_slice(context);
        Ok(())
    }

    fn on_exit(&mut self, context: &mut Context) {
        if self.battle.world.outcome.is_some() {
            return;
        }
        context.audio().pause_tune();
        if self.is_part_of_run() && !context.game.options.skips_menus {
            let progress: &mut Progress = context.game.progress_mut().0;
            (progress.snapshot_of, progress.snapshot) =
                (self.digest, self.battle.world.with_essentials(snapshot::capture));
            self.note_wave(progress);
        }
        context.write_save();
    }

    /// A tank that drives itself has nobody to wait for, and goes on when resumed.
    fn pause_screen(&self) -> Option<Box<dyn Screen>> {
        let World { pilot, outcome, .. } = *self.battle.world;
        (pilot == Pilot::Keypad && outcome.is_none()).then(|| dialog::pause(&self.mission))
    }

    fn paint_ground(&mut self, canvas: &mut Canvas, game: &GameState, is_new_frame: bool) -> bool {
        self.battle.field.paint(canvas, &self.battle.world, game.ai_view, is_new_frame)
    }

    fn paint(&self, canvas: &mut Canvas, game: &GameState) {
        let Battle { world, field, .. } = &self.battle;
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
        let controls: Controls = match self.battle.is_mid_tick() {
            true => Controls::default(),
            false => keypad.read(save.settings.steering, self.battle.world.player.tank.hull),
        };
        self.battle.tick(context, controls);
        self.battle.schedule_tick(context);
        if self.battle.is_mid_tick() {
            return Ok(Transition::Stay);
        }
        let World { now, outcome, .. } = *self.battle.world;
        if !self.battle.world.cues.is_empty() {
            context.audio().react(&self.battle.world.cues);
            if let (true, Some(waves)) =
                (self.battle.world.cues.contains(&Cue::Wave), &self.battle.world.waves)
            {
                log::info!("wave {} started", waves.number);
            }
        }
        match (&self.mission, outcome) {
            (Mission::Arena { .. }, _) if now.every(Ticks::SECOND) => self.log_routes(),
            (_, Some((outcome, at))) if now == at => self.record_outcome(context, outcome),
            (mission, Some((outcome, at))) if now >= at + RESULTS_DELAY => {
                let result = MissionResult { mission, outcome, at, place: self.place };
                return Ok(Transition::Push(results::dialog(context, &result, &self.battle.world)));
            }
            _ => {}
        }
        Ok(Transition::Repaint)
    }

    fn slice(&mut self, context: &mut Context) -> Result<Transition, GameError> {
        self.battle.slice(context);
        Ok(Transition::Stay)
    }
}
