//! Standard MIDI files, as one list of timed messages.

use midly::{Format, MetaMessage, MidiMessage, Smf, Timing, TrackEventKind};

use super::tone::RATE;

const MAX_BYTES: usize = 1 << 20;
const MAX_SECONDS: u64 = 3600;
/// A song that repeats does this much work each time round.
const MAX_CUES_A_SECOND: u64 = 10_000;
const FIRST_MICROS_A_BEAT: u32 = 500_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cue {
    /// In samples.
    pub at: u64,
    pub channel: usize,
    pub message: MidiMessage,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Song {
    pub(super) cues: Vec<Cue>,
    /// In samples.
    pub(super) length: u64,
}

impl Song {
    pub(super) fn decode(file: &[u8]) -> Result<Self, String> {
        if file.len() > MAX_BYTES {
            return Err(format!(
                "this MIDI file has {} bytes, and the limit is {MAX_BYTES}",
                file.len()
            ));
        }
        check_timing(file)?;
        let smf = Smf::parse(file).map_err(|error| {
            format!("this MIDI file cannot be read: {}", error.kind().message())
        })?;
        if smf.header.format == Format::Sequential {
            return Err(
                "this MIDI file is of format 2, separate songs; save it as format 0 or 1".into()
            );
        }
        let last: Option<TrackEventKind<'_>> =
            smf.tracks.last().and_then(|track| Some(track.last()?.kind));
        if last != Some(TrackEventKind::Meta(MetaMessage::EndOfTrack)) {
            return Err("this MIDI file is cut short".into());
        }
        let mut events: Vec<(u64, TrackEventKind<'_>)> = Vec::new();
        for track in &smf.tracks {
            let mut tick: u64 = 0;
            events.extend(track.iter().map(|event| {
                tick += u64::from(event.delta.as_int());
                (tick, event.kind)
            }));
        }
        events.sort_by_key(|(tick, _)| *tick);

        // With a time code, a "beat" is a second, and no tempo changes it.
        let (ticks_a_beat, mut micros_a_beat): (u32, u32) = match smf.header.timing {
            Timing::Metrical(ticks) => (ticks.as_int().into(), FIRST_MICROS_A_BEAT),
            Timing::Timecode(frames, ticks) => {
                (u32::from(frames.as_int()) * u32::from(ticks), 1_000_000)
            }
        };
        let mut song = Self { cues: Vec::new(), length: 0 };
        let (mut last_tick, mut tick_micros): (u64, u128) = (0, 0);
        for (tick, kind) in events {
            tick_micros += u128::from(tick - last_tick) * u128::from(micros_a_beat);
            last_tick = tick;
            let samples: Option<u128> =
                (tick_micros * u128::from(RATE) / 1_000_000).checked_div(ticks_a_beat.into());
            let samples: u128 = samples.ok_or("this MIDI file has no ticks in a beat")?;
            if samples > u128::from(MAX_SECONDS * RATE) {
                return Err("this MIDI file is longer than an hour".into());
            }
            song.length = samples as u64;
            match (kind, smf.header.timing) {
                (TrackEventKind::Midi { channel, message }, _) => {
                    song.cues.push(Cue {
                        at: song.length,
                        channel: channel.as_int().into(),
                        message,
                    });
                }
                (TrackEventKind::Meta(MetaMessage::Tempo(tempo)), Timing::Metrical(_)) => {
                    micros_a_beat = tempo.as_int()
                }
                _ => {}
            }
        }
        if !song.cues.iter().any(|cue| matches!(cue.message, MidiMessage::NoteOn { .. })) {
            return Err("this MIDI file has no notes".into());
        } else if song.cues.len() as u64 * RATE > MAX_CUES_A_SECOND * song.length {
            return Err(format!(
                "this MIDI file has more than {MAX_CUES_A_SECOND} messages a second"
            ));
        }
        Ok(song)
    }
}

/// The parser negates a time code's frame rate, which overflows for this one.
fn check_timing(file: &[u8]) -> Result<(), String> {
    if file.windows(13).any(|header| header.starts_with(b"MThd") && header[12] == 0x80) {
        return Err("this MIDI file has an unknown time code".into());
    }
    Ok(())
}
