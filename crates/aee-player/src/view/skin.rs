//! The handset around the screen: a side-keyed gaming phone.

use aee_runtime::Picture;
use aee_sdk::{Color, Font, Key, Point, Rect, Size};
use tiny_skia::{
    FillRule, GradientStop, LineCap, LinearGradient, Paint, Path, PathBuilder, Pixmap, SpreadMode,
    Stroke, Transform,
};

use super::canvas::Canvas;
use super::layout::{Body, Layout};
use super::shapes::centre;
use crate::direction::ARROWS;

const DESK: u32 = 0x101218;
const GLOW: [u32; 2] = [0xFFD98A, 0xF2A531];
const LEGEND: u32 = 0xE4EAF5;
const LIT_LEGEND: u32 = 0x2A1A04;
const LETTERS: [&str; 10] = ["_", ".,?", "abc", "def", "ghi", "jkl", "mno", "pqrs", "tuv", "wxyz"];

/// The handset twice over, so that lighting a key is one copy.
pub(crate) struct Skin {
    pub plain: Canvas,
    pub lit: Canvas,
}

impl Skin {
    pub(crate) fn draw(layout: &Layout) -> Option<Self> {
        let mut body = Painter {
            pixmap: Pixmap::new(layout.window.width as u32, layout.window.height as u32)?,
            layout,
        };
        body.pixmap.fill(color(DESK));
        match layout.body {
            Body::Bare => {}
            Body::Handset => body.draw_handset(),
            Body::TouchKeypad(_) => body.draw_bezel_and_pad(),
        }
        let with_keys = |is_lit: bool| -> Canvas {
            Painter { pixmap: body.pixmap.clone(), layout }.draw_keys(is_lit)
        };
        Some(Self { plain: with_keys(false), lit: with_keys(true) })
    }
}

fn color(rgb: u32) -> tiny_skia::Color {
    let [_, red, green, blue]: [u8; 4] = rgb.to_be_bytes();
    tiny_skia::Color::from_rgba8(red, green, blue, 255)
}

fn rounded(rect: Rect, radius: f32) -> Option<Path> {
    let [left, top, right, bottom]: [f32; 4] =
        [rect.x, rect.y, rect.right(), rect.bottom()].map(|edge| edge as f32);
    let radius: f32 = radius.min((right - left) / 2.0).min((bottom - top) / 2.0);
    // A cubic with its controls this far from the corner is very nearly a quarter circle.
    let control: f32 = radius * 0.4477;
    let mut path = PathBuilder::new();
    path.move_to(left + radius, top);
    path.line_to(right - radius, top);
    path.cubic_to(right - control, top, right, top + control, right, top + radius);
    path.line_to(right, bottom - radius);
    path.cubic_to(right, bottom - control, right - control, bottom, right - radius, bottom);
    path.line_to(left + radius, bottom);
    path.cubic_to(left + control, bottom, left, bottom - control, left, bottom - radius);
    path.line_to(left, top + radius);
    path.cubic_to(left, top + control, left + control, top, left + radius, top);
    path.finish()
}

struct Painter<'a> {
    pixmap: Pixmap,
    layout: &'a Layout,
}

impl Painter<'_> {
    fn grown(&self, rect: Rect, units: f32) -> Rect {
        let by: i32 = self.layout.pixels(units);
        Rect::new(rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by)
    }

    /// Fills a rounded rectangle, shaded from top to bottom.
    fn slab(&mut self, rect: Rect, radius: f32, [top, bottom]: [u32; 2]) {
        let stops: Vec<GradientStop> =
            vec![GradientStop::new(0.0, color(top)), GradientStop::new(1.0, color(bottom))];
        let [start, end]: [tiny_skia::Point; 2] =
            [rect.y, rect.bottom()].map(|y| tiny_skia::Point::from_xy(0.0, y as f32));
        let shader = LinearGradient::new(start, end, stops, SpreadMode::Pad, Transform::identity());
        if let Some((path, shader)) = rounded(rect, radius * self.layout.unit).zip(shader) {
            self.pixmap.fill_path(
                &path,
                &Paint { shader, ..Paint::default() },
                FillRule::Winding,
                Transform::identity(),
                None,
            );
        }
    }

    /// Draws a line through points given in units from `origin`.
    fn line(&mut self, origin: Point, points: &[(f32, f32)], width: f32, rgb: u32) {
        let mut path = PathBuilder::new();
        for &(x, y) in points {
            if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        let mut paint = Paint::default();
        paint.set_color(color(rgb));
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: tiny_skia::LineJoin::Round,
            ..Stroke::default()
        };
        let place = Transform::from_scale(self.layout.unit, self.layout.unit)
            .post_translate(origin.x as f32, origin.y as f32);
        if let Some(path) = path.finish() {
            self.pixmap.stroke_path(&path, &paint, &stroke, place, None);
        }
    }

    fn draw_bezel_and_pad(&mut self) {
        let screen: Rect = self.layout.screen;
        let pad: Rect = self.layout.pad();
        self.slab(self.grown(screen, 8.0), 10.0, [0x11151F, 0x56648A]);
        self.slab(self.grown(screen, 7.0), 9.0, [0x05070B, 0x0B0E15]);
        self.slab(self.grown(pad, 3.0), f32::MAX, [0x121724, 0x4A587C]);
        self.slab(pad, f32::MAX, [0x56648A, 0x2B3550]);
    }

    fn draw_handset(&mut self) {
        let body: Rect = self.layout.handset();
        let screen: Rect = self.layout.screen;
        self.slab(body, 96.0, [0xC9D2E0, 0x59637A]);
        self.slab(self.grown(body, -3.0), 93.0, [0x3A4866, 0x1D2538]);
        self.draw_bezel_and_pad();
        let brow = Point::new(centre(screen).x, body.y);
        self.line(brow, &[(-22.0, 8.5), (22.0, 8.5)], 3.0, 0x0B0E15);
        let grille = Point::new(screen.right(), screen.y);
        for slot in 0..5u8 {
            let x: f32 = 40.0 + 9.0 * f32::from(slot);
            self.line(grille, &[(x, 286.0), (x - 5.0, 300.0)], 3.0, 0x0F1420);
        }
    }

    fn draw_key(&mut self, key: Key, rect: Rect, is_lit: bool) {
        let is_arrow: bool = ARROWS.contains(&key);
        let face: [u32; 2] = match key {
            _ if is_lit => GLOW,
            Key::Send => [0x3DAA68, 0x1F7444],
            Key::End => [0xD4544A, 0x932B26],
            Key::Select => [0xD5DCE8, 0x8C97AD],
            _ => [0x5A688E, 0x364160],
        };
        let radius: f32 =
            if key.digit().is_some() || matches!(key, Key::Star | Key::Pound) { 8.0 } else { 20.0 };
        if !is_arrow {
            self.slab(rect, radius, [0x161C2B, 0x0D111B]);
            self.slab(self.grown(rect, -1.5), radius - 1.5, face);
        } else if is_lit {
            self.slab(self.grown(rect, -3.0), 12.0, face);
        }
        let (points, width): (&[(f32, f32)], f32) = match key {
            Key::Up => (&[(-7.0, 3.5), (0.0, -3.5), (7.0, 3.5)], 3.0),
            Key::Down => (&[(-7.0, -3.5), (0.0, 3.5), (7.0, -3.5)], 3.0),
            Key::Left => (&[(3.5, -7.0), (-3.5, 0.0), (3.5, 7.0)], 3.0),
            Key::Right => (&[(-3.5, -7.0), (3.5, 0.0), (-3.5, 7.0)], 3.0),
            Key::Soft1 | Key::Soft2 => (&[(-12.0, 0.0), (12.0, 0.0)], 3.0),
            _ => (&[], 0.0),
        };
        self.line(centre(rect), points, width, if is_lit { LIT_LEGEND } else { LEGEND });
    }

    fn draw_keys(mut self, is_lit: bool) -> Canvas {
        let keys: Vec<(Key, Rect)> = self.layout.keys();
        let is_handset: bool = self.layout.body == Body::Handset;
        keys.iter().for_each(|&(key, rect)| self.draw_key(key, rect, is_lit));
        let pixels = self
            .pixmap
            .pixels()
            .iter()
            .map(|pixel| u32::from_be_bytes([0, pixel.red(), pixel.green(), pixel.blue()]));
        let mut canvas = Canvas { size: self.layout.window, pixels: pixels.collect() };
        let mut write = |text: &str, at: Point, down: f32, font: Font, rgb: u32| {
            let words = Picture::paint(Size::new(64, 24), |display| {
                display.text(text, Point::ORIGIN, font, Color::hex(rgb));
            });
            canvas.stamp(&words, at.offset(0, self.layout.pixels(down)), self.layout.text_scale);
        };
        for (key, rect) in keys.iter().copied() {
            let ink: u32 = if is_lit || key == Key::Select { LIT_LEGEND } else { LEGEND };
            match (key, key.digit()) {
                (_, Some(digit)) => {
                    write(key.name(), centre(rect), -4.0, Font::Normal, ink);
                    write(
                        LETTERS[usize::from(digit)],
                        centre(rect),
                        7.5,
                        Font::Small,
                        if is_lit { ink } else { 0xAEBBD6 },
                    );
                }
                (Key::Star, _) => write("*", centre(rect), 0.0, Font::Large, ink),
                (Key::Pound, _) => write("#", centre(rect), 0.0, Font::Normal, ink),
                (Key::Select, _) if is_handset => {
                    write("SELECT", centre(rect), 0.0, Font::Small, ink)
                }
                (Key::Select | Key::Send | Key::End | Key::Clr, _) => {
                    write(&key.name().to_uppercase(), centre(rect), 0.0, Font::Normal, ink)
                }
                _ => {}
            }
        }
        if is_handset {
            write(
                "A E E",
                Point::new(
                    centre(self.layout.pad()).x + self.layout.pixels(8.0),
                    self.layout.screen.y,
                ),
                293.0,
                Font::Normal,
                0x8794B5,
            );
        }
        canvas
    }
}
