//! Best times and medals.

use aee_sdk::{Color, Shell, log};

use crate::race::{Race, TICKS_A_SECOND};
use crate::stages::STAGES;

const NAME: &str = "records";
const VERSION: u16 = 1;

pub struct Medal {
    pub name: &'static str,
    pub color: Color,
    /// The slowest time that earns it.
    pub ticks: i32,
}

/// Best first.
static MEDALS: [Medal; 3] = [
    Medal { name: "Gold", color: Color::hex(0xFFD030), ticks: 200 * TICKS_A_SECOND },
    Medal { name: "Silver", color: Color::hex(0xD0D8E8), ticks: 215 * TICKS_A_SECOND },
    Medal { name: "Bronze", color: Color::hex(0xE08848), ticks: i32::MAX },
];

/// The medal for a finish in this time, and the next one to aim for.
pub fn medals(ticks: i32) -> (&'static Medal, Option<&'static Medal>) {
    let rank: usize = MEDALS.partition_point(|medal| medal.ticks < ticks);
    (&MEDALS[rank], MEDALS[..rank].last())
}

/// Times are in ticks.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Records {
    pub percent: u8,
    pub route: Option<u16>,
    pub stages: [Option<u16>; STAGES.len()],
}

impl Records {
    pub fn load(shell: &mut Shell) -> Self {
        let (percent, route, stages) = shell.load_prefs(NAME, VERSION).unwrap_or_default();
        Self { percent, route, stages }
    }

    /// Keeps whatever the race has bettered so far.
    pub fn update(&mut self, shell: &mut Shell, race: &Race) {
        let before: Self = *self;
        let improve = |best: &mut Option<u16>, ticks: i32| {
            *best = Some(best.unwrap_or(u16::MAX).min(ticks as u16));
        };
        self.percent = self.percent.max(race.percent_done() as u8);
        self.stages.iter_mut().zip(&race.splits).for_each(|(best, &ticks)| improve(best, ticks));
        if race.is_finished() {
            improve(&mut self.route, race.ticks);
        }
        if *self != before
            && let Err(error) =
                shell.save_prefs(NAME, VERSION, &(self.percent, self.route, self.stages))
        {
            log::warn!("the records were not saved: {error}");
        }
    }

    pub fn summary(&self) -> String {
        match self.route {
            Some(ticks) => format!("Best {}", clock(ticks.into())),
            None => format!("Best {}% of the way", self.percent),
        }
    }
}

/// As `3:07.4`.
pub fn clock(ticks: i32) -> String {
    let tenths: i32 = ticks * 10 / TICKS_A_SECOND;
    format!("{}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}

/// As `+1.5` or `-0.3`.
pub fn difference(ticks: i32) -> String {
    let tenths: i32 = ticks.abs() * 10 / TICKS_A_SECOND;
    format!("{}{}.{}", if ticks > 0 { '+' } else { '-' }, tenths / 10, tenths % 10)
}
