//! What a run gives the user besides its screen: sound, vibration and the costs of its events.

use std::time::Duration;

use aee_runtime::{Handset, Happening, Mixer};
use aee_sdk::Millis;

use crate::view::BudgetBar;

pub(crate) struct Feedback {
    pub budget_bar: BudgetBar,
    pub vibrating_until: Millis,
    /// The last vibration that the front has not been told of.
    pub new_vibration: Option<Millis>,
    mixer: Mixer,
    /// The time that sound has been made for, so that no fraction of a sample is lost.
    sounded: Duration,
    pub samples: Vec<i16>,
}

fn samples_in(time: Duration) -> u128 {
    time.as_nanos() * u128::from(Mixer::SAMPLE_RATE) / 1_000_000_000
}

impl Feedback {
    /// Begins with what the handset has just done.
    pub(crate) fn new(handset: &Handset) -> Self {
        let mut feedback = Self {
            budget_bar: BudgetBar::new(handset.setup().profile.budget()),
            vibrating_until: Millis(0),
            new_vibration: None,
            mixer: handset.mixer(),
            sounded: Duration::ZERO,
            samples: Vec::new(),
        };
        // The mixer has heard them already.
        let unheard = handset.happenings().iter().filter(|one| !matches!(one, Happening::Sound(_)));
        unheard.for_each(|happening| feedback.add(happening, handset.now()));
        feedback
    }

    /// Goes on from a handset that has been put back to another moment.
    pub(crate) fn jump_to(&mut self, handset: &Handset) {
        self.mixer = handset.mixer();
        self.budget_bar.set_budget(handset.setup().profile.budget());
        (self.vibrating_until, self.new_vibration) = (Millis(0), Some(Millis(0)));
    }

    pub(crate) fn add(&mut self, happening: &Happening, now: Millis) {
        match happening {
            Happening::Event(record) => self.budget_bar.add(record.cycles()),
            Happening::Sound(command) => self.mixer.apply(command),
            Happening::Vibration(time) => {
                self.vibrating_until = now + *time;
                self.new_vibration = Some(*time);
            }
            Happening::Fault(fault) => log::error!("{fault}"),
            _ => {}
        }
    }

    pub(crate) fn stop_vibrating(&mut self) {
        (self.vibrating_until, self.new_vibration) = (Millis(0), None);
    }

    /// Makes the next `time` of sound. It keeps its pitch and tempo at any speed of play.
    pub(crate) fn make_sound(&mut self, time: Duration, volume: u8) {
        let before: u128 = samples_in(self.sounded);
        self.sounded += time;
        self.samples.resize((samples_in(self.sounded) - before) as usize, 0);
        self.mixer.set_volume(volume);
        self.mixer.render(&mut self.samples);
    }
}
