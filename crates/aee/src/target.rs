//! From the command line's names to a plan: which applet, which handset, what else is installed.

use std::path::{Path, PathBuf};

use aee_formats::versioned;
use aee_runtime::{Manifest, MemoryStorage, Package, Profile, Setup, Storage};
use aee_tools::disk::{self, At};
use aee_tools::preloaded;
use aee_tools::project::{Progress, Project};
use aee_tools::session::{self, Plan};
use anyhow::{Context, Result, bail, ensure};

use crate::args::Target;
use crate::data::{DataFolder, Installed, Origin};

/// Where an applet comes from.
pub enum Source {
    Installed(Package),
    File(PathBuf),
    Project { project: Box<Project>, is_sandboxed: bool },
}

impl Source {
    /// A project folder comes before an installed applet of the same name, so no edit is ignored.
    pub fn find(applet: &Path, installed: &[Installed], is_sandboxed: bool) -> Result<Self> {
        let name: String = applet.to_string_lossy().to_lowercase();
        let named: Option<&Installed> = installed
            .iter()
            .find(|installed| installed.package.manifest().name.to_lowercase() == name);
        match named {
            _ if applet.join("Cargo.toml").exists() => {
                Ok(Self::project(Project::open(applet)?, is_sandboxed))
            }
            Some(Installed { package, origin: Origin::Preloaded }) => {
                Self::preloaded(package, is_sandboxed)
            }
            Some(Installed { package, .. }) => Ok(Self::Installed(package.clone())),
            None if name == session::LAUNCHER => Ok(Self::Installed(session::launcher()?)),
            None if applet.is_dir() => Ok(Self::project(Project::open(applet)?, is_sandboxed)),
            None if applet.exists() || applet.extension().is_some() => {
                Ok(Self::File(applet.into()))
            }
            None => {
                let names: Vec<&str> = installed
                    .iter()
                    .map(|installed| installed.package.manifest().name.as_str())
                    .collect();
                bail!(
                    "{}: no such applet, package or project folder (installed: {})",
                    applet.display(),
                    names.join(", ")
                )
            }
        }
    }

    fn project(project: Project, is_sandboxed: bool) -> Self {
        Self::Project { project: Box::new(project), is_sandboxed }
    }

    /// Under `cargo run`, an edited preloaded applet is built from its source.
    fn preloaded(package: &Package, is_sandboxed: bool) -> Result<Self> {
        let name: &str = &package.manifest().name;
        let edited: Option<Project> =
            if is_in_build_folder() { preloaded::edited_project(name)? } else { None };
        let Some(project) = edited else { return Ok(Self::Installed(package.clone())) };
        let how: &str = if is_sandboxed { "for the sandbox" } else { "natively" };
        log::info!(
            "{name}'s source has changed since it was packed, so it is built {how}; `cargo refresh` repacks it"
        );
        Ok(Self::project(project, is_sandboxed))
    }

    pub fn build(&self) -> Result<Package> {
        match self {
            Self::Installed(package) => Ok(package.clone()),
            Self::File(path) => disk::read_package(path),
            // Opening it again picks up an edited manifest.
            Self::Project { project, is_sandboxed: true } => {
                Project::open(project.folder())?.build_sandboxed(Progress::Shown)
            }
            Self::Project { project, is_sandboxed: false } => {
                Project::open(project.folder())?.build_native(Progress::Shown)
            }
        }
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Installed(_) => None,
            Self::File(path) => Some(path),
            Self::Project { project, .. } => Some(project.folder()),
        }
    }
}

/// Cargo marks its target folder as a cache. A copy of `aee` from anywhere else ignores the source.
fn is_in_build_folder() -> bool {
    let program: PathBuf = std::env::current_exe().unwrap_or_default();
    program.ancestors().nth(2).is_some_and(|folder| folder.join("CACHEDIR.TAG").exists())
}

fn profile(device: Option<&Path>) -> Result<Profile> {
    let Some(device) = device else { return Ok(Profile::default()) };
    if let Some((_, profile)) =
        Profile::BUILT_IN.iter().find(|(name, _)| device.as_os_str().eq_ignore_ascii_case(name))
    {
        return Ok(*profile);
    }
    ensure!(
        device.exists(),
        "{}: no such device; name basic, standard, large or a TOML file",
        device.display()
    );
    Profile::from_toml(&disk::read_text(device, versioned::MAX_BYTES)?).at(device)
}

/// Everything about a run but the applet's build, which `--watch` repeats.
pub struct Stage<'a> {
    target: &'a Target,
    pub source: Source,
    pub setup: Setup,
    pub data: Option<DataFolder>,
    installed: Vec<Installed>,
}

impl<'a> Stage<'a> {
    pub fn new(target: &'a Target, data: Option<DataFolder>) -> Result<Self> {
        let mut setup: Setup =
            Setup::new(profile(target.device.as_deref())?, target.seed.unwrap_or(0));
        setup.language = target.language.as_deref().map_or(setup.language, str::to_lowercase);
        let mut installed: Vec<Installed> =
            data.as_ref().map_or_else(Installed::preloaded, DataFolder::installed)?;
        let mut source: Result<Source> = Source::find(&target.applet, &installed, target.sandbox);
        // A throw-away data folder has none of the user's files, but can run the user's applets.
        if source.is_err() && data.is_none() && !target.applet.exists() {
            installed = DataFolder::open(None).and_then(|own| own.installed()).unwrap_or(installed);
            source = Source::find(&target.applet, &installed, target.sandbox);
        }
        Ok(Self { target, source: source?, setup, data, installed })
    }

    pub fn plan(&self) -> Result<Plan> {
        let package: Package = self.source.build()?;
        let manifest: &Manifest = package.manifest();
        let mut plan: Plan = Plan::new(self.setup.clone(), &package)?;
        plan.args = self.target.args.clone();
        plan.source = self.source.path().map(PathBuf::from);
        if let Some(class) = self.target.class {
            let entry = manifest.applets.iter().find(|applet| applet.class == class);
            plan.applet = entry
                .with_context(|| format!("{} has no applet of class {class}", manifest.name))?
                .class;
        }
        self.check_claim_to_files(manifest)?;
        // The applet stands in for any installed package with its name or one of its classes.
        for Installed { package: other, .. } in &self.installed {
            if plan
                .packages
                .iter()
                .all(|present| present.manifest().check_no_clash(other.manifest()).is_ok())
            {
                plan.packages.push(other.clone());
            }
        }
        plan.packages.sort_by(|one, other| one.manifest().name.cmp(&other.manifest().name));
        Ok(plan)
    }

    /// Files go by the package's name, so only another build of an installed one may take its name.
    fn check_claim_to_files(&self, manifest: &Manifest) -> Result<()> {
        let (Some(path), Some(_)) = (self.source.path(), &self.data) else { return Ok(()) };
        let mut installed = self.installed.iter().map(|installed| installed.package.manifest());
        let name: String = manifest.name.to_lowercase();
        let Some(owner) = installed.find(|other| other.name.to_lowercase() == name) else {
            return Ok(());
        };
        ensure!(
            owner.class_ids().any(|class| manifest.class_ids().any(|own| own == class)),
            "{}: it would use the files of {name}, a different package that is installed; rename it, uninstall that, or give another --data-dir",
            path.display()
        );
        log::info!("{} stands in for the installed {name}, and uses its files.", path.display());
        Ok(())
    }

    pub fn storage(&self) -> Box<dyn Storage> {
        match &self.data {
            Some(folder) => Box::new(folder.clone()),
            None => Box::new(MemoryStorage::default()),
        }
    }
}
