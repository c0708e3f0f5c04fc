//! What a package holds, and the limits on it. Each engine adds the constructor for its own kind.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::error::PackageError;
use super::manifest::Manifest;
use crate::graphics::Picture;
use crate::module::{Code, ModuleKind};

/// A package's read-only files, by name.
pub type Resources = BTreeMap<String, Vec<u8>>;

/// A module of any kind or an add-on, ready to be added to a handset. Clones share their contents.
#[derive(Clone)]
pub struct Package(Arc<Contents>);

struct Contents {
    /// The manifest's name again, in the form that every record shares.
    name: Arc<str>,
    manifest: Manifest,
    resources: Resources,
    /// Its code's, which every host call asks for.
    kind: ModuleKind,
    code: Box<dyn Code>,
}

impl fmt::Debug for Package {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Package({}, {})", self.manifest().name, self.kind().name())
    }
}

impl Package {
    /// The most that a package may take, packed or unpacked.
    pub const MAX_BYTES: usize = 32 << 20;
    const MAX_RESOURCES: usize = 4096;
    const MAX_RESOURCE_NAME_BYTES: usize = 255;
    const MAX_ICON_SIDE: i32 = 64;

    pub(crate) fn new(
        manifest: Manifest,
        resources: Resources,
        code: impl Code + 'static,
    ) -> Result<Self, PackageError> {
        manifest.check(code.kind()).map_err(PackageError)?;
        let module_bytes: usize = code.wasm().or(code.arm()).map_or(0, <[u8]>::len);
        check_resources(&resources, module_bytes).map_err(PackageError)?;
        if let Some(icon) = &manifest.icon {
            check_icon(icon, &resources)
                .map_err(|cause| PackageError(format!("the icon {icon:.80}: {cause}")))?;
        }
        Ok(Self::unchecked(manifest, resources, code))
    }

    /// For the handset's own package, which takes reserved class IDs, and for copies.
    pub(crate) fn unchecked(
        manifest: Manifest,
        resources: Resources,
        code: impl Code + 'static,
    ) -> Self {
        let name = Arc::from(manifest.name.as_str());
        Self(Arc::new(Contents {
            name,
            manifest,
            resources,
            kind: code.kind(),
            code: Box::new(code),
        }))
    }

    /// What it says about itself.
    pub fn manifest(&self) -> &Manifest {
        &self.0.manifest
    }

    /// Its read-only files.
    pub fn resources(&self) -> &Resources {
        &self.0.resources
    }

    /// How its code is loaded.
    pub fn kind(&self) -> ModuleKind {
        self.0.kind
    }

    /// Its WebAssembly module, if it is sandboxed.
    pub fn wasm(&self) -> Option<&[u8]> {
        self.0.code.wasm()
    }

    /// Its `.mod` file, if it is a BREW module.
    pub fn arm(&self) -> Option<&[u8]> {
        self.0.code.arm()
    }

    /// Its module's file, of either kind.
    #[doc(hidden)]
    pub fn binary(&self) -> Option<&[u8]> {
        self.wasm().or(self.arm())
    }

    /// Whether both say and hold the same. A native module has only its manifest to go by.
    #[doc(hidden)]
    pub fn is_same_as(&self, other: &Self) -> bool {
        let contents = |one| (Self::manifest(one), one.kind(), one.binary(), one.resources());
        Arc::ptr_eq(&self.0, &other.0) || contents(self) == contents(other)
    }

    pub(crate) fn name(&self) -> Arc<str> {
        self.0.name.clone()
    }

    pub(crate) fn code(&self) -> &dyn Code {
        &*self.0.code
    }
}

fn check_resources(resources: &Resources, module_bytes: usize) -> Result<(), String> {
    if resources.len() > Package::MAX_RESOURCES {
        return Err(format!(
            "it has {} resources, and the limit is {}",
            resources.len(),
            Package::MAX_RESOURCES
        ));
    }
    let bytes: usize = module_bytes + resources.values().map(Vec::len).sum::<usize>();
    if bytes > Package::MAX_BYTES {
        return Err(format!("it holds {bytes} bytes, and the limit is {}", Package::MAX_BYTES));
    }
    let limit: usize = Package::MAX_RESOURCE_NAME_BYTES;
    let is_plain = |name: &str| -> bool {
        name.len() <= limit && name.split(['/', '\\']).all(|part| !["", ".", ".."].contains(&part))
    };
    match resources.keys().find(|name| !is_plain(name)) {
        Some(name) => Err(format!(
            "the resource `{name:.80}` is not a plain relative name of at most {limit} bytes"
        )),
        None => Ok(()),
    }
}

fn check_icon(name: &str, resources: &Resources) -> Result<(), String> {
    let png: &[u8] = resources.get(name).ok_or_else(|| {
        // Windows would take these for one name.
        let fold = |name: &str| -> String { name.to_lowercase().replace('\\', "/") };
        let folded: String = fold(name);
        match resources.keys().find(|other| fold(other) == folded) {
            Some(other) => format!(
                "it is not among the resources, but {other:.80} is; letter case and slashes matter"
            ),
            None => "it is not among the resources".into(),
        }
    })?;
    let aee_sdk::Size { width, height } =
        Picture::png_size(png).map_err(|error| error.to_string())?;
    if width.max(height) > Package::MAX_ICON_SIDE {
        return Err(format!(
            "it is {width}x{height}, and the limit is {} a side",
            Package::MAX_ICON_SIDE
        ));
    }
    Ok(())
}
