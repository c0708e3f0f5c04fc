//! A project in C or C++, which clang builds for the sandbox.

use std::path::{Path, PathBuf};
use std::process::Command;

use aee_runtime::{Manifest, Package, Resources};
use anyhow::{Result, ensure};
use tempfile::TempDir;

use super::clang::{self, is_cpp, run};
use super::settings::Settings;
use super::{Progress, c_header, files};
use crate::disk::{self, At, has_extension};

const SUPPORT: &str = include_str!("../../c/support.c");
const CPP_SUPPORT: &str = include_str!("../../c/support.cpp");
const COMPILER_FLAGS: [&str; 6] =
    ["-Os", "-Wall", "-mbulk-memory", "-mmutable-globals", "-ffreestanding", "-c"];
const CPP_FLAGS: [&str; 5] = [
    "-std=c++20",
    "-fno-exceptions",
    "-fno-rtti",
    "-fno-threadsafe-statics",
    "-fno-c++-static-destructors",
];
const LINKER_FLAGS: [&str; 5] = [
    "-nostdlib",
    "-Wl,--no-entry",
    "-Wl,--stack-first",
    "-Wl,--export=__stack_pointer",
    // Or the linker would run the constructors on every call.
    "-Wl,--export=__wasm_call_ctors",
];

pub struct CProject {
    pub(super) folder: PathBuf,
    settings: Settings,
}

impl CProject {
    pub(super) fn new(folder: &Path, settings: Settings) -> Result<Self> {
        Ok(Self { folder: dunce::canonicalize(folder).at(folder)?, settings })
    }

    pub(super) fn sources(&self) -> Vec<PathBuf> {
        [vec![self.folder.join("src")], self.settings.sources(&self.folder)].concat()
    }

    pub(super) fn build(&self, progress: Progress) -> Result<Package> {
        let mut manifest: Manifest = self.settings.manifest_of(&self.folder);
        manifest.source_digest =
            Some(format!("{:032x}", files::hash_sources(&self.sources())?.digest128()));
        let resources: Resources = self.settings.read_resources(&self.folder)?;
        let wasm: Vec<u8> = self.compile(progress).at(&self.folder)?;
        Package::sandboxed(manifest, resources, wasm).at(&self.folder)
    }

    fn compile(&self, progress: Progress) -> Result<Vec<u8>> {
        let mut units: Vec<PathBuf> = files::files_under(&self.folder.join("src"))
            .flatten()
            .filter(|path| is_cpp(path) || has_extension(path, &["c"]))
            .map(|path| files::name_from(&self.folder, &path).into())
            .collect();
        ensure!(
            !units.is_empty(),
            "it has no Cargo.toml, and no C or C++ under src, so it is not an applet's project"
        );
        let scratch = TempDir::new()?;
        let put = |name: &str, text: &str| -> Result<PathBuf> {
            let path: PathBuf = scratch.path().join(name);
            std::fs::write(&path, text).at(&path).map(|()| path.clone())
        };
        put("aee.h", &c_header::text())?;
        if units.iter().any(|path| is_cpp(path)) {
            units.push(put("support.cpp", CPP_SUPPORT)?);
        }
        units.push(put("support.c", SUPPORT)?);

        let module: PathBuf = scratch.path().join("module.wasm");
        let mut linker: Command = self.clang();
        linker.args(LINKER_FLAGS).arg(format!("-Wl,-z,stack-size={}", self.settings.stack_bytes()));
        for (number, unit) in units.iter().enumerate() {
            let object: PathBuf = scratch.path().join(format!("{number}.o"));
            let mut compiler: Command = self.clang();
            compiler.args(COMPILER_FLAGS).arg("-I").arg(scratch.path());
            if is_cpp(unit) {
                compiler.args(CPP_FLAGS);
            }
            compiler.args(["-x", if is_cpp(unit) { "c++" } else { "c" }]);
            run(compiler.arg(unit).arg("-o").arg(&object), progress)?;
            linker.arg(object);
        }
        run(linker.arg("-o").arg(&module), progress)?;
        disk::read(&module, Package::MAX_BYTES)
    }

    fn clang(&self) -> Command {
        let mut clang: Command = clang::command(&self.folder);
        clang.arg("--target=wasm32");
        clang
    }
}
