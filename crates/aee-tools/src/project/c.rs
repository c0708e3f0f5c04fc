//! A project in C or C++, which clang builds for the sandbox.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use aee_runtime::{Manifest, Package, Resources};
use anyhow::{Context, Result, anyhow, ensure};
use tempfile::TempDir;

use super::settings::Settings;
use super::{Progress, c_header, files};
use crate::disk::{self, At, has_extension};

const SUPPORT: &str = include_str!("../../c/support.c");
const CPP_SUPPORT: &str = include_str!("../../c/support.cpp");
const NEEDS_CLANG: &str = "C for the sandbox needs clang and lld, as from `apt install clang lld` \
    or `brew install llvm lld`; AEE_CLANG may name the compiler";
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

fn is_cpp(path: &Path) -> bool {
    has_extension(path, &["cpp", "cc", "cxx"])
}

impl CProject {
    pub(super) fn is_in(folder: &Path) -> bool {
        folder.join(Settings::FILE).exists()
    }

    pub(super) fn open(folder: &Path) -> Result<Self> {
        Ok(Self {
            settings: Settings::read(folder)?,
            folder: dunce::canonicalize(folder).at(folder)?,
        })
    }

    pub(super) fn sources(&self) -> Vec<PathBuf> {
        [vec![self.folder.join("src")], self.settings.sources(&self.folder)].concat()
    }

    pub(super) fn build(&self, progress: Progress) -> Result<Package> {
        let usual_name: String =
            self.folder.file_name().unwrap_or_default().to_string_lossy().into();
        let mut manifest: Manifest = self.settings.manifest(
            self.settings.name.as_deref().unwrap_or(&usual_name),
            self.settings.version.as_deref().unwrap_or("0.1.0"),
        );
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
        let mut clang = Command::new(std::env::var_os("AEE_CLANG").unwrap_or("clang".into()));
        clang.current_dir(&self.folder).arg("--target=wasm32");
        clang
    }
}

fn run(clang: &mut Command, progress: Progress) -> Result<()> {
    let Output { status, stderr, .. } = clang.output().context(NEEDS_CLANG)?;
    let words = String::from_utf8_lossy(&stderr);
    if !status.success() {
        let lacks_tools: bool = ["unable to execute command", "No available targets"]
            .iter()
            .any(|sign| words.contains(sign));
        let cause: &str = if lacks_tools { NEEDS_CLANG } else { "it does not build" };
        return Err(anyhow!("{cause}\n{}", words.trim_end()));
    }
    if progress == Progress::Shown {
        eprint!("{words}");
    }
    Ok(())
}
