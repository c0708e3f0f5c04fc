//! A `.bid` file: the header that gives an applet's class ID.

use std::collections::BTreeSet;
use std::path::PathBuf;

use aee_formats::versioned;
use aee_runtime::Manifest;
use aee_sdk::ClassId;
use anyhow::{Result, anyhow};

use super::kit;
use crate::disk::{self, At, has_extension};

/// The `.bid` for a new project.
pub fn bid(name: &str, class: ClassId) -> String {
    format!(
        "/* The applet's class ID. No two applets on a handset may have the same one. */\n\
         #define AEECLSID_{} {class}\n",
        kit::macro_name(name)
    )
}

fn classes_in(bid: &str) -> Vec<ClassId> {
    let class = |line: &str| -> Option<ClassId> {
        let mut words = line.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        words.find(|word| word.ends_with("define"))?;
        let digits: String = words.filter(|word| !word.is_empty()).nth(1)?.to_lowercase();
        let digits: &str = digits.trim_end_matches(['u', 'l']);
        let hex: Option<&str> = digits.strip_prefix("0x");
        hex.map_or(digits.parse(), |hex| u32::from_str_radix(hex, 16)).ok().map(ClassId)
    };
    let directives = bid
        .lines()
        .filter(|line| line.trim_start_matches(['\u{FEFF}', ' ', '\t']).starts_with('#'));
    // An include guard may be defined as 1.
    directives.filter_map(class).filter(|class| class.0 > 1).collect()
}

/// Gives the first applet the class in `NAME.bid`, or in the project's only `.bid`. If the settings
/// give a class themselves, `NAME.bid` has to agree.
pub(super) fn follow_bid(
    manifest: &mut Manifest,
    has_class: bool,
    headers: &BTreeSet<PathBuf>,
) -> Result<()> {
    let bids: Vec<&PathBuf> = headers.iter().filter(|path| has_extension(path, &["bid"])).collect();
    let is_named = |path: &&&PathBuf| -> bool {
        path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(&manifest.name))
    };
    let only: Option<&&PathBuf> = bids.first().filter(|_| bids.len() == 1 && !has_class);
    let (Some(path), Some(applet)) =
        (bids.iter().find(is_named).or(only), manifest.applets.first_mut())
    else {
        return Ok(());
    };
    let text: Vec<u8> = disk::read(path, versioned::MAX_BYTES)?;
    let cause: String = match classes_in(&String::from_utf8_lossy(&text))[..] {
        [class, ..] if !has_class => {
            applet.class = class;
            return Ok(());
        }
        [] if !has_class => {
            "it defines no class ID; give the [[applet]] a `class` in aee.toml".into()
        }
        [class] if class != applet.class => {
            format!("its class ID is {class}, but aee.toml has {}", applet.class)
        }
        _ => return Ok(()),
    };
    Err(anyhow!(cause)).at(path)
}
