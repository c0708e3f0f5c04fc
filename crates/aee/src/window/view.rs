//! The window itself: what it shows, and where the mouse is.

use std::time::{Duration, Instant};

use aee_runtime::Picture;
use aee_sdk::{Key, Point, Rect, Size};
use anyhow::{Context, Result, anyhow};
use minifb::{MouseButton, MouseMode, ScaleMode, Window, WindowOptions};

use super::canvas::Canvas;
use super::keyboard::Strokes;
use super::layout::{Layout, STRIP_HEIGHT};
use super::panels::{BudgetBar, Overlay};
use super::skin::Skin;

/// minifb does not say when a covered window needs repainting, so a still one is sent now and then.
const REFRESH: Duration = Duration::from_millis(500);

pub(super) struct Scene<'a> {
    pub screen: &'a Picture,
    pub lit_keys: Vec<Key>,
    pub is_shaking: bool,
    pub bar: &'a BudgetBar,
    pub status: &'a str,
    pub overlay: Option<&'a Overlay>,
}

pub(super) struct View {
    window: Window,
    screen: Size,
    layout: Layout,
    skin: Skin,
    canvas: Canvas,
    sent_at: Instant,
    had_focus: bool,
    sway: i32,
}

impl View {
    pub(super) fn open(screen: Size, is_bare: bool, strokes: Strokes) -> Result<Self> {
        let layout: Layout = Layout::first(screen, is_bare);
        let options: WindowOptions = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let mut window: Window = Window::new("AEE", layout.window.width as usize, layout.window.height as usize, options)
            .map_err(|error| anyhow!("the window did not open ({error:?}). Without a display, run with --headless, as in `aee run tank --headless --for 5s`"))?;
        window.set_target_fps(0);
        window.set_input_callback(Box::new(strokes));
        let skin: Skin = Skin::draw(&layout).context("the window has no size")?;
        Ok(Self {
            window,
            screen,
            layout,
            skin,
            canvas: Canvas::default(),
            sent_at: Instant::now(),
            had_focus: false,
            sway: 1,
        })
    }

    pub(super) fn is_open(&self) -> bool {
        self.window.is_open()
    }

    /// Takes in the window's events, and answers whether it needs drawing again.
    pub(super) fn update(&mut self, is_bare: bool) -> bool {
        self.window.update();
        let (width, height): (usize, usize) = self.window.get_size();
        let layout: Layout =
            Layout::fit(Size::new(width as i32, height as i32), self.screen, is_bare);
        let skin: Option<Skin> = (layout != self.layout).then(|| Skin::draw(&layout)).flatten();
        let has_changed: bool = skin.is_some();
        if let Some(skin) = skin {
            (self.layout, self.skin) = (layout, skin);
        }
        has_changed || self.sent_at.elapsed() > REFRESH
    }

    pub(super) fn has_lost_focus(&mut self) -> bool {
        let has_focus: bool = self.window.is_active();
        std::mem::replace(&mut self.had_focus, has_focus) && !has_focus
    }

    pub(super) fn clicked_key(&self) -> Option<Key> {
        let (x, y): (f32, f32) = self
            .window
            .get_unscaled_mouse_pos(MouseMode::Pass)
            .filter(|_| self.window.get_mouse_down(MouseButton::Left))?;
        self.layout
            .keys()
            .into_iter()
            .find(|(_, rect)| rect.contains(Point::new(x as i32, y as i32)))
            .map(|(key, _)| key)
    }

    pub(super) fn show(&mut self, scene: &Scene<'_>) -> Result<()> {
        let Layout { window, screen, scale, text_scale, .. } = self.layout;
        let strip: Rect = self.layout.strip();
        let in_text_pixels = |pixels: i32| -> i32 { (pixels + text_scale - 1).max(1) / text_scale };
        self.canvas.size = window;
        self.canvas.pixels.clone_from(&self.skin.plain.pixels);
        for (_, rect) in
            self.layout.keys().into_iter().filter(|(key, _)| scene.lit_keys.contains(key))
        {
            self.canvas.copy_area(&self.skin.lit, rect);
        }
        self.canvas.place(scene.screen, Point::new(screen.x, screen.y), scale);
        if scene.is_shaking && !self.layout.is_bare {
            self.sway = -self.sway;
            self.canvas
                .shake(Rect::new(0, 0, window.width, strip.y), self.sway * self.layout.pixels(2.0));
        }
        if let Some(overlay) = scene.overlay {
            self.canvas.place(
                &overlay
                    .paint(Size::new(in_text_pixels(window.width), in_text_pixels(strip.y.max(1)))),
                Point::ORIGIN,
                text_scale,
            );
        }
        let bar: Picture =
            scene.bar.paint(Size::new(in_text_pixels(strip.width), STRIP_HEIGHT), scene.status);
        self.canvas.place(&bar, Point::new(strip.x, strip.y), text_scale);
        self.sent_at = Instant::now();
        Ok(self.window.update_with_buffer(
            &self.canvas.pixels,
            window.width as usize,
            window.height as usize,
        )?)
    }
}
