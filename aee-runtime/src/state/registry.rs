//! The packages on the handset, and which has which class.

use aee_sdk::ClassId;

use crate::package::{AppletEntry, Package, PackageError};

#[derive(Default)]
pub(crate) struct Registry {
    packages: Vec<Package>,
}

impl Registry {
    pub(crate) fn add(&mut self, package: Package) -> Result<(), PackageError> {
        for other in &self.packages {
            package.manifest().check_no_clash(other.manifest())?;
        }
        self.packages.push(package);
        Ok(())
    }

    /// In the order that they were added.
    pub(crate) fn packages(&self) -> impl Iterator<Item = &Package> {
        self.packages.iter()
    }

    pub(crate) fn applets(&self) -> impl Iterator<Item = &AppletEntry> {
        self.packages().flat_map(|package| &package.manifest().applets)
    }

    pub(crate) fn package_of_applet(&self, class: ClassId) -> Option<&Package> {
        self.packages()
            .find(|package| package.manifest().applets.iter().any(|applet| applet.class == class))
    }

    /// The package that offers this class to other modules.
    pub(crate) fn package_of_class(&self, class: ClassId) -> Option<&Package> {
        self.packages().find(|package| package.manifest().classes.contains(&class))
    }

    pub(crate) fn add_ons_for(&self, package: &Package) -> impl Iterator<Item = &Package> {
        self.packages().filter(|other| other.manifest().is_add_on_for(package.manifest()))
    }

    pub(crate) fn named(&self, name: &str) -> Option<&Package> {
        self.packages().find(|package| package.manifest().name == name)
    }

    pub(crate) fn title(&self, class: ClassId, language: &str) -> String {
        let entry: Option<&AppletEntry> = self.applets().find(|applet| applet.class == class);
        entry.map_or_else(|| class.to_string(), |applet| applet.title_in(language).into())
    }
}
