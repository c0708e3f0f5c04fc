//! What the display draws, and what the controls make of keys.

use aee_end_to_end::{Errand, errand};
use aee_sdk::controls::{Dialog, Menu, Response, Style, TextEntry};
use aee_sdk::{Blit, Color, Display, Event, Font, Key, KeyFlags, Point, Rect, Size};
use aee_test::Picture;

const INK: Color = Color::WHITE;

/// The top left of the screen, after an applet has drawn on it.
fn drawn(size: Size, draw: impl FnOnce(&mut Display) + 'static) -> Picture {
    let phone = errand(|shell| {
        draw(&mut shell.display());
        shell.display().update();
    });
    Picture::from_fn(size, |at| phone.screen().pixel(at).unwrap())
}

/// A small picture as rows of `#` and `.`.
fn sketch(draw: impl FnOnce(&mut Display) + 'static) -> String {
    let marks: Vec<char> = drawn(Size::new(7, 5), draw)
        .pixels()
        .map(|color| if color == INK { '#' } else { '.' })
        .collect();
    marks.chunks(7).map(String::from_iter).collect::<Vec<_>>().join(" ")
}

#[test]
fn shapes_cover_the_pixels_that_they_should() {
    let at = Point::new;
    assert_eq!(
        sketch(move |it| it.outline_rect(Rect::new(1, 1, 4, 3), INK)),
        "....... .####.. .#..#.. .####.. ......."
    );
    assert_eq!(
        sketch(move |it| it.line(at(6, 2), at(0, 0), INK)),
        "##..... ..###.. .....## ....... ......."
    );
    assert_eq!(
        sketch(move |it| it.fill_circle(at(3, 2), 2, INK)),
        "..###.. .#####. .#####. .#####. ..###.."
    );
    assert_eq!(
        sketch(move |it| it.outline_circle(at(3, 2), 2, INK)),
        "..###.. .#...#. .#...#. .#...#. ..###.."
    );
    assert_eq!(
        sketch(move |it| it.fill_polygon(&[at(0, 0), at(7, 0), at(0, 4)], INK)),
        "######. ####... ###.... #...... ......."
    );
}

#[test]
fn a_blit_skips_transparent_pixels_flips_and_keeps_its_place_when_cut() {
    let blit = |part: Rect, how: Blit| {
        sketch(move |display| {
            let mut bitmap = display.create_bitmap(Size::new(3, 2)).unwrap();
            display
                .draw_on(&mut bitmap, |display| display.line(Point::ORIGIN, Point::new(1, 0), INK));
            display.line(Point::new(0, 2), Point::new(6, 2), INK);
            display.blit(&bitmap, part, Point::new(1, 1), how);
        })
    };
    let whole = Rect::new(0, 0, 3, 2);
    assert_eq!(blit(whole, Blit::empty()), "....... .##.... #...### ....... .......");
    assert_eq!(
        blit(whole, Blit::TRANSPARENT | Blit::FLIP_X),
        "....... ..##... ####### ....... ......."
    );
    assert_eq!(blit(whole, Blit::FLIP_Y), "....... ....... ###.### ....... .......");
    assert_eq!(
        blit(Rect::new(-2, 0, 9, 1), Blit::empty()),
        "....... ...##.. ####### ....... ......."
    );
}

#[test]
fn a_clip_only_ever_hides_pixels() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..600 {
        let [a, b, c] = [(); 3].map(|()| Point::new(random.i32(-20..50), random.i32(-20..50)));
        let clip =
            Rect::new(random.i32(-5..20), random.i32(-5..20), random.i32(0..30), random.i32(0..30));
        let paint = |clip: Option<Rect>| {
            drawn(Size::new(32, 32), move |display| {
                let mut tile = display.create_bitmap(Size::new(9, 9)).unwrap();
                display.draw_on(&mut tile, |display| {
                    display.text("R", Point::ORIGIN, Font::Small, INK)
                });
                display.set_clip(clip);
                match round % 6 {
                    0 => display.line(a, b, INK),
                    1 => display.outline_circle(a, b.x, INK),
                    2 => display.tile_polygon(&[a, b, c], &tile, tile.bounds(), c),
                    3 => {
                        display.blit(&tile, tile.bounds(), a, Blit::from_bits_truncate(c.x as u32))
                    }
                    4 => display.outline_rect(Rect::new(a.x, a.y, b.x, b.y), INK),
                    _ => _ = display.text("é坦", a, Font::Large, INK),
                }
            })
        };
        let whole = paint(None);
        let expected = Picture::from_fn(whole.size(), |at| {
            whole.pixel(at).filter(|_| clip.contains(at)).unwrap_or(Color::BLACK)
        });
        assert!(paint(Some(clip)) == expected, "round {round}");
    }
}

#[test]
fn nothing_shows_until_the_update() {
    let mut phone = errand(|shell| shell.display().clear(INK));
    assert_eq!(phone.screen().pixel(Point::ORIGIN), Some(Color::BLACK));
    Errand::run(&mut phone, |shell| shell.display().update());
    assert_eq!(phone.screen().pixel(Point::ORIGIN), Some(INK));
}

#[test]
fn every_font_has_accents_and_chinese() {
    for font in [Font::Small, Font::Normal, Font::Large] {
        let glyph = |text: &str| {
            Picture::paint(Size::new(24, 24), |display| {
                _ = display.text(text, Point::ORIGIN, font, INK)
            })
        };
        for text in ["é", "Ñ", "ß", "ł", "无", "敌", "龄"] {
            assert!(![glyph("\u{1F600}"), glyph(" ")].contains(&glyph(text)), "{text} in {font:?}");
        }
    }
}

#[test]
fn text_wraps_between_words_and_chinese_characters() {
    errand(|shell| {
        let mut display = shell.display();
        assert_eq!(display.text_width("无敌", Font::Normal), 24);
        assert_eq!(
            display.wrap("one two three\n\nfour", Font::Normal, 48),
            ["one two", "three", "", "four"]
        );
        assert_eq!(display.wrap("无敌坦克，出发", Font::Normal, 48), ["无敌坦", "克，出发"]);
        assert_eq!(display.wrap("abcdeabcde", Font::Normal, 30), ["abcde", "abcde"]);
        assert_eq!(display.wrap("ab", Font::Normal, -1), ["a", "b"]);
    });
}

fn key(key: Key) -> Event {
    Event::Key(key, KeyFlags::empty())
}

#[test]
fn a_menu_wraps_round_and_scrolls_to_its_selection() {
    let mut menu = Menu::new("Many", (0..40).map(|number| number.to_string()));
    assert_eq!(menu.handle_event(key(Key::Up)), Response::Changed);
    let picture =
        Picture::paint(Size::new(120, 160), |display| menu.draw(display, &Style::default()));
    assert_eq!(
        picture.pixel(Point::new(60, 120)),
        Some(Style::default().accent),
        "the last row is the selection"
    );
    let responses =
        [Key::Select, Key::Num1, Key::Clr].map(|pressed| menu.handle_event(key(pressed)));
    assert_eq!(responses, [Response::Done(39), Response::Ignored, Response::Cancelled]);
}

#[test]
fn a_dialog_is_not_answered_by_a_key_held_from_before() {
    let mut dialog = Dialog::new("Sure?", "It cannot be undone.");
    assert_eq!(dialog.handle_event(Event::Key(Key::Select, KeyFlags::REPEAT)), Response::Changed);
    assert_eq!(dialog.handle_event(key(Key::Select)), Response::Done(()));
}

#[test]
fn multi_tap_cycles_letters_until_its_timer_or_another_key() {
    errand(|shell| {
        let mut entry = TextEntry::new("Name", 6);
        for step in
            "pound 9 9 9 9 pound pound 6 6 6 wait 6 3 3 3 3 3 left clr right 0 2 2 2 2 5 5 5 7"
                .split(' ')
        {
            entry.handle_event(
                shell,
                Key::from_name(step).map_or(Event::Timer(TextEntry::TIMER), key),
            );
            entry.draw(&mut shell.display(), &Style::default());
        }
        assert_eq!(entry.handle_event(shell, key(Key::Select)), Response::Done("Zoé 2l".into()));
    });
}
