//! Objects of other modules' classes: made, called and released at the applet's cost.

use std::rc::Rc;
use std::sync::Arc;

use aee_sdk::abi::{Call, MAX_WORDS};
use aee_sdk::{ClassId, Error};

use super::{Answer, Handle, Turn, count_up_to};
use crate::meter::tariff;
use crate::module::{Loaded, Object};
use crate::{Cycles, Package, Profile};

const MAX_OBJECTS: usize = 64;
const MAX_LOADS_PER_EVENT: usize = 64;
const MAX_MESSAGE_BYTES: usize = 64 * 1024;

fn message(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    (bytes.len() <= MAX_MESSAGE_BYTES).then(|| bytes.to_vec()).ok_or(Error::BadParameter)
}

impl Turn<'_> {
    pub(super) fn serve_classes(
        &mut self,
        call: Call,
        words: [i32; MAX_WORDS],
        input: &[u8],
        output: &mut [u8],
    ) -> Answer {
        let [first, ..]: [i32; MAX_WORDS] = words;
        match call {
            Call::CreateObject => self.create_object(ClassId(first as u32)),
            Call::CallObject => self.call_object(first, message(input)?),
            Call::ReleaseObject => {
                Ok(self.object(first).and_then(|_| self.release_object(first)).map(|()| 0)?)
            }
            Call::ReadMessage => {
                let bytes: Vec<u8> = std::mem::take(&mut self.message);
                let answer: Answer = self.fill(output, &bytes, 0);
                self.message = bytes;
                answer
            }
            Call::WriteReply => {
                self.reply = message(input)?;
                Ok(0)
            }
            _ => Err(Error::Unsupported.into()),
        }
    }

    /// Runs another module on this event's meter. Its fault is only an error here.
    fn visit<T>(
        &mut self,
        module: &Rc<Loaded>,
        enter: impl FnOnce(&mut Turn<'_>) -> T,
    ) -> Result<T, Error> {
        if module.is_running() {
            return Err(Error::Reentered);
        }
        if module.fault().is_some() {
            return Err(Error::Crashed);
        }
        // A runaway caller meets the watchdog itself, and not inside a class that others share.
        let profile: Profile = self.system.setup.profile;
        if self.state.meter.remaining.0 < (profile.watchdog().0 - profile.budget().0) / 2 {
            self.state.meter.remaining = Cycles(0);
            return Err(Error::Failed);
        }
        let answer: T = Turn::new(self.system, self.slot, self.state, module.clone()).run(enter);
        self.system.announce_fault(module, self.state.event);
        if module.fault().is_some() { Err(Error::Crashed) } else { Ok(answer) }
    }

    fn create_object(&mut self, class: ClassId) -> Answer {
        let offers_it =
            |package: &&Package| -> bool { package.manifest().classes.contains(&class) };
        let package: &Package =
            self.system.registry.installed().find(offers_it).ok_or(Error::ClassNotSupported)?;
        let is_loaded: bool = self.system.registry.loaded().any(|loaded| offers_it(&loaded));
        let reading: Cycles = tariff::bytes(package.wasm().map_or(0, <[u8]>::len));
        if self.system.is_memory_tight || self.belongings().objects.len() == MAX_OBJECTS {
            return Err(Error::NoMemory.into());
        }
        if !is_loaded {
            count_up_to(&mut self.state.loads, MAX_LOADS_PER_EVENT)?;
            self.charge(Cycles(tariff::OPEN_OR_COMMIT.0 + reading.0))?;
        }
        let module: Rc<Loaded> = self
            .system
            .registry
            .load(class, self.system.setup.profile)
            .map_err(|_| Error::UnableToLoad)?;
        let handle: Handle = self.belongings().new_handle()?;
        let object: Object =
            self.visit(&module, |turn| module.create(turn, class))?.ok_or(Error::Crashed)?;
        let maker: Arc<str> = self.module.package.name();
        self.belongings().objects.insert(handle, (maker, object));
        Ok(handle.into())
    }

    fn object(&mut self, handle: Handle) -> Result<Object, Error> {
        let own: Arc<str> = self.module.package.name();
        match self.belongings().objects.get(&handle) {
            Some((maker, object)) if *maker == own => Ok(object.clone()),
            _ => Err(Error::BadParameter),
        }
    }

    fn call_object(&mut self, handle: Handle, request: Vec<u8>) -> Answer {
        let object: Object = self.object(handle)?;
        let reply: Option<Vec<u8>> = self.visit(&object.module, |turn| {
            turn.message = request;
            object.serve(turn).then(|| std::mem::take(&mut turn.reply))
        })?;
        self.message = reply.ok_or(Error::Unsupported)?;
        Ok(self.message.len() as i64)
    }

    fn release_object(&mut self, handle: Handle) -> Result<(), Error> {
        let (_, object): (Arc<str>, Object) =
            self.belongings().objects.get(&handle).cloned().ok_or(Error::BadParameter)?;
        let module: Rc<Loaded> = object.module.clone();
        if module.is_running() {
            return Err(Error::Reentered);
        }
        self.belongings().objects.remove(&handle);
        self.visit(&module, |turn| object.release(turn))
    }

    pub(crate) fn release_objects(&mut self) {
        let handles: Vec<Handle> = self.belongings().objects.keys().copied().collect();
        for handle in handles {
            // An object whose module has failed has nothing left to release.
            self.release_object(handle).ok();
        }
    }
}
