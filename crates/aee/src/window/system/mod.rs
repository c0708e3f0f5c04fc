//! What minifb lacks: every click, keys on any layout, the focus, the screen's size and full screen.
//!
//! Each system's module has the same `prepare_process` and `System`.

#[cfg(any(windows, target_os = "macos"))]
mod key_callback;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(windows)]
mod windows;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11_keys;
#[cfg(all(unix, not(target_os = "macos")))]
mod x11_shape;

#[cfg(target_os = "macos")]
pub use macos::{System, prepare_process};
#[cfg(windows)]
pub use windows::{System, prepare_process};
#[cfg(all(unix, not(target_os = "macos")))]
pub use x11::{System, prepare_process};
