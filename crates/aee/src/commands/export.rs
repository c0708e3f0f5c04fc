//! `aee export`.

use std::path::{Path, PathBuf};

use aee_formats::archive;
use aee_formats::text::printable_path;
use aee_runtime::{MemoryStorage, Package};
use aee_session::{Recording, RunConfig, add_ons};
use aee_tools::disk::{self, At, has_extension};
use aee_tools::{recordings, source_tree};
use aee_web::{Bundle, Launch};
use anyhow::{Result, bail, ensure};
use wasmparser::{Parser, Payload};

use crate::args::{ExportArgs, HandsetOptions};
use crate::data::DataFolder;
use crate::run_builder::{Files, RunBuilder};
use crate::{source, terminal, web_page};

pub fn export(args: &ExportArgs) -> Result<()> {
    let is_zip: bool = match args.output.as_deref() {
        Some(path) if has_extension(path, &["zip"]) => true,
        Some(path) if !has_extension(path, &["html", "htm"]) => {
            bail!("{}: the name must end in .html or .zip", printable_path(path))
        }
        _ => false,
    };
    if source::ask_source_tree(source_tree::is_web_player_stale) {
        log::warn!("the web player's source has changed since it was built; see `cargo refresh`");
    }
    let applet: &Path = &args.target.applet;
    let (bundle, usual): (Bundle, PathBuf) = if has_extension(applet, &["aeerec"]) {
        (Bundle::Recording(recording(args)?), applet.with_extension("html"))
    } else {
        let (launch, subject): (Launch, Package) = launch(args)?;
        (Bundle::Applet(launch), format!("{}.html", subject.manifest().name).into())
    };
    let mut bytes: Vec<u8> = web_page::write(&bundle).at(applet)?.into();
    if is_zip {
        bytes = archive::zip([("index.html".into(), bytes)].into_iter())?;
    }
    let path: &Path = args.output.as_deref().unwrap_or(&usual);
    disk::write(path, &bytes)?;
    terminal::print(&printable_path(path));
    Ok(())
}

fn recording(args: &ExportArgs) -> Result<Recording> {
    let path: String = printable_path(&args.target.applet);
    ensure!(
        args.handset == HandsetOptions::default(),
        "{path}: a recording has its own device, arguments, seed, language and class"
    );
    let recording: Recording = recordings::read(&args.target.applet)?;
    let package: Package = recording.replay.config.package()?;
    ensure!(
        !package.wasm().is_some_and(<[u8]>::is_empty),
        "{path}: {} ran natively, so the recording has no copy of it; record it with --sandbox",
        package.manifest().name
    );
    Ok(recording)
}

/// With the package that the page is for: the applet's, or an add-on.
fn launch(ExportArgs { target, handset, .. }: &ExportArgs) -> Result<(Launch, Package)> {
    let installed = Files::Kept(DataFolder::open(target.data.data_dir.as_deref())?);
    let mut builder = RunBuilder::new(&target.applet, handset, installed, true)?;
    let add_on: Option<Package> = builder.source.add_on();
    // A page takes none of the author's saves along, so its applet may have any name.
    if add_on.is_none() {
        builder.files = Files::Temporary(MemoryStorage::default());
    }
    let mut config: RunConfig = builder.build()?;
    config.check_module()?;
    let subject: Package = add_on.map_or_else(|| config.package(), Ok)?;
    if !config.has_launcher {
        leave_out_strangers(&mut config, &subject)?;
    }
    let launch = Launch {
        config,
        keeps_seed: handset.seed.is_some(),
        keeps_language: handset.language.is_some(),
    };
    Ok((launch, subject))
}

/// A page is for publishing, so of what else is installed it takes only what the applet may need.
fn leave_out_strangers(config: &mut RunConfig, subject: &Package) -> Result<()> {
    let own: Package = config.package()?;
    let needs_classes: bool = creates_objects(&own);
    config.packages.retain(|package| {
        let (name, classes) = (&package.manifest().name, &package.manifest().classes);
        let is_own: bool = [&own, subject].iter().any(|one| one.manifest().name == *name);
        let is_needed: bool = !is_own && needs_classes && !classes.is_empty();
        if is_needed {
            log::info!("The page includes {name}, whose classes the applet may use.");
        }
        is_own || is_needed || add_ons::is_named_in(package.manifest(), &config.args)
    });
    Ok(())
}

fn creates_objects(package: &Package) -> bool {
    let mut sections = Parser::new(0).parse_all(package.wasm().unwrap_or_default()).flatten();
    sections.any(|section| match section {
        Payload::ImportSection(imports) => {
            imports.into_iter().flatten().any(|import| import.name == "create_object")
        }
        _ => false,
    })
}
