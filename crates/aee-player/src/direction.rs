//! From a thumb or a stick to the arrow keys.

use aee_sdk::{Key, Point};

pub(crate) const ARROWS: [Key; 4] = [Key::Up, Key::Down, Key::Left, Key::Right];

/// The arrows for a push of `offset` from the centre: none within `dead_zone`, and two on a
/// diagonal. Straight directions get 60 degrees each, since a stray second key spoils a menu.
pub(crate) fn arrows(offset: Point, dead_zone: i32) -> Vec<Key> {
    let [right, down]: [f32; 2] = [offset.x as f32, offset.y as f32];
    let length: f32 = right.hypot(down);
    let pushes: [(Key, f32); 4] =
        [(Key::Up, -down), (Key::Down, down), (Key::Left, -right), (Key::Right, right)];
    let is_pressed = |&(_, push): &(Key, f32)| length > dead_zone as f32 && push > length / 2.0;
    pushes.into_iter().filter(is_pressed).map(|(key, _)| key).collect()
}
