//! macOS.
#![allow(unsafe_code, reason = "AppKit and Core Graphics are Objective-C and C libraries")]

use std::sync::atomic::{AtomicBool, Ordering};

use aee_player::{PointerId, UserInput};
use aee_sdk::{Point, Size};
use anyhow::{Context, Result};
use minifb::{MouseButton, MouseMode, Window};
use objc2::runtime::{AnyObject, Imp, Method, Sel};
use objc2::{Encode, Encoding, class, msg_send, sel};

use super::key_callback::InputQueue;

/// What the menu bar, a title bar and the Dock take of the screen's height.
const FURNITURE: i32 = 120;
const THIS_LOGIN: i32 = 0;
const LEFT_MOUSE_DOWN: u32 = 1;
/// A window's collection behaviour that allows full screen, and the bit of its style that shows it.
const MAY_BE_FULL_SCREEN: usize = 1 << 7;
const IS_FULL_SCREEN: usize = 1 << 14;

#[repr(C)]
struct CgSize(f64, f64);

// SAFETY: it is laid out as Core Graphics lays out its own.
unsafe impl Encode for CgSize {
    const ENCODING: Encoding = Encoding::Struct("CGSize", &[f64::ENCODING, f64::ENCODING]);
}

static WANTS_TO_QUIT: AtomicBool = AtomicBool::new(false);

#[link(name = "CoreGraphics", kind = "framework")]
unsafe extern "C" {
    safe fn CGMainDisplayID() -> u32;
    safe fn CGDisplayPixelsWide(display: u32) -> usize;
    safe fn CGDisplayPixelsHigh(display: u32) -> usize;
    safe fn CGEventSourceCounterForEventType(source: i32, event_type: u32) -> u32;
}

/// Nothing is needed here.
pub fn prepare_process() {}

type Action = extern "C-unwind" fn(*mut AnyObject, Sel, *mut AnyObject);

extern "C-unwind" fn ask_to_quit(_: *mut AnyObject, _: Sel, _: *mut AnyObject) {
    WANTS_TO_QUIT.store(true, Ordering::Relaxed);
}

fn click_count() -> u32 {
    CGEventSourceCounterForEventType(THIS_LOGIN, LEFT_MOUSE_DOWN)
}

pub struct System {
    inputs: InputQueue,
    had_focus: bool,
    clicks: u32,
    mouse: Option<(f32, f32)>,
}

impl System {
    pub fn connect() -> Result<Self> {
        // Cmd-Q would end the process on the spot, before any applet had saved.
        let terminate: &Method = class!(NSApplication)
            .instance_method(sel!(terminate:))
            .context("the application has no Quit")?;
        // SAFETY: `terminate:` takes one object and returns nothing, as its replacement does.
        unsafe { terminate.set_implementation(std::mem::transmute::<Action, Imp>(ask_to_quit)) };
        Ok(Self {
            inputs: InputQueue::default(),
            had_focus: false,
            clicks: click_count(),
            mouse: None,
        })
    }

    /// The largest window that fits on the main screen.
    pub fn room(&self) -> Size {
        let display: u32 = CGMainDisplayID();
        let height: i32 = CGDisplayPixelsHigh(display) as i32 - FURNITURE;
        Size::new(CGDisplayPixelsWide(display) as i32, height)
    }

    pub fn listen_to(&mut self, window: &mut Window) -> Result<()> {
        window.set_input_callback(Box::new(self.inputs.clone()));
        Ok(())
    }

    pub fn resize(&mut self, window: &Window, size: Size) {
        let handle: *mut AnyObject = window.get_window_handle().cast();
        let size = CgSize(size.width.into(), size.height.into());
        // SAFETY: the handle is a live NSWindow.
        let () = unsafe { msg_send![handle, setContentSize: size] };
    }

    pub fn set_full_screen(&mut self, window: &Window, is_full: bool) {
        let handle: *mut AnyObject = window.get_window_handle().cast();
        // SAFETY: the handle is a live NSWindow, and an action may have no sender.
        unsafe {
            let style: usize = msg_send![handle, styleMask];
            if (style & IS_FULL_SCREEN != 0) != is_full {
                let () = msg_send![handle, setCollectionBehavior: MAY_BE_FULL_SCREEN];
                let () = msg_send![handle, toggleFullScreen: std::ptr::null_mut::<AnyObject>()];
            }
        }
    }

    pub fn wants_to_quit(&self) -> bool {
        WANTS_TO_QUIT.load(Ordering::Relaxed)
    }

    pub fn take_inputs(&mut self, window: &Window) -> Vec<UserInput> {
        let handle: *mut AnyObject = window.get_window_handle().cast();
        // SAFETY: the handle is a live NSWindow. minifb's own answer never changes.
        let has_focus: bool = unsafe { msg_send![handle, isKeyWindow] };
        if std::mem::replace(&mut self.had_focus, has_focus) != has_focus {
            self.inputs.push(if has_focus { UserInput::FocusGained } else { UserInput::FocusLost });
        }
        // The button's state would miss a click that is over within one frame.
        let clicks: u32 = click_count();
        let was_clicked: bool = std::mem::replace(&mut self.clicks, clicks) != clicks && has_focus;
        let is_down: bool = window.get_mouse_down(MouseButton::Left);
        let mouse: Option<(f32, f32)> = window.get_unscaled_mouse_pos(MouseMode::Pass);
        if let Some((x, y)) = mouse.filter(|_| is_down || was_clicked) {
            self.inputs
                .push(UserInput::PointerDown(PointerId::MOUSE, Point::new(x as i32, y as i32)));
        }
        let has_moved: bool = std::mem::replace(&mut self.mouse, mouse) != mouse;
        if let Some((x, y)) = mouse.filter(|_| has_moved && !is_down) {
            self.inputs.push(UserInput::Hover(Point::new(x as i32, y as i32)));
        }
        if let Some((_, up)) = window.get_scroll_wheel().filter(|(_, up)| *up != 0.0) {
            self.inputs.push(UserInput::Scroll(-up.signum() as i32));
        }
        if !is_down {
            self.inputs.push(UserInput::PointerUp(PointerId::MOUSE));
        }
        self.inputs.take()
    }
}
