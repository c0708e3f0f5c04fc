//! The `.aee` file: a zip of `manifest.toml`, `resources/` and, but for an add-on, `module.wasm`.

use std::error::Error;

use aee_formats::archive;
use aee_formats::text::printable;

use super::contents::Package;
use super::error::PackageError;
use super::layout::{self, MANIFEST, MODULE, Parts, RESOURCES};
use super::manifest::Manifest;

impl Package {
    /// Reads an `.aee` file. Its module is not compiled until it is used or [checked](Self::check).
    ///
    /// # Errors
    /// If it is damaged, of a later format, or past a limit.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, PackageError> {
        let Parts { manifest, module, resources, warning } =
            archive::entries(bytes, "an .aee package", Self::MAX_BYTES)
                .and_then(layout::find_parts)
                .map_err(PackageError)?;
        let manifest: Manifest = read_manifest(&manifest)
            .map_err(|cause| PackageError(format!("{MANIFEST}: {cause}")))?;
        let package: Result<Self, PackageError> = match module {
            Ok(wasm) => Self::sandboxed(manifest, resources, wasm),
            Err(_) if manifest.add_on.is_some() => Self::add_on(manifest, resources),
            Err(cause) => return Err(PackageError(cause)),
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
    /// Unless the package is sandboxed, or an add-on.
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
    if package.wasm().is_none() && package.manifest().add_on.is_none() {
        return Err("only a sandboxed module can be packed".into());
    }
    let manifest: String = toml::to_string(package.manifest())?;
    let resources =
        package.resources().iter().map(|(name, bytes)| (format!("{RESOURCES}{name}"), &bytes[..]));
    let module: Option<(String, &[u8])> = package.wasm().map(|wasm| (MODULE.into(), wasm));
    let files = [(MANIFEST.into(), manifest.as_bytes())].into_iter().chain(module).chain(resources);
    Ok(archive::zip(files)?)
}
