//! Waves and envelopes. A level is from `-FULL` to `FULL`, and a time is a count of samples.

use aee_sdk::{Instrument, Wave};

pub(super) const RATE: u64 = 44_100;
pub(super) const FULL: i64 = 1 << 15;

pub(super) fn samples_in(millis: u16) -> u64 {
    u64::from(millis) * RATE / 1000
}

/// `phase` counts cycles, with 32 bits after the point.
pub(super) fn wave_level(wave: Wave, phase: u64) -> i64 {
    let within: i64 = i64::from(phase as u32 >> 16);
    let pulse = |high: i64| -> i64 { if within < high { FULL } else { -FULL } };
    match wave {
        // These two rest near zero for most of a cycle, or each note would begin with a thump.
        Wave::Pulse => pulse(FULL / 2).max(-FULL / 3),
        Wave::ThinPulse => pulse(FULL / 4).max(-FULL / 7),
        Wave::Triangle => FULL - 2 * ((within + FULL / 2) % (2 * FULL) - FULL).abs(),
        Wave::Saw => (within + FULL) % (2 * FULL) - FULL,
        // A new random level eight times a cycle.
        Wave::Noise => i64::from(xxhash_rust::xxh3::xxh3_64(&(phase >> 29).to_le_bytes()) as i16),
        _ => pulse(FULL),
    }
}

/// The loudness of a note of this age, which is held until `released`.
pub(super) fn envelope(instrument: Instrument, age: u64, released: u64) -> i64 {
    let ramp = |from: i64, to: i64, time: u64, millis: u16| -> i64 {
        let length: u64 = samples_in(millis);
        if time >= length { to } else { from + (to - from) * time as i64 / length as i64 }
    };
    let Instrument { attack_ms, decay_ms, sustain, release_ms, .. } = instrument;
    let held: u64 = age.min(released);
    let loudness: i64 = match held.checked_sub(samples_in(attack_ms)) {
        None => ramp(0, FULL, held, attack_ms),
        Some(time) => ramp(FULL, FULL * i64::from(sustain.min(100)) / 100, time, decay_ms),
    };
    age.checked_sub(released).map_or(loudness, |time| ramp(loudness, 0, time, release_ms))
}
