use aee_end_to_end::Errand;
use aee_runtime::check_sound;
use aee_sdk::{Instrument, Millis, Note, Sound, Voice, Wave};
use aee_test::Phone;

use super::kit::{midi, phone_with, warnings, wav};

/// An organ's A for a beat of half a second. Then, twice as fast, the A above it for two beats.
const SCALE: &[u8] =
    b"\0\xC0\x10\0\x90\x45\x7F\x64\x45\0\0\xFF\x51\x03\x03\xD0\x90\0\x90\x51\x7F\x81\x48\x80\x51\0";

fn playing(file: &[u8], play: impl FnOnce(&mut Sound) + 'static) -> Phone {
    phone_with(&[("a", file)], |shell| play(&mut shell.sound()))
}

fn second_of(instrument: Instrument) -> Vec<i16> {
    playing(&[], move |sound| {
        sound.set_instrument(Voice::Bass, instrument);
        sound.play(Voice::Bass, &[Note::new(100, 1000)]);
    })
    .listen(Millis(1000))
}

fn cycles(samples: &[i16]) -> usize {
    samples.windows(2).filter(|pair| pair[0] > 0 && pair[1] <= 0).count()
}

fn peak(samples: &[i16]) -> i16 {
    samples.iter().map(|sample| sample.saturating_abs()).max().unwrap()
}

#[test]
fn each_wave_has_its_shape() {
    for (wave, high_percent, levels) in [
        (Wave::Square, 50, 2..=2),
        (Wave::Pulse, 25, 2..=2),
        (Wave::ThinPulse, 12, 2..=2),
        (Wave::Triangle, 49, 200..=441),
        (Wave::Saw, 49, 441..=441),
    ] {
        let mut samples = second_of(Instrument::new(wave));
        assert_eq!(cycles(&samples), 100, "{wave:?}");
        assert_eq!(
            samples.iter().filter(|sample| **sample > 0).count() / 441,
            high_percent,
            "{wave:?}"
        );
        samples.sort();
        samples.dedup();
        assert!(levels.contains(&samples.len()), "{wave:?} has {} levels", samples.len());
    }
    assert!((150..250).contains(&cycles(&second_of(Instrument::new(Wave::Noise)))));
}

#[test]
fn an_envelope_rises_falls_holds_and_dies() {
    let samples = second_of(Instrument::new(Wave::Square).attack(100).decay(100, 50).release(200));
    let percent =
        |millis: usize| (f64::from(samples[millis * 441 / 10].abs()) / 81.91).round() as i32;
    assert_eq!([0, 50, 100, 150, 200, 790, 900, 999].map(percent), [0, 50, 100, 75, 50, 50, 25, 0]);
}

#[test]
fn a_voice_has_its_own_volume_and_a_sample_loops() {
    let mut phone = playing(&[], |sound| {
        sound.set_voice_volume(Voice::Extra, 50);
        sound.set_voice_volume(Voice::Music, 0);
        sound.repeat_sample(Voice::Extra, &[192, 192, 64, 64], 1000).unwrap();
        sound.repeat_sample(Voice::Bass, &[], 1000).unwrap();
    });
    let samples = phone.listen(Millis(2000));
    assert_eq!((cycles(&samples), peak(&samples)), (500, 2047));
}

#[test]
fn midi_keeps_its_pitch_and_tempo_and_repeats() {
    let file = midi(0, SCALE);
    let once =
        playing(&file, |sound| assert_eq!(sound.play_resource(Voice::Music, "a"), Millis(1000)))
            .listen(Millis(2000));
    let again =
        playing(&file, |sound| _ = sound.repeat_resource(Voice::Music, "a")).listen(Millis(2000));
    let hertz = |samples: &[i16], from: usize| 4 * cycles(&samples[from * 441 / 10..][..11_025]);
    assert_eq!([100, 600, 1100].map(|from| hertz(&once, from)), [440, 880, 0]);
    assert_eq!([1100, 1600].map(|from| hertz(&again, from)), [440, 880]);
}

#[test]
fn music_goes_on_where_it_was_after_a_pause_and_a_call() {
    let start = || playing(&midi(0, SCALE), |sound| _ = sound.repeat_resource(Voice::Music, "a"));
    let mut phone = start();
    let mut heard = phone.listen(Millis(300));
    Errand::run(&mut phone, |shell| shell.sound().pause(Voice::Music));
    phone.call().wait(Millis(700)).hang_up();
    assert_eq!(peak(&phone.listen(Millis(500))), 0);
    Errand::run(&mut phone, |shell| shell.sound().resume(Voice::Music));
    heard.extend(phone.listen(Millis(300)));
    phone.call().wait(Millis(700)).hang_up();
    heard.extend(phone.listen(Millis(900)));
    assert!(heard == start().listen(Millis(1500)));
}

#[test]
fn every_usual_kind_of_wav_plays_alike() {
    let float: Vec<u8> = [0.5f32, -0.5].iter().flat_map(|level| level.to_le_bytes()).collect();
    for (kind, channels, bits, cycle) in [
        (1, 1, 8, &[192, 64][..]),
        (1, 2, 16, &[0, 0x60, 0, 0x20, 0, 0xC0, 0, 0xC0]),
        (1, 1, 24, &[0, 0, 0x40, 0, 0, 0xC0]),
        (3, 1, 32, &float),
    ] {
        let file = wav(kind, channels, 2000, bits, &cycle.repeat(250));
        let samples = playing(&file, |sound| {
            assert_eq!(sound.play_resource(Voice::Effect, "a"), Millis(250))
        })
        .listen(Millis(500));
        assert_eq!((cycles(&samples), peak(&samples)), (250, 4095), "{bits} bits");
    }
}

#[test]
fn a_wav_may_have_tags_of_odd_length_or_come_from_a_pipe() {
    let plain = wav(1, 1, 1000, 16, &[7; 200]);
    let tagged = [&plain[..36], b"LIST\x05\0\0\0INFOx\0", &plain[36..], b"id3 \0\0\0\0"].concat();
    let piped = [&plain[..40], &[0xFF; 4], &plain[44..], &[7]].concat();
    for file in [tagged, piped] {
        playing(&file, |sound| assert_eq!(sound.play_resource(Voice::Effect, "a"), Millis(100)));
    }
}

#[test]
fn a_file_that_cannot_be_played_says_why() {
    let whole = wav(1, 1, 8000, 8, &[0; 99]);
    for (file, cause) in [
        (wav(0x11, 1, 8000, 4, &[0; 8]), "compressed"),
        (midi(0, SCALE)[..35].to_vec(), "cut short"),
        (wav(1, 1, 999, 8, &[0; 8]), "999 samples a second"),
        (whole[..60].to_vec(), "cut short"),
        (midi(2, SCALE), "format 2"),
        (midi(0, b""), "no notes"),
        (midi(0, b"\0\x90\x45\x7F"), "messages a second"),
        (midi(0, b"\xFF\xFF\xFF\x7F\x90\x45\x7F"), "an hour"),
        (b"ID3".to_vec(), "neither"),
    ] {
        assert!(
            check_sound(&file).unwrap_err().contains(cause),
            "{cause}: {:?}",
            check_sound(&file)
        );
        let phone =
            playing(&file, |sound| assert_eq!(sound.play_resource(Voice::Music, "a"), Millis(0)));
        assert!(
            warnings(&phone)[0].starts_with("play_resource: a: ")
                && warnings(&phone)[0].contains(cause)
        );
    }
}

#[test]
fn a_damaged_file_is_refused_or_plays() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut played = 0;
    for round in 0..4000 {
        let mut file = if round % 2 == 0 { midi(0, SCALE) } else { wav(1, 2, 8000, 16, &[7; 16]) };
        for _ in 0..random.usize(1..4) {
            let place = random.usize(4..file.len());
            file[place] = [random.u8(..), 0, 0x80, 0xFF][random.usize(..4)];
        }
        if check_sound(&file).is_ok() && round % 20 < 2 {
            let mut phone = playing(&file, |sound| _ = sound.repeat_resource(Voice::Music, "a"));
            phone.listen(Millis(1200));
            assert!(warnings(&phone).is_empty());
            played += 1;
        }
    }
    assert!(played > 40, "{played}");
}

#[test]
fn a_cut_tune_and_too_many_calls_each_give_one_warning() {
    let fine = playing(&[], |sound| {
        (0..64).for_each(|_| sound.play(Voice::Music, &[Note::new(440, 1); 256]))
    });
    assert!(warnings(&fine).is_empty());
    let mut phone = playing(&[], |sound| {
        (0..99).for_each(|_| sound.play(Voice::Music, &[Note::new(440, 10); 300]))
    });
    let [cut, calls] = warnings(&phone)[..] else { panic!("{:?}", warnings(&phone)) };
    assert!(cut.contains("256 notes") && calls.contains("64 sound calls"));
    let samples = phone.listen(Millis(3000));
    assert_eq!(samples.iter().rposition(|sample| *sample != 0), Some(256 * 441 - 1));
}
