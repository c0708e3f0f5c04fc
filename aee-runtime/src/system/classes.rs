//! Objects of other modules' classes: made, called and released at the applet's cost.

use std::collections::BTreeMap;
use std::sync::Arc;

use aee_sdk::abi::Host;
use aee_sdk::abi::handlers::ClassHandlers;
use aee_sdk::abi::values::ObjectId;
use aee_sdk::{ClassId, Error};

use super::invocation::Invocation;
use crate::meter::{Cycles, Service};
use crate::module::{ObjectHandle, Request};
use crate::package::Package;
use crate::profile::Profile;
use crate::services::call::{CallError, CallResult};
use crate::services::objects::{HeldObject, MAX_OBJECTS};
use crate::services::tariff;
use crate::state::modules::ModuleId;

const MAX_MESSAGE_BYTES: usize = 64 * 1024;

impl ClassHandlers<CallError> for Invocation<'_> {
    fn create_object(&mut self, class: ClassId) -> CallResult<ObjectId> {
        let package: Package =
            self.system.registry.package_of_class(class).ok_or(Error::ClassNotSupported)?.clone();
        if self.system.is_memory_tight || self.objects().len() == MAX_OBJECTS {
            return Err(Error::NoMemory.into());
        }
        let module: ModuleId = self.load(&package)?;
        let made: Result<ObjectId, Error> = self.create_in(module, class);
        self.system.unload_unused_modules();
        Ok(made?)
    }

    fn call_object(&mut self, id: ObjectId, request: &[u8]) -> CallResult<usize> {
        let request: Vec<u8> = message(request)?;
        let object: HeldObject = self.own_object(id)?;
        let reply: Option<Vec<u8>> = self.visit(object.module, |class| {
            class.inbox = request;
            let has_served: bool = class.enter(Request::Call(object.handle))? != 0;
            Some(has_served.then(|| std::mem::take(&mut class.outbox)))
        })?;
        self.inbox = reply.ok_or(Error::Unsupported)?;
        Ok(self.inbox.len())
    }

    fn release_object(&mut self, id: ObjectId) -> CallResult<()> {
        self.own_object(id)?;
        Ok(self.release(id)?)
    }

    fn read_message(&mut self, output: &mut [u8]) -> CallResult<usize> {
        self.current.bill(&self.package, Service::Classes).fill(output, &self.inbox)
    }

    fn write_reply(&mut self, reply: &[u8]) -> CallResult<()> {
        self.outbox = message(reply)?;
        Ok(())
    }
}

impl Invocation<'_> {
    fn objects(&mut self) -> &mut BTreeMap<ObjectId, HeldObject> {
        let applet: ClassId = self.applet().class;
        self.system.objects.of(applet)
    }

    fn own_object(&mut self, id: ObjectId) -> Result<HeldObject, Error> {
        let name: Arc<str> = self.package.name();
        let object: Option<&HeldObject> = self.objects().get(&id);
        object.filter(|object| object.user == name).cloned().ok_or(Error::BadParameter)
    }

    fn load(&mut self, package: &Package) -> CallResult<ModuleId> {
        if self.system.modules.find(package).is_none() {
            self.current.loads.take()?;
            let reading: Cycles = tariff::bytes(package.binary().map_or(0, <[u8]>::len));
            let price = Cycles(tariff::OPEN_OR_COMMIT.0 + reading.0);
            self.current.bill(&self.package, Service::Classes).charge(price)?;
        }
        let profile: Profile = self.system.setup.profile;
        let event_number: u64 = self.event_number();
        Ok(self
            .system
            .modules
            .load(package, profile, event_number)
            .map_err(|_| Error::UnableToLoad)?)
    }

    fn create_in(&mut self, module: ModuleId, class: ClassId) -> Result<ObjectId, Error> {
        let id = ObjectId(self.applet().ids.next()?);
        let handle: ObjectHandle = self.visit(module, |other| other.create(class))?;
        let object = HeldObject { module, handle, user: self.package.name() };
        self.objects().insert(id, object);
        Ok(id)
    }

    fn release(&mut self, id: ObjectId) -> Result<(), Error> {
        let object: HeldObject = self.objects().get(&id).cloned().ok_or(Error::BadParameter)?;
        if self.system.modules[object.module].is_running() {
            return Err(Error::Reentered);
        }
        self.objects().remove(&id);
        let released: Result<usize, Error> =
            self.visit(object.module, |class| class.enter(Request::Release(object.handle)));
        self.system.unload_unused_modules();
        released.map(drop)
    }

    pub(super) fn release_all_objects(&mut self) {
        let ids: Vec<ObjectId> = self.objects().keys().copied().collect();
        for id in ids {
            // An object whose module has failed has nothing left to release.
            self.release(id).ok();
        }
    }

    /// Runs another module on this event's meter. Its fault is only an error here.
    fn visit<T>(
        &mut self,
        module: ModuleId,
        run: impl FnOnce(&mut Invocation<'_>) -> Option<T>,
    ) -> Result<T, Error> {
        if self.system.modules[module].is_running() {
            return Err(Error::Reentered);
        }
        if self.system.modules[module].fault().is_some() {
            return Err(Error::Crashed);
        }
        // A runaway caller meets the watchdog itself, and not inside a class that others share.
        let profile: Profile = self.system.setup.profile;
        if self.fuel() < (profile.watchdog().0 - profile.budget().0) / 2 {
            self.set_fuel(0);
            return Err(Error::Failed);
        }
        let mut other = Invocation::new(self.system, self.current, module);
        let answer: Option<T> = run(&mut other);
        other.finish();
        answer.ok_or(Error::Crashed)
    }
}

fn message(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    (bytes.len() <= MAX_MESSAGE_BYTES).then(|| bytes.to_vec()).ok_or(Error::BadParameter)
}
