//! The Shop's screens, and what can be done on each.

use serde::{Deserialize, Serialize};

use crate::answer::{Amount, Details, Trouble};

/// What is on the screen.
#[derive(Default, Serialize, Deserialize)]
pub(crate) enum View {
    #[default]
    List,
    Title(Box<Details>, Stage),
    Trouble(Trouble),
}

/// How far the user has got with one title.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Stage {
    /// With this one of its [`actions`] chosen.
    Reading(u8),
    AskingToInstall,
    AskingToRemove,
    Downloading(Amount),
    Installed,
    Removed,
    NotStarted,
}

/// A button under a title's details.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Action {
    Get,
    Update,
    Open,
    Remove,
}

/// The likeliest comes first.
pub(crate) fn actions(details: &Details) -> Vec<Action> {
    let is_installed: bool = details.removal.is_some();
    let install: Action = if is_installed { Action::Update } else { Action::Get };
    let possible: [Option<Action>; 3] = [
        details.install.is_some().then_some(install),
        (is_installed && details.start.is_some()).then_some(Action::Open),
        is_installed.then_some(Action::Remove),
    ];
    possible.into_iter().flatten().collect()
}
