//! Resizing a window on X11, and making it cover its monitor.
#![allow(unsafe_code, reason = "Xlib is a C library")]

use std::ffi::{CStr, c_long};
use std::mem::MaybeUninit;

use aee_sdk::{Rect, Size};
use x11_dl::xlib::{self, Display, XClientMessageEvent, XEvent, XWindowAttributes, Xlib};

/// Tells a window manager that a request comes from the application itself.
const FROM_APPLICATION: c_long = 1;

#[derive(Default)]
pub(super) struct Frame {
    pub window: xlib::Window,
    /// Where it goes back to after full screen, if there is no window manager to remember that.
    place: Option<Rect>,
}

/// # Safety
/// The display must be open, and the window must exist.
unsafe fn attributes(
    xlib: &Xlib,
    display: *mut Display,
    window: xlib::Window,
) -> XWindowAttributes {
    let mut attributes = MaybeUninit::<XWindowAttributes>::zeroed();
    // SAFETY: as the caller promises; and all zeros are a valid value, should the call fail.
    unsafe {
        (xlib.XGetWindowAttributes)(display, window, attributes.as_mut_ptr());
        attributes.assume_init()
    }
}

impl Frame {
    /// # Safety
    /// The display must be open, and the window must exist.
    pub(super) unsafe fn resize(&self, xlib: &Xlib, display: *mut Display, size: Size) {
        // SAFETY: as the caller promises.
        unsafe {
            (xlib.XResizeWindow)(display, self.window, size.width as u32, size.height as u32)
        };
    }

    /// # Safety
    /// The display must be open, and the window must exist.
    pub(super) unsafe fn set_full_screen(
        &mut self,
        xlib: &Xlib,
        display: *mut Display,
        is_full: bool,
    ) {
        // SAFETY: as the caller promises; the names are C strings, and the event is whole.
        unsafe {
            let own: XWindowAttributes = attributes(xlib, display, self.window);
            let root: XWindowAttributes = attributes(xlib, display, own.root);
            let has_manager: bool = root.all_event_masks & xlib::SubstructureRedirectMask != 0;
            if has_manager {
                let atom = |name: &CStr| (xlib.XInternAtom)(display, name.as_ptr(), xlib::False);
                let state = atom(c"_NET_WM_STATE_FULLSCREEN") as c_long;
                let mut event = XEvent::from(XClientMessageEvent {
                    type_: xlib::ClientMessage,
                    serial: 0,
                    send_event: xlib::True,
                    display,
                    window: self.window,
                    message_type: atom(c"_NET_WM_STATE"),
                    format: 32,
                    data: [is_full.into(), state, 0, FROM_APPLICATION, 0].into(),
                });
                let mask: c_long = xlib::SubstructureRedirectMask | xlib::SubstructureNotifyMask;
                (xlib.XSendEvent)(display, own.root, xlib::False, mask, &raw mut event);
                return;
            }
            let present = Rect::new(own.x, own.y, own.width, own.height);
            let before: Option<Rect> =
                std::mem::replace(&mut self.place, is_full.then_some(present));
            let Rect { x, y, width, height } =
                before.unwrap_or(Rect::new(0, 0, root.width, root.height));
            (xlib.XMoveResizeWindow)(display, self.window, x, y, width as u32, height as u32);
        }
    }
}
