//! Running clang.

use std::path::Path;
use std::process::{Command, Output};

use anyhow::{Context, Result, anyhow};

use super::Progress;
use crate::disk::has_extension;

const NEEDS_CLANG: &str = "building C needs clang and lld, as from `apt install clang lld` \
    or `brew install llvm lld`; AEE_CLANG may name the compiler";

pub(super) fn is_cpp(path: &Path) -> bool {
    has_extension(path, &["cpp", "cc", "cxx"])
}

pub(super) fn command(folder: &Path) -> Command {
    let mut clang = Command::new(std::env::var_os("AEE_CLANG").unwrap_or("clang".into()));
    // It believes PWD, which may spell the folder another way.
    clang.current_dir(folder).env_remove("PWD");
    clang
}

pub(super) fn run(clang: &mut Command, progress: Progress) -> Result<()> {
    let Output { status, stderr, .. } = clang.output().context(NEEDS_CLANG)?;
    let words = String::from_utf8_lossy(&stderr);
    if !status.success() {
        let lacks_tools: bool =
            ["unable to execute command", "No available targets", "invalid linker name"]
                .iter()
                .any(|sign| words.contains(sign));
        let cause: &str = if lacks_tools { NEEDS_CLANG } else { "it does not build" };
        return Err(anyhow!("{cause}\n{}", words.trim_end()));
    }
    if progress == Progress::Shown {
        eprint!("{words}");
    }
    Ok(())
}
