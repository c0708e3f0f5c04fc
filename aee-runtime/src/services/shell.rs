//! The log, time, randomness, resources, the device, and other applets.

use aee_sdk::abi::{Call, MAX_WORDS};
use aee_sdk::{ClassId, Error, Millis};
use log::Level;
use rand_pcg::rand_core::Rng;

use super::{Answer, Refusal, Turn, count_up_to, text};
use crate::system::System;
use crate::system::queue::Task;
use crate::{Cause, Happening, LogLine, Package, Privileges, Report};

const MAX_LINE_BYTES: usize = 1000;
/// For the whole handset, since each start brings events that may ask for more.
const MAX_WAITING_LAUNCHES: usize = 16;

fn one_line(bytes: &[u8]) -> String {
    let mut line: String =
        String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_LINE_BYTES + 4)]).into_owned();
    line.truncate(line.floor_char_boundary(MAX_LINE_BYTES));
    line
}

impl Turn<'_> {
    pub(super) fn serve_shell(
        &mut self,
        call: Call,
        words: [i32; MAX_WORDS],
        input: &[u8],
        output: &mut [u8],
    ) -> Answer {
        let [first, ..]: [i32; MAX_WORDS] = words;
        match call {
            Call::ReportPanic => Err(Refusal::Fault(Cause::Panic(one_line(input)))),
            Call::WriteLog => self.write_log(first, input),
            Call::Uptime => Ok(self.system.now.0 as i64),
            Call::NextRandom => Ok(self.system.random.next_u32().into()),
            Call::ReadArgs | Call::CloseApplet if self.is_class() => Err(Error::Privilege.into()),
            Call::ReadArgs => {
                let args: Vec<String> = self.slot().args.clone();
                self.fill_list(output, args)
            }
            Call::CloseApplet => {
                self.slot().is_closing = true;
                Ok(0)
            }
            Call::ReadResource => {
                let package: Package = self.module.package.clone();
                self.fill(
                    output,
                    package.resources().get(text(input)?).ok_or(Error::ResourceNotFound)?,
                    first,
                )
            }
            Call::StartApplet => self.start_applet(ClassId(first as u32), input),
            Call::ListApplets => self.list_applets(output),
            Call::MemoryLimit => Ok(self.system.setup.profile.memory_bytes() as i64),
            Call::ReadLanguage => {
                self.fill(output, self.system.setup.language.clone().as_bytes(), 0)
            }
            Call::DateTime => self.date_time(),
            _ => Err(Error::Unsupported.into()),
        }
    }

    fn write_log(&mut self, level: i32, bytes: &[u8]) -> Answer {
        let level: Level =
            Level::iter().find(|known| *known as i32 == level).ok_or(Error::BadParameter)?;
        let line: Happening = Happening::Log(LogLine {
            at: self.system.now,
            applet: self.module.package.name(),
            level,
            text: one_line(bytes),
        });
        // The report keeps a flood's last lines, and the caller hears its first.
        match count_up_to(&mut self.state.log_lines, Report::MAX_LOG_LINES) {
            Ok(()) => self.system.announce(line),
            Err(_) => self.system.count(&line),
        }
        Ok(0)
    }

    /// An applet in another module can be reached only with the privilege.
    pub(super) fn check_reach(&self, class: ClassId) -> Result<(), Error> {
        self.system.registry.applet(class).map_err(|_| Error::ClassNotSupported)?;
        if self.module.package.manifest().class_ids().any(|own| own == class) {
            return Ok(());
        }
        self.require(Privileges::START_APPLETS)
    }

    fn start_applet(&mut self, class: ClassId, args: &[u8]) -> Answer {
        self.check_reach(class)?;
        if args.len() > System::MAX_ARGS_BYTES {
            return Err(Error::BadParameter.into());
        }
        if !self.is_active() || self.slot().is_closing {
            return Err(Error::BadState.into());
        }
        let args: Vec<String> = text(args)?.split_terminator('\0').map(String::from).collect();
        count_up_to(&mut self.state.launches, MAX_WAITING_LAUNCHES)?;
        if self.system.queue.launches() == MAX_WAITING_LAUNCHES {
            return Err(Error::NoMemory.into());
        }
        self.system.queue.push(self.system.now, Millis(1), Task::Launch(class, args));
        Ok(0)
    }

    fn list_applets(&mut self, output: &mut [u8]) -> Answer {
        let own: ClassId = self.slot().class;
        let applets =
            self.system.registry.installed().flat_map(|package| &package.manifest().applets);
        let list: Vec<String> = applets
            .filter(|applet| applet.class != own)
            .map(|applet| format!("{} {}", applet.class.0, applet.title))
            .collect();
        self.fill_list(output, list)
    }

    /// One byte each from the lowest: second, minute, hour, day and month. The year is above them.
    fn date_time(&self) -> Answer {
        let seconds: i64 =
            self.system.setup.clock_seconds.saturating_add((self.system.now.0 / 1000) as i64);
        let moment: time::UtcDateTime =
            time::UtcDateTime::from_unix_timestamp(seconds).map_err(|_| Error::Failed)?;
        let fields: [u8; 5] =
            [moment.month().into(), moment.day(), moment.hour(), moment.minute(), moment.second()];
        Ok(fields
            .into_iter()
            .fold(moment.year().max(0).into(), |packed: i64, field| packed << 8 | i64::from(field)))
    }
}
