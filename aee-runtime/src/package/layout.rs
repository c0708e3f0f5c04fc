//! Finds a package's parts in a zip, however the tool that made it spelt their names.

use std::collections::BTreeMap;

use aee_formats::archive::Entry;

use super::contents::Resources;

pub(super) const MANIFEST: &str = "manifest.toml";
pub(super) const MODULE: &str = "module.wasm";
pub(super) const BREW_MODULE: &str = "module.mod";
pub(super) const RESOURCES: &str = "resources/";

/// What Finder adds. Other systems' litter is harmless, and a project's may have been packed.
const LITTER: [&str; 2] = ["__MACOSX", ".DS_Store"];
const SHOWN_NAMES: usize = 4;

pub(super) struct Parts {
    pub manifest: Vec<u8>,
    /// Or why there is none, which is no fault in an add-on.
    pub module: Result<Vec<u8>, String>,
    pub brew_module: Option<Vec<u8>>,
    pub resources: Resources,
    /// Why a resource may not be what its author meant. An applet that never reads it still runs.
    pub warning: Option<String>,
}

/// The zip's files by their plain names.
type Tree = BTreeMap<String, Entry>;

pub(super) fn find_parts(entries: Vec<Entry>) -> Result<Parts, String> {
    let mut tree: Tree = tree_of(entries);
    let root: String = root_of(&tree)?;
    let manifest: Vec<u8> = take(&mut tree, &format!("{root}{MANIFEST}"))?;
    let module: Result<Vec<u8>, String> = take(&mut tree, &format!("{root}{MODULE}"));
    let brew_module: Option<Vec<u8>> = take(&mut tree, &format!("{root}{BREW_MODULE}")).ok();
    let mut parts =
        Parts { manifest, module, brew_module, resources: Resources::new(), warning: None };
    // Lower case sorts last, so `resources/` wins over any other spelling.
    for (path, entry) in tree {
        let inside =
            path.strip_prefix(&root).and_then(|path| path.split_at_checked(RESOURCES.len()));
        if let Some((folder, name)) = inside
            && folder.eq_ignore_ascii_case(RESOURCES)
        {
            parts.warning = parts.warning.or_else(|| doubt_about(name, &entry));
            parts.resources.insert(name.into(), entry.content);
        }
    }
    Ok(parts)
}

fn tree_of(entries: Vec<Entry>) -> Tree {
    let mut tree = Tree::new();
    for entry in entries {
        // On Unix a resource's name may have a backslash, and that is the name that its applet uses.
        let separators: &[char] =
            if entry.name.starts_with(RESOURCES) { &['/'] } else { &['/', '\\'] };
        let parts: Vec<&str> =
            entry.name.split(separators).filter(|part| !["", "."].contains(part)).collect();
        let path: String = parts.join("/");
        let is_file: bool =
            !entry.name.ends_with(separators) && !parts.iter().any(|part| LITTER.contains(part));
        if is_file && (path == entry.name || !tree.contains_key(&path)) {
            tree.insert(path, entry);
        }
    }
    tree
}

/// The outermost folder that has a manifest, with its slash.
fn root_of(tree: &Tree) -> Result<String, String> {
    let with_manifest = tree.keys().filter_map(|path| {
        let (folder, file) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
        file.eq_ignore_ascii_case(MANIFEST).then_some((folder.matches('/').count(), folder))
    });
    let mut folders: Vec<(usize, &str)> = with_manifest.collect();
    folders.sort_unstable();
    folders.dedup();
    match folders[..] {
        [] => Err(absent(tree, MANIFEST)),
        [(depth, one), (other_depth, other), ..] if depth == other_depth => Err(format!(
            "it holds more than one package: {one:.80}{MANIFEST} and {other:.80}{MANIFEST}"
        )),
        [(_, folder), ..] => Ok(folder.into()),
    }
}

fn take(tree: &mut Tree, path: &str) -> Result<Vec<u8>, String> {
    let respelt = || tree.keys().find(|other| other.eq_ignore_ascii_case(path)).cloned();
    let found: String =
        if tree.contains_key(path) { None } else { respelt() }.unwrap_or(path.into());
    let entry: Entry = tree.remove(&found).ok_or_else(|| absent(tree, path))?;
    if entry.is_link {
        return Err(only_a_link(path));
    }
    Ok(entry.content)
}

/// What it has instead shows a wrong name, or a package that was zipped again.
fn absent(tree: &Tree, path: &str) -> String {
    let mut others: Vec<&String> = tree.keys().collect();
    others.sort_by_key(|other| other.contains(RESOURCES));
    let mut shown: Vec<String> =
        others.iter().take(SHOWN_NAMES).map(|other| format!("{other:.80}")).collect();
    shown.extend((others.len() > SHOWN_NAMES).then(|| "and more".into()));
    let instead: &str = if shown.is_empty() { "" } else { ", but has " };
    format!("it has no {path:.160}{instead}{}", shown.join(", "))
}

fn only_a_link(path: &str) -> String {
    format!("{path:.160} was zipped as a symbolic link; zip the file that it leads to")
}

fn doubt_about(name: &str, entry: &Entry) -> Option<String> {
    let is_combining =
        |mark: char| -> bool { matches!(mark, '\u{300}'..='\u{36F}' | '\u{3099}' | '\u{309A}') };
    if entry.is_link {
        Some(only_a_link(name))
    } else if !entry.has_utf8_name && !name.is_ascii() {
        Some(format!(
            "the name of the resource `{name:.80}` is in a Windows code page, which a zip does \
             not identify; zip it with UTF-8 names, or give it an ASCII name"
        ))
    } else if name.contains(is_combining) {
        Some(format!(
            "the name of the resource `{name:.80}` has its accents as separate characters, as \
             macOS stores them, so it matches only a name that is spelt likewise"
        ))
    } else {
        None
    }
}
