//! Windows. The window's messages pass through here on their way to minifb.
#![allow(unsafe_code, reason = "the Windows API is a C library")]

use aee_player::{PointerId, UserInput};
use aee_sdk::{Point, Size};
use anyhow::{Result, ensure};
use minifb::Window;
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, RECT, WPARAM};
use windows_sys::Win32::Graphics::Gdi::{
    GetMonitorInfoW, MONITOR_DEFAULTTONEAREST, MONITORINFO, MonitorFromWindow,
};
use windows_sys::Win32::UI::HiDpi::{
    DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2, SetProcessDpiAwarenessContext,
};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{
    GetCapture, ReleaseCapture, SetCapture, VK_F4, VK_F13, VK_F14, VK_F15, VK_MENU,
};
use windows_sys::Win32::UI::Shell::{DefSubclassProc, SetWindowSubclass};
use windows_sys::Win32::UI::WindowsAndMessaging::{
    GWL_STYLE, GetClientRect, GetSystemMetrics, GetWindowLongW, GetWindowPlacement, GetWindowRect,
    HWND_TOP, IsZoomed, KF_ALTDOWN, KF_EXTENDED, SM_CXFULLSCREEN, SM_CYFULLSCREEN, SW_RESTORE,
    SWP_FRAMECHANGED, SWP_NOMOVE, SWP_NOSIZE, SWP_NOZORDER, SetWindowLongW, SetWindowPlacement,
    SetWindowPos, ShowWindow, WHEEL_DELTA, WINDOWPLACEMENT, WM_CAPTURECHANGED, WM_CLOSE,
    WM_KEYDOWN, WM_KEYUP, WM_KILLFOCUS, WM_LBUTTONDOWN, WM_LBUTTONUP, WM_MOUSEMOVE, WM_MOUSEWHEEL,
    WM_SETFOCUS, WM_SYSKEYDOWN, WM_SYSKEYUP, WS_OVERLAPPEDWINDOW,
};

use super::key_callback::InputQueue;

thread_local! {
    static INPUTS: InputQueue = InputQueue::default();
    static WHEEL: std::cell::Cell<i32> = const { std::cell::Cell::new(0) };
    static WANTS_TO_QUIT: std::cell::Cell<bool> = const { std::cell::Cell::new(false) };
}

/// Call this first in `main`.
pub fn prepare_process() {
    // Otherwise Windows stretches the picture on a dense monitor, and blurs its pixels.
    // SAFETY: it takes a constant, and no window exists yet.
    unsafe { SetProcessDpiAwarenessContext(DPI_AWARENESS_CONTEXT_PER_MONITOR_AWARE_V2) };
}

#[derive(Default)]
pub struct System {
    /// The style and the place that the window goes back to after full screen.
    framed: Option<(i32, WINDOWPLACEMENT)>,
}

fn size_of_rect(rect: RECT) -> Size {
    Size::new(rect.right - rect.left, rect.bottom - rect.top)
}

impl System {
    pub fn connect() -> Result<Self> {
        Ok(Self::default())
    }

    /// The largest window that fits beside the taskbar.
    pub fn room(&self) -> Size {
        // SAFETY: it takes a constant.
        unsafe { Size::new(GetSystemMetrics(SM_CXFULLSCREEN), GetSystemMetrics(SM_CYFULLSCREEN)) }
    }

    pub fn listen_to(&mut self, window: &mut Window) -> Result<()> {
        window.set_input_callback(Box::new(INPUTS.with(InputQueue::clone)));
        // SAFETY: the window is this thread's, and the procedure keeps no pointer.
        let is_set: i32 =
            unsafe { SetWindowSubclass(window.get_window_handle(), Some(on_message), 0, 0) };
        ensure!(is_set != 0, "its messages cannot be read");
        Ok(())
    }

    pub fn resize(&mut self, window: &Window, size: Size) {
        let window: HWND = window.get_window_handle();
        let (mut outer, mut inner) = (RECT::default(), RECT::default());
        // SAFETY: the window is this thread's, and the pointers are to whole values.
        unsafe {
            if IsZoomed(window) != 0 {
                ShowWindow(window, SW_RESTORE);
            }
            GetWindowRect(window, &raw mut outer);
            GetClientRect(window, &raw mut inner);
            let [outer, inner]: [Size; 2] = [outer, inner].map(size_of_rect);
            let width: i32 = size.width + outer.width - inner.width;
            let height: i32 = size.height + outer.height - inner.height;
            SetWindowPos(window, HWND_TOP, 0, 0, width, height, SWP_NOMOVE | SWP_NOZORDER);
        }
    }

    /// Windows takes a window with no frame that covers its monitor to be full screen.
    pub fn set_full_screen(&mut self, window: &Window, is_full: bool) {
        let window: HWND = window.get_window_handle();
        let mut place =
            WINDOWPLACEMENT { length: size_of::<WINDOWPLACEMENT>() as u32, ..Default::default() };
        let mut monitor =
            MONITORINFO { cbSize: size_of::<MONITORINFO>() as u32, ..Default::default() };
        // SAFETY: the window is this thread's, and the pointers are to whole values.
        unsafe {
            if is_full {
                let style: i32 = GetWindowLongW(window, GWL_STYLE);
                GetWindowPlacement(window, &raw mut place);
                self.framed = Some((style, place));
                GetMonitorInfoW(
                    MonitorFromWindow(window, MONITOR_DEFAULTTONEAREST),
                    &raw mut monitor,
                );
                SetWindowLongW(window, GWL_STYLE, style & !(WS_OVERLAPPEDWINDOW as i32));
                let RECT { left, top, .. } = monitor.rcMonitor;
                let Size { width, height } = size_of_rect(monitor.rcMonitor);
                SetWindowPos(window, HWND_TOP, left, top, width, height, SWP_FRAMECHANGED);
            } else if let Some((style, place)) = self.framed.take() {
                SetWindowLongW(window, GWL_STYLE, style);
                SetWindowPlacement(window, &raw const place);
                let only_frame: u32 = SWP_NOMOVE | SWP_NOSIZE | SWP_NOZORDER | SWP_FRAMECHANGED;
                SetWindowPos(window, HWND_TOP, 0, 0, 0, 0, only_frame);
            }
        }
    }

    pub fn wants_to_quit(&self) -> bool {
        WANTS_TO_QUIT.get()
    }

    pub fn take_inputs(&mut self, _: &Window) -> Vec<UserInput> {
        INPUTS.with(InputQueue::take)
    }
}

/// The keys that minifb does not report.
fn missing_key(virtual_key: u16, flags: u32) -> Option<&'static str> {
    match virtual_key {
        VK_MENU if flags & KF_EXTENDED == 0 => Some("LeftAlt"),
        VK_MENU => Some("RightAlt"),
        VK_F13 => Some("F13"),
        VK_F14 => Some("F14"),
        VK_F15 => Some("F15"),
        _ => None,
    }
}

unsafe extern "system" fn on_message(
    window: HWND,
    message: u32,
    word: WPARAM,
    long: LPARAM,
    _id: usize,
    _data: usize,
) -> LRESULT {
    let push = |input: UserInput| INPUTS.with(|inputs| inputs.push(input));
    let point = Point::new((long as i16).into(), ((long >> 16) as i16).into());
    let flags: u32 = (long >> 16) as u32;
    let is_alt_f4: bool =
        message == WM_SYSKEYDOWN && word == usize::from(VK_F4) && flags & KF_ALTDOWN != 0;
    // SAFETY: Windows calls this on the window's own thread, with a live window.
    unsafe {
        match message {
            // The run ends first, while there is still a window to draw in.
            _ if is_alt_f4 || message == WM_CLOSE => {
                WANTS_TO_QUIT.set(true);
                return 0;
            }
            WM_KEYDOWN | WM_SYSKEYDOWN | WM_KEYUP | WM_SYSKEYUP => {
                if let Some(name) = missing_key(word as u16, flags) {
                    let is_down: bool = matches!(message, WM_KEYDOWN | WM_SYSKEYDOWN);
                    INPUTS.with(|inputs| inputs.push_key(name, is_down));
                }
            }
            WM_LBUTTONDOWN => {
                // With the mouse captured, its release is heard of even outside the window.
                SetCapture(window);
                push(UserInput::PointerDown(PointerId::MOUSE, point));
            }
            WM_MOUSEMOVE if GetCapture() == window => {
                push(UserInput::PointerDown(PointerId::MOUSE, point))
            }
            WM_MOUSEMOVE => push(UserInput::Hover(point)),
            WM_MOUSEWHEEL => {
                // A touchpad turns it by parts of a notch.
                let turned: i32 = WHEEL.get() - i32::from((word >> 16) as i16);
                WHEEL.set(turned % WHEEL_DELTA as i32);
                push(UserInput::Scroll(turned / WHEEL_DELTA as i32));
            }
            WM_SETFOCUS => push(UserInput::FocusGained),
            WM_LBUTTONUP => _ = ReleaseCapture(),
            WM_CAPTURECHANGED => push(UserInput::PointerUp(PointerId::MOUSE)),
            WM_KILLFOCUS => push(UserInput::FocusLost),
            _ => {}
        }
        DefSubclassProc(window, message, word, long)
    }
}
