//! What a package says about itself.

use std::collections::{BTreeMap, BTreeSet};

use aee_formats::text::TextError;
use aee_formats::versioned;
use aee_sdk::ClassId;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::error::PackageError;
use super::terms::Terms;
use crate::module::ModuleKind;
use crate::profile::Profile;
use crate::storage::FileName;

bitflags::bitflags! {
    /// What a module may do beyond the ordinary.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Privileges: u32 {
        /// Write to the shared folder.
        const SHARED_FILES = 1;
        /// Start other modules' applets, and post events to them.
        const START_APPLETS = 2;
    }
}

impl Privileges {
    /// Their names in a manifest, such as `shared_files`.
    pub fn names(self) -> Vec<String> {
        self.iter_names().map(|(name, _)| name.to_lowercase()).collect()
    }
}

impl Serialize for Privileges {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.names())
    }
}

impl<'a> Deserialize<'a> for Privileges {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        let find = |name: &String| -> Result<Self, D::Error> {
            Self::from_name(&name.to_uppercase()).ok_or_else(|| {
                let known: String = Self::all().names().join(", ");
                serde::de::Error::custom(format!("`{name}` is not a privilege; they are {known}"))
            })
        };
        Vec::<String>::deserialize(from)?.iter().map(find).collect()
    }
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "ClassId")]
struct ClassNumber(u32);

mod class_numbers {
    use super::{ClassId, Deserialize, Deserializer, Serializer};

    pub(super) fn serialize<S: Serializer>(ids: &[ClassId], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(ids.iter().map(|id| id.0))
    }

    pub(super) fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Vec<ClassId>, D::Error> {
        Ok(Vec::<u32>::deserialize(from)?.into_iter().map(ClassId).collect())
    }
}

/// One of a package's applets.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct AppletEntry {
    /// Its class.
    #[serde(with = "ClassNumber")]
    pub class: ClassId,
    /// What the launcher calls it.
    pub title: String,
    /// Its title in other languages, by their tags, such as `zh`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub titles: BTreeMap<String, String>,
}

impl AppletEntry {
    /// The applet of `class`.
    pub fn new(class: ClassId, title: &str) -> Self {
        Self { class, title: title.into(), titles: BTreeMap::new() }
    }

    /// Its title for a user of `language`. Failing `zh-tw`, that is the one for `zh`.
    pub fn title_in(&self, language: &str) -> &str {
        translated(&self.titles, language).unwrap_or(&self.title)
    }
}

fn translated<'a>(texts: &'a BTreeMap<String, String>, language: &str) -> Option<&'a str> {
    let find = |wanted: &str| texts.iter().find(|(tag, _)| tag.eq_ignore_ascii_case(wanted));
    find(language).or_else(|| find(language.split(['-', '_']).next()?)).map(|(_, text)| &**text)
}

/// What makes a package an add-on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct AddOnEntry {
    /// The name of the package that may read it.
    #[serde(rename = "for")]
    pub for_package: String,
    /// The start arguments with which that package's applet opens it.
    #[serde(default)]
    pub args: Vec<String>,
}

/// A package's `manifest.toml`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Manifest {
    format: u32,
    /// Names the package in commands, and its data folder.
    pub name: String,
    /// The author's version of it.
    pub version: String,
    /// The version of the module ABI that it was built for.
    pub abi: u32,
    /// What it may do beyond the ordinary.
    #[serde(default)]
    pub privileges: Privileges,
    /// The PNG resource that the launcher shows.
    pub icon: Option<String>,
    /// The built-in profile that it is made for, and gets unless the user names another.
    pub device: Option<String>,
    /// The classes that it offers to other modules.
    #[serde(default, with = "class_numbers")]
    pub classes: Vec<ClassId>,
    /// A digest of the sources that it was built from.
    pub source_digest: Option<String>,
    /// What a catalogue calls a package that has no applet.
    pub title: Option<String>,
    /// Who made it.
    pub author: Option<String>,
    /// What a catalogue says of it.
    pub description: Option<String>,
    /// The PNG resources that a catalogue's page shows.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub screenshots: Vec<String>,
    /// The names of the packages whose classes it calls, which a catalogue installs with it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub needs: Vec<String>,
    /// Its [title](Self::title) in other languages, by their tags.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub titles: BTreeMap<String, String>,
    /// Its description in other languages, by their tags.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub descriptions: BTreeMap<String, String>,
    /// How it is sold, unless it is free.
    pub terms: Option<Terms>,
    /// Its applets. The first is the one that the package's name starts.
    #[serde(default, rename = "applet")]
    pub applets: Vec<AppletEntry>,
    /// Only an add-on has this, and it has no applets, classes or privileges.
    pub add_on: Option<AddOnEntry>,
}

impl Manifest {
    const FORMAT: u32 = 1;
    /// Only a BREW module's file has this, so that an `aee` that cannot run it says why.
    const BREW_FORMAT: u32 = 2;
    const MAX_CLASSES: usize = 64;
    const MAX_TEXT_BYTES: usize = 64;
    const MAX_DESCRIPTION_BYTES: usize = 1000;
    /// For screenshots, and for the packages that it needs.
    const MAX_LISTED: usize = 8;
    /// The IDs below this are the maker's, so that no download can pose as a built-in applet.
    const FIRST_USER_CLASS: ClassId = ClassId(0x101);
    /// Static modules are the maker's too, but the IDs below this are the runtime's own.
    const FIRST_STATIC_CLASS: ClassId = ClassId(0x100);

    /// The manifest of a package with one applet, whose class ID follows from the name.
    pub fn new(name: &str) -> Self {
        let class = ClassId(xxhash_rust::xxh3::xxh3_64(name.as_bytes()) as u32 | 1 << 31);
        Self {
            format: Self::FORMAT,
            name: name.into(),
            version: "0.1.0".into(),
            abi: aee_sdk::abi::VERSION,
            privileges: Privileges::empty(),
            icon: None,
            device: None,
            classes: Vec::new(),
            source_digest: None,
            title: None,
            author: None,
            description: None,
            screenshots: Vec::new(),
            needs: Vec::new(),
            titles: BTreeMap::new(),
            descriptions: BTreeMap::new(),
            terms: None,
            applets: vec![AppletEntry::new(class, name)],
            add_on: None,
        }
    }

    /// The manifest of an add-on, with no start arguments.
    pub fn add_on(name: &str, for_package: &str) -> Self {
        let entry = AddOnEntry { for_package: for_package.into(), args: Vec::new() };
        Self { applets: Vec::new(), add_on: Some(entry), ..Self::new(name) }
    }

    /// Whether it is an add-on that names `other`, in any letter case.
    pub fn is_add_on_for(&self, other: &Self) -> bool {
        let add_on: Option<&AddOnEntry> = self.add_on.as_ref();
        add_on.is_some_and(|add_on| add_on.for_package.to_lowercase() == other.name.to_lowercase())
    }

    pub(crate) fn from_toml(text: &str) -> Result<Self, TextError> {
        Ok(Self { format: Self::FORMAT, ..versioned::parse(text, Self::BREW_FORMAT)? })
    }

    pub(crate) fn to_toml(&self, kind: ModuleKind) -> Result<String, toml::ser::Error> {
        let format: u32 = if kind == ModuleKind::Brew { Self::BREW_FORMAT } else { Self::FORMAT };
        toml::to_string(&Self { format, ..self.clone() })
    }

    /// What a user of `language` knows it by: its first applet's title, unless it has its own.
    pub fn title_in(&self, language: &str) -> &str {
        let applets: Option<&str> = self.applets.first().map(|applet| applet.title_in(language));
        let own: Option<&str> = translated(&self.titles, language).or(self.title.as_deref());
        own.or(applets).unwrap_or(&self.name)
    }

    /// Its description for a user of `language`, which may be empty.
    pub fn description_in(&self, language: &str) -> &str {
        translated(&self.descriptions, language).or(self.description.as_deref()).unwrap_or_default()
    }

    /// Checks a manifest that a catalogue lists, as it would be checked in its package.
    #[doc(hidden)]
    pub fn check_listed(&self) -> Result<(), PackageError> {
        let kind = if self.add_on.is_some() { ModuleKind::AddOn } else { ModuleKind::Sandboxed };
        self.check(kind).map_err(PackageError)
    }

    /// The IDs of its applets and its other classes.
    pub fn class_ids(&self) -> impl Iterator<Item = ClassId> {
        self.applets.iter().map(|applet| applet.class).chain(self.classes.iter().copied())
    }

    /// The profile of its [device](Self::device), if it names one.
    pub fn profile(&self) -> Option<Profile> {
        Profile::named(self.device.as_deref()?)
    }

    /// Whether a package may have this name. It has to be a plain folder name on every system.
    pub fn is_valid_name(name: &str) -> bool {
        FileName::new(name).is_some()
            && name.starts_with(char::is_alphanumeric)
            && name.chars().all(|letter| letter.is_alphanumeric() || "-_".contains(letter))
    }

    /// Checks that both packages can be on one handset.
    ///
    /// # Errors
    /// If they share a name, in any letter case, or a class ID.
    pub fn check_no_clash(&self, other: &Self) -> Result<(), PackageError> {
        if self.name.to_lowercase() == other.name.to_lowercase() {
            return Err(PackageError(format!("the name {} is taken by {}", self.name, other.name)));
        }
        match self.class_ids().find(|class| other.class_ids().any(|taken| taken == *class)) {
            Some(class) => Err(PackageError(format!(
                "class {class} of {} is taken by {}",
                self.name, other.name
            ))),
            None => Ok(()),
        }
    }

    pub(crate) fn check(&self, kind: ModuleKind) -> Result<(), String> {
        let limit: usize = Self::MAX_TEXT_BYTES;
        if !Self::is_valid_name(&self.name) {
            return Err(format!(
                "the name `{:.80}` is not 1 to {limit} bytes of letters, digits, `-` and `_`, \
                 or is a device's, such as NUL",
                self.name
            ));
        }
        let titles = self.applets.iter().flat_map(|one| one.titles.values().chain([&one.title]));
        let mut texts =
            titles.chain([&self.version]).chain(&self.title).chain(self.titles.values());
        if let Some(text) =
            texts.find(|text| !(1..=limit).contains(&text.len()) || text.contains(char::is_control))
        {
            return Err(format!(
                "the title or version `{text:.80}` is not one line of 1 to {limit} bytes"
            ));
        }
        if let Some(device) = self.device.as_ref().filter(|_| self.profile().is_none()) {
            return Err(format!("the device `{device:.80}` is not basic, standard or large"));
        }
        self.check_for_catalogues()?;
        match (&self.add_on, kind) {
            (Some(add_on), ModuleKind::AddOn) => self.check_add_on(add_on),
            (Some(_), _) => Err("it has both an [add_on] table and a module".into()),
            (None, ModuleKind::AddOn) => Err("it has no [add_on] table".into()),
            (None, _) => self.check_classes(kind),
        }
    }

    fn check_for_catalogues(&self) -> Result<(), String> {
        let (line, text): (usize, usize) = (Self::MAX_TEXT_BYTES, Self::MAX_DESCRIPTION_BYTES);
        let mut lines = self.author.iter().chain(self.terms.iter().flat_map(|terms| &terms.price));
        if let Some(bad) = lines.find(|it| it.len() > line || it.contains(char::is_control)) {
            return Err(format!(
                "the author or price `{bad:.80}` is not one line of at most {line} bytes"
            ));
        }
        if self.description.iter().chain(self.descriptions.values()).any(|it| it.len() > text) {
            return Err(format!("a description is over the limit of {text} bytes"));
        }
        if self.screenshots.len().max(self.needs.len()) > Self::MAX_LISTED {
            return Err(format!(
                "`screenshots` and `needs` each list at most {}",
                Self::MAX_LISTED
            ));
        }
        if let Some(name) = self.needs.iter().find(|name| !Self::is_valid_name(name)) {
            return Err(format!("it needs `{name:.80}`, which is not a package's name"));
        }
        if self.terms.is_some() && self.applets.is_empty() {
            return Err("terms are checked when an applet is launched, and it has none".into());
        }
        self.terms.as_ref().map_or(Ok(()), Terms::check)
    }

    fn check_add_on(&self, AddOnEntry { for_package, args }: &AddOnEntry) -> Result<(), String> {
        if self.class_ids().next().is_some() || !self.privileges.is_empty() {
            return Err("an add-on cannot have applets, classes or privileges".into());
        }
        if !Self::is_valid_name(for_package) || self.is_add_on_for(self) {
            return Err(format!(
                "it is an add-on for `{for_package:.80}`, which is not another package's name"
            ));
        }
        match args.iter().find(|arg| arg.contains(char::is_control)) {
            Some(arg) => Err(format!("the start argument `{arg:.80}` is not one line of text")),
            None => Ok(()),
        }
    }

    fn check_classes(&self, kind: ModuleKind) -> Result<(), String> {
        let is_static: bool = kind == ModuleKind::Static;
        let lowest: ClassId =
            if is_static { Self::FIRST_STATIC_CLASS } else { Self::FIRST_USER_CLASS };
        let mut seen: BTreeSet<ClassId> = BTreeSet::new();
        for class in self.class_ids() {
            if class < lowest {
                let first: ClassId = Self::FIRST_USER_CLASS;
                return Err(format!("class {class} is reserved: IDs start at {first}"));
            }
            if !seen.insert(class) {
                return Err(format!("class {class} is listed twice"));
            }
        }
        if !(1..=Self::MAX_CLASSES).contains(&seen.len()) {
            return Err(format!(
                "it lists {} applets and classes, and must list 1 to {}",
                seen.len(),
                Self::MAX_CLASSES
            ));
        }
        Ok(())
    }
}
