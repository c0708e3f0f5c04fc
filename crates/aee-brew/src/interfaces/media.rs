//! IMedia, for the MIDI and WAV files of a module's package.
//!
//! Several public emulators agree on its slots. Its other numbers are as zeebx has them.

use aee_sdk::abi::Work;
use aee_sdk::{Millis, Voice};

use crate::codes::{EBADSTATE, EUNSUPPORTED, SUCCESS};
use crate::fault::{Answer, Outcome};
use crate::machine::{Args, Interface, Machine, Slot, slot, unsupported};
use crate::objects::{Callback, Media, Object};
use crate::ownership::{ADD_REF, RELEASE, query_interface};
use crate::state::Task;

const DATA: u16 = 1;
const VOLUME: u16 = 4;
const REPEAT: u16 = 11;
const CHANNEL_SHARE: u16 = 16;
const IN_A_FILE: u32 = 0;
const IN_A_BUFFER: u32 = 1;
const PLAY_COMMAND: u32 = 4;
/// The object holds an AEEMediaCmdNotify for each status.
const NOTICE_BYTES: u32 = 28;

#[derive(Clone, Copy)]
enum Status {
    Started = 1,
    Done,
    Aborted,
}

pub(super) const MEDIA: Interface = Interface { name: "IMedia", work: Work::Sound, slots: SLOTS };

const SLOTS: &[Slot] = &[
    ADD_REF,
    RELEASE,
    slot("QueryInterface", |vm, args| query_interface(vm, args, &[0x0100_5500])),
    slot("RegisterNotify", register_notify),
    slot("SetMediaParm", set_parameter),
    slot("GetMediaParm", get_parameter),
    slot("Play", play),
    unsupported("Record"),
    slot("Stop", |vm, [this, ..]| stop(vm, this, Status::Done)),
    unsupported("Seek"),
    slot("Pause", pause),
    slot("Resume", resume),
    unsupported("GetTotalTime"),
    slot("GetState", get_state),
];

pub(super) fn create(vm: &mut Machine<'_>, media: Media) -> Answer {
    vm.create_within(Object::Media(media), 4 + 3 * NOTICE_BYTES)
}

fn tell(vm: &mut Machine<'_>, this: u32, status: Status) -> Answer {
    let Media { class, on_status, .. } = *vm.object(this)?;
    let notice: u32 = this + 4 + NOTICE_BYTES * (status as u32 - 1);
    vm.give_words(notice, &[class, this, PLAY_COMMAND, 0, status as u32, 0, 0])?;
    vm.notify(this, on_status, 0, [notice, 0, 0])
}

fn register_notify(vm: &mut Machine<'_>, [this, function, data, ..]: Args) -> Answer {
    vm.object::<Media>(this)?.on_status = Callback { function, data };
    Ok(SUCCESS)
}

/// The resource that holds a sound, as the handset names it, and the sound's first bytes.
fn locate(
    vm: &mut Machine<'_>,
    [place, data, length]: [u32; 3],
) -> Outcome<Option<(String, Vec<u8>)>> {
    if place == IN_A_FILE {
        let Some(path) = vm.path(data)? else { return Ok(None) };
        let name: Option<String> = vm.volume().resource(&path).map(String::from);
        return Ok(name.zip(vm.volume().read(&path, 0, 12).ok()));
    }
    let sound: Vec<u8> = if place == IN_A_BUFFER { vm.read(data, length)? } else { Vec::new() };
    for name in vm.program.files.values().filter(|_| !sound.is_empty()) {
        if let Some(start) =
            memchr::memmem::find(&vm.shell().resource(name).unwrap_or_default(), &sound)
        {
            return Ok(Some((format!("{name}\0{start}\0{length}"), sound)));
        }
    }
    Ok(None)
}

fn set_parameter(vm: &mut Machine<'_>, [this, parameter, value, ..]: Args) -> Answer {
    match parameter as u16 {
        DATA => {
            let Some((name, start)) = locate(vm, vm.words(value)?)? else {
                return vm
                    .warn("plays only sounds that are in the package's own files")
                    .map(|()| EUNSUPPORTED);
            };
            stop(vm, this, Status::Aborted)?;
            let media: &mut Media = vm.object(this)?;
            (media.resource, media.is_song) = (name, start.get(8..12) != Some(b"WAVE"));
        }
        VOLUME => {
            let media: &mut Media = vm.object(this)?;
            media.volume = value.min(100) as u8;
            let (voice, volume, is_heard) = (media.voice(), media.volume, media.plays_left > 0);
            if is_heard {
                vm.shell().sound().set_voice_volume(voice, volume);
            }
        }
        REPEAT => vm.object::<Media>(this)?.repeats = value,
        // The voices are always mixed.
        CHANNEL_SHARE => {}
        other => return vm.warn(&format!("has no parameter {other}")).map(|()| EUNSUPPORTED),
    }
    Ok(SUCCESS)
}

fn get_parameter(vm: &mut Machine<'_>, [this, parameter, to, ..]: Args) -> Answer {
    let Media { volume, repeats, .. } = *vm.object(this)?;
    match parameter as u16 {
        VOLUME => vm.give_halves(to, &[volume.into()]).map(|()| SUCCESS),
        REPEAT => vm.give_words(to, &[repeats]).map(|()| SUCCESS),
        other => vm.warn(&format!("has no parameter {other}")).map(|()| EUNSUPPORTED),
    }
}

/// Plays it once more, and answers whether the handset could.
fn sound(vm: &mut Machine<'_>, this: u32) -> Outcome<bool> {
    let media: Media = vm.object::<Media>(this)?.clone();
    vm.shell().sound().set_voice_volume(media.voice(), media.volume);
    let Millis(length @ 1..) = vm.shell().sound().play_resource(media.voice(), &media.resource)
    else {
        vm.object::<Media>(this)?.plays_left = 0;
        return Ok(false);
    };
    Ok(vm.requeue(length as u32, Task::EndOfSound(this))? == SUCCESS)
}

fn play(vm: &mut Machine<'_>, [this, ..]: Args) -> Answer {
    let Media { plays_left, repeats, is_song, .. } = *vm.object(this)?;
    if plays_left > 0 || vm.object::<Media>(this)?.resource.is_empty() {
        return Ok(EBADSTATE);
    }
    vm.charge(vm.state.objects.len() as u64)?;
    let is_rival = |object: &Object| match object {
        Object::Media(other) => other.plays_left > 0 && other.is_song == is_song,
        _ => false,
    };
    if let Some((&rival, _)) = vm.state.objects.iter().find(|(_, (_, object))| is_rival(object)) {
        stop(vm, rival, Status::Aborted)?;
    }
    // No count at all is for ever.
    vm.object::<Media>(this)?.plays_left = if repeats == 0 { u32::MAX } else { repeats };
    if sound(vm, this)? { tell(vm, this, Status::Started) } else { Ok(EUNSUPPORTED) }
}

pub(crate) fn reach_end(vm: &mut Machine<'_>, this: u32) -> Outcome<()> {
    let media: &mut Media = vm.object(this)?;
    media.plays_left = media.plays_left.saturating_sub(1);
    if media.plays_left == 0 || !sound(vm, this)? {
        tell(vm, this, Status::Done)?;
    }
    Ok(())
}

fn stop(vm: &mut Machine<'_>, this: u32, status: Status) -> Answer {
    let media: &mut Media = vm.object(this)?;
    if std::mem::take(&mut media.plays_left) == 0 {
        return Ok(EBADSTATE);
    }
    media.paused_with = None;
    let voice: Voice = media.voice();
    vm.shell().sound().stop(voice);
    vm.cancel(|task| task == Task::EndOfSound(this))?;
    tell(vm, this, status)
}

fn pause(vm: &mut Machine<'_>, [this, ..]: Args) -> Answer {
    let Some(left) = vm.time_left(Task::EndOfSound(this)) else { return Ok(EBADSTATE) };
    let media: &mut Media = vm.object(this)?;
    media.paused_with = Some(left);
    let voice: Voice = media.voice();
    vm.shell().sound().pause(voice);
    vm.cancel(|task| task == Task::EndOfSound(this)).map(|()| SUCCESS)
}

fn resume(vm: &mut Machine<'_>, [this, ..]: Args) -> Answer {
    let media: &mut Media = vm.object(this)?;
    let (voice, Some(left)) = (media.voice(), media.paused_with.take()) else {
        return Ok(EBADSTATE);
    };
    vm.shell().sound().resume(voice);
    vm.queue(left, Task::EndOfSound(this))
}

fn get_state(vm: &mut Machine<'_>, [this, is_changing, ..]: Args) -> Answer {
    const IDLE: u32 = 1;
    const READY: u32 = 2;
    const PLAYING: u32 = 3;
    const PAUSED: u32 = 5;
    vm.give(is_changing, &[0])?;
    Ok(match vm.object::<Media>(this)? {
        Media { paused_with: Some(_), .. } => PAUSED,
        Media { plays_left: 1.., .. } => PLAYING,
        Media { resource, .. } if resource.is_empty() => IDLE,
        _ => READY,
    })
}
