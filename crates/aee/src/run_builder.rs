//! From the command line to a run: which applet, which handset, and what else is installed.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use aee_formats::text::printable_path;
use aee_formats::versioned;
use aee_runtime::{Manifest, MemoryStorage, Package, Profile, Setup, Storage};
use aee_session::{RunConfig, add_ons};
use aee_tools::disk::{self, At};
use aee_tools::project::AnyProject;
use anyhow::{Context, Result, anyhow, ensure};

use crate::args::HandsetOptions;
use crate::data::{DataFolder, Installed, Origin};
use crate::playtest::Playtest;
use crate::resumption::Resumption;
use crate::source::Source;

/// Where a run's applets keep their files.
pub enum Files {
    Kept(DataFolder),
    /// Each session starts from these, and its changes are thrown away.
    Temporary(MemoryStorage),
    /// Likewise, but each build makes them afresh.
    Made {
        playtest: Box<dyn Playtest>,
        latest: Mutex<MemoryStorage>,
    },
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
    /// The state that the run goes on from, if the user named one.
    pub resumption: Option<Resumption>,
    installed: Vec<Installed>,
    /// Whether the applet is a preloaded standby, and not a package of the user's by that name.
    is_standby: bool,
    is_sandboxed: bool,
}

/// What is in the user's own data folder, if that can be read.
fn own_packages() -> Vec<Installed> {
    DataFolder::open(None).and_then(|folder| folder.installed()).unwrap_or_default()
}

/// The add-ons of the user's that these start arguments ask for.
fn own_add_ons(args: &[String]) -> Vec<Installed> {
    let mut own: Vec<Installed> = if args.is_empty() { Vec::new() } else { own_packages() };
    own.retain(|one| add_ons::is_named_in(one.package.manifest(), args));
    own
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

/// What is there already stands in for any installed package with its name or one of its classes.
pub fn add_installed(packages: &mut Vec<Package>, installed: &[Installed]) {
    for Installed { package: other, .. } in installed {
        let clashes = |present: &Package| -> bool {
            present.manifest().check_no_clash(other.manifest()).is_err()
        };
        if !packages.iter().any(clashes) {
            packages.push(other.clone());
        }
    }
    packages.sort_by(|one, other| one.manifest().name.cmp(&other.manifest().name));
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
            Files::Temporary(_) | Files::Made { .. } => Installed::preloaded()?,
        };
        let is_project: bool = AnyProject::is_in(applet);
        let origin = |installed: &[Installed]| -> Option<Origin> {
            Installed::named(installed, applet).filter(|_| !is_project).map(|one| one.origin)
        };
        // A run with none of the user's files can still be of one of the user's applets.
        if matches!(files, Files::Temporary(_)) {
            let may_be_own: bool =
                origin(&installed) != Some(Origin::Preloaded) && !applet.exists();
            match may_be_own.then(own_packages) {
                Some(own) if origin(&own) == Some(Origin::Downloaded) => installed = own,
                _ => installed.extend(own_add_ons(&options.args)),
            }
        }
        let resumption: Option<Resumption> = Resumption::read(applet, options, &setup)?;
        let (source, origin): (Source, Option<Origin>) = match &resumption {
            Some(Resumption { state, .. }) => {
                let package: Package = state.config().package().at(applet)?;
                let is_it = |one: &&Installed| -> bool {
                    one.package.manifest().class_ids().eq(package.manifest().class_ids())
                };
                let origin: Option<Origin> = installed.iter().find(is_it).map(|one| one.origin);
                (Source::Installed(package), origin)
            }
            None => (Source::find(applet, &installed, is_sandboxed)?, origin(&installed)),
        };
        let is_standby: bool = origin == Some(Origin::Standby);
        Ok(Self { options, source, setup, files, resumption, installed, is_standby, is_sandboxed })
    }

    /// For a command that starts an applet from its beginning.
    pub fn without_state(self) -> Result<Self> {
        match &self.resumption {
            Some(it) => Err(anyhow!("it is a state, which only `aee run` takes")).at(&it.path),
            None => Ok(self),
        }
    }

    /// What `--watch` follows.
    pub fn sources(&self) -> Result<Vec<PathBuf>> {
        match &self.files {
            Files::Made { playtest, .. } => Ok(playtest.sources()),
            Files::Kept(_) | Files::Temporary(_) => self.source.files(),
        }
    }

    /// Builds the applet, and puts it on a handset with the installed packages.
    pub fn build(&self) -> Result<RunConfig> {
        if let Some(resumption) = &self.resumption {
            return Ok(resumption.state.config().clone());
        }
        if let Files::Made { playtest, latest } = &self.files {
            let made: MemoryStorage = match DataFolder::open(None) {
                Ok(own) => playtest.files(&own)?,
                Err(_) => playtest.files(&MemoryStorage::default())?,
            };
            *latest.lock().unwrap_or_else(PoisonError::into_inner) = made;
        }
        let named: Package = self.source.build()?;
        let mut config: RunConfig = match named.manifest().add_on {
            Some(_) => self.opening(&named)?,
            None => self.running(&self.source, &named)?,
        };
        let package: Package = config.package()?;
        let manifest: &Manifest = package.manifest();
        let own_profile: Option<Profile> = named.manifest().profile().or(manifest.profile());
        if let Some(own) = own_profile.filter(|_| self.options.device.is_none()) {
            config.setup.profile = own;
        }
        config.args.extend_from_slice(&self.options.args);
        if let Some(class) = self.options.class {
            let entry = manifest.applets.iter().find(|applet| applet.class == class);
            entry.with_context(|| format!("{} has no applet of class {class}", manifest.name))?;
            config.applet = class;
        }
        self.check_claim_to_files(named.manifest())?;
        add_installed(&mut config.packages, &self.installed);
        Ok(config)
    }

    fn running(&self, source: &Source, package: &Package) -> Result<RunConfig> {
        let config = RunConfig::new(self.setup.clone(), package)?;
        Ok(RunConfig { source: source.path().map(PathBuf::from), ..config })
    }

    /// A run of the applet that an add-on is for.
    fn opening(&self, add_on: &Package) -> Result<RunConfig> {
        let manifest: &Manifest = add_on.manifest();
        let reader_in = |installed: &[Installed]| -> Result<Source> {
            Source::installed(Installed::reader(installed, manifest)?, self.is_sandboxed)
        };
        let mut found: Result<Source> = reader_in(&self.installed);
        if found.is_err() && !matches!(self.files, Files::Kept(_)) {
            found = reader_in(&own_packages());
        }
        let reader: Source = match self.source.path() {
            Some(path) => found.at(path)?,
            None => found?,
        };
        let mut config: RunConfig = self.running(&reader, &reader.build()?)?;
        config.install(add_on.clone())?;
        config.open(manifest)?;
        Ok(config)
    }

    /// Files go by the package's name, so only another build of an installed one may take its name.
    fn check_claim_to_files(&self, manifest: &Manifest) -> Result<()> {
        let (Some(path), Files::Kept(_)) = (self.source.path(), &self.files) else { return Ok(()) };
        let owners = self.installed.iter().filter(|installed| installed.origin != Origin::Standby);
        let mut installed = owners.map(|installed| installed.package.manifest());
        let name: String = manifest.name.to_lowercase();
        let have_files = |other: &Manifest| other.add_on.is_none() && manifest.add_on.is_none();
        let Some(owner) =
            installed.find(|other| other.name.to_lowercase() == name && have_files(other))
        else {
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

    /// The applet's name, unless that means a standby and its files.
    pub fn name_with_own_files(&self, config: &RunConfig) -> Result<Option<String>> {
        // An add-on opens the installed applet, never a stand-in for it.
        let is_installed: bool = self.is_standby || self.source.add_on().is_some();
        Ok(Some(config.package()?.manifest().name.to_lowercase()).filter(|_| !is_installed))
    }

    /// The files for a run that [`Self::build`] gave.
    pub fn storage(&self, config: &RunConfig) -> Result<Box<dyn Storage>> {
        let mut folder: DataFolder = match &self.files {
            Files::Kept(folder) => folder.clone(),
            Files::Temporary(files) => return Ok(Box::new(files.clone())),
            Files::Made { latest, .. } => {
                return Ok(Box::new(latest.lock().unwrap_or_else(PoisonError::into_inner).clone()));
            }
        };
        let own: Option<String> = self.name_with_own_files(config)?;
        let names = Installed::standby_names(&self.installed);
        folder.standbys = names.filter(|name| Some(name) != own.as_ref()).collect();
        Ok(folder.storage_for(config))
    }
}
