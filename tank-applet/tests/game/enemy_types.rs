//! The table of enemies is complete, so that a half-added kind fails here and not in play.

use aee_test::Picture;
use tank_applet::internals::{ENEMY_TYPES, EnemyType};
use tank_level_format::EnemyKind;

use crate::phones::GAME;

/// Every kind that a compiled level can hold, by its number there.
fn kinds_in_the_format() -> Vec<EnemyKind> {
    (0..128).map_while(|number| postcard::from_bytes(&[number]).ok()).collect()
}

#[test]
fn the_kinds_of_version_0_1_keep_their_numbers() {
    use EnemyKind::{Boss, Flanker, Guard, Heavy, Hunter, Skirmisher, Sniper};
    let released = [Guard, Hunter, Sniper, Flanker, Skirmisher, Heavy, Boss];
    assert_eq!(kinds_in_the_format()[..released.len()], released);
}

#[test]
fn every_kind_has_exactly_one_row() {
    let kinds = kinds_in_the_format();
    assert_eq!(ENEMY_TYPES.len(), kinds.len(), "ENEMY_TYPES needs a row for each of {kinds:?}");
    for kind in kinds {
        assert_eq!(EnemyType::of(kind).kind, kind);
    }
}

#[test]
fn every_row_has_a_sprite_sheet_and_a_portrait_in_both_sizes() {
    for folder in ["small", "large"] {
        let size_of = |stem: &str| {
            let name = format!("{folder}/{stem}.png");
            let png = GAME.resources().get(&name).unwrap_or_else(|| panic!("{name} is missing"));
            Picture::from_png(png).unwrap().size()
        };
        for row in ENEMY_TYPES {
            let sheet = size_of(row.sprites);
            assert_eq!(sheet.width, 6 * sheet.height, "{:?} needs 12 by 2 square cells", row.kind);
        }
        let roster = size_of("roster");
        let needed = roster.height * ENEMY_TYPES.len() as i32;
        assert_eq!(roster.width, needed, "{folder}/roster.png needs a square for each row");
    }
}
