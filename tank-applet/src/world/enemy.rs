//! Enemies: the scanning state machine, and what each kind adds around it.

use fastrand::Rng;

use super::shell::{Gun, Shell, Side};
use super::{Tank, TankId, Walls};
use crate::ai::navigator::Navigator;
use crate::ai::route::Router;
use crate::ai::scan::{Scanner, Senses, State};
use crate::ai::tuning::{
    GUARD_SENSES, HEAVY_SENSES, HUNT_RADIUS, HUNTER_SENSES, LATEST_PATROL_START, PATROL_PATIENCE,
    REROUTE_PERIOD, SIGHT_PERIOD,
};
use crate::clock::Ticks;
use crate::controls::Controls;
use crate::geometry::{PIXEL, Vector};
use crate::level::{Kind, Spawn};

/// How long before a shot an enemy shows its warning.
const WARNING_TICKS: u32 = 10;

struct Traits {
    armour: u32,
    speed: i32,
    gun: Gun,
    senses: Senses,
    /// It routes to the player once alerted, and halts only with a clear shot.
    hunts: bool,
}

const fn gun(shell_speed: i32, damage: u32) -> Gun {
    Gun { side: Side::Enemy, shell_speed, damage }
}

const GUARD: Traits = Traits {
    armour: 3,
    speed: PIXEL * 5 / 8,
    gun: gun(PIXEL * 9 / 4, 1),
    senses: GUARD_SENSES,
    hunts: false,
};
const HUNTER: Traits = Traits {
    armour: 3,
    speed: PIXEL * 9 / 8,
    gun: gun(PIXEL * 5 / 2, 1),
    senses: HUNTER_SENSES,
    hunts: true,
};
const HEAVY: Traits = Traits {
    armour: 7,
    speed: PIXEL * 3 / 8,
    gun: gun(PIXEL * 2, 2),
    senses: HEAVY_SENSES,
    ..GUARD
};

fn traits(kind: Kind) -> &'static Traits {
    match kind {
        Kind::Guard => &GUARD,
        Kind::Hunter => &HUNTER,
        Kind::Heavy => &HEAVY,
    }
}

pub struct Enemy {
    pub kind: Kind,
    pub tank: Tank,
    pub scanner: Scanner,
    pub navigator: Navigator,
    /// The next stop first.
    patrol: Vec<Vector>,
    sets_off_at: Ticks,
    hunting: bool,
    has_clear_shot: bool,
}

impl Enemy {
    pub(super) fn new(id: TankId, spawn: Spawn, random: &mut Rng) -> Self {
        let traits: &Traits = traits(spawn.kind);
        Self {
            kind: spawn.kind,
            tank: Tank::new(id, spawn.position, spawn.heading, traits.speed, traits.armour),
            scanner: Scanner::default(),
            navigator: Navigator::default(),
            patrol: spawn.patrol,
            sets_off_at: Ticks(random.u32(..=LATEST_PATROL_START.0)),
            hunting: spawn.alerted && traits.hunts,
            has_clear_shot: false,
        }
    }

    pub fn is_about_to_fire(&self) -> bool {
        self.scanner.state == State::Fire
            && self.scanner.aim_counter + WARNING_TICKS > traits(self.kind).senses.aim_count
    }

    /// Scans for the player, who is `None` once destroyed, and perhaps fires.
    pub(super) fn watch(
        &mut self,
        player: Option<Vector>,
        walls: &Walls,
        now: Ticks,
    ) -> Option<Shell> {
        let Traits { senses, gun, hunts, .. } = traits(self.kind);
        let position: Vector = self.tank.position;
        if *hunts && (now + Ticks(self.tank.id.0.into())).every(SIGHT_PERIOD) {
            self.has_clear_shot = player.is_some_and(|player| {
                (player - position).within(senses.scan_radius) && walls.allow_shot(position, player)
            });
        }
        let target: Option<Vector> =
            player.map(|player| player - position).filter(|_| !hunts || self.has_clear_shot);
        let fire: bool = self.scanner.tick(senses, &mut self.tank.turret, target);
        fire.then(|| Shell::fired(&self.tank, *gun, senses.firing_radius, target))
    }

    /// Chooses where to go, and asks for a route when it needs one.
    pub(super) fn plan(&mut self, player: Option<Vector>, router: &mut Router, now: Ticks) {
        let noticed = |player: &Vector| -> bool {
            self.hunting
                || traits(self.kind).hunts && (*player - self.tank.position).within(HUNT_RADIUS)
        };
        let quarry: Option<Vector> = player.filter(noticed);
        let just_noticed: bool = quarry.is_some() && !self.hunting;
        self.hunting = quarry.is_some();
        if let Some(quarry) = quarry {
            self.navigator.goal = quarry;
            if just_noticed || self.navigator.needs_route(now, REROUTE_PERIOD) {
                self.navigator.ask(self.tank.id, router, now);
            }
        } else if !self.patrol.is_empty()
            && now >= self.sets_off_at
            && self.navigator.needs_route(now, PATROL_PATIENCE)
        {
            self.navigator.goal = self.patrol[0];
            self.patrol.rotate_left(1);
            self.navigator.ask(self.tank.id, router, now);
        }
    }

    /// Follows its route, unless it has halted to aim.
    pub(super) fn drive(&mut self, walls: &Walls, others: &[Vector]) {
        if self.scanner.state == State::Patrol {
            let controls: Controls = self.navigator.driver.steer(&self.tank);
            self.tank.drive(controls, walls, others);
            self.tank.turret = self.tank.turret.step_toward(self.tank.hull);
        }
    }
}
