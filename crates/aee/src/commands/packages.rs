//! `aee pack`, `uninstall` and `list`.

use std::path::{Path, PathBuf};

use aee_formats::text::printable_path;
use aee_runtime::{Folder, Manifest, Package};
use aee_tools::disk::{self, At};
use aee_tools::project::{AnyProject, Progress, brew};
use anyhow::{Result, ensure};

use crate::args::Data;
use crate::data::{DataFolder, Installed, Origin, check_module};
use crate::{resources, terminal};

pub fn pack(folder: &Path, output: Option<PathBuf>) -> Result<()> {
    let package: Package = AnyProject::open(folder)?.build(true, Progress::Shown)?;
    check_module(&package).and_then(|()| resources::check(&package)).at(folder)?;
    let path: PathBuf = output.unwrap_or_else(|| format!("{}.aee", package.manifest().name).into());
    let wants_layout: bool = package.arm().is_some() && disk::has_extension(&path, &["zip"]);
    let file: Vec<u8> =
        if wants_layout { brew::phone_layout(&package)? } else { package.to_bytes()? };
    disk::write(&path, &file)?;
    terminal::print(&printable_path(&path));
    Ok(())
}

pub fn uninstall(name: &str, should_purge: bool, data: &Data) -> Result<()> {
    let folder = DataFolder::open(data.data_dir.as_deref())?.for_commands()?;
    let was_installed: bool = folder.uninstall(name)?;
    let files: PathBuf = folder.folder_path(&Folder::Private(name.into()))?;
    let has_files: bool = files.exists();
    ensure!(
        was_installed || (should_purge && has_files),
        "{name}: it is not installed; `aee list` shows what is"
    );
    if has_files && should_purge {
        std::fs::remove_dir_all(&files).at(&files)?;
        folder.release_name(name)?;
    }
    let fate: &str = match (has_files, should_purge) {
        (false, _) => "",
        (true, false) => ", keeping its files (--purge deletes them)",
        (true, true) => " and deleted its files",
    };
    terminal::print(&format!("Uninstalled {name}{fate}"));
    Ok(())
}

pub fn list(data: &Data) -> Result<()> {
    let installed: Vec<Installed> = DataFolder::open(data.data_dir.as_deref())?.installed()?;
    for Installed { package, origin } in &installed {
        let manifest: &Manifest = package.manifest();
        let applets =
            manifest.applets.iter().map(|applet| format!("{} {}", applet.class, applet.title));
        let classes = manifest.classes.iter().map(|class| format!("{class} (class)"));
        let add_on = manifest.add_on.iter().map(|entry| {
            let is_usable: bool = Installed::reader(&installed, manifest).is_ok();
            let remark: &str = if is_usable { "" } else { ", which is not installed" };
            format!("add-on for {}{remark}", entry.for_package)
        });
        let origin: &str = if *origin == Origin::Downloaded { "installed" } else { "preloaded" };
        let contents: String =
            applets.chain(classes).chain(add_on).collect::<Vec<String>>().join(", ");
        terminal::print(&format!(
            "{:<16} {:<8} {origin}  {contents}",
            manifest.name, manifest.version
        ));
    }
    Ok(())
}
