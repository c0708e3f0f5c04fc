//! From the command line to a run: which applet, which handset, and what else is installed.

use std::path::{Path, PathBuf};

use aee_formats::text::printable_path;
use aee_formats::versioned;
use aee_runtime::{Manifest, MemoryStorage, Package, Profile, Setup, Storage};
use aee_session::RunConfig;
use aee_tools::disk::{self, At};
use aee_tools::project::AnyProject;
use anyhow::{Context, Result, anyhow, ensure};

use crate::args::HandsetOptions;
use crate::data::{DataFolder, Installed, Origin};
use crate::source::Source;

/// Where a run's applets keep their files.
pub enum Files {
    Kept(DataFolder),
    /// Each session starts from these, and its changes are thrown away.
    Temporary(MemoryStorage),
}

impl Files {
    /// The named folder, or none.
    pub fn unless_named(folder: Option<&Path>) -> Result<Self> {
        Ok(match folder {
            Some(_) => Self::Kept(DataFolder::open(folder)?),
            None => Self::Temporary(MemoryStorage::default()),
        })
    }
}

/// Everything about a run but the applet's build, which `--watch` repeats.
pub struct RunBuilder<'a> {
    options: &'a HandsetOptions,
    pub source: Source,
    pub setup: Setup,
    pub files: Files,
    installed: Vec<Installed>,
    /// Whether the applet is a preloaded standby, and not a package of the user's by that name.
    is_standby: bool,
}

fn profile(device: Option<&Path>) -> Result<Profile> {
    let Some(device) = device else { return Ok(Profile::default()) };
    match device.to_str().and_then(Profile::named) {
        Some(profile) => Ok(profile),
        None if device.exists() => {
            Profile::from_toml(&disk::read_text(device, versioned::MAX_BYTES)?).at(device)
        }
        None => {
            Err(anyhow!("no such device; name basic, standard, large or a TOML file")).at(device)
        }
    }
}

/// An applet may know a language by any name, so one that is no tag still reaches it.
fn language(name: &str) -> String {
    aee_player::language_tag(name).unwrap_or_else(|error| {
        log::warn!("--language: {error}");
        name.to_lowercase()
    })
}

impl<'a> RunBuilder<'a> {
    pub fn new(
        applet: &Path,
        options: &'a HandsetOptions,
        files: Files,
        is_sandboxed: bool,
    ) -> Result<Self> {
        let mut setup = Setup::new(profile(options.device.as_deref())?, options.seed.unwrap_or(0));
        setup.language = options.language.as_deref().map_or(setup.language, language);
        setup.gives_own_screens = options.device.is_none();
        let mut installed: Vec<Installed> = match &files {
            Files::Kept(folder) => folder.installed()?,
            Files::Temporary(_) => Installed::preloaded()?,
        };
        let is_project: bool = AnyProject::is_in(applet);
        let origin = |installed: &[Installed]| -> Option<Origin> {
            Installed::named(installed, applet).filter(|_| !is_project).map(|one| one.origin)
        };
        // A run with none of the user's files can still be of one of the user's applets.
        if matches!(files, Files::Temporary(_)) && origin(&installed) != Some(Origin::Preloaded) {
            let own: Option<Vec<Installed>> = (!applet.exists())
                .then(|| DataFolder::open(None)?.installed())
                .and_then(Result::ok);
            installed =
                own.filter(|own| origin(own) == Some(Origin::Downloaded)).unwrap_or(installed);
        }
        let is_standby: bool = origin(&installed) == Some(Origin::Standby);
        let source = Source::find(applet, &installed, is_sandboxed)?;
        Ok(Self { options, source, setup, files, installed, is_standby })
    }

    /// Builds the applet, and puts it on a handset with the installed packages.
    pub fn build(&self) -> Result<RunConfig> {
        let package: Package = self.source.build()?;
        let manifest: &Manifest = package.manifest();
        let mut config = RunConfig::new(self.setup.clone(), &package)?;
        if let Some(own) = manifest.profile().filter(|_| self.options.device.is_none()) {
            config.setup.profile = own;
        }
        config.args = self.options.args.clone();
        config.source = self.source.path().map(PathBuf::from);
        if let Some(class) = self.options.class {
            let entry = manifest.applets.iter().find(|applet| applet.class == class);
            entry.with_context(|| format!("{} has no applet of class {class}", manifest.name))?;
            config.applet = class;
        }
        self.check_claim_to_files(manifest)?;
        // The applet stands in for any installed package with its name or one of its classes.
        for Installed { package: other, .. } in &self.installed {
            let clashes = |present: &Package| -> bool {
                present.manifest().check_no_clash(other.manifest()).is_err()
            };
            if !config.packages.iter().any(clashes) {
                config.packages.push(other.clone());
            }
        }
        config.packages.sort_by(|one, other| one.manifest().name.cmp(&other.manifest().name));
        Ok(config)
    }

    /// Files go by the package's name, so only another build of an installed one may take its name.
    fn check_claim_to_files(&self, manifest: &Manifest) -> Result<()> {
        let (Some(path), Files::Kept(_)) = (self.source.path(), &self.files) else { return Ok(()) };
        let owners = self.installed.iter().filter(|installed| installed.origin != Origin::Standby);
        let mut installed = owners.map(|installed| installed.package.manifest());
        let name: String = manifest.name.to_lowercase();
        let Some(owner) = installed.find(|other| other.name.to_lowercase() == name) else {
            return Ok(());
        };
        let path: String = printable_path(path);
        ensure!(
            owner.class_ids().any(|class| manifest.class_ids().any(|own| own == class)),
            "{path}: it would use the files of {name}, a different package that is installed; \
             rename it, uninstall that, or give another --data-dir"
        );
        log::info!("{path} stands in for the installed {name}, and uses its files.");
        Ok(())
    }

    /// The files for a run that [`Self::build`] gave.
    pub fn storage(&self, config: &RunConfig) -> Result<Box<dyn Storage>> {
        let mut folder: DataFolder = match &self.files {
            Files::Kept(folder) => folder.clone(),
            Files::Temporary(files) => return Ok(Box::new(files.clone())),
        };
        let applet: String = config.package()?.manifest().name.to_lowercase();
        let names = Installed::standby_names(&self.installed);
        folder.standbys = names.filter(|name| *name != applet || self.is_standby).collect();
        Ok(Box::new(folder.storage()))
    }
}
