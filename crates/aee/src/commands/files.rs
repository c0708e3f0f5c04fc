//! `aee files`.

use std::path::{Path, PathBuf};

use aee_formats::text::{printable, printable_path};
use aee_runtime::{FileName, Folder, Manifest, Profile, Storage};
use aee_session::Saves;
use aee_tools::disk::{self, At};
use anyhow::{Context, Result, ensure};

use crate::args::{Data, FileAction};
use crate::data::DataFolder;
use crate::terminal;

const SHARED: &str = ":shared";

fn folder(applet: &str) -> Result<Folder> {
    if applet == SHARED {
        return Ok(Folder::Shared);
    }
    ensure!(Manifest::is_valid_name(applet), "{}: name an applet, or :shared", printable(applet));
    Ok(Folder::Private(applet.into()))
}

pub fn files(action: FileAction, data: &Data) -> Result<()> {
    let mut storage = DataFolder::open(data.data_dir.as_deref())?.for_commands()?;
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
        FileAction::Export { applets, output } => export(&storage, applets, &output)?,
        FileAction::Import { file } => {
            let saves = Saves::from_bytes(&disk::read(&file, Saves::MAX_BYTES)?).at(&file)?;
            saves.check_room(&storage, Profile::LARGE).at(&file)?;
            saves.write(&mut storage)?;
            terminal::print(&format!("Saved files loaded: {}", saves.count()));
        }
    }
    Ok(())
}

fn export(storage: &DataFolder, mut applets: Vec<String>, output: &Path) -> Result<()> {
    if applets.is_empty() {
        let installed = storage.installed()?.into_iter();
        applets.extend(installed.map(|installed| installed.package.manifest().name.clone()));
        applets.push(SHARED.into());
    }
    let folders: Vec<Folder> = applets.iter().map(|name| folder(name)).collect::<Result<_>>()?;
    let saves = Saves::collect(storage, folders.into_iter())?;
    ensure!(saves.count() > 0, "{}: nothing has been saved yet", applets.join(", "));
    disk::write(output, &saves.to_bytes().at(output)?)?;
    terminal::print(&printable_path(output));
    Ok(())
}
