//! The fonts have the characters that docs/applets.md promises.

use aee_runtime::Picture;
use aee_sdk::{Color, Font, Point, Size};

const FONTS: [Font; 3] = [Font::Small, Font::Normal, Font::Large];

fn drawn(character: char, font: Font) -> Picture {
    Picture::paint(Size::new(32, font.line_height()), |display| {
        display.text(&character.to_string(), Point::ORIGIN, font, Color::WHITE);
    })
}

/// From the standard's own layout, since GBK's decoder also fills its gaps.
fn gb2312() -> Vec<char> {
    let symbols = [
        (1, 1..=94),
        (2, 17..=66),
        (2, 69..=78),
        (2, 81..=92),
        (3, 1..=94),
        (4, 1..=83),
        (5, 1..=86),
        (6, 1..=24),
        (6, 33..=56),
        (7, 1..=33),
        (7, 49..=81),
        (8, 1..=26),
        (8, 37..=73),
        (9, 4..=79),
    ];
    let hanzi = (16..=87).map(|row| (row, 1..=if row == 55 { 89 } else { 94 }));
    let codes: Vec<u8> = (symbols.into_iter().chain(hanzi))
        .flat_map(|(row, cells)| cells.flat_map(move |cell| [0xA0 + row, 0xA0 + cell]))
        .collect();
    let characters: Vec<char> = encoding_rs::GBK.decode(&codes).0.chars().collect();
    assert_eq!(characters.len(), 7445);
    characters
}

#[test]
fn every_promised_character_has_a_glyph_in_every_font() {
    // Other tables read two of GB2312's codes as the first two of these.
    let others = "・―–—•€™▲▶▼◀♥".chars();
    let promised: Vec<char> =
        (' '..='~').chain('\u{A0}'..='\u{17F}').chain(gb2312()).chain(others).collect();
    for font in FONTS {
        let those_like = |model: char| -> String {
            let model = drawn(model, font);
            promised.iter().filter(|&&character| drawn(character, font) == model).collect()
        };
        assert_eq!(those_like('😀'), "□囗", "only these are boxes by nature, in {font:?}");
        assert_eq!(those_like(' '), " \u{A0}\u{3000}", "only spaces are blank, in {font:?}");
    }
}

/// Recordings hold digests of frames, so a released glyph never changes.
#[test]
fn the_glyphs_of_release_0_1_are_as_they_were() {
    let later_in_all = "\u{A0}\u{AD}ĸĿŀŉŦŧſˇˉ€∪∶≌≮≯";
    let signs = "²³µ¹ĔĕĬĭŎŏ№™⌒";
    let later_in_small = |code: char| signs.contains(code) || ('Α'..='ё').contains(&code);
    let digests = FONTS.map(|font| {
        let released = ('\0'..='\u{FFFF}').filter(|&code| {
            !(later_in_all.contains(code) || (font == Font::Small && later_in_small(code)))
        });
        let missing = drawn('😀', font);
        let mut hasher = xxhash_rust::xxh3::Xxh3::new();
        for code in released.filter(|&code| drawn(code, font) != missing) {
            // A second character shows the first one's advance.
            let pair = Picture::paint(Size::new(40, font.line_height()), |display| {
                display.text(&format!("{code}|"), Point::ORIGIN, font, Color::WHITE);
            });
            hasher.update(&pair.pixels().map(|color| color.0 as u8).collect::<Vec<u8>>());
        }
        hasher.digest()
    });
    assert_eq!(digests, [0x5D68C4AEED5F5090, 0xF894F878B6923A99, 0x47C8402A8C3D546F]);
}
