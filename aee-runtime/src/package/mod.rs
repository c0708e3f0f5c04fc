//! A module with its manifest and resources.

mod archive;
mod manifest;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

pub use archive::{unzip, zip};
pub use manifest::{AppletEntry, Manifest, Privileges};

use crate::module::{Code, Loaded, Probe};
use crate::{ModuleKind, Picture, Profile, printable};

/// A package's read-only files, by name.
pub type Resources = BTreeMap<String, Vec<u8>>;

/// Why a package was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", printable(.0))]
pub struct PackageError(pub(crate) String);

/// A module of any kind, ready to be added to a handset. Clones share their contents.
#[derive(Clone)]
pub struct Package(Arc<Contents>);

struct Contents {
    /// The manifest's name again, in the form that every record shares.
    name: Arc<str>,
    manifest: Manifest,
    resources: Resources,
    code: Code,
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

    /// Reads an `.aee` file. Its module is not compiled until it is used or [checked](Self::check).
    ///
    /// # Errors
    /// If it is damaged, of a later format, or past a limit.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, PackageError> {
        let (manifest, wasm, resources): (Manifest, Vec<u8>, Resources) =
            archive::read(bytes).map_err(PackageError)?;
        Self::sandboxed(manifest, resources, wasm)
    }

    /// A package around a WebAssembly module.
    ///
    /// # Errors
    /// If the manifest or the resources break a rule.
    pub fn sandboxed(
        manifest: Manifest,
        resources: Resources,
        wasm: Vec<u8>,
    ) -> Result<Self, PackageError> {
        Self::new(manifest, resources, Code::sandboxed(wasm, None))
    }

    /// This package with an instrumented module in place of its own.
    #[doc(hidden)]
    pub fn with_probe(&self, wasm: Vec<u8>, probe: Arc<dyn Probe>) -> Self {
        Self::built_in(
            self.manifest().clone(),
            self.resources().clone(),
            Code::sandboxed(wasm, Some(probe)),
        )
    }

    /// A static package, around the `MODULE` that [`aee_sdk::export!`] defines.
    ///
    /// # Errors
    /// If the manifest or the resources break a rule.
    pub fn linked(
        manifest: Manifest,
        resources: Resources,
        module: aee_sdk::Module,
    ) -> Result<Self, PackageError> {
        Self::new(manifest, resources, Code::Static(module))
    }

    /// A native package, around the dynamic library built from the crate `crate_name`.
    ///
    /// # Safety
    /// The library runs inside this process, so it must be a trusted build of an applet.
    ///
    /// # Errors
    /// If the library does not load, or the manifest or the resources break a rule.
    #[allow(unsafe_code)]
    pub unsafe fn native(
        manifest: Manifest,
        resources: Resources,
        library: &std::path::Path,
        crate_name: &str,
    ) -> Result<Self, PackageError> {
        // SAFETY: the caller trusts the library.
        let code: Code = unsafe { Code::native(library, crate_name) }.map_err(PackageError)?;
        Self::new(manifest, resources, code)
    }

    fn new(manifest: Manifest, resources: Resources, code: Code) -> Result<Self, PackageError> {
        manifest.check(code.kind()).map_err(PackageError)?;
        check_resources(&resources, code.wasm().map_or(0, <[u8]>::len)).map_err(PackageError)?;
        if let Some(icon) = &manifest.icon {
            check_icon(resources.get(icon))
                .map_err(|cause| PackageError(format!("the icon {icon:.80}: {cause}")))?;
        }
        Ok(Self::built_in(manifest, resources, code))
    }

    /// The handset's own packages need no checks, and take reserved class IDs.
    pub(crate) fn built_in(manifest: Manifest, resources: Resources, code: Code) -> Self {
        Self(Arc::new(Contents { name: manifest.name.as_str().into(), manifest, resources, code }))
    }

    /// The `.aee` file.
    ///
    /// # Errors
    /// Unless the package is sandboxed.
    pub fn to_bytes(&self) -> Result<Vec<u8>, PackageError> {
        let wasm: &[u8] = self
            .wasm()
            .ok_or_else(|| PackageError("only a sandboxed module can be packed".into()))?;
        archive::write(self.manifest(), wasm, self.resources())
            .map_err(|error| PackageError(error.to_string()))
    }

    /// Loads the module once, to learn whether a handset of this profile can.
    ///
    /// # Errors
    /// For an invalid module, a missing host call, another ABI version or too little memory.
    pub fn check(&self, profile: Profile) -> Result<(), PackageError> {
        Loaded::new(self, profile).map(drop)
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
        self.0.code.kind()
    }

    /// Its WebAssembly module, if it is sandboxed.
    pub fn wasm(&self) -> Option<&[u8]> {
        self.0.code.wasm()
    }

    pub(crate) fn name(&self) -> Arc<str> {
        self.0.name.clone()
    }

    pub(crate) fn code(&self) -> &Code {
        &self.0.code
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

fn check_icon(png: Option<&Vec<u8>>) -> Result<(), String> {
    let png: &[u8] = png.ok_or("it is not among the resources")?;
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
