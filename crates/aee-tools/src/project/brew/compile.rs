//! From a project's code and the kit to a `.mod`.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use aee_runtime::Package;
use anyhow::Result;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::code::{self, Code};
use super::kit;
use crate::disk::{self, At};
use crate::project::brew_settings::BrewSettings;
use crate::project::{Progress, clang};

/// `header` is the name and the text of one more header for the code to include.
pub(super) fn module(
    project: &Path,
    settings: &BrewSettings,
    code: &Code,
    header: (&str, &str),
    progress: Progress,
) -> Result<Vec<u8>> {
    let scratch = TempDir::new()?;
    let kit: PathBuf = dunce::canonicalize(scratch.path())?;
    let mut kit_files: Vec<PathBuf> = kit::write(&kit)?;
    let (include, overlay_file) = (kit.join("include"), kit.join("overlay.json"));
    let generated: PathBuf = include.join(header.0);
    std::fs::write(&generated, header.1).at(&generated)?;
    kit_files.push(generated);
    let overlay: String = in_any_case(kit_files.iter().chain(&code.headers)).to_string();
    std::fs::write(&overlay_file, overlay).at(&overlay_file)?;
    let clang_with = |folder: &Path, flags: &str| -> Command {
        let mut argument = OsString::from("@");
        argument.push(kit.join(flags));
        let mut command: Command = clang::command(folder);
        command.arg(argument);
        command
    };

    let support: Vec<&PathBuf> =
        kit_files.iter().filter(|file| code::language(file).is_some()).collect();
    let mut compiler: Command = clang_with(&kit, "compile.flags");
    clang::run(compiler.args(["-Iinclude", "-c"]).args(&support), progress)?;

    let mut linker: Command = clang_with(&kit, "link.flags");
    for (number, unit) in code.units.iter().enumerate() {
        let (object, language) = (format!("{number}.o"), code::language(unit).unwrap_or("c"));
        let mut compiler: Command = clang_with(project, "compile.flags");
        compiler.arg("-ivfsoverlay").arg(&overlay_file);
        for folder in code.include_folders.iter().map(PathBuf::as_path).chain([&include, project]) {
            compiler.arg("-I").arg(folder);
        }
        compiler.args(settings.defines.iter().flat_map(|define| ["-D", define]));
        compiler.args(settings.flags.iter().filter(|flag| applies_to(flag, language)));
        compiler.args(["-c", "-x", language]).arg(argument_for(unit, project));
        clang::run(compiler.arg("-o").arg(kit.join(&object)), progress)?;
        linker.arg(object);
    }
    linker.args(
        support.iter().filter_map(|file| Some(Path::new(file.file_name()?).with_extension("o"))),
    );
    clang::run(linker.args(["-T", "module.ld", "-o", "module.mod"]), progress)?;
    disk::read(&kit.join("module.mod"), Package::MAX_BYTES)
}

/// A project may mix C and C++, and clang refuses the other's standard.
fn applies_to(flag: &str, language: &str) -> bool {
    !flag.starts_with("-std=") || flag.contains("++") == (language == "c++")
}

/// Short for messages, unless clang would take that for an option.
fn argument_for<'a>(unit: &'a Path, project: &Path) -> &'a Path {
    let short: Option<&Path> = unit.strip_prefix(project).ok();
    short.filter(|path| !path.to_string_lossy().starts_with(['-', '@'])).unwrap_or(unit)
}

/// A file system for clang in which these files answer to any letter case, as they did on Windows.
/// Files that differ only in case are left as they are.
fn in_any_case<'a>(files: impl Iterator<Item = &'a PathBuf>) -> Value {
    let mut spellings: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for path in files.filter_map(|path| path.to_str()) {
        spellings.entry(path.to_lowercase()).or_default().push(path);
    }
    let lone = spellings.values().filter(|paths| paths.len() == 1).flatten();
    let roots: Vec<Value> = lone
        .map(|path| json!({ "type": "file", "name": path, "external-contents": path }))
        .collect();
    json!({ "version": 0, "case-sensitive": "false", "roots": roots })
}
