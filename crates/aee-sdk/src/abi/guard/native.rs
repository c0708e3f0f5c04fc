//! Outside a sandbox the host is only lent to the handler, so panics and lines wait until it ends.

use alloc::boxed::Box;
use alloc::collections::VecDeque;
use alloc::string::{String, ToString};
use core::cell::RefCell;
use core::panic::AssertUnwindSafe;
use std::panic::PanicHookInfo;
use std::sync::Once;

use log::{Level, Log, Metadata, Record};

use super::common::{LOG_LEVEL, describe};
use crate::Shell;
use crate::abi::{Host, raw};

/// The handset keeps no more lines than this, so older ones need not wait either.
const MAX_WAITING_LINES: usize = 1000;

#[derive(Default)]
struct Capture {
    lines: VecDeque<(Level, String)>,
    panic: Option<String>,
}

std::thread_local! {
    /// Present while this thread runs an applet's code.
    static CAPTURE: RefCell<Option<Capture>> = const { RefCell::new(None) };
}

fn in_applet() -> bool {
    CAPTURE.try_with(|capture| capture.borrow().is_some()).unwrap_or(false)
}

fn capture(keep: impl FnOnce(&mut Capture)) {
    CAPTURE.with_borrow_mut(|capture| capture.as_mut().map(keep));
}

struct Logger {
    otherwise: Option<Box<dyn Log>>,
}

impl Log for Logger {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        in_applet() || self.otherwise.as_ref().is_some_and(|logger| logger.enabled(metadata))
    }

    fn log(&self, record: &Record<'_>) {
        if in_applet() {
            let line: (Level, String) = (record.level(), record.args().to_string());
            capture(|capture| {
                if capture.lines.len() == MAX_WAITING_LINES {
                    capture.lines.pop_front();
                }
                capture.lines.push_back(line);
            });
        } else if let Some(logger) = &self.otherwise {
            logger.log(record);
        }
    }

    fn flush(&self) {}
}

/// Makes the process's logger one that tells a static applet's lines from all others, which go to
/// `otherwise`. It does nothing if the process has a logger.
pub fn install_logger(otherwise: Option<Box<dyn Log>>) {
    if log::set_logger(Box::leak(Box::new(Logger { otherwise }))).is_ok() {
        log::set_max_level(LOG_LEVEL);
    }
}

pub fn prepare_module() {
    static PREPARED: Once = Once::new();
    PREPARED.call_once(|| {
        install_logger(None);
        let otherwise: Box<dyn Fn(&PanicHookInfo<'_>) + Send + Sync> = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            if in_applet() {
                capture(|capture| capture.panic = Some(describe(panic)));
            } else {
                otherwise(panic);
            }
        }));
    });
}

/// Runs an applet's code, then hands the host its lines, and its panic if it had one.
pub fn guarded<T>(host: &mut dyn Host, run: impl FnOnce(&mut Shell) -> T) -> Option<T> {
    prepare_module();
    let outer: Option<Capture> = CAPTURE.replace(Some(Capture::default()));
    let answer: Option<T> =
        std::panic::catch_unwind(AssertUnwindSafe(|| run(&mut Shell { host }))).ok();
    let Capture { lines, panic } = CAPTURE.replace(outer).unwrap_or_default();
    for (level, text) in lines {
        raw::write_log(host, level as i32, text.as_bytes());
    }
    if answer.is_none() {
        raw::report_panic(host, panic.unwrap_or_default().as_bytes());
    }
    answer
}
