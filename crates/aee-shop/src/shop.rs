//! The applet: its events, its orders and their answers.

use std::mem;

use aee_sdk::{Applet, Event, Millis, Shell, TimerId};
use serde::{Deserialize, Serialize};

use crate::answer::{Answer, Reply, Trouble};
use crate::list::List;
use crate::order::{Order, Request};
use crate::paint::{self, Scene};
use crate::view::{Stage, View};
use crate::wire;
use crate::words::Words;

const POLL: TimerId = TimerId(0);
const POLL_INTERVAL: Millis = Millis(100);

/// The applet. It reaches nothing itself: it leaves an order, and is given the answer.
///
/// An answer never leads straight to another order, so none can keep the handset at one instant.
#[derive(Default, Serialize, Deserialize)]
pub struct Shop {
    language: String,
    pub(crate) list: List,
    pub(crate) view: View,
    /// The first line of the view's text that is shown.
    pub(crate) scroll: u16,
    /// How many catalogues were awaited at the last answer.
    awaited: u32,
    pub(crate) request: Option<Request>,
}

impl Shop {
    /// Makes it from what it [saved](Self::save), or a new one from no bytes.
    pub fn restore(saved: &[u8]) -> Option<Self> {
        if saved.is_empty() { Some(Self::default()) } else { wire::read(saved) }
    }

    /// All that it holds.
    pub fn save(&self) -> Vec<u8> {
        wire::write(self)
    }

    /// What it is waiting to hear of, if anything.
    pub fn order(&self) -> Option<Vec<u8>> {
        let request: Request = self.request.clone()?;
        Some(Order { language: self.language.clone(), request }.to_bytes())
    }

    /// Takes the answer, which ends the order. No bytes mean that there is no one to ask.
    pub fn receive(&mut self, answer: &[u8]) {
        let Some(request) = self.request.take() else { return };
        let Some(Answer { awaited, reply }) = Answer::from_bytes(answer) else {
            return self.show(View::Trouble(Trouble::Closed));
        };
        self.awaited = awaited;
        match (request, reply) {
            (Request::Open(_) | Request::Page(_), Reply::Page(page)) => {
                (self.list.page, self.list.awaited) = (page, awaited);
                self.show(View::List);
            }
            (Request::News, Reply::News) => {}
            (Request::Details(_), Reply::Details(details)) => {
                self.show(View::Title(details, Stage::Reading(0)));
            }
            (Request::Install(_) | Request::Progress(_), Reply::Receiving(amount)) => {
                self.go_to(Stage::Downloading(amount));
            }
            (Request::Install(_) | Request::Progress(_), Reply::Done) => {
                self.go_to(Stage::Installed);
            }
            (Request::Remove(_), Reply::Done) => self.go_to(Stage::Removed),
            (Request::Open(_) | Request::Page(_), Reply::Trouble(trouble)) => {
                // With no list to go back to, the way back leads out.
                self.list.page.rows.clear();
                self.show(View::Trouble(trouble));
            }
            (_, Reply::Trouble(trouble)) => self.show(View::Trouble(trouble)),
            _ => self.show(View::Trouble(Trouble::Closed)),
        }
    }

    fn show(&mut self, view: View) {
        (self.view, self.scroll) = (view, 0);
    }

    pub(crate) fn go_to(&mut self, stage: Stage) {
        if let View::Title(details, _) = mem::take(&mut self.view) {
            self.show(View::Title(details, stage));
        }
    }

    /// What to ask next, while something is under way.
    fn poll(&self) -> Option<Request> {
        match &self.view {
            View::List if self.list.awaited != self.awaited => {
                Some(Request::Page(self.list.grown()))
            }
            View::List => (self.awaited > 0).then_some(Request::News),
            View::Title(details, Stage::Downloading(_)) => {
                details.install.clone().map(Request::Progress)
            }
            _ => None,
        }
    }

    fn paint(&mut self, shell: &mut Shell) {
        let beat: u64 = shell.now().0 / POLL_INTERVAL.0;
        let scene = Scene {
            list: &self.list,
            view: &self.view,
            words: Words::new(&self.language),
            waiting: (self.awaited > 0).then_some(beat),
        };
        paint::paint(shell.display(), &scene, &mut self.scroll);
    }
}

impl Applet for Shop {
    fn handle_event(&mut self, shell: &mut Shell, event: Event) -> bool {
        match event {
            Event::Start => {
                self.language = shell.language();
                self.list.rows = paint::rows_on(shell.display().size());
                self.request = Some(Request::Open(self.list.again()));
            }
            // Something may have been installed meanwhile.
            Event::Resume if matches!(self.view, View::List) => {
                self.request.get_or_insert(Request::Page(self.list.again()));
            }
            Event::Resume | Event::User(_) => {}
            Event::Timer(POLL) => self.request = self.request.take().or_else(|| self.poll()),
            Event::Suspend => {
                shell.cancel_timer(POLL);
                return true;
            }
            Event::Key(key, flags) => self.handle_key(shell, key, flags),
            _ => return false,
        }
        // An answer comes at once, and is painted then.
        if self.request.is_none() {
            self.paint(shell);
            if self.poll().is_some() && shell.timer_remaining(POLL).is_none() {
                shell.set_timer(POLL, POLL_INTERVAL);
            }
        }
        true
    }
}
