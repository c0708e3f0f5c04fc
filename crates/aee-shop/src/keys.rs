//! What each key does on each screen.

use aee_sdk::{ClassId, Key, KeyFlags, Shell};

use crate::answer::{Details, Trouble};
use crate::order::Request;
use crate::shop::Shop;
use crate::view::{Action, Stage, View, actions};

const LINES_A_STEP: u16 = 3;

/// What a key leads to.
enum Step {
    Stay,
    GoTo(Stage),
    Ask(Request),
    Leave,
}

impl Shop {
    pub(crate) fn handle_key(&mut self, shell: &mut Shell, key: Key, flags: KeyFlags) {
        let moves: bool =
            matches!(key, Key::Up | Key::Down | Key::Left | Key::Right | Key::Star | Key::Pound);
        // A key that is still held from the screen before must not answer this one.
        if flags.contains(KeyFlags::REPEAT) && !moves {
            return;
        }
        let step: Step = match (&mut self.view, key) {
            (View::List, _) => self.in_list(key),
            (_, Key::Up) => return self.scroll = self.scroll.saturating_sub(LINES_A_STEP),
            (_, Key::Down) => return self.scroll = self.scroll.saturating_add(LINES_A_STEP),
            (View::Title(_, Stage::Reading(chosen)), Key::Left) => {
                return *chosen = chosen.saturating_sub(1);
            }
            (View::Title(details, Stage::Reading(chosen)), Key::Right) => {
                let last: u8 = (actions(details).len() as u8).saturating_sub(1);
                return *chosen = chosen.saturating_add(1).min(last);
            }
            (_, Key::Select | Key::Soft1) => self.forward(shell),
            (_, Key::Clr | Key::Soft2) => self.back(),
            _ => Step::Stay,
        };
        match step {
            Step::Stay => {}
            Step::GoTo(stage) => self.go_to(stage),
            Step::Ask(request) => self.request = Some(request),
            Step::Leave => shell.close(),
        }
    }

    fn in_list(&mut self, key: Key) -> Step {
        let request: Option<Request> = match key {
            Key::Clr | Key::Soft2 if self.list.digits.is_empty() => return Step::Leave,
            Key::Select => self.list.chosen().map(|row| Request::Details(row.pick.clone())),
            _ => self.list.handle_key(key).map(Request::Page),
        };
        request.map_or(Step::Stay, Step::Ask)
    }

    fn forward(&self, shell: &mut Shell) -> Step {
        let View::Title(details, stage) = &self.view else {
            return match self.view {
                View::Trouble(Trouble::Closed | Trouble::Catalogue(_)) => {
                    Step::Ask(Request::Open(self.list.again()))
                }
                _ => self.back(),
            };
        };
        let install = || details.install.clone().map(Request::Install).map(Step::Ask);
        let step: Option<Step> = match *stage {
            Stage::Reading(chosen) => match actions(details).get(usize::from(chosen)) {
                Some(Action::Get | Action::Update) if details.new_privileges.is_empty() => {
                    install()
                }
                Some(Action::Get | Action::Update) => Some(Step::GoTo(Stage::AskingToInstall)),
                Some(Action::Open) => open(shell, details, Step::Stay),
                Some(Action::Remove) => Some(Step::GoTo(Stage::AskingToRemove)),
                None => None,
            },
            Stage::AskingToInstall => install(),
            Stage::AskingToRemove => details.removal.clone().map(Request::Remove).map(Step::Ask),
            Stage::Downloading(_) => None,
            Stage::Installed => open(shell, details, self.back()).or_else(|| Some(self.back())),
            Stage::Removed | Stage::NotStarted => Some(self.back()),
        };
        step.unwrap_or(Step::Stay)
    }

    fn back(&self) -> Step {
        match &self.view {
            View::Title(_, Stage::AskingToInstall | Stage::AskingToRemove) => {
                Step::GoTo(Stage::Reading(0))
            }
            // Asking for anything else cancels a download.
            View::Title(details, Stage::Downloading(_)) => {
                Step::Ask(Request::Details(details.row.pick.clone()))
            }
            View::Trouble(Trouble::Closed) => Step::Leave,
            View::Trouble(_) if self.list.page.rows.is_empty() => Step::Leave,
            _ => Step::Ask(Request::Page(self.list.again())),
        }
    }
}

/// Starts a title's applet, if it has one.
fn open(shell: &mut Shell, details: &Details, afterwards: Step) -> Option<Step> {
    let (class, args): &(u32, Vec<String>) = details.start.as_ref()?;
    let args: Vec<&str> = args.iter().map(String::as_str).collect();
    let is_started: bool = shell.start_applet(ClassId(*class), &args).is_ok();
    Some(if is_started { afterwards } else { Step::GoTo(Stage::NotStarted) })
}
