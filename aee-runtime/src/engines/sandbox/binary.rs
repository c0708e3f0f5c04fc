//! A module's bytes, compiled when first needed.

use std::sync::{Arc, OnceLock};

use aee_sdk::abi::Host;
use wasmi::{CompilationMode, Config, Engine, Linker};

use super::bridge::Bridge;
use super::expose::Inventory;
use super::features;
use super::imports::{self, Probe};
use super::instance::Sandbox;
use super::scan::{self, Startup};
use crate::module::{Code, Instance, ModuleKind};
use crate::package::{Manifest, Package, PackageError, Resources};

const MAX_MODULE_BYTES: usize = 8 << 20;
const MAX_CALL_DEPTH: usize = 4096;

struct Binary {
    wasm: Vec<u8>,
    probe: Option<Arc<dyn Probe>>,
    compiled: OnceLock<Result<Compiled, String>>,
}

struct Compiled {
    module: wasmi::Module,
    startup: Startup,
    is_exposed: bool,
}

impl Package {
    /// A package around a WebAssembly module.
    ///
    /// # Errors
    /// If the manifest or the resources break a rule.
    pub fn sandboxed(
        manifest: Manifest,
        resources: Resources,
        wasm: Vec<u8>,
    ) -> Result<Self, PackageError> {
        Self::new(manifest, resources, Binary { wasm, probe: None, compiled: OnceLock::new() })
    }

    /// This package with another module in place of its own: one that may also call `probe`.
    pub fn with_probe(&self, wasm: Vec<u8>, probe: Arc<dyn Probe>) -> Self {
        let binary = Binary { wasm, probe: Some(probe), compiled: OnceLock::new() };
        Self::unchecked(self.manifest().clone(), self.resources().clone(), binary)
    }
}

impl Code for Binary {
    fn kind(&self) -> ModuleKind {
        ModuleKind::Sandboxed
    }

    fn wasm(&self) -> Option<&[u8]> {
        Some(&self.wasm)
    }

    fn instantiate(
        &self,
        host: &mut dyn Host,
        memory_limit: u64,
    ) -> Result<Box<dyn Instance>, String> {
        let Compiled { module, startup, is_exposed } =
            self.compiled.get_or_init(|| compile(&self.wasm)).as_ref()?;
        let linker: Linker<Bridge> = imports::link(module, self.probe.as_ref())?;
        let sandbox = Sandbox::new(module, &linker, startup.initializer, host, memory_limit)?;
        Ok(Box::new(if *is_exposed { sandbox.savable() } else { sandbox }))
    }
}

fn compile(wasm: &[u8]) -> Result<Compiled, String> {
    if wasm.len() > MAX_MODULE_BYTES {
        let bytes: usize = wasm.len();
        return Err(format!("the module has {bytes} bytes, and the limit is {MAX_MODULE_BYTES}"));
    }
    let (startup, inventory): (Startup, Inventory) = scan::scan(wasm)?;
    if startup.is_command && startup.initializer.is_none() {
        log::warn!(
            "a module was linked as a command, so its constructors may run never or on every call; \
             link it with --no-entry and --export=__wasm_call_ctors"
        );
    }
    let mut config = Config::default();
    // Lazy compilation would charge translation to whichever event came first.
    config.consume_fuel(true).compilation_mode(CompilationMode::Eager);
    config.wasm_multi_memory(false).ignore_custom_sections(true);
    config.set_max_recursion_depth(MAX_CALL_DEPTH);
    let engine = Engine::new(&config);
    let diagnose = |error: wasmi::Error| -> String { features::diagnose(wasm, &error) };
    if inventory.exposes_functions() {
        wasmi::Module::validate(&engine, wasm).map_err(diagnose)?;
    }
    // A module that is past a limit once it is exposed still runs, though it cannot be saved.
    match inventory.expose(wasm).and_then(|exposed| wasmi::Module::new(&engine, exposed).ok()) {
        Some(module) => Ok(Compiled { module, startup, is_exposed: true }),
        None => {
            let module = wasmi::Module::new(&engine, wasm).map_err(diagnose)?;
            Ok(Compiled { module, startup, is_exposed: false })
        }
    }
}
