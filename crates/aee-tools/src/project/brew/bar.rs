//! A project's strings and images as a `.bar` file, and their names as a `.brh` header.

use std::collections::BTreeMap;
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};

use aee_brew_files::container::{self, ItemType};
use aee_formats::text::printable;
use aee_runtime::Package;
use anyhow::{Result, anyhow, bail, ensure};

use super::kit;
use crate::disk::{self, At};
use crate::project::brew_settings::BrewSettings;

fn ids(settings: &BrewSettings) -> impl Iterator<Item = (&String, ItemType, NonZeroU16)> {
    let strings = settings.strings.iter().map(|(name, text)| (name, ItemType::STRING, text.id));
    strings.chain(settings.images.iter().map(|(name, image)| (name, ItemType::IMAGE, image.id)))
}

fn check_ids(settings: &BrewSettings) -> Result<()> {
    let mut owners: BTreeMap<(ItemType, NonZeroU16), &String> = BTreeMap::new();
    for (name, item_type, id) in ids(settings) {
        let is_identifier: bool = name.starts_with(|first: char| !first.is_ascii_digit())
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        ensure!(is_identifier, "`{:.80}` cannot be a name in C, as IDS_TITLE can", printable(name));
        ensure!(
            item_type == ItemType::STRING || !settings.strings.contains_key(name),
            "{name} is both a string and an image"
        );
        if let Some(other) = owners.insert((item_type, id), name) {
            bail!("{other} and {name} both have the ID {id}");
        }
    }
    Ok(())
}

/// The `.bar`, unless it would be empty.
pub(super) fn file(settings: &BrewSettings, folder: &Path) -> Result<Option<Vec<u8>>> {
    check_ids(settings)?;
    let mut items: BTreeMap<(ItemType, u16), Vec<u8>> = BTreeMap::new();
    for string in settings.strings.values() {
        items.insert((ItemType::STRING, string.id.get()), container::string_item(&string.text));
    }
    let mut image_bytes: usize = 0;
    for image in settings.images.values() {
        let path: PathBuf = folder.join(&image.file);
        let picture: Vec<u8> = disk::read(&path, Package::MAX_BYTES)?;
        image_bytes += picture.len();
        ensure!(image_bytes <= Package::MAX_BYTES, "the images pass {} bytes", Package::MAX_BYTES);
        let mime_type: &str = match picture[..] {
            [0x89, b'P', b'N', b'G', ..] => "image/png",
            [b'B', b'M', ..] => "image/bmp",
            _ => return Err(anyhow!("it is neither a PNG nor a BMP file")).at(&path),
        };
        items.insert((ItemType::IMAGE, image.id.get()), container::image_item(mime_type, &picture));
    }
    (!items.is_empty()).then(|| container::write(&items).map_err(anyhow::Error::msg)).transpose()
}

/// The `.brh` of the project `name`.
pub(super) fn names(settings: &BrewSettings, name: &str, bar_name: &str) -> String {
    let file: String = format!("#define {}_RES_FILE \"{bar_name}\"\n", kit::macro_name(name));
    let items = ids(settings).map(|(name, _, id)| format!("#define {name} {id}\n"));
    [file].into_iter().chain(items).collect()
}
