//! The web front: a [`Player`] that the page's script drives.

mod browser;
mod depot;
mod downloads;
mod errand;
mod files;
mod host;
mod inputs;
mod library;
mod opening;
mod painter;
mod sessions;
mod storage;
mod visitor;

use std::time::Duration;

use aee_player::{Frame, Player, Request, UserInput};
use aee_runtime::{Mixer, Report};
use aee_sdk::Millis;
use aee_session::Session;
use anyhow::Result;
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use painter::Painter;
use sessions::{Premises, Witness};

/// An error as the script shows it, with each of its causes.
fn for_script<T>(result: Result<T>) -> Result<T, JsError> {
    result.map_err(|error| JsError::new(&format!("{error:#}")))
}

/// The handset in the page.
#[wasm_bindgen]
pub struct Emulator {
    player: Player<Witness>,
    premises: Premises,
    /// What the user has done since the last frame.
    inputs: Vec<UserInput>,
    painter: Painter,
}

#[wasm_bindgen]
impl Emulator {
    /// Lets this many milliseconds pass, takes the inputs, and shows and plays what came of it.
    pub fn frame(&mut self, milliseconds: f64) -> Result<(), JsError> {
        let elapsed = Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default();
        let Frame { picture, changed, sound, vibration, .. } =
            self.player.frame(elapsed, &std::mem::take(&mut self.inputs));
        browser::play(sound);
        if let Some(time) = vibration {
            browser::vibrate(time.0 as f64);
        }
        if let Some(canvas) = picture {
            self.painter.paint_skin(canvas, changed);
            self.painter.paint_screen(&self.player);
        }
        self.follow_library();
        for_script(self.take_requests())
    }

    fn take_requests(&mut self) -> Result<()> {
        while let Some(request) = self.player.take_request() {
            match request {
                Request::Restart(config) => {
                    self.shut_down();
                    self.start_again(*config)?;
                }
                Request::PickFile => browser::pick_file(),
                Request::ShowKept => browser::show_kept(),
                Request::FullScreen(is_full) => browser::set_full_screen(is_full),
                Request::Open(_) | Request::Install(_) | Request::Quit => {}
            }
        }
        Ok(())
    }

    /// How many samples of sound make a second.
    #[wasm_bindgen(getter, js_name = sampleRate)]
    pub fn sample_rate(&self) -> u32 {
        Mixer::SAMPLE_RATE
    }

    /// Runs this many milliseconds of the handset's time at once.
    pub fn skip(&mut self, milliseconds: u32) {
        self.player.skip(Millis(milliseconds.into()));
    }

    /// Stops every applet, so that each can save.
    #[wasm_bindgen(js_name = shutDown)]
    pub fn shut_down(&mut self) {
        self.player.stop().shut_down();
    }

    /// A line about anything that is out of the ordinary, such as a pause.
    pub fn news(&self) -> Option<String> {
        self.player.news()
    }

    /// Whether it shows a recording.
    #[wasm_bindgen(getter, js_name = isReplay)]
    pub fn is_replay(&self) -> bool {
        self.player.session().observer().0.is_some()
    }

    /// Once a recording has come to its end, stops it and says how it compares.
    pub fn verdict(&mut self) -> Option<Verdict> {
        if !self.player.is_over() {
            return None;
        }
        let session: &mut Session<Witness> = self.player.stop();
        session.run_until(session.now());
        session.shut_down();
        let result: Result<String, String> = session.observer().0.as_ref()?.result();
        let report: &Report = session.handset().report();
        Some(Verdict {
            matches: result.is_ok(),
            sentence: result.unwrap_or_else(|difference| difference),
            cycles: report.total_cycles.0,
        })
    }
}

/// How a replay compares with its recording.
#[wasm_bindgen(getter_with_clone)]
pub struct Verdict {
    /// Whether every frame was the same.
    #[wasm_bindgen(readonly)]
    pub matches: bool,
    /// That, or where they first differ, in words.
    #[wasm_bindgen(readonly)]
    pub sentence: String,
    /// What all of its events cost.
    #[wasm_bindgen(readonly)]
    pub cycles: u64,
}
