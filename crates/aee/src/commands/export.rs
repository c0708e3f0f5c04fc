//! `aee export`.

use std::env::consts::OS;
use std::path::{Path, PathBuf};

use aee_formats::text::printable_path;
use aee_formats::{archive, versioned};
use aee_runtime::{MemoryStorage, Package, Profile};
use aee_session::{Recording, RunConfig, add_ons};
use aee_tools::disk::{self, At, has_extension};
use aee_tools::{recordings, source_tree};
use aee_web::{Bundle, Launch};
use anyhow::{Result, bail, ensure};
use wasmparser::{Parser, Payload};

use crate::args::{ExportArgs, HandsetOptions};
use crate::data::DataFolder;
use crate::run_builder::{Files, RunBuilder};
use crate::standalone::{Game, Start};
use crate::{source, terminal, web_page};

pub fn export(args: &ExportArgs) -> Result<()> {
    let path: PathBuf = if args.desktop { write_program(args)? } else { write_page(args)? };
    terminal::print(&printable_path(&path));
    Ok(())
}

fn write_page(args: &ExportArgs) -> Result<PathBuf> {
    let is_zip: bool = match args.output.as_deref() {
        Some(path) if has_extension(path, &["zip"]) => true,
        Some(path) if !has_extension(path, &["html", "htm"]) => {
            bail!(
                "{}: the name must end in .html or .zip, unless --desktop is given",
                printable_path(path)
            )
        }
        _ => false,
    };
    if source::ask_source_tree(source_tree::is_web_player_stale) {
        log::warn!("the web player's source has changed since it was built; see `cargo refresh`");
    }
    let applet: &Path = &args.target.applet;
    let (bundle, usual): (Bundle, PathBuf) = if has_extension(applet, &["aeerec"]) {
        (Bundle::Recording(recording(args)?.into()), applet.with_extension("html"))
    } else {
        let (launch, subject): (Launch, Package) = launch(args)?;
        (Bundle::Applet(launch), format!("{}.html", subject.manifest().name).into())
    };
    let mut bytes: Vec<u8> = web_page::write(&bundle).at(applet)?.into();
    if is_zip {
        bytes = archive::zip([("index.html".into(), bytes)].into_iter())?;
    }
    let path: PathBuf = args.output.clone().unwrap_or(usual);
    disk::write(&path, &bytes)?;
    Ok(path)
}

fn write_program(args: &ExportArgs) -> Result<PathBuf> {
    let applet: &Path = &args.target.applet;
    ensure!(
        !has_extension(applet, &["aeerec"]),
        "{}: a recording can be exported only as a page, without --desktop",
        printable_path(applet)
    );
    let is_data = |path: &&Path| has_extension(path, &["html", "htm", "zip", "aee"]);
    if let Some(path) = args.output.as_deref().filter(is_data) {
        bail!(
            "{}: --desktop writes a program, so its name cannot end that way",
            printable_path(path)
        );
    }
    let (launch, subject): (Launch, Package) = launch(args)?;
    let name: &str = &subject.manifest().name;
    // The name alone is often that of the project's folder.
    let mut path: PathBuf = args.output.clone().unwrap_or_else(|| format!("{name}-{OS}").into());
    if cfg!(windows) && !has_extension(&path, &["exe"]) {
        path.add_extension("exe");
    }
    Game { start: start(name, &args.handset)?, packages: launch.config.packages }.write(&path)?;
    Ok(path)
}

fn start(name: &str, handset: &HandsetOptions) -> Result<Start> {
    let device: Option<&Path> = handset.device.as_deref();
    let built_in: Option<&str> =
        device.and_then(Path::to_str).filter(|name| Profile::named(name).is_some());
    let device_file: Option<&Path> = device.filter(|_| built_in.is_none());
    let mut flags: Vec<String> = handset.args.iter().map(|arg| format!("--arg={arg}")).collect();
    flags.extend(built_in.map(|name| format!("--device={name}")));
    flags.extend(handset.seed.map(|seed| format!("--seed={seed}")));
    flags.extend(handset.language.iter().map(|tag| format!("--language={tag}")));
    flags.extend(handset.class.map(|class| format!("--class={}", class.0)));
    let read = |path: &Path| disk::read_text(path, versioned::MAX_BYTES);
    Ok(Start { name: name.into(), flags, device_file: device_file.map(read).transpose()? })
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

/// With the package that the export is for: the applet's, or an add-on.
fn launch(ExportArgs { target, handset, .. }: &ExportArgs) -> Result<(Launch, Package)> {
    let installed = Files::Kept(DataFolder::open(target.data.data_dir.as_deref())?);
    let mut builder = RunBuilder::new(&target.applet, handset, installed, true)?.without_state()?;
    let add_on: Option<Package> = builder.source.add_on();
    // An export takes none of the author's saves along, so its applet may have any name.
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

/// An export is for publishing, so of what else is installed it takes only what the applet may need.
fn leave_out_strangers(config: &mut RunConfig, subject: &Package) -> Result<()> {
    let own: Package = config.package()?;
    let needs_classes: bool = creates_objects(&own);
    config.packages.retain(|package| {
        let (name, classes) = (&package.manifest().name, &package.manifest().classes);
        let is_own: bool = [&own, subject].iter().any(|one| one.manifest().name == *name);
        let is_needed: bool = !is_own && needs_classes && !classes.is_empty();
        if is_needed {
            log::info!("The export includes {name}, whose classes the applet may use.");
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
