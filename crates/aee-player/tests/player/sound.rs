use crate::front::{Front, call};

/// Two seconds of 440 Hz.
fn tone() -> Front {
    Front::new(&call("tones", &[0, 0, 16, 4]))
}

fn peak(front: &mut Front) -> i16 {
    front.heard.clear();
    *front.take(&[]).heard.iter().max().unwrap()
}

#[test]
fn the_sound_is_the_same_however_it_is_cut_into_frames() {
    let heard = [30, 60, 144].map(|hertz| std::mem::take(&mut tone().second_at(hertz).heard));
    assert!(heard[0] == heard[1] && heard[0] == heard[2]);
    assert_eq!(heard[0].len(), 44_100);
    assert_eq!(heard[0].windows(2).filter(|pair| pair[0] > 0 && pair[1] < 0).count(), 440);
}

#[test]
fn the_volume_keys_scale_it_and_a_pause_holds_it() {
    let mut front = tone();
    assert_eq!(peak(&mut front), 8191 * 3 / 5);
    assert_eq!(peak(front.tap("F9")), 8191 / 2);
    assert_eq!(peak(front.tap("M")), 0);
    front.tap("P").heard.clear();
    assert!(front.second_at(60).heard.is_empty());
}
