//! Building a project with cargo, as a native or a sandboxed module.

use std::env::consts::{DLL_EXTENSION, DLL_SUFFIX};
use std::fs::File;
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use aee_runtime::{Manifest, Package, Resources};
use anyhow::{Context, Result, bail};
use cargo_config2::Config;
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use cargo_metadata::{BuildScript, Message};
use tempfile::{NamedTempFile, TempPath};

use super::{Project, cargo, generated, hints};
use crate::disk::{self, At};
use crate::new_file::{self, SCRATCH_PREFIX};

const WASM_TARGET: &str = "wasm32-unknown-unknown";
/// Small code burns the least fuel. The name section stays, so that reports can name functions.
const WASM_PROFILE: [&str; 6] = [
    "inherits='release'",
    "opt-level='s'",
    "lto=true",
    "codegen-units=1",
    "panic='abort'",
    "strip='debuginfo'",
];
/// Every visitor downloads the web player, so only what runs in each frame is built for speed.
const BROWSER_PROFILE: [&str; 12] = [
    "inherits='release'",
    "opt-level='s'",
    "lto=true",
    "codegen-units=1",
    "panic='abort'",
    "package.wasmi.opt-level=3",
    "package.wasmi_core.opt-level=3",
    "package.wasmi_ir.opt-level=3",
    "package.xxhash-rust.opt-level=3",
    "package.aee-runtime.opt-level=3",
    "package.aee-player.opt-level=3",
    "package.aee-web.opt-level=3",
];
/// The stack's pointer tells an overflow from a bad address. Unless the constructors are exported,
/// the linker runs them on every call.
const WASM_LINK_ARGS: [&str; 2] =
    ["-Clink-arg=--export=__stack_pointer", "-Clink-arg=--export=__wasm_call_ctors"];

/// Whether cargo's progress and warnings reach the terminal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    /// They do.
    Shown,
    /// Only a failed build says anything, in its error.
    Hidden,
}

/// What cargo made.
struct Built {
    library: PathBuf,
    scripts: Vec<BuildScript>,
}

impl Project {
    /// Builds it as WebAssembly.
    pub fn build_sandboxed(&self, progress: Progress) -> Result<Package> {
        let mut cargo: Command = self.cargo_for_wasm("aee", &WASM_PROFILE, None, progress)?;
        // The SDK's build script says why.
        cargo.env("AEE_GUEST", "1");
        cargo.arg("--").arg(format!("-Clink-arg=-zstack-size={}", self.settings.stack_bytes()));
        cargo.args(WASM_LINK_ARGS);
        let (manifest, resources, module): (Manifest, Resources, PathBuf) =
            self.build_contents(cargo, "wasm", progress)?;
        let wasm: Vec<u8> = disk::read(&module, Package::MAX_BYTES)?;
        if hints::prints(&wasm) {
            log::warn!("{}: {}", self.name(), hints::PRINTING);
        }
        Package::sandboxed(manifest, resources, wasm).at(&self.folder)
    }

    /// Builds it as WebAssembly that hosts applets, and answers where the module is.
    pub fn build_for_browsers(&self, features: &str) -> Result<PathBuf> {
        // Drawing takes several pixels at a time with it, and every browser that is new enough has it.
        let simd: Option<&str> = Some("-Ctarget-feature=+simd128");
        let mut cargo: Command =
            self.cargo_for_wasm("web", &BROWSER_PROFILE, simd, Progress::Shown)?;
        cargo.args(["--features", features]);
        Ok(self.compile(cargo, "wasm", Progress::Shown)?.library)
    }

    /// Builds it as a dynamic library, and loads that into this process.
    #[allow(unsafe_code)]
    pub fn build_native(&self, progress: Progress) -> Result<Package> {
        let mut cargo: Command = self.cargo(progress);
        // A panic that aborted would end this process.
        cargo.arg("--config=profile.dev.panic='unwind'");
        // Naming a target needlessly would build every dependency again, in another folder.
        if cargo::config(&self.working_folder)?.build.target.is_some() {
            cargo.args(["--target", "host-tuple"]);
        }
        let (manifest, resources, built): (Manifest, Resources, PathBuf) =
            self.build_contents(cargo, DLL_EXTENSION, progress)?;
        let copy: TempPath = unique_copy(&built).at(&built)?;
        let crate_name: String = self.library()?.name.replace('-', "_");
        // SAFETY: whoever builds a project already runs its code, as its build scripts.
        unsafe { Package::native(manifest, resources, &copy, &crate_name) }.at(&self.folder)
    }

    /// Runs cargo, and returns the package's parts, with its module as a file.
    fn build_contents(
        &self,
        cargo: Command,
        extension: &str,
        progress: Progress,
    ) -> Result<(Manifest, Resources, PathBuf)> {
        let (manifest, mut resources, built): (Manifest, Resources, Built) =
            self.contents(|| self.compile(cargo, extension, progress))?;
        generated::add_resources(&mut resources, &built.scripts).at(&self.folder)?;
        Ok((manifest, resources, built.library))
    }

    fn cargo(&self, progress: Progress) -> Command {
        let mut cargo: Command = cargo::command(&self.working_folder);
        cargo.args(["rustc", "--lib", "--crate-type=cdylib", "--message-format=json"]);
        // The folder alone may stand for a workspace's other `default-members`.
        cargo.args(["--package", &self.package.id.repr]);
        cargo.args((progress == Progress::Hidden).then_some("--quiet"));
        cargo
    }

    fn cargo_for_wasm(
        &self,
        profile: &str,
        settings: &[&str],
        rustflag: Option<&str>,
        progress: Progress,
    ) -> Result<Command> {
        let config: Config = cargo::config(&self.working_folder)?;
        let mut cargo: Command = self.cargo(progress);
        cargo.args(["--target", WASM_TARGET, "--profile", profile]);
        cargo.args(settings.iter().map(|setting| format!("--config=profile.{profile}.{setting}")));
        let mut rustflags: Vec<String> = self.path_remappings(&config);
        rustflags.extend(rustflag.map(String::from));
        cargo::add_rustflags(&mut cargo, &config, WASM_TARGET, rustflags).at(&self.folder)?;
        Ok(cargo)
    }

    /// Keeps this machine's folders out of the module's panic messages.
    fn path_remappings(&self, config: &Config) -> Vec<String> {
        let registries = (config.cargo_home())
            .and_then(|home| home.join("registry").join("src").read_dir().ok())
            .into_iter()
            .flatten();
        let mut folders: Vec<PathBuf> = registries.flatten().map(|entry| entry.path()).collect();
        folders.extend(
            self.crates
                .iter()
                .skip(1)
                .filter(|folder| folder.ends_with("aee-sdk"))
                .filter_map(|sdk| Some(sdk.parent()?.into())),
        );
        folders.sort();
        folders
            .iter()
            .map(|folder| format!("--remap-path-prefix={}=/deps", folder.display()))
            .collect()
    }

    fn compile(&self, mut cargo: Command, extension: &str, progress: Progress) -> Result<Built> {
        self.library()?;
        // Cargo's own words would bury the advice about a missing target.
        let hidden = NamedTempFile::new()?;
        if progress == Progress::Hidden {
            cargo.stderr(hidden.reopen()?);
        }
        let mut child: Child = cargo
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .spawn()
            .context("cargo did not start")?;
        let mut errors: Vec<Diagnostic> = Vec::new();
        let mut library: Option<PathBuf> = None;
        let mut scripts: Vec<BuildScript> = Vec::new();
        for message in Message::parse_stream(BufReader::new(
            child.stdout.take().context("cargo has no output")?,
        )) {
            match message? {
                Message::CompilerMessage(report)
                    if report.message.level == DiagnosticLevel::Error =>
                {
                    errors.push(report.message)
                }
                Message::CompilerMessage(report)
                    if progress == Progress::Shown
                        && report.message.level == DiagnosticLevel::Warning =>
                {
                    eprint!("{}", report.message);
                }
                Message::CompilerArtifact(artifact) if artifact.package_id == self.package.id => {
                    let mut files = artifact.filenames.into_iter();
                    library = files
                        .find(|file| file.extension() == Some(extension))
                        .map(PathBuf::from)
                        .or(library);
                }
                Message::BuildScriptExecuted(script) => scripts.push(script),
                _ => {}
            }
        }
        let has_succeeded: bool = child.wait()?.success();
        if errors.iter().any(lacks_wasm_target) {
            bail!(
                "building {} for the sandbox needs the wasm target. Add it with:\n\n    \
                 rustup target add {WASM_TARGET}\n",
                self.name()
            );
        }
        let mut shown: String = errors.iter().map(Diagnostic::to_string).collect();
        shown += &String::from_utf8_lossy(&std::fs::read(&hidden)?);
        if extension == "wasm" && errors.iter().any(hints::is_from_getrandom) {
            shown = format!("{}\n\n{}", shown.trim_end(), hints::GETRANDOM);
        }
        library
            .filter(|_| has_succeeded)
            .map(|library| Built { library, scripts })
            .with_context(|| format!("it does not build\n{}", shown.trim_end()))
            .at(&self.folder)
    }
}

/// The system's loader would hand back an earlier build that had the same name.
fn unique_copy(library: &Path) -> io::Result<TempPath> {
    let folder: &Path = library.parent().unwrap_or(library);
    // Windows deletes no library that is loaded, so each run leaves its copies to a later one.
    new_file::remove_abandoned(folder);
    let mut copy: NamedTempFile =
        tempfile::Builder::new().prefix(SCRATCH_PREFIX).suffix(DLL_SUFFIX).tempfile_in(folder)?;
    io::copy(&mut File::open(library)?, &mut copy)?;
    Ok(copy.into_temp_path())
}

fn lacks_wasm_target(error: &Diagnostic) -> bool {
    let is_missing_crate: bool = error.code.as_ref().is_some_and(|code| code.code == "E0463");
    is_missing_crate && error.children.iter().any(|note| note.message.contains(WASM_TARGET))
}
