//! Tunes, sound effects and vibration.

use aee_sdk::{Millis, Note, Sound, Voice};

use crate::save::Settings;
use crate::world::Cue;

const REST: u8 = 0;
/// A gap ends each note, so that two of one pitch are heard as two.
const GAP_MILLIS: u16 = 16;
const BLAST_RATE: u16 = 6000;
static BLAST: [u8; 3000] = blast();

/// MIDI numbers, each with its length in beats.
type Part = &'static [(u8, u8)];

pub struct Tune {
    beat_millis: u16,
    repeats: bool,
    melody: Part,
    bass: Part,
}

#[rustfmt::skip]
pub const MARCH: Tune = Tune {
    beat_millis: 125,
    repeats: true,
    melody: &[
        (69, 3), (69, 1), (72, 2), (76, 2), (74, 3), (72, 1), (71, 2), (67, 2),
        (69, 3), (69, 1), (72, 2), (77, 2), (76, 6), (REST, 2),
        (77, 3), (77, 1), (76, 2), (74, 2), (76, 3), (74, 1), (72, 2), (69, 2),
        (71, 2), (74, 2), (71, 2), (68, 2), (69, 6), (REST, 2),
    ],
    bass: &[
        (45, 4), (52, 4), (43, 4), (50, 4), (41, 4), (48, 4), (40, 4), (47, 4),
        (50, 4), (45, 4), (48, 4), (45, 4), (40, 4), (47, 4), (45, 6), (REST, 2),
    ],
};
pub const ADVANCE: Tune =
    jingle(70, &[(64, 1), (64, 1), (69, 2), (72, 1), (76, 4)], &[(45, 4), (52, 5)]);
pub const CLEARED: Tune = jingle(
    90,
    &[(67, 1), (72, 1), (76, 1), (79, 2), (77, 1), (81, 1), (84, 5)],
    &[(48, 5), (53, 2), (48, 5)],
);
pub const LOST: Tune = jingle(
    160,
    &[(69, 1), (67, 1), (65, 2), (62, 1), (64, 1), (57, 4)],
    &[(45, 2), (41, 2), (40, 2), (33, 4)],
);
#[rustfmt::skip]
pub const VICTORY: Tune = jingle(
    120,
    &[
        (69, 3), (69, 1), (73, 2), (76, 2), (78, 3), (76, 1), (74, 2), (78, 2),
        (76, 2), (80, 2), (81, 8),
    ],
    &[(45, 4), (52, 4), (50, 4), (54, 4), (52, 4), (45, 8)],
);

const fn jingle(beat_millis: u16, melody: Part, bass: Part) -> Tune {
    Tune { beat_millis, repeats: false, melody, bass }
}

/// The speaker and the vibrator, as far as the settings allow.
pub struct Audio<'a> {
    pub sound: Sound<'a>,
    pub settings: Settings,
}

impl Audio<'_> {
    pub fn play(&mut self, tune: &Tune) {
        for (voice, part) in [(Voice::Music, tune.melody), (Voice::Bass, tune.bass)] {
            let note = |&(pitch, beats): &(u8, u8)| -> [Note; 2] {
                let millis = u16::from(beats) * tune.beat_millis - GAP_MILLIS;
                [
                    if pitch == REST { Note::rest(millis) } else { Note::midi(pitch, millis) },
                    Note::rest(GAP_MILLIS),
                ]
            };
            let notes: Vec<[Note; 2]> = part.iter().map(note).collect();
            match (self.settings.sound, tune.repeats) {
                (true, true) => self.sound.repeat(voice, notes.as_flattened()),
                (true, false) => self.sound.play(voice, notes.as_flattened()),
                (false, _) => {}
            }
        }
    }

    pub fn stop_tune(&mut self) {
        self.sound.stop(Voice::Music);
        self.sound.stop(Voice::Bass);
    }

    pub fn click(&mut self) {
        self.sweep(Voice::Effect, &[1320], 14);
    }

    pub fn refuse(&mut self) {
        self.sweep(Voice::Effect, &[160, 0, 130], 50);
    }

    /// Plays the weightiest of one tick's cues on each of two voices.
    pub fn react(&mut self, cues: &[Cue]) {
        let first_of = |order: &[Cue]| order.iter().copied().find(|cue| cues.contains(cue));
        let heavy: Option<Cue> = first_of(&[
            Cue::LifeLost,
            Cue::Blast,
            Cue::Hurt,
            Cue::BaseHit,
            Cue::Crumble,
            Cue::Pickup,
            Cue::Arrival,
        ]);
        let light: Option<Cue> = first_of(&[Cue::Shot, Cue::Hit, Cue::EnemyShot, Cue::Spotted]);
        for (voice, cue) in [(Voice::Extra, heavy), (Voice::Effect, light)] {
            if let Some(cue) = cue {
                self.effect(voice, cue);
            }
        }
        match heavy {
            Some(Cue::LifeLost) => self.vibrate(Millis(400)),
            Some(Cue::Hurt) => self.vibrate(Millis(90)),
            Some(Cue::Blast | Cue::BaseHit) => self.vibrate(Millis(40)),
            _ => {}
        }
    }

    pub fn vibrate(&mut self, time: Millis) {
        if self.settings.vibration {
            self.sound.vibrate(time);
        }
    }

    fn effect(&mut self, voice: Voice, cue: Cue) {
        match cue {
            Cue::Shot => self.sweep(voice, &[880, 620, 440, 300, 200], 12),
            Cue::EnemyShot => self.sweep(voice, &[330, 240, 170], 16),
            Cue::Spotted => self.sweep(voice, &[1180, 1570], 28),
            Cue::Hit => self.sweep(voice, &[1900, 1400], 14),
            Cue::Hurt => self.sweep(voice, &[190, 120, 170, 90], 30),
            Cue::BaseHit => self.sweep(voice, &[990, 660, 990, 660], 50),
            Cue::Pickup => self.sweep(voice, &[660, 830, 990, 1320], 45),
            Cue::Arrival => self.sweep(voice, &[220, 290, 390, 520], 35),
            Cue::Crumble => self.rumble(voice, 2 * BLAST_RATE),
            Cue::Blast => self.rumble(voice, BLAST_RATE),
            Cue::LifeLost => self.rumble(voice, BLAST_RATE / 2),
        }
    }

    fn sweep(&mut self, voice: Voice, pitches: &[u16], millis: u16) {
        if self.settings.sound {
            let notes: Vec<Note> = pitches.iter().map(|&hertz| Note::new(hertz, millis)).collect();
            self.sound.play(voice, &notes);
        }
    }

    fn rumble(&mut self, voice: Voice, rate: u16) {
        if self.settings.sound {
            // A refused sound is only not heard.
            self.sound.play_sample(voice, &BLAST, rate).ok();
        }
    }
}

/// Noise that fades, and deepens as each level is held for longer.
const fn blast<const LENGTH: usize>() -> [u8; LENGTH] {
    let mut levels: [u8; LENGTH] = [128; LENGTH];
    let mut noise: u32 = 1;
    let mut index: usize = 0;
    while index < LENGTH {
        if index.is_multiple_of(2 + index * 12 / LENGTH) {
            noise = noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        }
        let left = (LENGTH - index) as i64;
        let swing = ((noise >> 24) as i64 - 128) * left * left / (LENGTH * LENGTH) as i64;
        levels[index] = (128 + swing) as u8;
        index += 1;
    }
    levels
}
