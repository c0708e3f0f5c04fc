//! Plays a MIDI song on the handset's few waves.

use aee_sdk::{Instrument, Wave};
use midly::MidiMessage;

use super::midi::Song;
use super::tone::{self, FULL, RATE};

const MAX_NOTES: usize = 16;
const DRUM_CHANNEL: usize = 9;
const HELD: u64 = u64::MAX;
/// This many of the loudest notes are as loud as one plain tone.
const NOTES_A_VOICE: i64 = 2;
/// Notes 120 to 132, in thousandths of a hertz. Each octave below halves them.
const TOP_OCTAVE: [u64; 13] = [
    8_372_018, 8_869_844, 9_397_273, 9_956_063, 10_548_082, 11_175_303, 11_839_822, 12_543_854,
    13_289_750, 14_080_000, 14_917_240, 15_804_266, 16_744_036,
];

const fn voiced(
    wave: Wave,
    attack_ms: u16,
    decay_ms: u16,
    sustain: u8,
    release_ms: u16,
) -> Instrument {
    Instrument::new(wave).attack(attack_ms).decay(decay_ms, sustain).release(release_ms)
}

/// One for each of General MIDI's families of eight programs.
const FAMILIES: [Instrument; 16] = [
    voiced(Wave::Pulse, 2, 500, 25, 80),       // Pianos
    voiced(Wave::Triangle, 1, 500, 0, 200),    // Bells and mallets
    voiced(Wave::Square, 5, 60, 60, 30),       // Organs
    voiced(Wave::ThinPulse, 2, 400, 20, 60),   // Guitars
    voiced(Wave::Triangle, 3, 200, 90, 30),    // Basses
    voiced(Wave::Saw, 40, 100, 75, 100),       // Strings
    voiced(Wave::Saw, 80, 200, 60, 200),       // Ensembles
    voiced(Wave::Saw, 15, 120, 70, 50),        // Brass
    voiced(Wave::Pulse, 15, 100, 70, 40),      // Reeds
    voiced(Wave::Triangle, 25, 50, 90, 60),    // Pipes
    voiced(Wave::Square, 2, 150, 55, 30),      // Leads
    voiced(Wave::Triangle, 150, 300, 70, 300), // Pads
    voiced(Wave::ThinPulse, 30, 400, 40, 200), // Synthesised effects
    voiced(Wave::ThinPulse, 1, 300, 10, 60),   // Plucked folk strings
    voiced(Wave::Triangle, 1, 150, 0, 30),     // Tuned percussion
    voiced(Wave::Noise, 20, 300, 30, 100),     // Sound effects
];

/// A General MIDI drum's wave, pitch as a key, and length.
fn drum(key: u8) -> (Wave, u8, u16) {
    match key {
        35 | 36 => (Wave::Triangle, 50, 110),
        37..=40 => (Wave::Noise, 84, 130),
        41 | 43 | 45 | 47 | 48 | 50 => (Wave::Triangle, key + 14, 170),
        42 | 44 => (Wave::Noise, 108, 35),
        46 => (Wave::Noise, 108, 160),
        49 | 51..=53 | 55 | 57 | 59 => (Wave::Noise, 103, 450),
        _ => (Wave::Noise, 96, 60),
    }
}

/// How far a wave goes in one sample. `bend` is in 4,096ths of a semitone.
fn phase_step(key: u8, bend: i16) -> u64 {
    let pitch: u64 = (i64::from(key) * 4096 + i64::from(bend)).max(0) as u64;
    let (semitone, fraction): (usize, u64) = ((pitch / 4096) as usize, pitch % 4096);
    let (low, high): (u64, u64) = (TOP_OCTAVE[semitone % 12], TOP_OCTAVE[semitone % 12 + 1]);
    (((low + (high - low) * fraction / 4096) << 32) / (1000 * RATE)) >> (10 - semitone / 12)
}

#[derive(Clone, Copy, Debug)]
struct Channel {
    instrument: Instrument,
    volume: u8,
    expression: u8,
    bend: i16,
    is_pedal_down: bool,
}

impl Default for Channel {
    fn default() -> Self {
        Self {
            instrument: FAMILIES[0],
            volume: 100,
            expression: 127,
            bend: 0,
            is_pedal_down: false,
        }
    }
}

#[derive(Clone, Debug)]
struct Sounding {
    channel: usize,
    key: u8,
    velocity: u8,
    instrument: Instrument,
    is_key_down: bool,
    age: u64,
    released: u64,
    phase: u64,
    step: u64,
}

impl Sounding {
    fn advance(&mut self, samples: u64) {
        self.age += samples;
        if self.channel != DRUM_CHANNEL || self.instrument.wave != Wave::Triangle {
            self.phase = self.phase.wrapping_add(self.step.wrapping_mul(samples));
            return;
        }
        // A skin's pitch falls as it slackens. None rings for a second.
        for _ in 0..samples.min(RATE) {
            self.phase += self.step;
            self.step -= self.step >> 12;
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Synthesiser {
    channels: [Channel; 16],
    /// Oldest first.
    notes: Vec<Sounding>,
    next_cue: usize,
    now: u64,
}

impl Synthesiser {
    /// The next level, or nothing once the song and its last notes are over.
    pub(super) fn next(&mut self, song: &Song, repeats: bool) -> Option<i64> {
        self.obey_cues(song);
        if self.now == song.length {
            self.channels.iter_mut().for_each(|channel| channel.is_pedal_down = false);
            self.lift(|_| true);
            if repeats {
                (self.channels, self.next_cue, self.now) = Default::default();
                self.obey_cues(song);
            }
        } else if self.now > song.length && self.notes.is_empty() {
            return None;
        }
        self.now += 1;
        let mut sum: i64 = 0;
        self.notes.retain_mut(|note| {
            let Channel { volume, expression, .. } = self.channels[note.channel];
            let gain: i64 = i64::from(note.velocity) * i64::from(volume) * i64::from(expression);
            let loudness: i64 = tone::envelope(note.instrument, note.age, note.released);
            sum += tone::wave_level(note.instrument.wave, note.phase) * loudness * gain;
            note.advance(1);
            loudness > 0 || note.age <= tone::samples_in(note.instrument.attack_ms)
        });
        Some(sum / (FULL * 127 * 127 * 127 * NOTES_A_VOICE))
    }

    /// Leaves it as that many calls of [`Self::next`] would, in a stride from each cue to the next.
    pub(super) fn skip(&mut self, song: &Song, repeats: bool, mut samples: u64) {
        // No note outlives its round by two seconds, so each later round is like the one before.
        let first_rounds: u64 = (2 * RATE / song.length + 2) * song.length;
        if repeats && samples > first_rounds {
            samples = first_rounds + (samples - first_rounds) % song.length;
        }
        while samples > 0 && self.next(song, repeats).is_some() {
            samples -= 1;
            let next_stop: u64 = song.cues.get(self.next_cue).map_or(song.length, |cue| cue.at);
            let quiet: u64 = next_stop.checked_sub(self.now).unwrap_or(samples).min(samples);
            // The last sample before a cue is played, since that drops the notes that have ended.
            let stride: u64 = quiet.saturating_sub(1);
            self.notes.iter_mut().for_each(|note| note.advance(stride));
            self.now += stride;
            samples -= stride;
        }
    }

    fn obey_cues(&mut self, song: &Song) {
        while let Some(cue) = song.cues.get(self.next_cue).filter(|cue| cue.at <= self.now) {
            self.next_cue += 1;
            self.obey(cue.channel, cue.message);
        }
    }

    fn obey(&mut self, number: usize, message: MidiMessage) {
        let channel: &mut Channel = &mut self.channels[number];
        match message {
            MidiMessage::NoteOn { key, vel } if vel > 0 => {
                self.strike(number, key.as_int(), vel.as_int())
            }
            MidiMessage::NoteOn { key, .. } | MidiMessage::NoteOff { key, .. } => {
                self.lift(|note| note.channel == number && key == note.key);
            }
            MidiMessage::ProgramChange { program } => {
                channel.instrument = FAMILIES[usize::from(program.as_int() / 8)]
            }
            MidiMessage::PitchBend { bend } if number != DRUM_CHANNEL => {
                channel.bend = bend.as_int();
                let bent = self.notes.iter_mut().filter(|note| note.channel == number);
                bent.for_each(|note| note.step = phase_step(note.key, channel.bend));
            }
            MidiMessage::Controller { controller, value } => {
                const VOLUME: u8 = 7;
                const EXPRESSION: u8 = 11;
                const PEDAL: u8 = 64;
                const SILENCE: u8 = 120;
                const RESET: u8 = 121;
                let controller: u8 = controller.as_int();
                match controller {
                    VOLUME => channel.volume = value.as_int(),
                    EXPRESSION => channel.expression = value.as_int(),
                    PEDAL => channel.is_pedal_down = value >= 64,
                    RESET => {
                        (channel.expression, channel.bend, channel.is_pedal_down) = (127, 0, false)
                    }
                    _ => {}
                }
                self.lift(|note| {
                    note.channel == number && (controller == SILENCE || controller > RESET + 1)
                });
            }
            _ => {}
        }
    }

    fn strike(&mut self, channel: usize, key: u8, velocity: u8) {
        let Channel { mut instrument, bend, .. } = self.channels[channel];
        let mut pitch: u8 = key;
        if channel == DRUM_CHANNEL {
            let (wave, drum_key, millis): (Wave, u8, u16) = drum(key);
            (instrument, pitch) = (Instrument::new(wave).decay(millis, 0), drum_key);
        }
        if self.notes.len() == MAX_NOTES {
            self.notes
                .remove(self.notes.iter().position(|note| note.released != HELD).unwrap_or(0));
        }
        let step: u64 = phase_step(pitch, bend);
        self.notes.push(Sounding {
            channel,
            key,
            velocity,
            instrument,
            is_key_down: true,
            age: 0,
            released: HELD,
            phase: 0,
            step,
        });
    }

    /// Lets these notes' keys go, and releases each note that nothing holds. Drums ring out.
    fn lift(&mut self, is_chosen: impl Fn(&Sounding) -> bool) {
        for note in self.notes.iter_mut().filter(|note| note.channel != DRUM_CHANNEL) {
            note.is_key_down &= !is_chosen(note);
            if !note.is_key_down && !self.channels[note.channel].is_pedal_down {
                note.released = note.released.min(note.age);
            }
        }
    }
}
