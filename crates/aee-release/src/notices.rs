//! The licences of all that is in the programs and is not AEE's own.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, bail};
use cargo_metadata::Package;
use walkdir::{DirEntry, WalkDir};

use crate::cargo::Workspace;

const FILE_NAMES: [&str; 6] = ["licence", "license", "unlicense", "copying", "copyright", "notice"];
/// What is in these is not linked.
const OTHER_FOLDERS: [&str; 4] = ["benches", "examples", "fuzz", "tests"];
/// The Mozilla Public License asks where the source is to be said.
const PREFACE: &str = "AEE includes the following, under these licences. Each crate is unchanged, and its\n\
    source is in Rust's public package registry, by the name and version given.\n\n";
const RUST: &str = "Rust's standard library, by The Rust Project Developers (MIT OR Apache-2.0)";

fn read(path: &Path) -> Result<String> {
    let bytes: Vec<u8> = std::fs::read(path).with_context(|| path.display().to_string())?;
    Ok(String::from_utf8_lossy(&bytes).replace("\r\n", "\n").trim_matches('\n').into())
}

/// Each text is given once, under the names of all that it covers.
pub fn write(workspace: &Workspace, target: &str) -> Result<String> {
    let root: &Path = workspace.root();
    let mut covered: BTreeMap<String, Vec<String>> = BTreeMap::new();
    let mut add = |name: &str, text: String| covered.entry(text).or_default().push(name.into());
    add("Fusion Pixel, the font (OFL-1.1)", read(&root.join("aee-runtime/fonts/OFL.txt"))?);
    add(RUST, read(&root.join("LICENSE-APACHE"))?);
    for package in workspace.linked_crates(target)? {
        let licence: &str = package.license.as_deref().unwrap_or("its own licence");
        let name: String = format!("{} {} ({licence})", package.name, package.version);
        for text in texts(package, root).with_context(|| name.clone())? {
            add(&name, text);
        }
    }
    let rule: String = "=".repeat(80);
    let mut sections: Vec<String> = covered
        .into_iter()
        .map(|(text, names)| format!("{rule}\n{}\n{rule}\n\n{text}\n\n", names.join("\n")))
        .collect();
    sections.sort();
    Ok([PREFACE, &sections.concat()].concat())
}

/// A crate's licence, and those of the code and data that it carries in its folders.
fn texts(package: &Package, root: &Path) -> Result<Vec<String>> {
    let folder: &Path = package.manifest_path.parent().context("it has no folder")?.as_ref();
    let is_linked = |entry: &DirEntry| -> bool {
        OTHER_FOLDERS.iter().all(|other| entry.file_name() != *other)
    };
    let mut texts: Vec<String> = Vec::new();
    let mut has_own: bool = false;
    for entry in WalkDir::new(folder).into_iter().filter_entry(is_linked) {
        let entry: DirEntry = entry?;
        let name: String = entry.file_name().to_string_lossy().to_lowercase();
        let is_notice: bool = FILE_NAMES.iter().any(|start| name.starts_with(start));
        if is_notice && entry.file_type().is_file() && !name.ends_with(".rs") {
            has_own |= entry.depth() == 1;
            texts.push(read(entry.path())?);
        }
    }
    if !has_own {
        texts.push(standard_text(package, root)?);
    }
    texts.sort();
    texts.dedup();
    Ok(texts)
}

/// For a crate that names its licence, and was published without the text.
fn standard_text(package: &Package, root: &Path) -> Result<String> {
    let expression: &str = package.license.as_deref().unwrap_or_default();
    let offers = |licence: &str| -> bool {
        !expression.contains(" AND ") && expression.split([' ', '/']).any(|word| word == licence)
    };
    if offers("Apache-2.0") {
        return read(&root.join("LICENSE-APACHE"));
    }
    if offers("Unlicense") {
        return Ok("Released into the public domain.".into());
    }
    if !offers("MIT") {
        bail!("it has no licence file, and is not under MIT, Apache-2.0 or the Unlicense");
    }
    let mit: String = read(&root.join("LICENSE-MIT"))?;
    let terms: usize = mit.find("Permission is").context("LICENSE-MIT has no terms")?;
    let authors: String = match &package.authors[..] {
        [] => format!("The authors of {}", package.name),
        authors => authors.join(", "),
    };
    Ok(format!("Copyright (c) {authors}\n\n{}", &mit[terms..]))
}
