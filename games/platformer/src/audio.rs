//! Music and effects.

use aee_sdk::{Instrument, Millis, Note, Sound, Voice, Wave};

use crate::world::Cue;

const TUNES: [&str; 3] = ["meadow.mid", "frost.mid", "night.mid"];
const SOFT: Instrument = Instrument::new(Wave::Triangle);
const REED: Instrument = Instrument::new(Wave::Pulse).decay(60, 40);
const BELL: Instrument = Instrument::new(Wave::Square).decay(140, 0);
const GRIT: Instrument = Instrument::new(Wave::Noise).decay(90, 0);

/// Keeps the effects from drowning the tune.
pub fn balance(sound: &mut Sound) {
    sound.set_voice_volume(Voice::Effect, 60);
    sound.set_voice_volume(Voice::Extra, 50);
}

pub fn play_tune(sound: &mut Sound, look: usize) {
    sound.repeat_resource(Voice::Music, TUNES[look]);
}

pub fn click(sound: &mut Sound) {
    play_notes(sound, Voice::Effect, BELL, &[81], 40);
}

/// Pickups have their own voice, so that a jump does not cut them short.
pub fn play_cue(sound: &mut Sound, cue: Cue) {
    match cue {
        Cue::Jump => play_notes(sound, Voice::Effect, SOFT, &[64, 68, 71, 76], 20),
        Cue::Land => play_notes(sound, Voice::Effect, GRIT, &[45], 25),
        Cue::Spring => play_notes(sound, Voice::Effect, REED, &[48, 60, 55, 67, 72, 79, 84], 28),
        Cue::Crumble => play_notes(sound, Voice::Extra, GRIT, &[62, 52], 50),
        Cue::Door => play_notes(sound, Voice::Effect, GRIT, &[70, 48, 40], 80),
        Cue::Spark => play_notes(sound, Voice::Extra, BELL, &[86, 93], 55),
        Cue::Key => play_notes(sound, Voice::Extra, BELL, &[79, 83, 86, 91], 70),
        Cue::Lantern => play_notes(sound, Voice::Extra, BELL, &[72, 79, 84], 110),
        Cue::Stomp => _ = sound.play_resource(Voice::Effect, "plop.wav"),
        Cue::Snuffed => {
            sound.play_resource(Voice::Effect, "snuff.wav");
            sound.vibrate(Millis(80));
        }
        Cue::Cleared => _ = sound.play_resource(Voice::Music, "fanfare.mid"),
    }
}

fn play_notes(sound: &mut Sound, voice: Voice, instrument: Instrument, keys: &[u8], millis: u16) {
    let notes: Vec<Note> = keys.iter().map(|&key| Note::midi(key, millis)).collect();
    sound.set_instrument(voice, instrument);
    sound.play(voice, &notes);
}
