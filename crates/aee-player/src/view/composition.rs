//! Puts the parts of the window together.

use aee_runtime::Picture;
use aee_sdk::{Key, Point, Rect, Size};

use super::budget_bar::BudgetBar;
use super::canvas::Canvas;
use super::layout::{Body, Layout, STRIP_HEIGHT, Surface};
use super::overlay::Overlay;
use super::skin::Skin;

/// All that there is to show.
pub(crate) struct Scene<'a> {
    pub screen: &'a Picture,
    pub lit_keys: Vec<Key>,
    pub is_shaking: bool,
    pub budget_bar: &'a BudgetBar,
    pub status: &'a str,
    pub overlay: Option<&'a Overlay>,
}

pub(crate) struct View {
    screen: Size,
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
    pub(crate) fn new(surface: Surface, window: Size, screen: Size, is_bare: bool) -> Self {
        Self {
            screen,
            layout: Layout::fit(surface, window, screen, is_bare),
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
    pub(crate) fn arrange(&mut self, surface: Surface, window: Size, is_bare: bool) -> bool {
        let layout = Layout::fit(surface, window, self.screen, is_bare);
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
        let in_text_pixels = |pixels: i32| -> i32 { (pixels + text_scale - 1).max(1) / text_scale };
        if surface == Surface::Window {
            self.canvas.place(scene.screen, Point::new(screen.x, screen.y), scale);
            self.changed.push(screen);
            if scene.is_shaking && body == Body::Handset {
                self.sway = -self.sway;
                let handset = Rect::new(0, 0, window.width, strip.y);
                self.canvas.shake(handset, self.sway * self.layout.pixels(2.0));
                self.spoil_skin();
            }
        }
        if let Some(overlay) = scene.overlay {
            let size = Size::new(in_text_pixels(window.width), in_text_pixels(strip.y.max(1)));
            self.canvas.place(&overlay.paint(size), Point::ORIGIN, text_scale);
            self.spoil_skin();
        }
        if !strip.is_empty() {
            let size = Size::new(in_text_pixels(strip.width), STRIP_HEIGHT);
            let bar: Picture = scene.budget_bar.paint(size, scene.status);
            self.canvas.place(&bar, Point::new(strip.x, strip.y), text_scale);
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
