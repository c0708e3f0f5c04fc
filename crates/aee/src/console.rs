//! The console that Windows makes for a program that was not started from one.
//!
//! It would stand empty beside the window, and vanish with any error in it. Other systems make none.

/// Closes it, and answers whether there was one.
#[cfg(windows)]
#[allow(unsafe_code, reason = "the Windows API is a C library")]
pub fn close_if_own() -> bool {
    use std::io::IsTerminal;

    use windows_sys::Win32::System::Console::{
        FreeConsole, GetConsoleProcessList, GetConsoleWindow, STD_ERROR_HANDLE, STD_INPUT_HANDLE,
        STD_OUTPUT_HANDLE, SetStdHandle,
    };

    let is_redirected: bool = !std::io::stdout().is_terminal() || !std::io::stderr().is_terminal();
    let mut processes: [u32; 2] = [0; 2];
    // SAFETY: the list has the length given, and Rust takes a null handle for a closed stream.
    unsafe {
        let is_alone: bool = GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1;
        let is_own: bool = is_alone && !is_redirected && !GetConsoleWindow().is_null();
        if is_own {
            FreeConsole();
            // A file that is opened later could be given one of their numbers.
            for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
                SetStdHandle(stream, std::ptr::null_mut());
            }
        }
        is_own
    }
}

/// Shows an error or news in a box, and waits until that is dismissed.
#[cfg(windows)]
#[allow(unsafe_code, reason = "the Windows API is a C library")]
pub fn show_in_box(text: &str, is_error: bool) {
    use windows_sys::Win32::UI::WindowsAndMessaging::{
        MB_ICONERROR, MB_ICONINFORMATION, MessageBoxW,
    };

    let text: Vec<u16> = text.encode_utf16().chain([0]).collect();
    let icon: u32 = if is_error { MB_ICONERROR } else { MB_ICONINFORMATION };
    // SAFETY: both texts end in a zero, and outlive the call.
    unsafe { MessageBoxW(std::ptr::null_mut(), text.as_ptr(), windows_sys::w!("AEE"), icon) };
}

#[cfg(not(windows))]
pub fn close_if_own() -> bool {
    false
}

#[cfg(not(windows))]
pub fn show_in_box(_: &str, _: bool) {}
