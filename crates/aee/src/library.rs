//! Follows what is installed while a handset runs.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

use aee_catalogue::ShopCounter;
use aee_runtime::{Manifest, Package, Storage};
use aee_sdk::ClassId;
use aee_session::{Counter, RunConfig};
use anyhow::Result;

use crate::data::{DataFolder, Installed, Origin, Stamp};
use crate::depot::{DesktopDepot, Pace};
use crate::run_builder::{self, Files, RunBuilder};

const BETWEEN_LOOKS: Duration = Duration::from_millis(500);

pub struct Library {
    folder: DataFolder,
    installed: Vec<Installed>,
    /// What the run took from a file or a project, in place of anything installed.
    stand_ins: Vec<Package>,
    /// The name of the one that has files of its own, and not a standby's.
    own_name: Option<String>,
    stamp: Stamp,
    last_look: Instant,
    /// Whether `installed` is out of date. The Shop sets it too.
    is_stale: Rc<Cell<bool>>,
    /// The applets that were open when one of them could not be replaced.
    pub waits_for: Option<Vec<ClassId>>,
}

impl Library {
    /// For a run that the builder has just built, if that has the user's files.
    pub fn of(builder: &RunBuilder<'_>, config: &RunConfig) -> Result<Option<Self>> {
        let Files::Kept(folder) = &builder.files else { return Ok(None) };
        let mut stand_ins: Vec<Package> = builder.source.add_on().into_iter().collect();
        stand_ins.extend(config.source.is_some().then(|| config.package()).transpose()?);
        Ok(Some(Self {
            stamp: folder.stamp(),
            installed: folder.installed()?,
            folder: folder.clone(),
            stand_ins,
            own_name: builder.name_with_own_files(config)?,
            last_look: Instant::now(),
            is_stale: Rc::default(),
            waits_for: None,
        }))
    }

    /// A state may hold a package that has a standby's name and is not that standby.
    pub fn storage(&self, config: &RunConfig) -> Box<dyn Storage> {
        let is_in_run = |standby: &&Manifest| -> bool {
            let mut manifests = config.packages.iter().map(Package::manifest);
            self.own_name.as_ref() != Some(&standby.name)
                && manifests.any(|one| one.class_ids().eq(standby.class_ids()))
        };
        let standbys = self.installed.iter().filter(|one| one.origin == Origin::Standby);
        let manifests = standbys.map(|one| one.package.manifest()).filter(is_in_run);
        let mut folder: DataFolder = self.folder.clone();
        folder.standbys = manifests.map(|standby| standby.name.clone()).collect();
        folder.storage_for(config)
    }

    pub fn packages(&self) -> Vec<Package> {
        let mut packages: Vec<Package> = self.stand_ins.clone();
        self.add_installed(&mut packages);
        packages
    }

    pub fn add_installed(&self, packages: &mut Vec<Package>) {
        run_builder::add_installed(packages, &self.installed);
    }

    /// For the run's Shop, whose installs are [news](Self::has_news) at once.
    pub fn counter(&self, pace: Pace) -> Box<dyn Counter> {
        let mut depot = DesktopDepot::new(&self.folder, pace);
        depot.has_changed = self.is_stale.clone();
        Box::new(ShopCounter::new(Box::new(depot)))
    }

    /// Now and then, finds out whether another process has installed or removed anything.
    pub fn look_for_changes(&mut self) {
        if self.last_look.elapsed() >= BETWEEN_LOOKS {
            self.last_look = Instant::now();
            self.is_stale.set(self.is_stale.get() || self.folder.stamp() != self.stamp);
        }
    }

    /// Whether the run should be given its [packages](Self::packages) again.
    pub fn has_news(&mut self, open: &[ClassId]) -> Result<bool> {
        if self.is_stale.take() {
            self.stamp = self.folder.stamp();
            self.installed = self.folder.installed()?;
            return Ok(true);
        }
        Ok(self.waits_for.take_if(|were_open| were_open != open).is_some())
    }
}
