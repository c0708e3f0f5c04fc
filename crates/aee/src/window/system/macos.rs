//! macOS.
#![allow(unsafe_code, reason = "AppKit and Core Graphics are Objective-C and C libraries")]

use std::sync::atomic::{AtomicBool, Ordering};

use aee_player::{PointerId, UserInput};
use aee_sdk::{Point, Size};
use anyhow::{Context, Result};
use minifb::{MouseButton, MouseMode, Window};
use objc2::runtime::{AnyObject, Imp, Method, Sel};
use objc2::{class, msg_send, sel};

use super::key_callback::InputQueue;

/// What the menu bar, a title bar and the Dock take of the screen's height.
const FURNITURE: i32 = 120;
const THIS_LOGIN: i32 = 0;
const LEFT_MOUSE_DOWN: u32 = 1;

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
}

impl System {
    pub fn connect() -> Result<Self> {
        // Cmd-Q would end the process on the spot, before any applet had saved.
        let terminate: &Method = class!(NSApplication)
            .instance_method(sel!(terminate:))
            .context("the application has no Quit")?;
        // SAFETY: `terminate:` takes one object and returns nothing, as its replacement does.
        unsafe { terminate.set_implementation(std::mem::transmute::<Action, Imp>(ask_to_quit)) };
        Ok(Self { inputs: InputQueue::default(), had_focus: false, clicks: click_count() })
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

    pub fn wants_to_quit(&self) -> bool {
        WANTS_TO_QUIT.load(Ordering::Relaxed)
    }

    pub fn take_inputs(&mut self, window: &Window) -> Vec<UserInput> {
        let handle: *mut AnyObject = window.get_window_handle().cast();
        // SAFETY: the handle is a live NSWindow. minifb's own answer never changes.
        let has_focus: bool = unsafe { msg_send![handle, isKeyWindow] };
        if std::mem::replace(&mut self.had_focus, has_focus) && !has_focus {
            self.inputs.push(UserInput::FocusLost);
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
        if !is_down {
            self.inputs.push(UserInput::PointerUp(PointerId::MOUSE));
        }
        self.inputs.take()
    }
}
