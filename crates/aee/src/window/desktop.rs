//! The window itself, and the loop that drives a player in it.

use std::time::{Duration, Instant};

use aee_player::{Canvas, Frame, Player, Settings, UserInput, window_size};
use aee_sdk::Size;
use aee_session::Observer;
use anyhow::{Context, Result, anyhow};
use minifb::{ScaleMode, Window, WindowOptions};

use super::pads::Pads;
use super::speaker::Speaker;
use super::system::System;
use crate::terminal;

/// minifb does not say when a covered window needs repainting, so a still one is sent now and then.
const REFRESH: Duration = Duration::from_millis(500);
const NO_WINDOW: &str = "the window did not open. To do without one, run with --headless, as in \
    `aee run tank --headless --for 5s`. The cause";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    /// Whatever the user has dragged it to.
    Free,
    Sized(Size),
    FullScreen,
}

impl Shape {
    fn chosen(screen: Size, settings: &Settings) -> Self {
        match settings.scale {
            _ if settings.is_full_screen => Self::FullScreen,
            0 => Self::Free,
            _ => Self::Sized(window_size(screen, settings)),
        }
    }
}

pub(super) struct Desktop {
    system: System,
    window: Window,
    title: String,
    shape: Shape,
    speaker: Speaker,
    pads: Pads,
    last_turn: Instant,
    last_picture: Instant,
}

impl Desktop {
    /// Opens a window for a handset's screen, and tells the settings how large one can be.
    pub(super) fn open(screen: Size, settings: &mut Settings) -> Result<Self> {
        let mut system = System::connect().context(NO_WINDOW)?;
        settings.room = Some(system.room());
        let Size { width, height } = window_size(screen, settings);
        let options =
            WindowOptions { resize: true, scale_mode: ScaleMode::UpperLeft, ..Default::default() };
        let mut window = Window::new("AEE", width as usize, height as usize, options)
            .map_err(|error| anyhow!("{error:?}").context(NO_WINDOW))?;
        window.set_target_fps(0);
        system.listen_to(&mut window).context(NO_WINDOW)?;
        terminal::catch_interrupts();
        let now = Instant::now();
        Ok(Self {
            system,
            window,
            title: String::new(),
            shape: Shape::Free,
            speaker: Speaker::default(),
            pads: Pads::open(),
            last_turn: now,
            last_picture: now,
        })
    }

    pub(super) fn size(&self) -> Size {
        let (width, height): (usize, usize) = self.window.get_size();
        Size::new(width as i32, height as i32)
    }

    /// Plays until the run is over, the user leaves, or `has_news` answers true before a turn.
    pub(super) fn play<O: Observer>(
        &mut self,
        player: &mut Player<O>,
        mut has_news: impl FnMut(&mut Player<O>) -> bool,
    ) -> Result<()> {
        self.last_turn = Instant::now();
        while self.is_open() && !player.is_over() && !has_news(player) {
            self.turn(player)?;
        }
        Ok(())
    }

    fn is_open(&self) -> bool {
        self.window.is_open() && !self.system.wants_to_quit() && !terminal::is_interrupted()
    }

    fn turn(&mut self, player: &mut Player<impl Observer>) -> Result<()> {
        self.follow(player);
        self.window.update();
        let mut inputs: Vec<UserInput> = vec![UserInput::Resized(self.size())];
        inputs.extend(self.system.take_inputs(&self.window));
        inputs.extend(self.pads.take_inputs());
        let previous: Instant = std::mem::replace(&mut self.last_turn, Instant::now());
        let Frame { picture, sound, vibration, wait, .. } =
            player.frame(self.last_turn - previous, &inputs);
        self.speaker.play(sound);
        self.pads.vibrate(vibration);
        match picture {
            Some(picture) => self.show(picture)?,
            None if self.last_picture.elapsed() > REFRESH => self.show(player.picture())?,
            None => {}
        }
        std::thread::sleep(wait.saturating_sub(self.last_turn.elapsed()));
        Ok(())
    }

    /// Gives the window the title and the shape that the player wants.
    fn follow(&mut self, player: &Player<impl Observer>) {
        let title: String = player.title();
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        let shape =
            Shape::chosen(player.session().config().setup.profile.screen(), player.settings());
        let before: Shape = std::mem::replace(&mut self.shape, shape);
        if (shape == Shape::FullScreen) != (before == Shape::FullScreen) {
            self.system.set_full_screen(&self.window, shape == Shape::FullScreen);
        }
        if let Shape::Sized(size) = shape
            && shape != before
        {
            self.system.resize(&self.window, size);
        }
    }

    fn show(&mut self, Canvas { size, pixels }: &Canvas) -> Result<()> {
        self.last_picture = Instant::now();
        if !pixels.is_empty() {
            self.window.update_with_buffer(pixels, size.width as usize, size.height as usize)?;
        }
        Ok(())
    }
}
