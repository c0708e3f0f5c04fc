//! The objects that applets hold in other modules.

use std::collections::BTreeMap;
use std::sync::Arc;

use aee_sdk::ClassId;
use aee_sdk::abi::values::ObjectId;

use super::call::Quota;
use crate::module::ObjectHandle;
use crate::state::modules::ModuleId;

/// For each applet.
pub(crate) const MAX_OBJECTS: usize = 64;

/// The modules that one event may load.
pub(crate) type LoadQuota = Quota<64>;

#[derive(Clone)]
pub(crate) struct HeldObject {
    pub module: ModuleId,
    pub handle: ObjectHandle,
    /// The name of the package that asked for it, which alone may use it.
    pub user: Arc<str>,
}

#[derive(Default)]
pub(crate) struct Objects(BTreeMap<ClassId, BTreeMap<ObjectId, HeldObject>>);

impl Objects {
    /// An applet's objects, with those that its classes made on its behalf.
    pub(crate) fn of(&mut self, applet: ClassId) -> &mut BTreeMap<ObjectId, HeldObject> {
        self.0.entry(applet).or_default()
    }

    pub(crate) fn any_in(&self, module: ModuleId) -> bool {
        self.0.values().flat_map(BTreeMap::values).any(|object| object.module == module)
    }

    pub(crate) fn forget(&mut self, applet: ClassId) {
        self.0.remove(&applet);
    }
}
