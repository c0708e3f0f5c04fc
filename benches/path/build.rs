//! Takes release 0.1 of `vector-path` from git, as a module, so that one process can time both.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const RELEASE: &str = "4c44c4a";
const SOURCES: &str = "crates/vector-path/src/";

fn git(arguments: &[&str]) -> Option<String> {
    let output = Command::new("git").current_dir("../..").args(arguments).output().ok()?;
    String::from_utf8(output.stdout).ok().filter(|_| output.status.success())
}

fn extract(folder: &Path) -> Option<()> {
    for name in git(&["ls-tree", "-r", "--name-only", RELEASE, SOURCES])?.lines() {
        let text: String = git(&["show", &format!("{RELEASE}:{name}")])?
            .replace("crate::", "crate::beside::released::")
            .replace("#![no_std]", "")
            .replace("#[cfg(feature = \"std\")]", "");
        let file: PathBuf = folder.join(name.strip_prefix(SOURCES)?);
        fs::create_dir_all(file.parent()?).ok()?;
        fs::write(file, text).ok()?;
    }
    let root: PathBuf = folder.join("lib.rs");
    let module = format!("#[allow(warnings, clippy::all)] #[path = {root:?}] mod released;");
    fs::write(folder.join("module.rs"), module).ok()
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(has_release)");
    if env::var_os("OUT_DIR").and_then(|folder| extract(Path::new(&folder))).is_some() {
        println!("cargo::rustc-cfg=has_release");
    }
}
