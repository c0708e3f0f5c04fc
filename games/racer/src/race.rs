//! The rules: the player's car against the road, the traffic and the clock.

use aee_sdk::{Millis, Shell};

use crate::stages::{STAGES, Stage};
use crate::track::{self, HALF_WIDTH, SEGMENT};
use crate::traffic::{self, Traffic};

pub const TICK: Millis = Millis(33);
pub const TICKS_A_SECOND: i32 = 30;
/// In units a tick, and in km/h on the dial.
pub const TOP_SPEED: i32 = 240;
pub const FULL_BOOST: i32 = 300;
pub const FULL_LOCK: i32 = 56;
const BOOST_SPEED: i32 = 320;
const VERGE_SPEED: i32 = 80;
const CAR_WIDTH: i32 = 420;

#[derive(Clone, Copy, Default)]
pub struct Controls {
    /// -1 for left, 1 for right.
    pub steer: i32,
    pub brakes: bool,
    pub boosts: bool,
}

/// What happened in a tick that the player should see or hear.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cue {
    Beep,
    Go,
    Boost,
    Cell,
    NearMiss,
    Crash,
    Checkpoint,
    Finish,
    TimeUp,
}

#[derive(Default)]
pub struct Race {
    pub x: i32,
    pub z: i32,
    pub speed: i32,
    /// How fast the steering moves the car to the right.
    pub wheel: i32,
    /// How far the road has turned, for the parallax.
    pub heading: i32,
    pub boost: i32,
    pub is_boosting: bool,
    pub is_braking: bool,
    /// Ticks until the car is steady after a crash.
    pub wobble: i32,
    /// The segment of the last cell that was collected.
    pub last_cell: i32,
    pub traffic: Traffic,
    /// Since the green light, so negative in the countdown.
    pub ticks: i32,
    pub ticks_left: i32,
    /// The ticks that each finished stage took.
    pub splits: Vec<i32>,
    pub is_over: bool,
    pub cues: Vec<Cue>,
}

impl Race {
    pub fn new() -> Self {
        Self {
            z: 6 * SEGMENT,
            boost: FULL_BOOST / 2,
            ticks: -3 * TICKS_A_SECOND - 1,
            ticks_left: STAGES[0].seconds * TICKS_A_SECOND,
            ..Self::default()
        }
    }

    /// A race that is under way, for the title screen.
    pub fn rolling() -> Self {
        Self { z: 16 * SEGMENT, speed: TOP_SPEED, ticks: 0, ..Self::new() }
    }

    pub fn segment(&self) -> i32 {
        self.z / SEGMENT
    }

    pub fn stage(&self) -> &'static Stage {
        &STAGES[track::stage_number(self.segment())]
    }

    pub fn is_finished(&self) -> bool {
        self.splits.len() == STAGES.len()
    }

    pub fn is_off_road(&self) -> bool {
        self.x.abs() > HALF_WIDTH
    }

    pub fn percent_done(&self) -> i32 {
        (self.segment() * 100 / track::ROUTE_SEGMENTS).min(100)
    }

    /// How fast the bend pushes the car to the right.
    pub fn drift(&self) -> i32 {
        -track::curvature(self.segment()) * self.speed * self.speed / 200_000
    }

    pub fn step(&mut self, shell: &mut Shell, controls: Controls) {
        self.cues.clear();
        if self.ticks < 0 {
            self.ticks += 1;
            if self.ticks % TICKS_A_SECOND == 0 {
                self.cues.push(if self.ticks == 0 { Cue::Go } else { Cue::Beep });
            }
            return;
        }
        let from: i32 = self.segment();
        self.drive(if self.is_over { Controls { brakes: true, ..controls } } else { controls });
        self.traffic.step(shell, self.z, self.stage().traffic_gap);
        if !self.is_over {
            (from + 1..=self.segment()).for_each(|segment| self.enter(segment));
            self.meet_traffic();
            self.keep_time();
        }
    }

    fn drive(&mut self, controls: Controls) {
        // Starting takes a reserve, or an empty tank would stutter.
        let has_boost: bool = self.boost > if self.is_boosting { 0 } else { FULL_BOOST / 10 };
        let boosts: bool = controls.boosts && has_boost && !controls.brakes && self.ticks_left > 0;
        if boosts && !self.is_boosting {
            self.cues.push(Cue::Boost);
        }
        (self.is_boosting, self.is_braking) = (boosts, controls.brakes);
        self.boost = (self.boost - 2 * i32::from(boosts)).max(0);
        self.wobble = (self.wobble - 1).max(0);

        let (limit, loss): (i32, i32) = if controls.brakes {
            (0, 6)
        } else if self.ticks_left == 0 {
            (0, 2)
        } else if self.is_off_road() {
            (VERGE_SPEED, 7)
        } else {
            (if boosts { BOOST_SPEED } else { TOP_SPEED }, 2)
        };
        let gain: i32 = if boosts { 6 } else { (4 - self.speed / 64).max(1) };
        self.speed += (limit - self.speed).clamp(-loss, gain);

        let turn: i32 = controls.steer * FULL_LOCK - self.wheel;
        self.wheel += (turn * self.stage().grip + turn.signum() * 15) / 16;
        self.x += self.wheel * self.speed.min(VERGE_SPEED) / VERGE_SPEED + self.drift();
        self.x = self.x.clamp(-1900, 1900);
        self.z += self.speed;
        self.heading += track::curvature(self.segment()) * self.speed / SEGMENT;
    }

    fn enter(&mut self, segment: i32) {
        if track::cell(segment).is_some_and(|x| (x - self.x).abs() < CAR_WIDTH) {
            self.last_cell = segment;
            self.earn(Cue::Cell, 24);
        }
        if track::prop(segment).is_some_and(|(_, x)| (x - self.x).abs() < 300) && self.wobble == 0 {
            self.crash(30, -self.x.signum());
        }
    }

    fn meet_traffic(&mut self) {
        for index in 0..self.traffic.cars.len() {
            let car = &mut self.traffic.cars[index];
            let (ahead, aside): (i32, i32) = (car.z - self.z, self.x - car.x);
            if (-60..SEGMENT).contains(&ahead) && aside.abs() < CAR_WIDTH {
                car.is_met = true;
                if self.speed > traffic::SPEED {
                    self.crash(traffic::SPEED / 2, aside.signum());
                }
            } else if ahead < -60 && !car.is_met {
                car.is_met = true;
                if aside.abs() < CAR_WIDTH + 200 {
                    self.earn(Cue::NearMiss, 30);
                }
            }
        }
    }

    fn earn(&mut self, cue: Cue, boost: i32) {
        self.boost = (self.boost + boost).min(FULL_BOOST);
        self.cues.push(cue);
    }

    fn crash(&mut self, speed: i32, rebound: i32) {
        self.speed = self.speed.min(speed);
        self.wheel = rebound * 2 * FULL_LOCK;
        self.wobble = 20;
        self.cues.push(Cue::Crash);
    }

    fn keep_time(&mut self) {
        self.ticks += 1;
        self.ticks_left = (self.ticks_left - 1).max(0);
        if (self.segment() / track::STAGE_SEGMENTS) as usize > self.splits.len() {
            self.splits.push(self.ticks - self.splits.iter().sum::<i32>());
            if self.is_finished() {
                self.is_over = true;
                self.cues.push(Cue::Finish);
            } else {
                self.ticks_left += self.stage().seconds * TICKS_A_SECOND;
                self.cues.push(Cue::Checkpoint);
            }
        } else if self.ticks_left == 0 && self.speed == 0 {
            // Until it stops, the car can still coast over the line.
            self.is_over = true;
            self.cues.push(Cue::TimeUp);
        } else if matches!(self.ticks_left / TICKS_A_SECOND, 1..=5)
            && self.ticks_left % TICKS_A_SECOND == 0
        {
            self.cues.push(Cue::Beep);
        }
    }
}
