//! One run of a handset, which remembers enough to be repeated.

use std::path::PathBuf;

use aee_runtime::{
    AppletEntry, Folder, Handset, Input, Manifest, MemoryStorage, Package, Privileges, Resources,
    Script, Setup, Storage,
};
use aee_sdk::{ClassId, Millis};
use anyhow::{Context, Result};

pub const LAUNCHER: &str = "launcher";
/// The last of the handset's own class IDs.
pub(crate) const LAUNCHER_CLASS: ClassId = ClassId(0x100);

pub fn launcher() -> Result<Package> {
    let mut manifest: Manifest = Manifest::new(LAUNCHER);
    manifest.version = env!("CARGO_PKG_VERSION").into();
    manifest.applets = vec![AppletEntry::new(LAUNCHER_CLASS, "Launcher")];
    manifest.privileges = Privileges::START_APPLETS;
    Ok(Package::linked(manifest, Resources::new(), aee_launcher::MODULE)?)
}

/// What is run, and on what.
#[derive(Clone)]
pub struct Plan {
    pub setup: Setup,
    /// Every package on the handset but the launcher, in the order that the launcher shows.
    pub packages: Vec<Package>,
    pub applet: ClassId,
    pub args: Vec<String>,
    /// With the launcher beneath it, the run goes on after the applet closes.
    pub has_home: bool,
    /// The package file or project folder that the applet came from.
    pub source: Option<PathBuf>,
}

impl Plan {
    /// Runs the package's first applet, alone.
    pub fn new(setup: Setup, package: &Package) -> Result<Self> {
        let manifest: &Manifest = package.manifest();
        let applet: ClassId = manifest
            .applets
            .first()
            .with_context(|| format!("{} has only classes, and no applet to run", manifest.name))?
            .class;
        let is_launcher: bool = applet == LAUNCHER_CLASS && manifest.name == LAUNCHER;
        let packages: Vec<Package> = if is_launcher { Vec::new() } else { vec![package.clone()] };
        Ok(Self { setup, packages, applet, args: Vec::new(), has_home: is_launcher, source: None })
    }

    /// The applet's package.
    pub fn package(&self) -> Result<Package> {
        let found = self
            .packages
            .iter()
            .find(|package| package.manifest().class_ids().any(|class| class == self.applet));
        found.cloned().map_or_else(launcher, Ok)
    }

    /// Finds out whether the applet's module loads, with an error that names where it came from.
    pub fn check_module(&self) -> Result<()> {
        let package: Package = self.package()?;
        let origin: String = self
            .source
            .as_ref()
            .map_or(package.manifest().name.clone(), |path| path.display().to_string());
        package.check(self.setup.profile).context(origin)
    }

    /// Puts another build of the applet in place of the one that it has.
    pub fn replace_package(&mut self, new: Package) -> Result<()> {
        let old: Package = self.package()?;
        if !new.manifest().class_ids().any(|class| class == self.applet) {
            self.applet = Self::new(self.setup.clone(), &new)?.applet;
        }
        for package in self
            .packages
            .iter_mut()
            .filter(|package| package.manifest().name == old.manifest().name)
        {
            *package = new.clone();
        }
        Ok(())
    }

    /// Every folder that its applets can reach.
    pub fn folders(&self) -> impl Iterator<Item = Folder> {
        self.packages
            .iter()
            .map(|package| Folder::Private(package.manifest().name.clone()))
            .chain([Folder::Shared])
    }

    /// A copy of the files in those folders.
    pub fn copy_data(&self, from: &dyn Storage) -> Result<MemoryStorage> {
        let mut copy: MemoryStorage = MemoryStorage::default();
        for folder in self.folders() {
            // An applet could not read such a folder or file either.
            for (name, _) in from.list(&folder).unwrap_or_default() {
                if let Ok(bytes) = from.read_all(&folder, &name) {
                    copy.write(&folder, &name, &bytes)?;
                }
            }
        }
        Ok(copy)
    }
}

/// All that decides a run.
#[derive(Clone)]
pub struct Course {
    pub plan: Plan,
    /// The files at the start.
    pub data: MemoryStorage,
    pub script: Script,
    pub end: Millis,
}

impl Course {
    /// Runs it from start to shutdown.
    pub fn run(&self, observe: Observer<'_>) -> Result<Session> {
        let mut session: Session =
            Session::start(self.plan.clone(), Box::new(self.data.clone()), observe)?;
        session.play(self.script.steps(), self.end, observe);
        session.finish(observe);
        Ok(session)
    }
}

/// Is called whenever the handset has new [happenings](Handset::happenings).
pub type Observer<'a> = &'a mut dyn FnMut(&Handset);

pub struct Session {
    handset: Handset,
    plan: Plan,
    data: MemoryStorage,
    inputs: Vec<(Millis, Input)>,
}

impl Session {
    /// Switches the handset on, with nothing running yet.
    pub fn new(plan: Plan, storage: Box<dyn Storage>) -> Result<Self> {
        let data: MemoryStorage = plan.copy_data(&*storage)?;
        let mut handset: Handset = Handset::with_storage(plan.setup.clone(), storage);
        if plan.has_home {
            handset.add(launcher()?)?;
            handset.set_home(LAUNCHER_CLASS);
        }
        plan.packages.iter().try_for_each(|package| handset.add(package.clone()))?;
        Ok(Self { handset, plan, data, inputs: Vec::new() })
    }

    pub fn start(plan: Plan, storage: Box<dyn Storage>, observe: Observer<'_>) -> Result<Self> {
        let mut session: Self = Self::new(plan, storage)?;
        session.start_applet(observe)?;
        Ok(session)
    }

    pub fn start_applet(&mut self, observe: Observer<'_>) -> Result<()> {
        self.handset
            .start(self.plan.applet, &self.plan.args)
            .or_else(|error| self.plan.check_module().and(Err(error.into())))?;
        observe(&self.handset);
        Ok(())
    }

    pub fn handset(&self) -> &Handset {
        &self.handset
    }

    pub fn storage(&mut self) -> &mut dyn Storage {
        self.handset.storage()
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Whether the applet has closed, with no launcher to go back to.
    pub fn is_over(&self) -> bool {
        !self.plan.has_home && self.handset.stack().all(|class| class != self.plan.applet)
    }

    pub fn input(&mut self, input: Input, observe: Observer<'_>) {
        self.inputs.push((self.handset.now(), input));
        self.handset.input(input);
        observe(&self.handset);
    }

    /// The clock stops early if the run is over.
    pub fn run_until(&mut self, until: Millis, observe: Observer<'_>) {
        while !self.is_over() && self.handset.step(until) {
            observe(&self.handset);
        }
    }

    /// Runs to `until`, with each input after the events that are due by its time.
    /// Returns the steps that are left.
    pub fn play<'a>(
        &mut self,
        steps: &'a [(Millis, Input)],
        until: Millis,
        observe: Observer<'_>,
    ) -> &'a [(Millis, Input)] {
        let (due, later) = steps.split_at(steps.partition_point(|(at, _)| *at <= until));
        for &(at, input) in due {
            self.run_until(at, observe);
            if !self.is_over() {
                self.input(input, observe);
            }
        }
        self.run_until(until, observe);
        later
    }

    pub fn finish(&mut self, observe: Observer<'_>) {
        self.handset.shut_down();
        observe(&self.handset);
    }

    /// The run so far.
    pub fn course(&self) -> Course {
        let script: Script = self.inputs.iter().copied().collect();
        Course { plan: self.plan.clone(), data: self.data.clone(), script, end: self.handset.now() }
    }
}
