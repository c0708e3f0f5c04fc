//! In a sandbox the imports are always at hand, so panics and lines go straight out.

use alloc::boxed::Box;
use alloc::string::ToString;

use super::common::{LOG_LEVEL, describe};
use crate::abi::{Imports, raw};

struct Logger;

impl log::Log for Logger {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        raw::write_log(&mut Imports, record.level() as i32, record.args().to_string().as_bytes());
    }

    fn flush(&self) {}
}

pub fn prepare_module() {
    std::panic::set_hook(Box::new(|panic| {
        raw::report_panic(&mut Imports, describe(panic).as_bytes());
    }));
    if log::set_logger(&Logger).is_ok() {
        log::set_max_level(LOG_LEVEL);
    }
}
