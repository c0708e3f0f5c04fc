use aee_end_to_end::{Errand, MODULE};
use aee_runtime::{Manifest, Package};
use aee_sdk::{Angle, BitmapFont, Blend, Blit, Color, Display, Placement, Point, Rect, Size};
use aee_test::{Phone, Profile};

use super::kit::{drawn, indexed, resources, rgba, warnings};

const MAGENTA: Color = Color::hex(0xFF00FF);

/// Rows of `rgm.` and `..rr`.
fn flag() -> Vec<u8> {
    indexed([4, 2], &[0b01_10_11_00, 0b00_00_01_01])
}

fn sketch(phone: &Phone, width: i32, height: i32) -> String {
    let marks = [
        (Color::RED, 'r'),
        (Color::GREEN, 'g'),
        (Color::BLUE, 'b'),
        (MAGENTA, 'm'),
        (Color::BLACK, '.'),
    ];
    let mark = |x, y| {
        let color = phone.screen().pixel(Point::new(x, y));
        marks.iter().find(|(known, _)| Some(*known) == color).map_or('?', |(_, mark)| *mark)
    };
    (0..height).map(|y| (0..width).map(|x| mark(x, y)).collect()).collect::<Vec<String>>().join(" ")
}

fn placed(placement: Placement) -> Phone {
    drawn(&flag(), move |display| {
        let image = display.load_image("a.png").unwrap();
        display.draw(&image, image.bounds(), placement);
    })
}

#[test]
fn pixels_are_written_and_read_inside_the_clip() {
    let phone = drawn(&[], |display| {
        display.set_palette(7, &[Color::BLUE, Color::GREEN]);
        display.write_pixels(Rect::new(-1, 0, 3, 1), &[Color::BLUE, Color::RED, MAGENTA]);
        display.set_clip(Some(Rect::new(0, 0, 3, 9)));
        display.write_indexed(Rect::new(1, 1, 3, 1), &[7, 8, 7]);
        let mut read = [Color::WHITE; 4];
        display.read_pixels(Rect::new(-1, 0, 2, 2), &mut read);
        assert_eq!(read, [Color::WHITE, Color::RED, Color::WHITE, Color::BLACK]);
    });
    assert_eq!(sketch(&phone, 4, 2), "rm.. .bg.");
}

#[test]
fn a_presented_buffer_is_one_frame_and_stays_in_the_back_buffer() {
    let phone = drawn(&[], |display| {
        display.present(&vec![Color::GREEN; 120 * 160]);
        display.present_indexed(&[0b1110_0000; 120 * 160]);
        display.present_indexed(&[0; 120 * 160 - 1]);
    });
    assert!(phone.screen().pixels().all(|color| color == Color::RED));
    assert_eq!(phone.report().frames, 3);
    assert_eq!(warnings(&phone), ["present_indexed: its buffer has fewer pixels than its area"]);
}

#[test]
fn an_image_has_real_transparency_and_a_palette_to_swap() {
    let phone = drawn(&flag(), |display| {
        let image = display.load_image("a.png").unwrap();
        display.blit(&image, image.bounds(), Point::ORIGIN, Blit::TRANSPARENT);
        assert_eq!(display.bitmap_palette(&image)[1..], [Color::RED, Color::GREEN, MAGENTA]);
        display.set_bitmap_palette(&image, 0, &[Color::GREEN, Color::BLUE]);
        display.blit(&image, image.bounds(), Point::new(0, 2), Blit::TRANSPARENT | Blit::FLIP_X);
        display.blit(&image, image.bounds(), Point::new(0, 4), Blit::FLIP_Y);
    });
    assert_eq!(sketch(&phone, 4, 6), "rgm. ..rr .mgb bb.. ggbb bgmg");
}

#[test]
fn translucent_pixels_tints_and_blends_mix_colours() {
    let phone = drawn(&rgba(2, &[0xFF00FFFF, 0xFF000080]), |display| {
        let image = display.load_image("a.png").unwrap();
        display.clear(Color::BLUE);
        let at = |y| Placement::filling(Rect::new(0, y, 2, 1));
        display.blit(&image, image.bounds(), Point::ORIGIN, Blit::TRANSPARENT);
        display.draw(&image, image.bounds(), at(1).tinted(Color::GREEN, 255));
        display.draw(&image, image.bounds(), at(2).blended(Blend::Multiply, 255));
        display.blend_rect(Rect::new(0, 3, 1, 1), Color::RED, Blend::Add, 255);
        display.blend_rect(Rect::new(1, 3, 1, 1), Color::RED, Blend::Normal, 0);
    });
    let rows = (0..4).map(|y| [0, 1].map(|x| phone.screen().pixel(Point::new(x, y)).unwrap().0));
    assert_eq!(
        rows.collect::<Vec<_>>(),
        [[0xF81F, 0x800F], [0x07E0, 0x040F], [0x001F, 0x000F], [0xF81F, 0x001F]]
    );
}

#[test]
fn whole_scales_and_quarter_turns_are_exact() {
    let at = |x, y, width, height| Placement::filling(Rect::new(x, y, width, height));
    assert_eq!(sketch(&placed(at(0, 0, 8, 4)), 8, 4), "rrggmm.. rrggmm.. ....rrrr ....rrrr");
    assert_eq!(sketch(&placed(at(0, 0, 2, 2)), 3, 2), "g.. .r.");
    let turned = |degrees| sketch(&placed(at(0, 1, 4, 2).turned(Angle::degrees(degrees))), 4, 4);
    assert_eq!(turned(90), "..r. ..g. .rm. .r..");
    assert_eq!(turned(180), ".... rr.. .mgr ....");
    assert_eq!(turned(-90), "..r. .mr. .g.. .r..");
}

#[test]
fn any_turn_covers_the_pixels_that_real_numbers_say() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..60 {
        let to = Rect::new(
            random.i32(-30..110),
            random.i32(-30..150),
            random.i32(1..90),
            random.i32(1..90),
        );
        let angle = Angle(random.u16(..));
        let phone = drawn(&rgba(1, &[0xFFFFFFFF]), move |display| {
            let image = display.load_image("a.png").unwrap();
            display.draw(&image, image.bounds(), Placement::filling(to).turned(angle));
        });
        let (sin, cos) = (f64::from(angle.0) * std::f64::consts::TAU / 65_536.0).sin_cos();
        assert!((f64::from(angle.sin()) - sin * 65_536.0).abs() < 1.0, "{angle:?}");
        let [width, height] = [to.width, to.height].map(f64::from);
        for (color, index) in phone.screen().pixels().zip(0..) {
            let x = f64::from(index % 120 - to.x) + 0.5 - width / 2.0;
            let y = f64::from(index / 120 - to.y) + 0.5 - height / 2.0;
            let outside = ((x * cos + y * sin).abs() - width / 2.0)
                .max((y * cos - x * sin).abs() - height / 2.0);
            assert!(
                outside.abs() < 0.01 || (outside < 0.0) == (color == Color::WHITE),
                "{to:?} {angle:?}"
            );
        }
    }
}

#[test]
fn placements_at_the_limits_draw_or_warn() {
    for corner in [i32::MIN, -16_000, i32::MAX] {
        let huge =
            Placement::filling(Rect::new(corner, corner, 32_767, 32_767)).turned(Angle(12_345));
        assert!(warnings(&placed(huge)).is_empty());
    }
    let phone = placed(Placement::filling(Rect::new(0, 0, 32_768, 1)));
    assert!(warnings(&phone)[0].contains("32,767"));
}

#[test]
fn a_sheet_gives_maps_sprites_and_text() {
    let phone = drawn(&flag(), |display| {
        let sheet = display.load_sheet("a.png", Size::new(2, 1)).unwrap();
        display.tiles(&sheet, &[4, 4, 4, 1, 0, 2, 4, 5], 3, Point::new(-1, -1));
        display.sprite(&sheet, 0, Point::new(3, 1), Blit::FLIP_X);
        let font = BitmapFont::new(sheet, "zé-a").with_width("é", 1);
        assert_eq!(
            (display.bitmap_text("éz?a", Point::new(0, 2), &font), font.width("éz?a")),
            (7, 7)
        );
    });
    assert_eq!(sketch(&phone, 7, 3), "g..m... r..gr.. mrg..rr");
    assert!(warnings(&phone)[0].starts_with("draw_tiles: a tile is past the end"));
}

#[test]
fn what_is_dropped_gives_one_warning() {
    let phone = drawn(&flag(), |display| {
        let mut image = display.load_image("a.png").unwrap();
        for _ in 0..3 {
            display.fill_polygon(&[Point::ORIGIN; 64], Color::RED);
            display.fill_polygon(&[Point::ORIGIN; 65], Color::RED);
            display.draw_on(&mut image, |display| display.clear(Color::RED));
        }
    });
    assert_eq!(sketch(&phone, 1, 1), ".");
    let [corners, target] = warnings(&phone)[..] else { panic!("{:?}", warnings(&phone)) };
    assert!(corners.contains("64 corners") && target.contains("cannot be drawn on"));
}

fn dot(display: &mut Display) {
    display.pixel(Point::new(1, 0), Color::RED);
    display.update();
}

#[test]
fn a_package_gets_its_own_handset_or_its_screen_enlarged() {
    let mut manifest = Manifest::new("small");
    manifest.device = Some("Basic".into());
    let small = Package::linked(manifest.clone(), resources(&[]), MODULE).unwrap();
    assert_eq!(Phone::with(&small).start().screen().size(), Size::new(120, 160));
    let mut chosen = Phone::start(&small, Profile::LARGE);
    Errand::run(&mut chosen, |shell| dot(&mut shell.display()));
    assert_eq!(sketch(&chosen, 5, 2), ".r... .....");

    let mut other = Manifest::new("other");
    other.privileges = aee_runtime::Privileges::START_APPLETS;
    let other = Package::linked(other, resources(&[]), MODULE).unwrap();
    let mut phone = Phone::with(&other).install(&small).start();
    let class = manifest.applets[0].class;
    Errand::run(&mut phone, move |shell| shell.start_applet(class, &[]).unwrap());
    phone.play("1s call\n2s hangup");
    Errand::run(&mut phone, |shell| {
        assert_eq!(shell.display().size(), Size::new(120, 160));
        dot(&mut shell.display());
    });
    assert_eq!(sketch(&phone, 5, 3), "..rr. ..rr. .....");

    manifest.device = Some("tiny".into());
    let refusal = Package::linked(manifest, resources(&[]), MODULE).unwrap_err().to_string();
    assert!(refusal.contains("`tiny` is not basic, standard or large"), "{refusal}");
}

#[test]
fn an_applet_can_ask_for_a_smaller_screen() {
    let phone = drawn(&[], |display| {
        assert!(
            display.set_size(Size::new(121, 1)).is_err()
                && display.set_size(Size::new(0, 1)).is_err()
        );
        display.set_size(Size::new(59, 80)).unwrap();
        dot(display);
    });
    assert_eq!(sketch(&phone, 6, 3), "...rr. ...rr. ......");
}
