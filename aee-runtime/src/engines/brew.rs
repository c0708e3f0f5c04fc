//! BREW's ARM modules, which the crate `aee-brew` runs.

use std::sync::Arc;

use aee_brew::{Crash, Module};
use aee_brew_files::Program;
use aee_sdk::ClassId;
use aee_sdk::abi::{self, Host};

use crate::cause::Cause;
use crate::graphics::HandsetRasteriser;
use crate::image::ModuleImage;
use crate::module::{Code, Instance, ModuleKind, ObjectHandle, Request};
use crate::package::{Manifest, Package, PackageError, Resources};
use crate::pages::PagePool;

impl Package {
    /// A package around a BREW `.mod`. Its resources are the files of the module's own folder.
    ///
    /// # Errors
    /// If `module` is another kind of file, or the manifest or the resources break a rule.
    pub fn brew(
        manifest: Manifest,
        resources: Resources,
        module: Vec<u8>,
    ) -> Result<Self, PackageError> {
        let program = Program::new(module, resources.keys()).map_err(PackageError)?;
        Self::new(manifest, resources, Arc::new(program))
    }

    /// Fails in a build without the feature `brew`.
    #[doc(hidden)]
    pub fn check_runs_brew() -> Result<(), PackageError> {
        Ok(())
    }
}

impl Code for Arc<Program> {
    fn kind(&self) -> ModuleKind {
        ModuleKind::Brew
    }

    fn arm(&self) -> Option<&[u8]> {
        Some(self.image())
    }

    fn instantiate(
        &self,
        host: &mut dyn Host,
        memory_limit: u64,
    ) -> Result<Box<dyn Instance>, String> {
        Ok(Box::new(Module::load(self.clone(), &HandsetRasteriser, host, memory_limit)?))
    }
}

/// An applet's handle is its class.
impl Instance for Module {
    fn enter(&mut self, host: &mut dyn Host, request: Request) -> Result<usize, Cause> {
        let class = |object: ObjectHandle| ClassId(object.0 as u32);
        let answer: Result<usize, Crash> = match request {
            Request::Version => Ok(abi::VERSION as usize),
            Request::Create(class) => self.create(host, class).map(|()| class.0 as usize),
            Request::Release(object) => self.release(host, class(object)).map(|()| 0),
            Request::Event(object, event) => {
                self.handle(host, class(object), event).map(usize::from)
            }
            Request::Call(_) => Ok(0),
        };
        answer.map_err(|crash| match crash {
            Crash::Watchdog => Cause::Watchdog,
            Crash::Fault(cause) => Cause::Trap(cause),
        })
    }

    fn save(&mut self, pool: &mut PagePool) -> Result<ModuleImage, String> {
        let (memory, rest): (&[u8], Vec<u8>) = Module::save(self);
        Ok(ModuleImage::Brew(pool.store(memory), pool.store(&rest)))
    }

    fn restore(&mut self, host: &mut dyn Host, image: &ModuleImage) -> Result<(), String> {
        let restored: Option<()> = match image {
            ModuleImage::Brew(memory, rest) => {
                Module::restore(self, host, memory.to_bytes(), &rest.to_bytes())
            }
            _ => None,
        };
        restored.ok_or("what was saved does not fit its BREW module".into())
    }
}
