//! Finding a project's code.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use walkdir::{DirEntry, WalkDir};

use crate::disk::{At, has_extension};
use crate::project::brew_settings::BrewSettings;
use crate::project::{clang, files};

const HEADERS: [&str; 8] = ["h", "hh", "hpp", "hxx", "inc", "inl", "bid", "brh"];
/// Projects often carry the vendor's start-up code, whose place the kit's takes.
const REPLACED: [&str; 2] = ["AEEAppGen.c", "AEEModGen.c"];
/// How much of a folder is searched for headers. One that is missed must be spelt as it is named.
const MAX_ENTRIES: usize = 20_000;

pub(super) struct Code {
    /// What is compiled.
    pub units: BTreeSet<PathBuf>,
    /// What they might include.
    pub headers: BTreeSet<PathBuf>,
    pub include_folders: Vec<PathBuf>,
}

/// What clang calls the language of a file that it compiles.
pub(super) fn language(path: &Path) -> Option<&'static str> {
    match path {
        _ if clang::is_cpp(path) => Some("c++"),
        _ if has_extension(path, &["c"]) => Some("c"),
        _ if has_extension(path, &["s"]) => Some("assembler-with-cpp"),
        _ => None,
    }
}

fn files_in(folder: &Path, depth: usize) -> impl Iterator<Item = PathBuf> + use<> {
    let walk = WalkDir::new(folder).min_depth(1).max_depth(depth).sort_by_file_name().into_iter();
    let entries = walk.filter_entry(|entry| !files::is_litter(entry.file_name())).take(MAX_ENTRIES);
    entries.flatten().map(DirEntry::into_path).filter(|path| path.is_file())
}

impl Code {
    pub(super) fn find(project: &Path, settings: &BrewSettings) -> Result<Self> {
        let real = |path: &PathBuf| dunce::canonicalize(project.join(path)).at(path);
        let mut units: BTreeSet<PathBuf> = BTreeSet::new();
        match &settings.code {
            None if project.join("src").is_dir() => {
                units.extend(files::files_under(&project.join("src")).flatten());
            }
            None => units.extend(files_in(project, 1)),
            Some(listed) => {
                for path in listed {
                    let found: PathBuf = real(path)?;
                    if !found.is_dir() && language(&found).is_none() {
                        return Err(anyhow!("`code` takes folders, and .c, .cpp and .S files"))
                            .at(path);
                    }
                    units.extend(files::files_under(&found).flatten());
                }
            }
        }
        units.retain(|path| {
            let name = path.file_name().unwrap_or_default();
            language(path).is_some() && !REPLACED.iter().any(|it| name.eq_ignore_ascii_case(it))
        });
        ensure!(
            !units.is_empty(),
            "there is no C or C++ to build; put it under src, or list it in `code`"
        );

        let include_folders: Vec<PathBuf> =
            settings.include.iter().map(real).collect::<Result<_>>()?;
        let roots = include_folders.iter().map(PathBuf::as_path).chain([project]);
        let homes: BTreeSet<&Path> = units.iter().filter_map(|unit| unit.parent()).collect();
        let nearby = roots
            .flat_map(|folder| files_in(folder, usize::MAX))
            .chain(homes.into_iter().flat_map(|folder| files_in(folder, 1)));
        let headers = nearby.filter(|path| has_extension(path, &HEADERS)).collect();
        Ok(Self { units, headers, include_folders })
    }

    pub(super) fn files(&self) -> Vec<PathBuf> {
        self.units.iter().chain(&self.headers).cloned().collect()
    }
}
