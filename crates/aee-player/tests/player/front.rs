//! A front in memory, and small applets to play in it.

use std::cell::RefCell;
use std::io::{self, Write};
use std::rc::Rc;
use std::time::Duration;

use aee_player::{
    CaptureFile, CaptureStore, Gamepad, HostKey, Playback, Player, PointerId, Settings, UserInput,
    window_size,
};
use aee_runtime::{Package, Profile, Setup};
use aee_sdk::{Point, Rect, Size};
use aee_session::{RunConfig, Session};

use crate::host::MemoryHost;

pub const FULL_HD: Size = Size::new(1920, 1000);
pub const LIVE: Playback = Playback { end: None, takes_input: true };
pub const RED: u32 = 0xFF0000;
pub const BLUE: u32 = 0x0000FF;

const IMPORTS: &str = r#"
    (import "aee" "fill_rect" (func $fill (param i32 i32 i32 i32 i32) (result i64)))
    (import "aee" "update_screen" (func $update (result i64)))
    (import "aee" "set_timer" (func $timer (param i32 i32) (result i64)))
    (import "aee" "play_tones" (func $tones (param i32 i32 i32 i32) (result i64)))
    (import "aee" "vibrate" (func $vibrate (param i32) (result i64)))
    (import "aee" "set_text_input" (func $text (param i32) (result i64)))
    (data (i32.const 16) "\b8\01\d0\07")"#;

/// Runs `body` at its start, and at each timer.
pub fn applet(body: &str) -> Package {
    let is_due =
        "(i32.or (i32.eqz (local.get $code)) (i32.eq (local.get $code) (i32.const 0x5800)))";
    aee_end_to_end::guest(IMPORTS, &format!("(if {is_due} (then {body}))"))
}

pub fn call(name: &str, arguments: &[i32]) -> String {
    let arguments: String = arguments.iter().map(|word| format!(" (i32.const {word})")).collect();
    format!("(drop (call ${name}{arguments}))")
}

/// Fills the screen with red, but for one blue pixel.
pub fn paint() -> String {
    call("fill", &[0, 0, 999, 999, 0xF800])
        + &call("fill", &[9, 9, 1, 1, 0x1F])
        + &call("update", &[])
}

pub type Saved = Rc<RefCell<Vec<(String, Vec<u8>)>>>;

struct MemoryCaptures(Saved);

struct MemoryFile(Saved, String, Vec<u8>);

impl CaptureStore for MemoryCaptures {
    fn create(&mut self, extension: &str) -> anyhow::Result<Box<dyn CaptureFile>> {
        Ok(Box::new(MemoryFile(self.0.clone(), format!("capture.{extension}"), Vec::new())))
    }
}

impl Write for MemoryFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.2.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl CaptureFile for MemoryFile {
    fn name(&self) -> String {
        self.1.clone()
    }

    fn commit(self: Box<Self>) -> anyhow::Result<()> {
        self.0.borrow_mut().push((self.1, self.2));
        Ok(())
    }
}

pub struct Front {
    pub player: Player,
    pub host: MemoryHost,
    pub saved: Saved,
    pub heard: Vec<i16>,
    pub pictures_shown: usize,
}

pub fn session(package: &Package, profile: Profile) -> Session {
    session_on(&MemoryHost::default(), package, profile)
}

pub fn session_on(host: &MemoryHost, package: &Package, profile: Profile) -> Session {
    let config = RunConfig::new(Setup::new(profile, 0), package).unwrap();
    let config = RunConfig { has_launcher: true, ..config };
    let mut session = Session::new(config, Box::new(host.files.clone()), ()).unwrap();
    session.record();
    session.start().unwrap();
    session
}

pub fn down(key: &str) -> UserInput {
    UserInput::KeyDown { key: HostKey::named(key), typed: None }
}

pub fn up(key: &str) -> UserInput {
    UserInput::KeyUp(HostKey::named(key))
}

/// A gamepad with these buttons down.
pub fn pad(buttons: &[u8]) -> UserInput {
    let buttons = buttons.iter().map(|number| 1 << number).sum();
    UserInput::Gamepad(Gamepad { buttons, stick: Point::ORIGIN })
}

impl Front {
    pub fn new(body: &str) -> Self {
        Self::with(session(&applet(body), Profile::BASIC), "")
    }

    pub fn with(session: Session, settings: &str) -> Self {
        Self::playing(session, settings, LIVE)
    }

    pub fn playing(session: Session, settings: &str, playback: Playback) -> Self {
        Self::on(MemoryHost::default(), session, settings, playback)
    }

    pub fn on(host: MemoryHost, session: Session, settings: &str, playback: Playback) -> Self {
        let mut settings = Settings::parse(settings).unwrap();
        settings.room = Some(FULL_HD);
        let window = window_size(session.config().setup.profile.screen(), &settings);
        let saved = Saved::default();
        let captures = Box::new(MemoryCaptures(saved.clone()));
        let player =
            Player::new(session, playback, settings, Box::new(host.clone()), captures, window);
        Self { player, host, saved, heard: Vec::new(), pictures_shown: 0 }
    }

    pub fn frame(&mut self, elapsed: Duration, inputs: &[UserInput]) -> &mut Self {
        let frame = self.player.frame(elapsed, inputs);
        self.heard.extend(frame.sound);
        self.pictures_shown += usize::from(frame.picture.is_some());
        self
    }

    /// Takes these in one frame of 20 ms.
    pub fn take(&mut self, inputs: &[UserInput]) -> &mut Self {
        self.frame(Duration::from_millis(20), inputs)
    }

    pub fn tap(&mut self, key: &str) -> &mut Self {
        self.take(&[down(key), up(key)])
    }

    pub fn type_in(&mut self, keys: &str) -> &mut Self {
        keys.split(' ').for_each(|key| _ = self.tap(key));
        self
    }

    /// The names of all that can be pressed.
    pub fn buttons(&self) -> Vec<String> {
        self.player.buttons().into_iter().map(|(name, _)| name).collect()
    }

    /// The middle of the first button whose name begins so.
    #[track_caller]
    pub fn centre_of(&self, name: &str) -> Point {
        let found = self.player.buttons().into_iter().find(|(own, _)| own.starts_with(name));
        let Some((_, Rect { x, y, width, height })) = found else {
            panic!("{name} is not among {:?}", self.buttons());
        };
        Point::new(x + width / 2, y + height / 2)
    }

    /// Clicks each of these in turn, scrolling down to it if need be.
    #[track_caller]
    pub fn click(&mut self, names: &[&str]) -> &mut Self {
        for name in names {
            for _ in 0..50 {
                if !self.buttons().iter().any(|own| own.starts_with(name)) {
                    self.take(&[UserInput::Scroll(1)]);
                }
            }
            let press = UserInput::PointerDown(PointerId::MOUSE, self.centre_of(name));
            self.take(&[press, UserInput::PointerUp(PointerId::MOUSE)]);
        }
        self
    }

    /// What the menu says, or nothing if it is closed.
    pub fn words(&self) -> String {
        self.player.menu_words().unwrap_or_default()
    }

    /// Lets one second pass, in this many frames.
    pub fn second_at(&mut self, hertz: u32) -> &mut Self {
        let time_of = |frame| Duration::from_secs(1) * frame / hertz;
        (0..hertz).for_each(|frame| _ = self.frame(time_of(frame + 1) - time_of(frame), &[]));
        self
    }

    pub fn now(&self) -> u64 {
        self.player.session().handset().now().0
    }

    /// What the handset has been sent.
    pub fn inputs(&self) -> String {
        let replay = self.player.session().replay();
        let inputs = replay.script.steps().iter().map(|(_, input)| input.to_string());
        inputs.collect::<Vec<_>>().join(", ")
    }

    pub fn count(&self, color: u32) -> usize {
        self.player.picture().pixels.iter().filter(|&&pixel| pixel == color).count()
    }
}

pub fn taps(keys: &str) -> String {
    keys.split(' ').map(|key| format!("press {key}, release {key}")).collect::<Vec<_>>().join(", ")
}
