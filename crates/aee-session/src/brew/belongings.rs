//! Which of the files around a module are its own.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use aee_formats::archive::MAX_ENTRIES;
use aee_runtime::{Package, Resources};
use anyhow::{Result, ensure};

use super::layout::Module;
use super::tree::{self, Entry, Tree, extension, folder_of, name, stem};

/// The extensions of sources, of what builds leave, and of what `aee` writes. No phone had these, so
/// one is taken only if the module names it.
const BY_PRODUCTS: &str = "c cpp h o dll elf ilk ncb pdb \
    zip html aee aeerec aeestate aeesave aeelicence";
/// Anything shorter turns up in code by chance.
const SHORTEST_NAME: usize = 4;

#[derive(Default)]
pub(super) struct Belongings {
    pub files: Resources,
    pub strangers: usize,
}

impl Belongings {
    /// Unless the module is alone in its folder, it owns only its `.bar` and what its code names.
    pub(super) fn of(tree: &dyn Tree, module: &Module, is_alone: bool) -> Result<Self> {
        let home: &Path = folder_of(&module.path);
        let (words, own_bar) = (Words::of(&module.code), format!("{}.bar", stem(&module.path)));
        let mut found = Self::default();
        let mut folders: Vec<(PathBuf, String)> = vec![(home.into(), String::new())];
        let (mut count, mut bytes): (usize, usize) = (0, module.code.len());
        while let Some((folder, prefix)) = folders.pop() {
            for entry in tree::entries(tree, &folder, home) {
                let (path, is_top): (&Path, bool) = (&entry.path, prefix.is_empty());
                let ending: String = if entry.is_folder { String::new() } else { extension(path) };
                let is_by_product: bool = BY_PRODUCTS.split(' ').any(|known| known == ending);
                let is_for_the_phone: bool = ending == "sig" || is_top && ending == "mif";
                let is_named = || name(path) == own_bar || words.name(&entry);
                if path == module.path || is_for_the_phone || is_by_product && !is_named() {
                    continue;
                }
                if is_top && !is_alone && !is_named() {
                    found.strangers += 1;
                    continue;
                }
                count += 1;
                ensure!(count <= MAX_ENTRIES, too_much(&format!("{MAX_ENTRIES} files")));
                let name = format!("{prefix}{}", path.file_name().unwrap_or_default().display());
                if entry.is_folder {
                    folders.push((entry.path, name + "/"));
                    continue;
                }
                let content: Vec<u8> = tree.read(path, Package::MAX_BYTES)?;
                bytes += content.len();
                ensure!(
                    bytes <= Package::MAX_BYTES,
                    too_much(&format!("{} bytes", Package::MAX_BYTES))
                );
                found.files.insert(name, content);
            }
        }
        Ok(found)
    }
}

fn too_much(limit: &str) -> String {
    format!("the module's folder has over {limit}; give the module a folder of its own")
}

/// The runs of text in a module's code, in lower case and cut after each slash. Each is kept
/// backwards, since a name ends where its run does, but code before it may look like text.
struct Words(BTreeSet<Vec<u8>>);

impl Words {
    fn of(code: &[u8]) -> Self {
        let runs = code.split(u8::is_ascii_control).filter(|run| run.len() >= SHORTEST_NAME);
        let words = runs.flat_map(|run| run.split_inclusive(|byte| b"/\\".contains(byte)));
        Self(words.map(|word| backwards(&String::from_utf8_lossy(word).to_lowercase())).collect())
    }

    fn has(&self, name: &str) -> bool {
        let wanted: Vec<u8> = backwards(name);
        name.len() >= SHORTEST_NAME
            && self.0.range(wanted.clone()..).next().is_some_and(|word| word.starts_with(&wanted))
    }

    /// `level07.dat` is named by `level%02d.dat` too.
    fn name(&self, entry: &Entry) -> bool {
        let name: String = name(&entry.path) + if entry.is_folder { "/" } else { "" };
        let numbered = || -> Option<bool> {
            let last: usize = name.rfind(|letter: char| letter.is_ascii_digit())?;
            let before: &str =
                name[..last].trim_end_matches(|letter: char| letter.is_ascii_digit());
            let (width, after): (usize, &str) = (last + 1 - before.len(), &name[last + 1..]);
            let forms: [String; 3] = ["%d".into(), "%u".into(), format!("%0{width}d")];
            Some(forms.iter().any(|form| self.has(&format!("{before}{form}{after}"))))
        };
        self.has(&name) || numbered() == Some(true)
    }
}

fn backwards(word: &str) -> Vec<u8> {
    word.bytes().rev().map(|byte| if byte == b'\\' { b'/' } else { byte }).collect()
}
