//! What the handset is, and what else is on it.

use alloc::string::String;
use alloc::vec::Vec;

use crate::abi::raw;
use crate::shell::{read_list, read_whole};
use crate::{ClassId, Error, Shell};

/// A local date and time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct DateTime {
    /// The year, such as 2005.
    pub year: u16,
    /// 1 to 12.
    pub month: u8,
    /// 1 to 31.
    pub day: u8,
    /// 0 to 23.
    pub hour: u8,
    /// 0 to 59.
    pub minute: u8,
    /// 0 to 59.
    pub second: u8,
}

/// An installed applet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AppletInfo {
    /// Its class.
    pub class: ClassId,
    /// What a launcher calls it.
    pub title: String,
}

impl Shell<'_> {
    /// The bytes of memory that a module may take, bitmaps included.
    pub fn memory_limit(&mut self) -> u32 {
        raw::memory_limit(self.host) as u32
    }

    /// The user's language, such as `en` or `zh`.
    pub fn language(&mut self) -> String {
        let bytes: Vec<u8> =
            read_whole(|buffer| raw::read_language(self.host, buffer)).unwrap_or_default();
        String::from_utf8(bytes).unwrap_or_default()
    }

    /// The date and time. They move with virtual time, from a start that a headless run's seed picks.
    pub fn date_time(&mut self) -> DateTime {
        let packed: i64 = raw::date_time(self.host).max(0);
        let [second, minute, hour, day, month, ..]: [u8; 8] = packed.to_le_bytes();
        DateTime { year: (packed >> 40) as u16, month, day, hour, minute, second }
    }

    /// Every installed applet but this one.
    pub fn applets(&mut self) -> Vec<AppletInfo> {
        let parse = |entry: &String| -> Option<AppletInfo> {
            let (class, title): (&str, &str) = entry.split_once(' ')?;
            Some(AppletInfo { class: ClassId(class.parse().ok()?), title: title.into() })
        };
        read_list(|buffer| raw::list_applets(self.host, buffer))
            .unwrap_or_default()
            .iter()
            .filter_map(parse)
            .collect()
    }

    /// Asks for an applet to be started in 1 ms. This one is then suspended until that one closes.
    /// An applet that is already open comes to the top, and resumes with the new arguments.
    ///
    /// # Errors
    /// [`Error::ClassNotSupported`] if it is not installed; [`Error::Privilege`] for another
    /// module's applet, without `start_applets`; [`Error::BadState`] unless this applet is active;
    /// [`Error::BadParameter`] for a zero byte in an argument, or more than 4 KiB in all.
    pub fn start_applet(&mut self, class: ClassId, args: &[&str]) -> Result<(), Error> {
        if args.iter().any(|arg| arg.contains('\0')) {
            return Err(Error::BadParameter);
        }
        let texts: String = args.iter().flat_map(|arg| [arg, "\0"]).collect();
        Error::check(raw::start_applet(self.host, class.0 as i32, texts.as_bytes())).map(drop)
    }
}
