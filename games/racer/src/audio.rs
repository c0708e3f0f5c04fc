//! The engine, the effects and the music.

use aee_sdk::{Instrument, Millis, Note, Sound, Voice, Wave};

use crate::race::{Cue, Race};

const ENGINE: Voice = Voice::Bass;
/// A voice of its own lets a chime ring on through a crash.
const NOISE: Voice = Voice::Extra;
const SPEED_A_GEAR: i32 = 66;

pub fn set_up(sound: &mut Sound) {
    sound.set_instrument(ENGINE, Instrument::new(Wave::Saw));
    sound.set_voice_volume(ENGINE, 28);
    sound.set_instrument(Voice::Effect, Instrument::new(Wave::Pulse).decay(160, 40).release(20));
    sound.set_voice_volume(Voice::Effect, 60);
    sound.set_instrument(NOISE, Instrument::new(Wave::Noise).attack(10).decay(400, 0));
    sound.set_voice_volume(NOISE, 70);
}

pub fn play_title(sound: &mut Sound) {
    sound.stop(ENGINE);
    sound.repeat_resource(Voice::Music, "title.mid");
}

pub fn pause(sound: &mut Sound) {
    sound.stop(ENGINE);
    sound.pause(Voice::Music);
}

/// Plays one tick of a race.
pub fn play_race(sound: &mut Sound, race: &Race) {
    if !race.is_over && race.ticks % 2 == 0 {
        let hertz: i32 = 48 + race.speed / SPEED_A_GEAR * 14 + race.speed % SPEED_A_GEAR;
        sound.repeat(ENGINE, &[Note::new(hertz as u16, 1000)]);
    }
    if race.is_off_road() && race.speed > 0 && race.wobble == 0 && race.ticks % 4 == 0 {
        sound.play(NOISE, &[Note::new(160, 90)]);
    }
    for &cue in &race.cues {
        play_cue(sound, cue, race.splits.len());
    }
}

fn play_cue(sound: &mut Sound, cue: Cue, stages_done: usize) {
    let mut chime = |keys: &[u8], millis: u16| {
        let notes: Vec<Note> = keys.iter().map(|&key| Note::midi(key, millis)).collect();
        sound.play(Voice::Effect, &notes);
    };
    match cue {
        Cue::Beep => chime(&[69], 140),
        Cue::Go => chime(&[81], 450),
        Cue::Cell => chime(&[84, 91], 45),
        Cue::NearMiss => chime(&[76, 81, 88], 35),
        Cue::Checkpoint => chime(&[72, 76, 79, 84, 79, 84], 80),
        Cue::TimeUp => chime(&[67, 63, 60, 55], 240),
        Cue::Finish => {}
        Cue::Boost => sound.play(NOISE, &[Note::new(3000, 400)]),
        Cue::Crash => {
            sound.play(NOISE, &[Note::new(300, 400)]);
            sound.vibrate(Millis(120));
        }
    }
    match (cue, stages_done) {
        (Cue::Go, _) | (Cue::Checkpoint, 5) => _ = sound.repeat_resource(Voice::Music, "day.mid"),
        (Cue::Checkpoint, 3) => _ = sound.repeat_resource(Voice::Music, "night.mid"),
        (Cue::Finish, _) => play_title(sound),
        (Cue::TimeUp, _) => pause(sound),
        _ => {}
    }
}
