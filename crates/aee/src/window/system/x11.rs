//! X11. The window's input comes over a connection of our own, in order and with its key codes.
#![allow(unsafe_code, reason = "Xlib is a C library")]

use std::collections::BTreeMap;
use std::ffi::{c_long, c_uint};
use std::ptr::{self, NonNull};

use aee_player::{HostKey, PointerId, UserInput};
use aee_sdk::{Point, Size};
use anyhow::{Context, Result, bail, ensure};
use minifb::Window;
use raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle};
use x11_dl::xinerama;
use x11_dl::xlib::{self, Display, XEvent, XKeyEvent, Xlib};
use xkeysym::Keysym;

use super::x11_keys::name_of;
use super::x11_shape::Frame;

const INPUT_EVENTS: c_long = xlib::KeyPressMask
    | xlib::KeyReleaseMask
    | xlib::ButtonPressMask
    | xlib::ButtonReleaseMask
    | xlib::PointerMotionMask
    | xlib::FocusChangeMask;
/// The bits of a key event's state that say which of the user's layouts is in use.
const LAYOUT_BITS: c_uint = 0x6000;
/// What a title bar and a desktop's panels take of a monitor's height.
const FURNITURE: i32 = 80;

/// Call this first in `main`, while there is one thread.
pub fn prepare_process() {
    // minifb crashes if this names an input method that is not running, and a keypad needs none.
    if std::env::var_os("XMODIFIERS").is_some() {
        // SAFETY: no other thread exists yet to read the environment.
        unsafe { std::env::set_var("XMODIFIERS", "@im=none") };
    }
}

pub struct System {
    xlib: Xlib,
    /// It stays open until the process ends, since libraries that extend it are not kept loaded.
    display: NonNull<Display>,
    /// Each key is released by the name that it was pressed by, even if the layout has changed.
    held: BTreeMap<c_uint, HostKey>,
    frame: Frame,
}

impl System {
    pub fn connect() -> Result<Self> {
        let xlib = Xlib::open()?;
        // SAFETY: these are the process's first calls to Xlib, and no name means $DISPLAY.
        let display: *mut Display = unsafe {
            (xlib.XInitThreads)();
            (xlib.XOpenDisplay)(ptr::null())
        };
        let display = NonNull::new(display).context("there is no X11 display")?;
        // SAFETY: the display is open.
        let depth: i32 = unsafe {
            (xlib.XkbSetDetectableAutoRepeat)(display.as_ptr(), xlib::True, ptr::null_mut());
            (xlib.XDefaultDepth)(display.as_ptr(), (xlib.XDefaultScreen)(display.as_ptr()))
        };
        // minifb crashes at a lower depth, and gives wrong colours at 30.
        ensure!(
            depth == 24 || depth == 32,
            "the display has a colour depth of {depth} bits, and aee needs 24"
        );
        Ok(Self { xlib, display, held: BTreeMap::new(), frame: Frame::default() })
    }

    /// The largest window that fits on whichever monitor it is put on.
    pub fn room(&self) -> Size {
        let display: *mut Display = self.display.as_ptr();
        // SAFETY: the display is open.
        let mut room: Size = unsafe {
            let screen: i32 = (self.xlib.XDefaultScreen)(display);
            let width: i32 = (self.xlib.XDisplayWidth)(display, screen);
            Size::new(width, (self.xlib.XDisplayHeight)(display, screen))
        };
        if let Ok(xinerama) = xinerama::Xlib::open().map(std::mem::ManuallyDrop::new) {
            let mut count: i32 = 0;
            // SAFETY: the call gives `count` monitors, which are read and then freed.
            unsafe {
                let monitors = (xinerama.XineramaQueryScreens)(display, &raw mut count);
                for monitor in (0..count as usize).map(|index| *monitors.add(index)) {
                    room.width = room.width.min(monitor.width.into());
                    room.height = room.height.min(monitor.height.into());
                }
                (self.xlib.XFree)(monitors.cast());
            }
        }
        Size::new(room.width, room.height - FURNITURE)
    }

    pub fn listen_to(&mut self, window: &mut Window) -> Result<()> {
        let (RawDisplayHandle::Xlib(theirs), RawWindowHandle::Xlib(handle)) =
            (window.display_handle()?.as_raw(), window.window_handle()?.as_raw())
        else {
            bail!("it is not an X11 window");
        };
        let theirs: *mut Display = theirs.display.context("it has no display")?.as_ptr().cast();
        // SAFETY: both connections are open, and the window lives as long as `window`.
        unsafe {
            // Only one connection may hear of clicks, so minifb's must let go first.
            (self.xlib.XSelectInput)(theirs, handle.window, xlib::StructureNotifyMask);
            (self.xlib.XSync)(theirs, xlib::False);
            (self.xlib.XSelectInput)(self.display.as_ptr(), handle.window, INPUT_EVENTS);
            (self.xlib.XSync)(self.display.as_ptr(), xlib::False);
        }
        self.frame.window = handle.window;
        Ok(())
    }

    pub fn resize(&mut self, _: &Window, size: Size) {
        // SAFETY: the display is open, and the window is borrowed.
        unsafe { self.frame.resize(&self.xlib, self.display.as_ptr(), size) };
    }

    pub fn set_full_screen(&mut self, _: &Window, is_full: bool) {
        // SAFETY: the display is open, and the window is borrowed.
        unsafe { self.frame.set_full_screen(&self.xlib, self.display.as_ptr(), is_full) };
    }

    pub fn wants_to_quit(&self) -> bool {
        false
    }

    pub fn take_inputs(&mut self, _: &Window) -> Vec<UserInput> {
        let mut inputs: Vec<UserInput> = Vec::new();
        while let Some(event) = self.next_event() {
            inputs.extend(self.translate(event));
        }
        inputs
    }

    fn next_event(&self) -> Option<XEvent> {
        let mut event = XEvent { pad: [0; 24] };
        // SAFETY: the display is open, and `event` has room for any event.
        unsafe {
            ((self.xlib.XPending)(self.display.as_ptr()) > 0).then(|| {
                (self.xlib.XNextEvent)(self.display.as_ptr(), &raw mut event);
                event
            })
        }
    }

    fn translate(&mut self, event: XEvent) -> Option<UserInput> {
        let key = XKeyEvent::from(event);
        let button = xlib::XButtonEvent::from(event);
        let motion = xlib::XMotionEvent::from(event);
        match event.get_type() {
            xlib::KeyPress => Some(self.press(key)),
            xlib::KeyRelease => self.held.remove(&key.keycode).map(UserInput::KeyUp),
            xlib::ButtonPress if button.button == xlib::Button1 => {
                Some(UserInput::PointerDown(PointerId::MOUSE, Point::new(button.x, button.y)))
            }
            xlib::ButtonRelease if button.button == xlib::Button1 => {
                Some(UserInput::PointerUp(PointerId::MOUSE))
            }
            xlib::ButtonPress if button.button == xlib::Button4 => Some(UserInput::Scroll(-1)),
            xlib::ButtonPress if button.button == xlib::Button5 => Some(UserInput::Scroll(1)),
            xlib::MotionNotify if motion.state & xlib::Button1Mask != 0 => {
                Some(UserInput::PointerDown(PointerId::MOUSE, Point::new(motion.x, motion.y)))
            }
            xlib::MotionNotify => Some(UserInput::Hover(Point::new(motion.x, motion.y))),
            xlib::FocusIn => Some(UserInput::FocusGained),
            xlib::FocusOut => {
                self.held.clear();
                Some(UserInput::FocusLost)
            }
            xlib::MappingNotify => {
                let mut mapping = xlib::XMappingEvent::from(event);
                // SAFETY: this is a mapping event of the open display.
                unsafe { (self.xlib.XRefreshKeyboardMapping)(&raw mut mapping) };
                None
            }
            _ => None,
        }
    }

    fn press(&mut self, event: XKeyEvent) -> UserInput {
        let layout: c_uint = event.state & LAYOUT_BITS;
        let plain: Keysym = self.symbol(event, layout);
        let shifted: Keysym = self.symbol(event, layout | xlib::ShiftMask);
        let symbol: Keysym = self.symbol(event, event.state);
        let typed: Option<char> = symbol.key_char().filter(|typed| !typed.is_control());
        let name: HostKey = name_of(event.keycode, plain, shifted);
        UserInput::KeyDown { key: self.held.entry(event.keycode).or_insert(name).clone(), typed }
    }

    /// What the key would mean with these modifiers.
    fn symbol(&self, event: XKeyEvent, state: c_uint) -> Keysym {
        let mut event = XKeyEvent { state, ..event };
        let mut symbol: xlib::KeySym = 0;
        let mut text: [std::ffi::c_char; 8] = [0; 8];
        // SAFETY: the event is of the open display, and `text` is as long as it is said to be.
        unsafe {
            let (event, symbol) = (&raw mut event, &raw mut symbol);
            (self.xlib.XLookupString)(event, text.as_mut_ptr(), 8, symbol, ptr::null_mut());
        }
        Keysym::new(symbol as u32)
    }
}
