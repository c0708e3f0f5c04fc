//! Follows what is installed while the window is open.

use std::path::PathBuf;
use std::time::{Duration, Instant, SystemTime};

use aee_runtime::{Manifest, Package, Storage};
use aee_sdk::ClassId;
use aee_session::RunConfig;
use anyhow::Result;

use crate::data::{DataFolder, Installed, Origin};
use crate::run_builder::{self, Files, RunBuilder};

const BETWEEN_LOOKS: Duration = Duration::from_millis(500);

/// Each file that says what is installed, with its length and its date.
type Stamp = Vec<(PathBuf, u64, Option<SystemTime>)>;

pub(super) struct Library {
    folder: DataFolder,
    installed: Vec<Installed>,
    /// What the run took from a file or a project, in place of anything installed.
    stand_ins: Vec<Package>,
    /// The name of the one that has files of its own, and not a standby's.
    own_name: Option<String>,
    stamp: Stamp,
    last_look: Instant,
    /// The applets that were open when one of them could not be replaced.
    pub waits_for: Option<Vec<ClassId>>,
}

fn stamp(folder: &DataFolder) -> Stamp {
    let entries = folder.package_folders().into_iter().flat_map(|place| place.read_dir());
    let described = entries.flatten().flatten().filter_map(|entry| {
        let file: std::fs::Metadata = entry.metadata().ok()?;
        Some((entry.path(), file.len(), file.modified().ok()))
    });
    let mut stamp: Stamp = described.collect();
    stamp.sort();
    stamp
}

impl Library {
    /// For a run that the builder has just built, if that has the user's files.
    pub(super) fn of(builder: &RunBuilder<'_>, config: &RunConfig) -> Result<Option<Self>> {
        let Files::Kept(folder) = &builder.files else { return Ok(None) };
        let mut stand_ins: Vec<Package> = builder.source.add_on().into_iter().collect();
        stand_ins.extend(config.source.is_some().then(|| config.package()).transpose()?);
        Ok(Some(Self {
            stamp: stamp(folder),
            installed: folder.installed()?,
            folder: folder.clone(),
            stand_ins,
            own_name: builder.name_with_own_files(config)?,
            last_look: Instant::now(),
            waits_for: None,
        }))
    }

    /// A state may hold a package that has a standby's name and is not that standby.
    pub(super) fn storage(&self, config: &RunConfig) -> Box<dyn Storage> {
        let is_in_run = |standby: &&Manifest| -> bool {
            let mut manifests = config.packages.iter().map(Package::manifest);
            self.own_name.as_ref() != Some(&standby.name)
                && manifests.any(|one| one.class_ids().eq(standby.class_ids()))
        };
        let standbys = self.installed.iter().filter(|one| one.origin == Origin::Standby);
        let manifests = standbys.map(|one| one.package.manifest()).filter(is_in_run);
        let mut folder: DataFolder = self.folder.clone();
        folder.standbys = manifests.map(|standby| standby.name.clone()).collect();
        Box::new(folder.storage())
    }

    pub(super) fn packages(&self) -> Vec<Package> {
        let mut packages: Vec<Package> = self.stand_ins.clone();
        self.add_installed(&mut packages);
        packages
    }

    pub(super) fn add_installed(&self, packages: &mut Vec<Package>) {
        run_builder::add_installed(packages, &self.installed);
    }

    /// Whether the run should be given its [packages](Self::packages) again.
    pub(super) fn has_news(&mut self, open: &[ClassId]) -> Result<bool> {
        if self.last_look.elapsed() >= BETWEEN_LOOKS {
            self.last_look = Instant::now();
            let stamp: Stamp = stamp(&self.folder);
            if stamp != self.stamp {
                self.stamp = stamp;
                self.installed = self.folder.installed()?;
                return Ok(true);
            }
        }
        Ok(self.waits_for.take_if(|were_open| were_open != open).is_some())
    }
}
