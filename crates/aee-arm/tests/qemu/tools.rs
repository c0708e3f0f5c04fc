//! Builds C for ARM Linux, and runs it under QEMU.

use std::path::Path;
use std::process::Command;

/// `source` is relative to the crate.
pub fn compile(source: &str, flags: &[&str], program: &Path) {
    let status = Command::new("clang")
        .args(["--target=armv5te-none-eabi", "-O2", "-Wall", "-Wextra", "-Werror"])
        .args(["-ffreestanding", "-nostdlib", "-static", "-fuse-ld=lld"])
        .args(flags)
        .arg(Path::new(env!("CARGO_MANIFEST_DIR")).join(source))
        .arg("-o")
        .arg(program)
        .status()
        .expect("clang should be installed");
    assert!(status.success(), "clang could not build {source}");
}

/// The ARM946 is plain ARMv5TE. The ARM926 adds Jazelle and floating point.
pub fn qemu(program: &Path) -> Command {
    let mut command = Command::new("qemu-arm");
    command.args(["-cpu", "arm946"]).arg(program);
    command
}
