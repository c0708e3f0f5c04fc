//! The log, time, randomness, resources, the device, and other applets.

use aee_sdk::abi::handlers::ShellHandlers;
use aee_sdk::{ClassId, Error, Millis};
use log::Level;

use super::call::{Bill, CallError, CallResult, Caller, Quota};
use crate::cause::Cause;
use crate::happening::{Happening, LogLine};
use crate::package::Package;
use crate::report::Report;
use crate::setup::Setup;
use crate::state::journal::Journal;
use crate::state::queue::{Queue, Task};
use crate::state::random::Random;
use crate::state::registry::Registry;
use crate::state::stack::{MAX_ARGS_BYTES, OpenApplet};

const MAX_LINE_BYTES: usize = 1000;
/// For the whole handset, since each start brings events that may ask for more.
pub(crate) const MAX_WAITING_LAUNCHES: usize = 16;

/// For each event.
#[derive(Default)]
pub(crate) struct ShellQuotas {
    log_lines: Quota<{ Report::MAX_LOG_LINES }>,
    launches: Quota<MAX_WAITING_LAUNCHES>,
}

pub(crate) struct ShellService<'a> {
    pub caller: Caller<'a>,
    pub bill: Bill<'a>,
    pub now: Millis,
    pub setup: &'a Setup,
    pub random: &'a mut Random,
    pub applet: &'a mut OpenApplet,
    pub registry: &'a Registry,
    pub queue: &'a mut Queue,
    pub journal: &'a mut Journal,
    pub quotas: &'a mut ShellQuotas,
}

impl ShellHandlers<CallError> for ShellService<'_> {
    fn report_panic(&mut self, message: &[u8]) -> CallResult<()> {
        Err(CallError::Fault(Cause::Panic(one_line(message))))
    }

    fn write_log(&mut self, level: Level, text: &[u8]) -> CallResult<()> {
        let line = Happening::Log(LogLine {
            at: self.now,
            applet: self.caller.package.name(),
            level,
            text: one_line(text),
        });
        // The report keeps a flood's last lines, and the caller hears its first.
        match self.quotas.log_lines.take() {
            Ok(()) => self.journal.record(line),
            Err(_) => {
                self.journal.count(&line);
                let text: &str = "only the first 1,000 log lines of an event are shown";
                self.journal.warn(self.now, self.caller.package.name(), text.into());
            }
        }
        Ok(())
    }

    fn uptime(&mut self) -> CallResult<Millis> {
        Ok(self.now)
    }

    fn next_random(&mut self) -> CallResult<u32> {
        Ok(self.random.draw())
    }

    fn read_args(&mut self, output: &mut [u8]) -> CallResult<usize> {
        self.refuse_classes()?;
        self.bill.fill_list(output, self.applet.args.iter().cloned())
    }

    fn close_applet(&mut self) -> CallResult<()> {
        self.refuse_classes()?;
        self.applet.is_closing = true;
        Ok(())
    }

    fn set_text_input(&mut self, is_wanted: bool) -> CallResult<()> {
        self.applet.wants_text = is_wanted;
        Ok(())
    }

    fn read_resource(&mut self, offset: u32, name: &str, output: &mut [u8]) -> CallResult<usize> {
        self.read_from(self.caller.package, offset, name, output)
    }

    fn list_add_ons(&mut self, output: &mut [u8]) -> CallResult<usize> {
        let add_ons = self.registry.add_ons_for(self.caller.package);
        let mut names: Vec<String> = add_ons.map(|add_on| add_on.manifest().name.clone()).collect();
        names.sort();
        self.bill.fill_list(output, names.into_iter())
    }

    fn read_add_on(
        &mut self,
        offset: u32,
        add_on_length: u32,
        both: &str,
        output: &mut [u8],
    ) -> CallResult<usize> {
        let (add_on, name): (&str, &str) =
            both.split_at_checked(add_on_length as usize).ok_or(Error::BadParameter)?;
        let mut add_ons = self.registry.add_ons_for(self.caller.package);
        let found: Option<&Package> = add_ons.find(|one| one.manifest().name == add_on);
        self.read_from(found.ok_or(Error::ResourceNotFound)?, offset, name, output)
    }

    fn start_applet(&mut self, class: ClassId, args: &[u8]) -> CallResult<()> {
        self.caller.require_access(class, self.registry)?;
        if args.len() > MAX_ARGS_BYTES {
            return Err(Error::BadParameter.into());
        }
        if !self.caller.is_active || self.applet.is_closing {
            return Err(Error::BadState.into());
        }
        let args: &str = str::from_utf8(args).map_err(|_| Error::InvalidFormat)?;
        self.quotas.launches.take()?;
        if self.queue.launches() == MAX_WAITING_LAUNCHES {
            return Err(Error::NoMemory.into());
        }
        let args: Vec<String> = args.split_terminator('\0').map(String::from).collect();
        self.queue.push(self.now, Millis(1), Task::Launch(class, args));
        Ok(())
    }

    fn list_applets(&mut self, output: &mut [u8]) -> CallResult<usize> {
        let others = self.registry.applets().filter(|applet| applet.class != self.caller.applet);
        let language: &str = &self.setup.language;
        let entries =
            others.map(|applet| format!("{} {}", applet.class.0, applet.title_in(language)));
        self.bill.fill_list(output, entries)
    }

    fn memory_limit(&mut self) -> CallResult<u64> {
        Ok(self.setup.profile.memory_bytes())
    }

    fn read_language(&mut self, output: &mut [u8]) -> CallResult<usize> {
        self.bill.fill(output, self.setup.language.as_bytes())
    }

    /// One byte each from the lowest: second, minute, hour, day and month. The year is above them.
    fn date_time(&mut self) -> CallResult<u64> {
        let seconds: i64 = self.setup.seconds_at(self.now);
        let moment = time::UtcDateTime::from_unix_timestamp(seconds).map_err(|_| Error::Failed)?;
        let fields: [u8; 5] =
            [moment.month().into(), moment.day(), moment.hour(), moment.minute(), moment.second()];
        let year = moment.year().max(0) as u64;
        Ok(fields.into_iter().fold(year, |packed, field| packed << 8 | u64::from(field)))
    }
}

impl ShellService<'_> {
    fn read_from(
        &mut self,
        package: &Package,
        offset: u32,
        name: &str,
        output: &mut [u8],
    ) -> CallResult<usize> {
        let bytes: &[u8] = package.resources().get(name).ok_or(Error::ResourceNotFound)?;
        self.bill.fill(output, bytes.get(offset as usize..).unwrap_or_default())?;
        Ok(bytes.len())
    }

    fn refuse_classes(&self) -> Result<(), Error> {
        if self.caller.is_class { Err(Error::Privilege) } else { Ok(()) }
    }
}

fn one_line(bytes: &[u8]) -> String {
    let mut line =
        String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_LINE_BYTES + 4)]).into_owned();
    line.truncate(line.floor_char_boundary(MAX_LINE_BYTES));
    line
}
