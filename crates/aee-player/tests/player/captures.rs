use aee_runtime::Picture;

use crate::front::{Front, paint};

#[test]
fn a_screenshot_is_the_handsets_own_screen() {
    let mut front = Front::new(&paint());
    let (name, png) = front.tap("F12").saved.borrow()[0].clone();
    assert_eq!(name, "capture.png");
    assert!(Picture::from_png(&png).unwrap() == *front.player.session().handset().screen());
}

#[test]
fn a_gif_that_is_still_being_recorded_is_saved_at_the_end() {
    let mut front = Front::new(&paint());
    front.tap("F11").second_at(50).tap("F3").second_at(50);
    assert!(front.saved.borrow().is_empty());

    front.player.stop();

    let saved = front.saved.borrow();
    let frames = gif::Decoder::new(&saved[0].1[..]).unwrap().into_iter();
    assert_eq!(frames.map(|frame| frame.unwrap().delay).collect::<Vec<_>>(), [102, 100]);
}
