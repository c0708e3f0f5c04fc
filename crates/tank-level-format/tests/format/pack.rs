//! A pack's resources and its index.

use tank_level_format::limits::LONGEST_NAME;
use tank_level_format::pack::{self, Index, MOST_INDEX_BYTES, MOST_LEVELS};
use tank_level_format::{FormatError, Level, Point, Text};

fn index(title_length: usize, levels: u32) -> Index {
    let title = "𠀀".repeat(title_length);
    Index { title: Text { english: title.clone(), chinese: title }, levels }
}

#[test]
fn a_pack_is_its_index_and_its_levels_in_order() {
    let levels = [64, 99].map(|side| Level { size: Point::new(side, side), ..Level::default() });
    let title = Text { english: "A".into(), chinese: "B".into() };
    let expected = [
        ("pack.index".into(), b"TPAK\x01\x01A\x01B\x02".to_vec()),
        ("1.level".into(), levels[0].to_bytes()),
        ("2.level".into(), levels[1].to_bytes()),
    ];
    assert_eq!(pack::resources(title, &levels), expected);
}

#[test]
fn an_index_may_reach_each_limit_but_not_pass_it() {
    let read = |index: Index| Index::from_bytes(&index.to_bytes());
    let largest = index(LONGEST_NAME, MOST_LEVELS);
    assert!(largest.to_bytes().len() <= MOST_INDEX_BYTES);
    assert_eq!(read(largest.clone()), Ok(largest));
    for levels in [0, MOST_LEVELS + 1] {
        let error = read(index(1, levels)).unwrap_err();
        assert_eq!(error.to_string(), "the pack has a bad number of levels");
    }
    assert_eq!(read(index(LONGEST_NAME + 1, 1)), Err(FormatError::InvalidPack("title")));
}

#[test]
fn other_files_and_versions_are_told_apart_from_damage() {
    assert_eq!(Index::from_bytes(b"TANK\x01"), Err(FormatError::NotAPack));
    assert_eq!(Index::from_bytes(b"TPAK\x02"), Err(FormatError::PackVersion(2)));
    let bytes = index(3, 3).to_bytes();
    assert_eq!(Index::from_bytes(&[&bytes[..], &[0]].concat()), Err(FormatError::DamagedPack));
    for length in 5..bytes.len() {
        assert_eq!(Index::from_bytes(&bytes[..length]), Err(FormatError::DamagedPack));
    }
}
