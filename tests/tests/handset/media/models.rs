//! Seeded drawing, against models that work out one pixel at a time.

use aee_sdk::{Blit, Color, Display, Point, Rect};
use fastrand::Rng;

use super::kit::{drawn, indexed};

const SCREEN: Rect = Rect::new(0, 0, 120, 160);

fn points(area: Rect) -> impl Iterator<Item = Point> {
    (area.y..area.bottom()).flat_map(move |y| (area.x..area.right()).map(move |x| Point::new(x, y)))
}

fn pixels(display: &mut Display, area: Rect) -> Vec<Color> {
    let mut pixels = vec![Color::BLACK; (area.width * area.height) as usize];
    display.read_pixels(area, &mut pixels);
    pixels
}

/// By the even-odd rule, for the pixel's centre.
fn is_inside(corners: &[Point], pixel: Point) -> bool {
    let doubled = |point: Point| (2 * i128::from(point.x), 2 * i128::from(point.y));
    let (x, y) = (doubled(pixel).0 + 1, doubled(pixel).1 + 1);
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    let on_the_left = sides.filter(|&(&from, &to)| {
        let (upper, lower) = if from.y < to.y { (from, to) } else { (to, from) };
        let ((left, top), (right, bottom)) = (doubled(upper), doubled(lower));
        (top..bottom).contains(&y) && (right - left) * (y - top) <= (x - left) * (bottom - top)
    });
    on_the_left.count() % 2 == 1
}

#[test]
fn a_polygon_covers_the_pixels_whose_centres_are_inside_however_far_its_corners() {
    drawn(&[], |display| {
        let (mut random, area) = (Rng::with_seed(2), Rect::new(0, 0, 40, 40));
        display.set_clip(Some(area));
        for _ in 0..500 {
            let mut corners = Vec::new();
            for _ in 0..random.usize(3..7) {
                let reach = [45, 45, 5000, i32::MAX][random.usize(..4)];
                let [x, y] = [(); 2].map(|()| random.i32(-reach..=reach));
                corners.push(Point::new(x, y));
                // The side to the opposite point passes through the area.
                corners.extend((reach > 45).then(|| Point::new(20i32.saturating_sub(x), -y)));
            }
            display.fill_rect(area, Color::BLACK);
            display.fill_polygon(&corners, Color::WHITE);
            let expected = points(area).map(|pixel| is_inside(&corners, pixel));
            let filled = pixels(display, area).into_iter().map(|color| color == Color::WHITE);
            assert!(filled.eq(expected), "{corners:?}");
        }
    });
}

#[test]
fn a_clip_beside_the_screen_hides_a_polygon_that_reaches_it() {
    let phone = drawn(&indexed([4, 1], &[0b01_01_01_01]), |display| {
        let tile = display.load_image("a.png").unwrap();
        let corners = [Point::new(-9, -9), Point::new(90_000, 80), Point::new(-9, 200)];
        display.tile_polygon(&corners, &tile, tile.bounds(), Point::ORIGIN);
        display.clear(Color::BLACK);
        display.set_clip(Some(Rect::new(50_000, 0, 10, 160)));
        display.fill_polygon(&corners, Color::WHITE);
        display.tile_polygon(&corners, &tile, tile.bounds(), Point::ORIGIN);
    });
    assert!(phone.screen().pixels().all(|color| color == Color::BLACK));
}

#[test]
fn tiles_and_blits_follow_every_update_and_every_change_of_their_source() {
    const SHEET: Rect = Rect::new(0, 0, 24, 6);
    let mut random = Rng::with_seed(3);
    // Index 0 is clear, and only the top rows have it.
    let indices: Vec<u8> = points(SHEET).map(|at| random.u8(u8::from(at.y > 2)..4)).collect();
    let packed = indices.chunks(4).map(|four| four.iter().fold(0, |byte, one| byte << 2 | one));
    drawn(&indexed([24, 6], &packed.collect::<Vec<u8>>()), move |display| {
        let image = display.load_image("a.png").unwrap();
        let mut keyed = display.load_bitmap("a.png").unwrap();
        let mut palette = display.bitmap_palette(&image);
        let mut keyed_colors = Vec::new();
        display.draw_on(&mut keyed, |display| keyed_colors = pixels(display, SHEET));
        let mut screen = pixels(display, SCREEN);
        for round in 0..400 {
            if random.u8(..12) == 0 {
                let color = [Color::TRANSPARENT, Color(random.u16(..))][random.usize(..3).min(1)];
                palette[random.usize(..4)] = color;
                display.set_bitmap_palette(&image, 0, &palette);
                display.draw_on(&mut keyed, |display| {
                    display.fill_rect(Rect::new(random.i32(0..24), 0, 3, 6), color);
                    keyed_colors = pixels(display, SHEET);
                });
            }
            if random.bool() {
                display.update();
            }
            if random.u8(..8) == 0 {
                let band =
                    Rect::new(random.i32(-1..2), random.i32(-9..160), 121, random.i32(0..40));
                display.fill_rect(band, Color(round));
                for pixel in points(band.intersection(SCREEN)) {
                    screen[(pixel.y * SCREEN.width + pixel.x) as usize] = Color(round);
                }
            }
            let is_image = random.bool();
            let source = if is_image { &image } else { &keyed };
            let texel = |x: i32, y: i32| {
                let place = (y * SHEET.width + x) as usize;
                match (is_image, usize::from(indices[place]), keyed_colors[place]) {
                    (true, index, _) => (palette[index], index == 0),
                    (false, _, color) => (color, color == Color::TRANSPARENT),
                }
            };
            let part = [SHEET, Rect::new(2, 3, 19, 3), Rect::new(5, 1, 3, 4)][random.usize(..3)];
            let at = Point::new(random.i32(-20..120), random.i32(-5..160));
            let (area, how) = if random.bool() {
                let [left, top, right, bottom] = [at.x - 100, at.y - 20, at.x + 90, at.y + 9];
                let corners = [(left, top), (right, top), (right, bottom), (left, bottom)];
                display.tile_polygon(&corners.map(|(x, y)| Point::new(x, y)), source, part, at);
                (Rect::new(left, top, right - left, bottom - top), Blit::TRANSPARENT)
            } else {
                let how = Blit::from_bits_truncate(random.u32(..));
                display.blit(source, part, at, how);
                (Rect::new(at.x, at.y, part.width, part.height), how)
            };
            for pixel in points(area.intersection(SCREEN)) {
                let along = |distance: i32, side: i32, flip| {
                    let rest = distance.rem_euclid(side);
                    if how.contains(flip) { side - 1 - rest } else { rest }
                };
                let (color, is_clear) = texel(
                    part.x + along(pixel.x - at.x, part.width, Blit::FLIP_X),
                    part.y + along(pixel.y - at.y, part.height, Blit::FLIP_Y),
                );
                if !(is_clear && how.contains(Blit::TRANSPARENT)) {
                    screen[(pixel.y * SCREEN.width + pixel.x) as usize] = color;
                }
            }
            assert!(pixels(display, SCREEN) == screen, "round {round}");
        }
    });
}
