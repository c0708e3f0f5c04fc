//! What happens to an applet.

use crate::{Key, KeyFlags};

/// Names one of an applet's timers. The applet picks the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TimerId(pub u16);

/// Names one of an applet's long jobs. The applet picks the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct JobId(pub u16);

/// An event whose meaning applets define, sent with [`Shell::post`](crate::Shell::post).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UserEvent {
    /// The event code: [`Self::FIRST_CODE`] or above.
    pub code: u16,
    /// A small parameter (BREW's `wParam`).
    pub word: u16,
    /// A large parameter (BREW's `dwParam`).
    pub data: u32,
}

impl UserEvent {
    /// The lowest code that applets may use (`EVT_USER`).
    pub const FIRST_CODE: u16 = 0x7000;

    /// The applet's own event `number`, carrying `data`.
    pub const fn new(number: u8, data: u32) -> Self {
        Self { code: Self::FIRST_CODE + number as u16, word: 0, data }
    }
}

/// Something that happened. Answer `false` to the kinds that you do not know.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Event {
    /// The applet has the screen and the keypad, and should paint (`EVT_APP_START`).
    Start,
    /// The applet is about to be dropped: save now (`EVT_APP_STOP`).
    Stop,
    /// Something else takes the screen and the keypad. Timers keep running (`EVT_APP_SUSPEND`).
    Suspend,
    /// The screen is back, wiped: repaint it all (`EVT_APP_RESUME`).
    Resume,
    /// A keystroke. It follows [`Self::KeyPress`], and repeats while the key is held (`EVT_KEY`).
    Key(Key, KeyFlags),
    /// A key went down (`EVT_KEY_PRESS`).
    KeyPress(Key),
    /// A key came up, or the applet is losing the keypad (`EVT_KEY_RELEASE`).
    KeyRelease(Key),
    /// A timer from [`Shell::set_timer`](crate::Shell::set_timer) is due (`EVT_TIMER`).
    Timer(TimerId),
    /// A job's next slice, asked for with
    /// [`Shell::continue_later`](crate::Shell::continue_later) (`EVT_CONTINUE`).
    Continue(JobId),
    /// An event posted by an applet (`EVT_USER` and above).
    User(UserEvent),
    /// A character was typed, while the applet was
    /// [asking for text](crate::Shell::set_text_input) (`EVT_CHAR`).
    Char(char),
}

const START: u16 = 0x0000;
const STOP: u16 = 0x0001;
const SUSPEND: u16 = 0x0002;
const RESUME: u16 = 0x0003;
const KEY: u16 = 0x0100;
const KEY_PRESS: u16 = 0x0101;
const KEY_RELEASE: u16 = 0x0102;
const CHAR: u16 = 0x0104;
// BREW has callbacks for these two, so they take codes from the range it leaves to makers.
const TIMER: u16 = 0x5800;
const CONTINUE: u16 = 0x5801;

impl Event {
    /// BREW's form of the event: its code, `wParam` and `dwParam`.
    pub const fn to_raw(self) -> (u16, u16, u32) {
        match self {
            Self::Start => (START, 0, 0),
            Self::Stop => (STOP, 0, 0),
            Self::Suspend => (SUSPEND, 0, 0),
            Self::Resume => (RESUME, 0, 0),
            Self::Key(key, flags) => (KEY, key as u16, flags.bits()),
            Self::KeyPress(key) => (KEY_PRESS, key as u16, 0),
            Self::KeyRelease(key) => (KEY_RELEASE, key as u16, 0),
            Self::Char(character) => (CHAR, character as u16, character as u32),
            Self::Timer(timer) => (TIMER, timer.0, 0),
            Self::Continue(job) => (CONTINUE, job.0, 0),
            Self::User(event) => (event.code, event.word, event.data),
        }
    }

    /// The event with this code, `wParam` and `dwParam`, if this SDK knows it.
    pub fn from_raw(code: u16, word: u16, data: u32) -> Option<Self> {
        Some(match code {
            START => Self::Start,
            STOP => Self::Stop,
            SUSPEND => Self::Suspend,
            RESUME => Self::Resume,
            KEY => Self::Key(Key::from_code(word)?, KeyFlags::from_bits_retain(data)),
            KEY_PRESS => Self::KeyPress(Key::from_code(word)?),
            KEY_RELEASE => Self::KeyRelease(Key::from_code(word)?),
            CHAR => Self::Char(char::from_u32(data)?),
            TIMER => Self::Timer(TimerId(word)),
            CONTINUE => Self::Continue(JobId(word)),
            UserEvent::FIRST_CODE.. => Self::User(UserEvent { code, word, data }),
            _ => return None,
        })
    }

    /// The name of its kind in reports, such as `EVT_TIMER`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Start => "EVT_APP_START",
            Self::Stop => "EVT_APP_STOP",
            Self::Suspend => "EVT_APP_SUSPEND",
            Self::Resume => "EVT_APP_RESUME",
            Self::Key(..) => "EVT_KEY",
            Self::KeyPress(_) => "EVT_KEY_PRESS",
            Self::KeyRelease(_) => "EVT_KEY_RELEASE",
            Self::Char(_) => "EVT_CHAR",
            Self::Timer(_) => "EVT_TIMER",
            Self::Continue(_) => "EVT_CONTINUE",
            Self::User(_) => "EVT_USER",
        }
    }
}
