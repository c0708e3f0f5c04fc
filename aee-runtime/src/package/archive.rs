//! The `.aee` file: a zip of `manifest.toml`, `module.wasm` and `resources/`.

use std::error::Error;

use aee_formats::archive::{self, Files};

use super::contents::{Package, Resources};
use super::error::PackageError;
use super::manifest::Manifest;

const MANIFEST: &str = "manifest.toml";
const MODULE: &str = "module.wasm";
const RESOURCES: &str = "resources/";

impl Package {
    /// Reads an `.aee` file. Its module is not compiled until it is used or [checked](Self::check).
    ///
    /// # Errors
    /// If it is damaged, of a later format, or past a limit.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, PackageError> {
        let mut files: Files =
            archive::unzip(bytes, "an .aee package", Self::MAX_BYTES).map_err(PackageError)?;
        let mut take = |name: &str| -> Result<Vec<u8>, PackageError> {
            files.remove(name).ok_or_else(|| PackageError(format!("it has no {name}")))
        };
        let manifest: Manifest = read_manifest(&take(MANIFEST)?)
            .map_err(|cause| PackageError(format!("{MANIFEST}: {cause}")))?;
        let wasm: Vec<u8> = take(MODULE)?;
        let resources: Resources = files
            .into_iter()
            .filter_map(|(name, bytes)| Some((name.strip_prefix(RESOURCES)?.to_owned(), bytes)))
            .collect();
        Self::sandboxed(manifest, resources, wasm)
    }

    /// The `.aee` file.
    ///
    /// # Errors
    /// Unless the package is sandboxed.
    pub fn to_bytes(&self) -> Result<Vec<u8>, PackageError> {
        write(self).map_err(|error| PackageError(error.to_string()))
    }
}

fn read_manifest(bytes: &[u8]) -> Result<Manifest, Box<dyn Error>> {
    Ok(Manifest::from_toml(str::from_utf8(bytes)?)?)
}

fn write(package: &Package) -> Result<Vec<u8>, Box<dyn Error>> {
    let wasm: &[u8] = package.wasm().ok_or("only a sandboxed module can be packed")?;
    let manifest: String = toml::to_string(package.manifest())?;
    let resources =
        package.resources().iter().map(|(name, bytes)| (format!("{RESOURCES}{name}"), &bytes[..]));
    let code = [(MANIFEST.into(), manifest.as_bytes()), (MODULE.into(), wasm)];
    Ok(archive::zip(code.into_iter().chain(resources))?)
}
