//! The applet: it turns the handset's events into calls on the current screen.

use aee_sdk::{Applet, Event, Key, KeyFlags, Shell, log};

use crate::clock::TICK_TIMER;
use crate::controls::Button;
use crate::options::Options;
use crate::screens::{self, Context, Failure, Next, SLICE_JOB, Screen, Session};

#[derive(Default)]
pub struct App {
    session: Session,
    screen: Option<Box<dyn Screen>>,
}

impl Applet for App {
    fn handle_event(&mut self, shell: &mut Shell, event: Event) -> bool {
        self.handle(shell, event).unwrap_or_else(|failure| {
            log::error!("{failure}");
            self.screen = None;
            if event != Event::Start {
                shell.close();
            }
            false
        })
    }
}

impl App {
    fn handle(&mut self, shell: &mut Shell, event: Event) -> Result<bool, Failure> {
        if event == Event::Start {
            self.session = Session::new(Options::parse(&shell.args())?);
        }
        let context: &mut Context = &mut Context { shell, session: &mut self.session };
        let next: Next = match (event, &mut self.screen) {
            (Event::Start, _) => Next::Show(screens::first(context.session)),
            (_, None) => return Ok(false),
            (Event::Suspend, Some(screen)) => {
                halt(context.shell);
                screen.suspend(context);
                Next::Stay
            }
            (Event::Resume, Some(screen)) => screen.show(context)?,
            (Event::Timer(TICK_TIMER), Some(screen)) => screen.tick(context),
            (Event::Continue(SLICE_JOB), Some(screen)) => screen.slice(context)?,
            (Event::Key(key, flags), Some(screen)) => match menu_button(key, flags) {
                Some(button) => screen.press(context, button),
                None => return Ok(Button::of(key).is_some()),
            },
            (Event::KeyPress(key), _) => {
                context.session.keypad.press(key);
                Next::Stay
            }
            (Event::KeyRelease(key), _) => {
                context.session.keypad.release(key);
                Next::Stay
            }
            _ => return Ok(event == Event::Stop),
        };
        self.go(shell, next).map(|()| true)
    }

    fn go(&mut self, shell: &mut Shell, mut next: Next) -> Result<(), Failure> {
        while let Next::Show(screen) = next {
            halt(shell);
            let context: &mut Context = &mut Context { shell, session: &mut self.session };
            next = self.screen.insert(screen).show(context)?;
        }
        if let Next::Exit = next {
            halt(shell);
            shell.close();
        }
        Ok(())
    }
}

/// Only arrows repeat, so that holding CLR or SELECT cannot fall through several screens.
fn menu_button(key: Key, flags: KeyFlags) -> Option<Button> {
    Button::of(key).filter(|button| {
        !(flags.contains(KeyFlags::REPEAT) && matches!(button, Button::Select | Button::Back))
    })
}

fn halt(shell: &mut Shell) {
    shell.cancel_timer(TICK_TIMER);
    shell.cancel_job(SLICE_JOB);
}
