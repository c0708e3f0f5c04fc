//! The applet: it turns the handset's events into calls on the current screen.

use aee_sdk::{Applet, Event, KeyFlags, Shell, log};

use crate::clock::{SHOW_TIMER, TICK_TIMER, show_soon};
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
            (Event::Start, screen) => {
                screen.insert(screens::first(context.session)).show(context)?;
                Next::Stay
            }
            (_, None) => return Ok(false),
            (Event::Suspend, Some(screen)) => {
                halt(context.shell);
                screen.suspend(context);
                Next::Stay
            }
            (Event::Resume | Event::Timer(SHOW_TIMER), Some(screen)) => {
                screen.show(context)?;
                Next::Stay
            }
            (Event::Timer(TICK_TIMER), Some(screen)) => screen.tick(context),
            (Event::Continue(SLICE_JOB), Some(screen)) => screen.slice(context)?,
            (Event::Key(key, flags), Some(screen)) => match Button::of(key) {
                // A key held over from play must not work a menu, nor CLR fall through to the exit.
                Some(_) if flags.contains(KeyFlags::REPEAT) => Next::Stay,
                Some(button) => screen.press(context, button),
                None => return Ok(false),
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
        self.go(shell, next);
        Ok(true)
    }

    fn go(&mut self, shell: &mut Shell, next: Next) {
        match next {
            Next::Stay => {}
            Next::Show(screen) => {
                halt(shell);
                self.screen = Some(screen);
                show_soon(shell);
            }
            Next::Exit => {
                halt(shell);
                shell.close();
            }
        }
    }
}

fn halt(shell: &mut Shell) {
    shell.cancel_timer(TICK_TIMER);
    shell.cancel_timer(SHOW_TIMER);
    shell.cancel_job(SLICE_JOB);
}
