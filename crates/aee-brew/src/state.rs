//! All that the handset keeps for a module between events, outside the module's own memory.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::heap::Heap;
use crate::objects::{Callback, Object};

pub(crate) const MAX_WAKEUPS: usize = 256;
/// How many of the last calls a crash names.
pub(crate) const REMEMBERED_CALLS: usize = 5;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct State {
    pub heap: Heap,
    /// By address, each with its count of references.
    pub objects: BTreeMap<u32, (u32, Object)>,
    /// Its IModule. Until its first applet is made, this and the next three are 0.
    pub module: u32,
    pub shell: u32,
    pub display: u32,
    pub screen: u32,
    pub applets: Vec<Applet>,
    /// In the order that they were asked for.
    pub wakeups: Vec<Wakeup>,
    pub last_wakeup: u64,
    /// Its clock at the end of its last event, in milliseconds.
    pub busy_until: u64,
    pub prompt: Option<Prompt>,
    /// How many applets EnumNextApplet has given.
    pub listed_applets: u32,
    /// The addresses of the last functions called, oldest first.
    pub last_calls: [u32; REMEMBERED_CALLS],
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Applet {
    pub class: u32,
    /// A word that holds the address of its IApplet, from the moment that the module stores it.
    pub cell: u32,
    pub is_active: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Wakeup {
    pub number: u64,
    pub class: u32,
    /// On the module's clock.
    pub due: u64,
    pub task: Task,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Task {
    Timer(Callback),
    /// The address of an AEECallback.
    Record(u32),
    /// Its code, `wParam` and `dwParam`.
    Event(u16, u16, u32),
    /// An object tells the module of something, with three more arguments.
    Notify(u32, Callback, [u32; 3]),
    NextFrame(u32),
    SettleLetter(u32),
    EndOfSound(u32),
    EndPrompt,
}

impl Task {
    pub(crate) fn is_for(self, object: u32) -> bool {
        match self {
            Self::Notify(owner, ..)
            | Self::NextFrame(owner)
            | Self::SettleLetter(owner)
            | Self::EndOfSound(owner) => owner == object,
            Self::Timer(_) | Self::Record(_) | Self::Event(..) | Self::EndPrompt => false,
        }
    }
}

/// A message that covers the applet's screen, and takes its keys.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Prompt {
    /// What is shown in place of the screen.
    pub bitmap: u32,
    pub title: String,
    pub text: String,
    pub buttons: Vec<(u16, String)>,
    pub selected: u16,
    pub top: u16,
    pub is_copyright: bool,
}

impl State {
    /// Whether one that was read from a file is safe to go on from, with memory up to `end`.
    pub(crate) fn is_sound(&mut self, heap_start: u32, end: u32) -> bool {
        let times = self.wakeups.iter().map(|wakeup| wakeup.due).chain([self.busy_until]);
        times.max() < Some(1 << 60)
            && self.wakeups.len() <= MAX_WAKEUPS
            && self.objects.keys().all(|address| (heap_start..end).contains(address))
            && self.heap.reopen(heap_start, end)
    }

    pub(crate) fn new(heap_start: u32) -> Self {
        Self {
            heap: Heap::new(heap_start),
            objects: BTreeMap::new(),
            module: 0,
            shell: 0,
            display: 0,
            screen: 0,
            applets: Vec::new(),
            wakeups: Vec::new(),
            last_wakeup: 0,
            busy_until: 0,
            prompt: None,
            listed_applets: 0,
            last_calls: [0; REMEMBERED_CALLS],
        }
    }
}
