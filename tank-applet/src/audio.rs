//! Tunes, sound effects and vibration.

use aee_sdk::{Instrument, Millis, Note, Sound, Voice, Wave};
use tank_level_format::Theme;

use crate::save::Settings;
use crate::world::Cue;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tune {
    Title,
    Battle(Theme),
    Boss,
    Cleared,
    Lost,
    Victory,
}

impl Tune {
    /// `music.py` writes them.
    fn resource(self) -> &'static str {
        match self {
            Self::Title => "music/title.mid",
            Self::Battle(Theme::Meadow) => "music/meadow.mid",
            Self::Battle(Theme::Desert) => "music/desert.mid",
            Self::Battle(Theme::Snow) => "music/snow.mid",
            Self::Battle(Theme::City) => "music/city.mid",
            Self::Battle(Theme::Volcano) => "music/volcano.mid",
            Self::Boss => "music/boss.mid",
            Self::Cleared => "music/cleared.mid",
            Self::Lost => "music/lost.mid",
            Self::Victory => "music/victory.mid",
        }
    }
}

/// Pitches in hertz, one after another, each for the same milliseconds.
struct Effect(Instrument, &'static [u16], u16);

const BEEP: Instrument = Instrument::new(Wave::Pulse);
const CHIME: Instrument = Instrument::new(Wave::Triangle).release(30);
const GROWL: Instrument = Instrument::new(Wave::Saw);

/// A tone that dies away over this many milliseconds.
const fn struck(wave: Wave, millis: u16) -> Instrument {
    Instrument::new(wave).decay(millis, 0)
}

/// One voice has blasts, one has gunfire and one has signals, so that none cuts off another.
/// Of one tick's cues, each plays the first in its list.
const EFFECTS: [(Voice, &[(Cue, Effect)]); 3] = [
    (
        Voice::Extra,
        &[
            (Cue::LifeLost, Effect(struck(Wave::Noise, 1100), &[70], 1100)),
            (Cue::Blast, Effect(struck(Wave::Noise, 550), &[160], 550)),
            (Cue::Hurt, Effect(GROWL, &[190, 120, 170, 90], 30)),
            (Cue::Crumble, Effect(struck(Wave::Noise, 90), &[700, 480, 300], 80)),
            (Cue::Deflected, Effect(struck(Wave::ThinPulse, 160), &[2640], 160)),
            (Cue::WeakSpotHit, Effect(struck(Wave::Square, 70), &[990, 1980], 55)),
            (Cue::Hit, Effect(struck(Wave::Noise, 60), &[2400], 60)),
        ],
    ),
    (
        Voice::Effect,
        &[
            (Cue::Shot, Effect(GROWL, &[880, 620, 440, 300, 200], 12)),
            (Cue::BombAway, Effect(CHIME, &[110, 1760, 1660, 1570, 1480, 1400, 1320], 70)),
            (Cue::EnemyShot, Effect(struck(Wave::Noise, 110), &[900], 110)),
        ],
    ),
    (
        Voice::Bass,
        &[
            (
                Cue::Overheated,
                Effect(Instrument::new(Wave::Noise).attack(60).release(500), &[7000], 700),
            ),
            (Cue::Wave, Effect(BEEP.release(20), &[330, 330, 440, 520, 660], 90)),
            (Cue::BaseHit, Effect(BEEP, &[990, 660, 990, 660], 50)),
            (Cue::WindUp, Effect(GROWL, &[55, 62, 70, 82, 98, 117, 140], 100)),
            (Cue::Pickup, Effect(CHIME, &[660, 830, 990, 1320], 55)),
            (Cue::Arrival, Effect(CHIME, &[220, 290, 390, 520], 45)),
            (Cue::Spotted, Effect(struck(Wave::Triangle, 60), &[1180, 1570], 35)),
        ],
    ),
];

/// The speaker and the vibrator, as far as the settings allow.
pub struct Audio<'a> {
    pub sound: Sound<'a>,
    pub settings: Settings,
}

impl Audio<'_> {
    pub fn play(&mut self, tune: Tune) {
        match tune {
            _ if !self.settings.sound => self.stop_tune(),
            Tune::Cleared | Tune::Lost | Tune::Victory => {
                self.sound.play_resource(Voice::Music, tune.resource());
            }
            _ => _ = self.sound.repeat_resource(Voice::Music, tune.resource()),
        }
    }

    /// Resumes a tune that has begun, or else plays it. Answers whether it has begun now.
    pub fn carry_on(&mut self, tune: Tune, has_begun: bool) -> bool {
        if has_begun && self.settings.sound {
            self.sound.resume(Voice::Music);
        } else {
            self.play(tune);
        }
        self.settings.sound
    }

    pub fn pause_tune(&mut self) {
        self.sound.pause(Voice::Music);
    }

    pub fn stop_tune(&mut self) {
        self.sound.stop(Voice::Music);
    }

    pub fn click(&mut self) {
        self.sound_out(Voice::Effect, &Effect(BEEP, &[1320], 14));
    }

    pub fn refuse(&mut self) {
        self.sound_out(Voice::Effect, &Effect(GROWL, &[160, 0, 130], 50));
    }

    #[inline(never)] // The sandbox charges a function for its whole body, taken or not.
    pub fn react(&mut self, cues: &[Cue]) {
        // A crowded tick has a cue for each of a hundred shells, so the list is read only once.
        let heard: u32 = cues.iter().fold(0, |heard, &cue| heard | 1 << cue as u32);
        let is_heard = |cue: Cue| heard & 1 << cue as u32 != 0;
        for (voice, effects) in EFFECTS {
            if let Some((_, effect)) = effects.iter().find(|(cue, _)| is_heard(*cue)) {
                self.sound_out(voice, effect);
            }
        }
        let jolts = [(Cue::LifeLost, 400), (Cue::Hurt, 90), (Cue::Blast, 40), (Cue::BaseHit, 40)];
        if let Some((_, millis)) = jolts.into_iter().find(|&(cue, _)| is_heard(cue)) {
            self.vibrate(Millis(millis));
        }
    }

    pub fn vibrate(&mut self, time: Millis) {
        if self.settings.vibration {
            self.sound.vibrate(time);
        }
    }

    fn sound_out(&mut self, voice: Voice, &Effect(instrument, pitches, millis): &Effect) {
        if self.settings.sound {
            let notes: Vec<Note> = pitches.iter().map(|&hertz| Note::new(hertz, millis)).collect();
            self.sound.set_instrument(voice, instrument);
            self.sound.play(voice, &notes);
        }
    }
}
