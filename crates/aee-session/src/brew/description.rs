//! A manifest from what a `.mif` says, whatever that is.

use aee_brew_files::mif::{self, Mif};
use aee_runtime::{AppletEntry, Manifest, Privileges};

use crate::firmware::{LAUNCHER, SHOP};
use crate::preloaded;

/// A manifest's limit on a title, a version or an author.
const MAX_LINE_BYTES: usize = 64;
const MAX_NAME_BYTES: usize = 48;

/// `stem` is the `.mod` file's name without its extension. The `.mif` must have an applet.
pub(super) fn manifest(mif: &Mif, stem: &str) -> Manifest {
    let first: &mif::Applet = &mif.applets[0];
    // Phones knew their downloads by number, which tells a user nothing.
    let says_something =
        |name: &String| Manifest::is_valid_name(name) && name.contains(char::is_alphabetic);
    let name: Option<String> = [stem, &first.name].into_iter().map(plain).find(says_something);
    let mut name: String = name.unwrap_or_else(|| format!("brew-{:08x}", first.class.0));
    if preloaded::FIRST.iter().chain(&[LAUNCHER, SHOP]).any(|taken| *taken == name) {
        name += "-brew";
    }
    let entry = |applet: &mif::Applet| {
        AppletEntry::new(applet.class, line(&applet.name).as_deref().unwrap_or(&name))
    };
    let mut manifest = Manifest::new(&name);
    manifest.applets = mif.applets.iter().map(entry).collect();
    manifest.version = line(without_label(&mif.version)).unwrap_or("0".into());
    manifest.author = line(&mif.author);
    let may_share: bool = mif.privileges.contains(mif::Privileges::SHARED_WRITE);
    manifest.privileges.set(Privileges::SHARED_FILES, may_share);
    manifest
}

fn cut(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

fn words(text: &str, is_between: fn(char) -> bool) -> Vec<&str> {
    text.split(is_between).filter(|word| !word.is_empty()).collect()
}

fn plain(text: &str) -> String {
    let lower: String = text.to_lowercase();
    let name: String = words(&lower, |letter| !letter.is_alphanumeric() && letter != '_').join("-");
    cut(&name, MAX_NAME_BYTES).trim_matches(['-', '_']).into()
}

fn line(text: &str) -> Option<String> {
    let line: String = words(text, |it| it.is_whitespace() || it.is_control()).join(" ");
    (!line.is_empty()).then(|| cut(&line, MAX_LINE_BYTES).trim_end().into())
}

/// Many say `Version 1.0`.
fn without_label(version: &str) -> &str {
    match version.trim().split_once(' ') {
        Some((label, rest)) if label.eq_ignore_ascii_case("version") => rest,
        _ => version,
    }
}
