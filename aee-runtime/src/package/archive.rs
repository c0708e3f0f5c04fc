//! The `.aee` file: a zip of `manifest.toml`, `resources/` and, but for an add-on, `module.wasm`
//! or a BREW module's `module.mod`.

use std::error::Error;

use aee_formats::archive;
use aee_formats::text::printable;

use super::contents::Package;
use super::error::PackageError;
use super::layout::{self, BREW_MODULE, MANIFEST, MODULE, Parts, RESOURCES};
use super::manifest::Manifest;

impl Package {
    /// Reads an `.aee` file. Its module is not compiled until it is used or [checked](Self::check).
    ///
    /// # Errors
    /// If it is damaged, of a later format, or past a limit.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, PackageError> {
        let Parts { manifest, module, brew_module, resources, warning } =
            archive::entries(bytes, "an .aee package", Self::MAX_BYTES)
                .and_then(layout::find_parts)
                .map_err(PackageError)?;
        let manifest: Manifest = read_manifest(&manifest)
            .map_err(|cause| PackageError(format!("{MANIFEST}: {cause}")))?;
        let package: Result<Self, PackageError> = match (module, brew_module) {
            (Ok(wasm), _) => Self::sandboxed(manifest, resources, wasm),
            (Err(_), _) if manifest.add_on.is_some() => Self::add_on(manifest, resources),
            (Err(_), Some(arm)) => Self::brew(manifest, resources, arm),
            (Err(cause), None) => return Err(PackageError(cause)),
        };
        let Some(warning) = warning else { return package };
        let package: Self =
            package.map_err(|PackageError(cause)| PackageError(format!("{cause}; {warning}")))?;
        log::warn!("{}: {}", package.name(), printable(&warning));
        Ok(package)
    }

    /// The `.aee` file.
    ///
    /// # Errors
    /// Unless the package is sandboxed, a BREW module or an add-on.
    pub fn to_bytes(&self) -> Result<Vec<u8>, PackageError> {
        write(self).map_err(|error| PackageError(error.to_string()))
    }
}

fn read_manifest(bytes: &[u8]) -> Result<Manifest, Box<dyn Error>> {
    let text: &str =
        str::from_utf8(bytes).map_err(|error| format!("it is not UTF-8 text: {error}"))?;
    Ok(Manifest::from_toml(text)?)
}

fn write(package: &Package) -> Result<Vec<u8>, Box<dyn Error>> {
    if package.binary().is_none() && package.manifest().add_on.is_none() {
        return Err("only a sandboxed module can be packed".into());
    }
    let manifest: String = package.manifest().to_toml(package.kind())?;
    let resources =
        package.resources().iter().map(|(name, bytes)| (format!("{RESOURCES}{name}"), &bytes[..]));
    let name: &str = if package.arm().is_some() { BREW_MODULE } else { MODULE };
    let module: Option<(String, &[u8])> = package.binary().map(|code| (name.into(), code));
    let files = [(MANIFEST.into(), manifest.as_bytes())].into_iter().chain(module).chain(resources);
    Ok(archive::zip(files)?)
}
