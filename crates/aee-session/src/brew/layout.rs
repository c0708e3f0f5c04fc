//! Pairs a `.mod` with its `.mif`. In any letter case, phones and their tools laid them out as:
//!
//! - `NAME.mif` beside `NAME/`, which holds the `.mod`. The name is often a number.
//! - `mif/NAME.mif` beside `mod/NAME/`, or beside `mod/NAME.mod`
//! - `NAME.mif` beside `NAME.mod`

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use aee_brew_files::Program;
use aee_formats::text::printable_path;
use aee_runtime::Package;
use anyhow::{Context, Result, anyhow, bail};

use super::tree::{self, Entry, Tree, extension, folder_of, name, stem};

/// Those of the files that stand for a BREW module. The last two are refused for what they are.
pub const EXTENSIONS: [&str; 4] = ["mod", "mif", "dll", "elf"];

/// How much of a folder is searched, nearest first.
const MAX_FOLDERS: usize = 512;
const MAX_CANDIDATES: usize = 64;
const SHOWN_MODULES: usize = 4;

pub(super) struct Module {
    pub path: PathBuf,
    pub code: Vec<u8>,
    pub mif: PathBuf,
}

impl Module {
    /// Whether its folder is named after it, and so holds nothing else.
    pub(super) fn has_own_folder(&self) -> bool {
        [stem(&self.path), stem(&self.mif)].contains(&name(folder_of(&self.path)))
    }
}

/// Whether a folder has any of a BREW module's files.
pub fn is_in(tree: &dyn Tree, folder: &Path) -> bool {
    let is_brew = |file: &PathBuf| ["mod", "mif"].contains(&&*extension(file));
    search(tree, folder).iter().any(is_brew)
}

/// The files under a folder that have one of the [`EXTENSIONS`].
fn search(tree: &dyn Tree, top: &Path) -> Vec<PathBuf> {
    let mut found: Vec<PathBuf> = Vec::new();
    let mut folders: VecDeque<PathBuf> = [top.into()].into();
    for _ in 0..MAX_FOLDERS {
        let Some(folder) = folders.pop_front() else { break };
        for Entry { path, is_folder } in tree::entries(tree, &folder, top) {
            if is_folder {
                folders.push_back(path);
            } else if EXTENSIONS.contains(&&*extension(&path)) && name(&path) != "go.mod" {
                found.push(path);
            }
        }
    }
    found
}

fn files_in(tree: &dyn Tree, folder: &Path) -> Vec<PathBuf> {
    let entries = tree::entries(tree, folder, folder).into_iter();
    entries.filter(|entry| !entry.is_folder).map(|entry| entry.path).collect()
}

fn subfolder(tree: &dyn Tree, folder: &Path, wanted: &str) -> Option<PathBuf> {
    let mut entries = tree::entries(tree, folder, folder).into_iter();
    Some(entries.find(|entry| entry.is_folder && name(&entry.path) == wanted)?.path)
}

fn ending_in<'a>(files: &'a [PathBuf], wanted: &str) -> impl Iterator<Item = &'a PathBuf> {
    files.iter().filter(move |file| extension(file) == wanted)
}

/// A lone `.mif` and a lone `.mod` go together, whatever their names.
fn lone_mif(files: &[PathBuf]) -> Option<PathBuf> {
    let is_lone = |wanted: &str| ending_in(files, wanted).count() == 1;
    ending_in(files, "mif").next().filter(|_| is_lone("mif") && is_lone("mod")).cloned()
}

fn mif_of(tree: &dyn Tree, module: &Path) -> Option<PathBuf> {
    let home: &Path = folder_of(module);
    let names: [String; 2] = [stem(module), name(home)];
    let named = |folder: &Path| -> Option<PathBuf> {
        let files: Vec<PathBuf> = files_in(tree, folder);
        names.iter().find_map(|name| ending_in(&files, "mif").find(|it| stem(it) == *name).cloned())
    };
    let beside_mod_folder = || -> Option<PathBuf> {
        let mods: &Path = home.ancestors().take(2).find(|folder| name(folder) == "mod")?;
        named(&subfolder(tree, mods.parent()?, "mif")?)
    };
    (named(home).or_else(|| named(home.parent()?)).or_else(beside_mod_folder))
        .or_else(|| lone_mif(&files_in(tree, home)))
}

pub(super) fn check_code(code: &[u8]) -> Result<()> {
    Program::new(code.into(), [].iter()).map(drop).map_err(anyhow::Error::msg)
}

fn no_mif(module: &Path) -> String {
    format!(
        "its .mif, which lists its applets, is missing; put {} beside it or beside its folder",
        tree::shown(&module.with_extension("mif"))
    )
}

pub(super) fn of_file(tree: &dyn Tree, file: &Path) -> Result<Module> {
    if extension(file) == "mif" {
        return of_mif(tree, file);
    }
    let code: Vec<u8> = tree.read(file, Package::MAX_BYTES)?;
    check_code(&code)?;
    let mif: PathBuf = mif_of(tree, file).with_context(|| no_mif(file))?;
    Ok(Module { path: file.into(), code, mif })
}

fn of_mif(tree: &dyn Tree, mif: &Path) -> Result<Module> {
    let (home, own_name): (&Path, String) = (folder_of(mif), stem(mif));
    let mods: Option<PathBuf> = (home.parent().filter(|_| name(home) == "mif"))
        .and_then(|above| subfolder(tree, above, "mod"));
    let mut files: Vec<PathBuf> = Vec::new();
    for folder in [home].into_iter().chain(mods.as_deref()) {
        let beside: Vec<PathBuf> = files_in(tree, folder);
        let is_lone: bool = lone_mif(&beside).is_some();
        let is_its = |file: &PathBuf| stem(file) == own_name || is_lone && extension(file) == "mod";
        files.extend(beside.into_iter().filter(is_its));
        files.extend(subfolder(tree, folder, &own_name).iter().flat_map(|it| files_in(tree, it)));
    }
    if ending_in(&files, "mod").any(|file| stem(file) == own_name) {
        files.retain(|file| stem(file) == own_name);
    }
    choose(tree, &files, folder_of(home), |_| Some(mif.into()))
}

pub(super) fn of_folder(tree: &dyn Tree, folder: &Path) -> Result<Module> {
    let files: Vec<PathBuf> = search(tree, folder);
    choose(tree, &files, folder, |module| mif_of(tree, module).or_else(|| lone_mif(&files)))
}

/// The one module among these files. Music has the extension `.mod` too, so each is looked into.
fn choose(
    tree: &dyn Tree,
    files: &[PathBuf],
    top: &Path,
    mif_of: impl Fn(&Path) -> Option<PathBuf>,
) -> Result<Module> {
    let shown = |path: &Path| -> String { printable_path(path.strip_prefix(top).unwrap_or(path)) };
    let mut modules: Vec<Module> = Vec::new();
    let (mut unlisted, mut unfit): (Option<anyhow::Error>, Option<anyhow::Error>) = (None, None);
    let candidates = ["mod", "elf", "dll"].into_iter().flat_map(|it| ending_in(files, it));
    for path in candidates.take(MAX_CANDIDATES) {
        if modules.len() > SHOWN_MODULES || (extension(path) != "mod" && !modules.is_empty()) {
            break;
        }
        let code: Result<Vec<u8>> = (tree.read(path, Package::MAX_BYTES))
            .and_then(|code| check_code(&code).context(shown(path)).map(|()| code));
        match code.map(|code| (code, mif_of(path))) {
            Ok((code, Some(mif))) => modules.push(Module { path: path.clone(), code, mif }),
            Ok((_, None)) => _ = unlisted.get_or_insert(anyhow!(no_mif(path)).context(shown(path))),
            Err(error) => _ = unfit.get_or_insert(error),
        }
    }
    if modules.len() > 1 {
        let mut names: Vec<String> = modules.iter().map(|module| shown(&module.path)).collect();
        names.iter_mut().skip(SHOWN_MODULES).for_each(|name| *name = "and more".into());
        bail!("it has several BREW modules: {}; open one .mod, or zip one alone", names.join(", "));
    }
    let absent = || anyhow!("there is a .mif, but no .mod to go with it");
    modules.pop().ok_or_else(|| unlisted.or(unfit).unwrap_or_else(absent))
}
