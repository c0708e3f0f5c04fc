//! How a command ends.

use std::process::ExitCode;

use anyhow::Result;

/// How a command went, when its input was sound.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Fine,
    Failed,
}

/// An error is bad usage or bad input, and is shown here.
pub fn exit_code(result: Result<Verdict>) -> ExitCode {
    match result {
        Ok(Verdict::Fine) => ExitCode::SUCCESS,
        Ok(Verdict::Failed) => ExitCode::from(1),
        Err(error) => {
            log::error!("{error:#}");
            ExitCode::from(2)
        }
    }
}
