//! ISound: tones and the vibrator.

use aee_sdk::abi::Work;
use aee_sdk::{Millis, Note, Voice};

use crate::codes::SUCCESS;
use crate::fault::{Answer, Outcome};
use crate::machine::{Args, Interface, Machine, Slot, slot, unsupported};
use crate::objects::{Callback, Sound};
use crate::ownership::{ADD_REF, RELEASE};
use crate::state::Task;

/// For the higher and the lower pitch of a tone.
const VOICES: [Voice; 2] = [Voice::Effect, Voice::Extra];
/// What the callback gets after its data.
const ACCEPTED: [u32; 3] = [0, 1, 0];
const PLAYED: [u32; 3] = [0, 2, 0];
const VOLUME: u32 = 1;
const MAX_TONES: u32 = 256;

/// Two pitches in hertz, either of which may be silence, and a length in milliseconds.
type Tone = ([u16; 2], u16);

pub(super) const SOUND: Interface = Interface { name: "ISound", work: Work::Sound, slots: SLOTS };

const SLOTS: &[Slot] = &[
    ADD_REF,
    RELEASE,
    slot("RegisterNotify", register_notify),
    slot("Set", set),
    slot("Get", get),
    slot("SetDevice", |vm, [this, ..]| tell(vm, this, 0, ACCEPTED)),
    slot("PlayTone", |vm, [this, tone, ..]| play(vm, this, &[tone_of(tone.to_le_bytes())])),
    slot("PlayToneList", play_tone_list),
    slot("PlayFreqTone", |vm, [this, high, low, millis, ..]| {
        play(vm, this, &[([high as u16, low as u16], millis as u16)])
    }),
    slot("StopTone", stop_tone),
    slot("Vibrate", |vm, [_, millis, ..]| vibrate(vm, millis as u16)),
    slot("StopVibrate", |vm, _| vibrate(vm, 0)),
    slot("SetVolume", set_volume),
    slot("GetVolume", get_volume),
    unsupported("GetResourceCtl"),
];

/// From an AEESoundToneData.
fn tone_of([number, _, low, high]: [u8; 4]) -> Tone {
    const KEYPAD: &[u8; 16] = b"123A456B789C*0#D";
    const FIRST_NOTE: u8 = 0x1A;
    const SILENCE: u8 = 0x59;
    let key: Option<&u8> = b"0123456789ABCD#*".get(usize::from(number).wrapping_sub(1));
    let pitches: [u16; 2] = match (KEYPAD.iter().position(|other| Some(other) == key), number) {
        (Some(place), _) => [[1209, 1336, 1477, 1633][place % 4], [697, 770, 852, 941][place / 4]],
        (_, FIRST_NOTE..=0x3E) => [Note::midi(69 + number - FIRST_NOTE, 0).hertz, 0],
        (_, 0 | SILENCE) => [0, 0],
        // The pitches of the signals are unknown, so all have those of a ringing line.
        _ => [480, 440],
    };
    (pitches, u16::from_le_bytes([low, high]))
}

fn tell(vm: &mut Machine<'_>, this: u32, delay_ms: u32, news: [u32; 3]) -> Answer {
    let callback: Callback = vm.object::<Sound>(this)?.on_status;
    vm.notify(this, callback, delay_ms, news)
}

/// Forgets the end of what is playing, and answers whether anything waited for it.
fn cut_off(vm: &mut Machine<'_>, this: u32) -> Outcome<bool> {
    let end = Task::Notify(this, vm.object::<Sound>(this)?.on_status, PLAYED);
    let was_playing: bool = vm.time_left(end).is_some();
    vm.cancel(|task| task == end).map(|()| was_playing)
}

fn sound(vm: &mut Machine<'_>, tones: &[Tone]) {
    for (place, voice) in VOICES.into_iter().enumerate() {
        let notes: Vec<Note> =
            tones.iter().map(|(pitches, millis)| Note::new(pitches[place], *millis)).collect();
        if notes.iter().all(|note| note.hertz == 0) {
            vm.shell().sound().stop(voice);
        } else {
            vm.shell().sound().play(voice, &notes);
        }
    }
}

fn play(vm: &mut Machine<'_>, this: u32, tones: &[Tone]) -> Answer {
    cut_off(vm, this)?;
    // A tone of no length lasts until it is stopped.
    let lasting = |&(pitches, millis): &Tone| {
        (pitches, if millis == 0 && tones.len() == 1 { u16::MAX } else { millis })
    };
    let tones: Vec<Tone> = tones.iter().map(lasting).collect();
    sound(vm, &tones);
    tell(vm, this, 0, ACCEPTED)?;
    tell(vm, this, tones.iter().map(|(_, millis)| u32::from(*millis)).sum(), PLAYED)
}

fn play_tone_list(vm: &mut Machine<'_>, [this, list, count, ..]: Args) -> Answer {
    if count & 0xFFFF > MAX_TONES {
        vm.warn(&format!("plays only the first {MAX_TONES} tones"))?;
    }
    let list: Vec<u8> = vm.read(list, 4 * (count & 0xFFFF).min(MAX_TONES))?;
    play(vm, this, &list.as_chunks().0.iter().copied().map(tone_of).collect::<Vec<Tone>>())
}

fn stop_tone(vm: &mut Machine<'_>, [this, ..]: Args) -> Answer {
    sound(vm, &[]);
    if cut_off(vm, this)? { tell(vm, this, 0, PLAYED) } else { Ok(0) }
}

/// IShell's. Its first kind is silence.
pub(super) fn beep(vm: &mut Machine<'_>, [_, kind, ..]: Args) -> Answer {
    sound(vm, &[([if kind as u8 == 0 { 0 } else { 880 }, 0], 150)]);
    Ok(1)
}

fn vibrate(vm: &mut Machine<'_>, millis: u16) -> Answer {
    vm.shell().sound().vibrate(Millis(millis.into()));
    Ok(0)
}

fn register_notify(vm: &mut Machine<'_>, [this, function, data, ..]: Args) -> Answer {
    vm.object::<Sound>(this)?.on_status = Callback { function, data };
    vm.cancel(|task| task.is_for(this)).map(|()| 0)
}

fn set(vm: &mut Machine<'_>, [this, from, ..]: Args) -> Answer {
    vm.object::<Sound>(this)?.settings = vm.array(from)?;
    Ok(SUCCESS)
}

fn get(vm: &mut Machine<'_>, [this, to, ..]: Args) -> Answer {
    let settings: [u8; 5] = vm.object::<Sound>(this)?.settings;
    vm.give(to, &settings).map(|()| 0)
}

fn set_volume(vm: &mut Machine<'_>, [this, volume, ..]: Args) -> Answer {
    let percent = (volume as u16).min(100) as u8;
    vm.object::<Sound>(this)?.volume = percent;
    VOICES.into_iter().for_each(|voice| vm.shell().sound().set_voice_volume(voice, percent));
    tell(vm, this, 0, ACCEPTED)
}

fn get_volume(vm: &mut Machine<'_>, [this, ..]: Args) -> Answer {
    let percent: u8 = vm.object::<Sound>(this)?.volume;
    tell(vm, this, 0, [VOLUME, ACCEPTED[1], percent.into()])
}
