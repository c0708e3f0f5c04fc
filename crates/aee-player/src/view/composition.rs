//! Puts the parts of the window together.

use aee_runtime::Picture;
use aee_sdk::{Key, Point, Rect, Size};

use super::budget_bar::BudgetBar;
use super::canvas::Canvas;
use super::layout::{Layout, STRIP_HEIGHT};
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
    layout: Layout,
    /// It is slow to draw, so a window that is being dragged to size gets one for each picture.
    skin: Option<Skin>,
    canvas: Canvas,
    /// Which way the handset moved when it last shook.
    sway: i32,
}

impl View {
    pub(crate) fn new(window: Size, screen: Size, is_bare: bool) -> Self {
        let layout = Layout::fit(window, screen, is_bare);
        Self { screen, layout, skin: None, canvas: Canvas::default(), sway: 1 }
    }

    pub(crate) fn window(&self) -> Size {
        self.layout.window
    }

    pub(crate) fn canvas(&self) -> &Canvas {
        &self.canvas
    }

    /// Answers whether anything has moved.
    pub(crate) fn arrange(&mut self, window: Size, is_bare: bool) -> bool {
        let layout = Layout::fit(window, self.screen, is_bare);
        let has_moved: bool = std::mem::replace(&mut self.layout, layout) != layout;
        self.skin.take_if(|_| has_moved);
        has_moved
    }

    pub(crate) fn key_at(&self, point: Point) -> Option<Key> {
        self.layout.keys().into_iter().find(|(_, rect)| rect.contains(point)).map(|(key, _)| key)
    }

    pub(crate) fn draw(&mut self, scene: &Scene<'_>) {
        self.skin = self.skin.take().or_else(|| Skin::draw(&self.layout));
        let Some(skin) = &self.skin else { return };
        let Layout { window, screen, scale, text_scale, is_bare, .. } = self.layout;
        let strip: Rect = self.layout.strip();
        let in_text_pixels = |pixels: i32| -> i32 { (pixels + text_scale - 1).max(1) / text_scale };

        self.canvas.size = window;
        self.canvas.pixels.clone_from(&skin.plain.pixels);
        for (key, rect) in self.layout.keys() {
            if scene.lit_keys.contains(&key) {
                self.canvas.copy_area(&skin.lit, rect);
            }
        }
        self.canvas.place(scene.screen, Point::new(screen.x, screen.y), scale);
        if scene.is_shaking && !is_bare {
            self.sway = -self.sway;
            let handset = Rect::new(0, 0, window.width, strip.y);
            self.canvas.shake(handset, self.sway * self.layout.pixels(2.0));
        }
        if let Some(overlay) = scene.overlay {
            let size = Size::new(in_text_pixels(window.width), in_text_pixels(strip.y.max(1)));
            self.canvas.place(&overlay.paint(size), Point::ORIGIN, text_scale);
        }
        let size = Size::new(in_text_pixels(strip.width), STRIP_HEIGHT);
        let bar: Picture = scene.budget_bar.paint(size, scene.status);
        self.canvas.place(&bar, Point::new(strip.x, strip.y), text_scale);
    }
}
