//! The handset's own applets. They are static, but say what they hold, so that it can be saved.

use aee_sdk::abi::{self, Host};
use aee_sdk::{Applet, ClassId};

use crate::cause::Cause;
use crate::image::ModuleImage;
use crate::module::{Code, Instance, ModuleKind, ObjectHandle, Request};
use crate::package::{Manifest, Package, Resources};
use crate::pages::{PagePool, Pages};

/// An applet of the handset's maker.
#[doc(hidden)]
pub trait BuiltIn: Applet {
    /// All that it holds. States keep this, so later releases must still read it.
    fn save(&self) -> Vec<u8>;

    /// What it is waiting to hear of from outside the handset, if anything.
    fn order(&self) -> Option<Vec<u8>> {
        None
    }

    /// Takes the answer to its order. A user event follows.
    fn receive(&mut self, _answer: &[u8]) {}
}

/// Makes the applet of a class from what it saved, or a new one from no bytes.
type Make = fn(ClassId, &[u8]) -> Option<Box<dyn BuiltIn>>;

impl Package {
    /// A package of the maker's, which may take reserved names and class IDs.
    #[doc(hidden)]
    pub fn built_in(manifest: Manifest, resources: Resources, make: Make) -> Self {
        Self::unchecked(manifest, resources, Maker(make))
    }
}

struct Maker(Make);

impl Code for Maker {
    fn kind(&self) -> ModuleKind {
        ModuleKind::Static
    }

    fn instantiate(&self, _: &mut dyn Host, _: u64) -> Result<Box<dyn Instance>, String> {
        Ok(Box::new(Applets { make: self.0, slots: Vec::new() }))
    }
}

type Slot = Option<(ClassId, Box<dyn BuiltIn>)>;

struct Applets {
    make: Make,
    /// A handle is a place here, plus one.
    slots: Vec<Slot>,
}

impl Applets {
    fn create(&mut self, class: ClassId) -> Option<usize> {
        let applet: Box<dyn BuiltIn> = (self.make)(class, &[])?;
        let place: usize = self.slots.iter().position(Option::is_none).unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() - 1
        });
        self.slots[place] = Some((class, applet));
        Some(place + 1)
    }

    fn slot(&mut self, handle: ObjectHandle) -> Option<&mut Slot> {
        self.slots.get_mut(handle.0.checked_sub(1)?)
    }
}

impl Instance for Applets {
    fn enter(&mut self, host: &mut dyn Host, request: Request) -> Result<usize, Cause> {
        let answer: Option<usize> = match request {
            Request::Version => Some(abi::VERSION as usize),
            Request::Create(class) => self.create(class),
            Request::Release(handle) => self.slot(handle).and_then(Option::take).map(|_| 0),
            Request::Event(handle, event) => (self.slot(handle).and_then(Option::as_mut))
                .map(|(_, applet)| applet.handle_event(&mut abi::shell_on(host), event).into()),
            Request::Call(_) => None,
        };
        Ok(answer.unwrap_or(0))
    }

    fn order(&self, handle: ObjectHandle) -> Option<Vec<u8>> {
        self.slots.get(handle.0.checked_sub(1)?)?.as_ref()?.1.order()
    }

    fn receive(&mut self, handle: ObjectHandle, answer: &[u8]) {
        if let Some(Some((_, applet))) = self.slot(handle) {
            applet.receive(answer);
        }
    }

    fn save(&mut self, pool: &mut PagePool) -> Result<ModuleImage, String> {
        let save = |slot: &Slot| -> Option<(u32, Pages)> {
            slot.as_ref().map(|(class, applet)| (class.0, pool.store(&applet.save())))
        };
        Ok(ModuleImage::BuiltIn(self.slots.iter().map(save).collect()))
    }

    fn restore(&mut self, _: &mut dyn Host, image: &ModuleImage) -> Result<(), String> {
        const UNKNOWN: &str = "this handset has no such built-in applet";
        let ModuleImage::BuiltIn(saved) = image else { return Err(UNKNOWN.into()) };
        for slot in &saved.0 {
            let restore = |(class, bytes): &(u32, Pages)| {
                let applet = (self.make)(ClassId(*class), &bytes.to_bytes()).ok_or(UNKNOWN);
                applet.map(|applet| (ClassId(*class), applet))
            };
            let slot: Slot = slot.as_ref().map(restore).transpose()?;
            self.slots.push(slot);
        }
        Ok(())
    }
}
