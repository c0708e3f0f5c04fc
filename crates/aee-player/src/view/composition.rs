//! Puts the parts of the window together.

use aee_runtime::Picture;
use aee_sdk::{Key, Point, Rect, Size};

use super::canvas::Canvas;
use super::layout::{Body, Layout};
use super::skin::Skin;
use super::strip::Strip;
use super::{build_error, menu};
use crate::menu::Menu;
use crate::surface::Surface;

/// All that there is to show.
pub(crate) struct Scene<'a> {
    pub screen: &'a Picture,
    pub lit_keys: Vec<Key>,
    pub is_shaking: bool,
    pub strip: Strip<'a>,
    pub build_error: Option<&'a str>,
    pub menu: Option<&'a Menu>,
}

pub(crate) struct View {
    pub layout: Layout,
    /// It is slow to draw, so a window that is being dragged to size gets one for each picture.
    skin: Option<Skin>,
    canvas: Canvas,
    /// The keys that are lit on the canvas, unless its skin has been moved or covered.
    lit_keys: Option<Vec<Key>>,
    /// The parts of the canvas that the last drawing touched.
    pub changed: Vec<Rect>,
    /// Which way the handset moved when it last shook.
    sway: i32,
}

impl View {
    pub(crate) fn new(layout: Layout) -> Self {
        Self {
            layout,
            skin: None,
            canvas: Canvas::default(),
            lit_keys: None,
            changed: Vec::new(),
            sway: 1,
        }
    }

    pub(crate) fn canvas(&self) -> &Canvas {
        &self.canvas
    }

    /// Answers whether anything has moved.
    pub(crate) fn arrange(&mut self, layout: Layout) -> bool {
        let has_moved: bool = std::mem::replace(&mut self.layout, layout) != layout;
        if has_moved {
            (self.skin, self.lit_keys) = (None, None);
        }
        has_moved
    }

    pub(crate) fn draw(&mut self, scene: &Scene<'_>) {
        self.changed.clear();
        self.draw_skin(&scene.lit_keys);
        let Layout { surface, window, screen, scale, text_scale, body, .. } = self.layout;
        let strip: Rect = self.layout.strip();
        let [across, down]: [i32; 2] =
            [window.width, strip.y.max(1)].map(|pixels| self.layout.in_text_pixels(pixels));
        if surface == Surface::Window || scene.menu.is_some() {
            self.canvas.place(scene.screen, Point::new(screen.x, screen.y), scale);
            self.changed.push(screen);
            if scene.is_shaking && body == Body::Handset {
                self.sway = -self.sway;
                let handset = Rect::new(0, 0, window.width, strip.y);
                self.canvas.shake(handset, self.sway * self.layout.pixels(2.0));
                self.spoil_skin();
            }
        }
        if let Some(text) = scene.build_error {
            let picture: Picture = build_error::paint(text, Size::new(across, down));
            self.canvas.place(&picture, Point::ORIGIN, text_scale);
            self.spoil_skin();
        }
        if let Some(menu) = scene.menu {
            self.canvas.dim();
            menu::draw(menu, &mut self.canvas);
            self.spoil_skin();
        }
        if !strip.is_empty() {
            self.canvas.place(&scene.strip.paint(across), Point::new(strip.x, strip.y), text_scale);
            self.changed.push(strip);
        }
    }

    /// A phone has millions of pixels, so only the keys that have changed are copied.
    fn draw_skin(&mut self, lit_keys: &[Key]) {
        self.skin = self.skin.take().or_else(|| Skin::draw(&self.layout));
        let Some(skin) = &self.skin else {
            self.canvas = Canvas::default();
            return;
        };
        let were_lit: Vec<Key> = self.lit_keys.replace(lit_keys.into()).unwrap_or_else(|| {
            self.canvas.size = skin.plain.size;
            self.canvas.pixels.clone_from(&skin.plain.pixels);
            self.changed.push(self.canvas.bounds());
            Vec::new()
        });
        for (key, rect) in self.layout.keys() {
            let is_lit: bool = lit_keys.contains(&key);
            if is_lit != were_lit.contains(&key) {
                self.canvas.copy_area(if is_lit { &skin.lit } else { &skin.plain }, rect);
                self.changed.push(rect);
            }
        }
    }

    fn spoil_skin(&mut self) {
        self.lit_keys = None;
        self.changed = vec![self.canvas.bounds()];
    }
}
