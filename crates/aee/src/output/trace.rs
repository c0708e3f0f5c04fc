//! The Chrome trace format, on the handset's own clock.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use aee_runtime::{EventRecord, Happening, Profile};
use aee_sdk::Millis;
use aee_tools::disk::At;
use aee_tools::new_file::NewFile;
use anyhow::Result;
use serde_json::{Value, json};

const CPU_TRACK: u32 = 1;
const MARKS_TRACK: u32 = 2;

pub(super) struct Trace {
    path: PathBuf,
    profile: Profile,
    /// After the first error nothing more is written, and that error is the result.
    file: io::Result<NewFile>,
}

fn micros(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1000.0
}

fn mark(category: &str, name: &str, at: Millis) -> Value {
    json!({
        "ph": "i", "s": "t", "pid": 1, "tid": MARKS_TRACK,
        "cat": category, "name": name, "ts": at.0 * 1000,
    })
}

fn track(id: u32, name: &str) -> Value {
    json!({"ph": "M", "pid": 1, "tid": id, "ts": 0, "name": "thread_name", "args": {"name": name}})
}

impl Trace {
    pub(super) fn create(path: &Path, profile: Profile) -> Result<Self> {
        let mut file = NewFile::create(path).at(path)?;
        let tracks: [Value; 2] = [track(CPU_TRACK, "events"), track(MARKS_TRACK, "frames and log")];
        write!(file, "{{\"traceEvents\":[\n{},\n{}", tracks[0], tracks[1]).at(path)?;
        Ok(Self { path: path.into(), profile, file: Ok(file) })
    }

    pub(super) fn add(&mut self, happening: &Happening) {
        let entry: Value = match happening {
            Happening::Event(record) => self.slice(record),
            Happening::Frame(frame) => mark("frame", "frame", frame.at),
            Happening::Log(line) => mark("log", &line.text, line.at),
            Happening::Warning(line) => mark("warning", &line.text, line.at),
            Happening::Fault(fault) => mark("fault", &fault.to_string(), fault.at),
            Happening::Calls(calls) => {
                let mut entry: Value = mark("call", &calls.name, calls.at);
                entry["args"] = json!({"count": calls.count, "cycles": calls.cycles.0});
                entry
            }
            _ => return,
        };
        if let Ok(Err(error)) = self.file.as_mut().map(|file| write!(file, ",\n{entry}")) {
            self.file = Err(error);
        }
    }

    fn slice(&self, record: &EventRecord) -> Value {
        let event: String = format!("{:?}", record.event);
        let mut details: Value =
            json!({"applet": *record.applet, "event": event, "handled": record.handled});
        if let Some(cost) = record.cost {
            details["cycles"] = cost.total().0.into();
            details["overrun"] = (cost.total() > self.profile.budget()).into();
            details["latency_us"] = micros(record.latency).into();
            details["guest"] = cost.guest().0.into();
            cost.services().for_each(|(service, cycles)| details[service.name()] = cycles.0.into());
        }
        let start: f64 = micros(Duration::from_millis(record.at.0) + record.latency);
        let length: f64 = micros(self.profile.time_for(record.cycles().unwrap_or_default()));
        json!({
            "ph": "X", "pid": 1, "tid": CPU_TRACK, "cat": "event",
            "name": record.event.name(), "ts": start, "dur": length, "args": details,
        })
    }

    pub(super) fn finish(self) -> Result<()> {
        self.file
            .and_then(|mut file| writeln!(file, "\n]}}").and_then(|()| file.commit()))
            .at(&self.path)
    }
}
