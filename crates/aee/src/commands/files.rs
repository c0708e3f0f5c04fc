//! `aee files`.

use std::path::PathBuf;

use aee_formats::text::printable;
use aee_runtime::{FileName, Folder, Manifest, Profile, Storage};
use aee_tools::disk;
use anyhow::{Context, Result, ensure};

use crate::args::{Data, FileAction};
use crate::data::DataFolder;
use crate::terminal;

fn folder(applet: &str) -> Result<Folder> {
    if applet == ":shared" {
        return Ok(Folder::Shared);
    }
    ensure!(Manifest::is_valid_name(applet), "{}: name an applet, or :shared", printable(applet));
    Ok(Folder::Private(applet.into()))
}

pub fn files(action: FileAction, data: &Data) -> Result<()> {
    let mut storage = DataFolder::open(data.data_dir.as_deref())?;
    match action {
        FileAction::List { applet } => {
            for (name, length) in storage.list(&folder(&applet)?).context(applet)? {
                terminal::print(&format!("{length:>9}  {name}"));
            }
        }
        FileAction::Get { applet, name, to } => {
            let bytes: Vec<u8> = storage
                .read_all(&folder(&applet)?, &name.parse()?)
                .with_context(|| format!("{name} of {applet}"))?;
            disk::write(&to.unwrap_or(PathBuf::from(name)), &bytes)?;
        }
        FileAction::Put { applet, file, name } => {
            let name: String = name
                .unwrap_or_else(|| file.file_name().unwrap_or_default().to_string_lossy().into());
            let bytes: Vec<u8> = disk::read(&file, Profile::LARGE.storage_bytes() as usize)?;
            let place: String = format!("{name} of {applet}");
            let to: Folder = folder(&applet)?;
            let name: FileName = name.parse()?;
            let room: u64 = aee_runtime::free_space(&storage, &to, Some(&name), Profile::LARGE)
                .with_context(|| place.clone())?;
            ensure!(bytes.len() as u64 <= room, "{place}: the folder has room for {room} bytes");
            storage.write(&to, &name, &bytes).context(place)?;
        }
        FileAction::Remove { applet, name } => {
            storage
                .remove(&folder(&applet)?, &name.parse()?)
                .with_context(|| format!("{name} of {applet}"))?;
        }
    }
    Ok(())
}
