//! The applet: it turns the handset's events into calls on the top one of a stack of screens.

use aee_sdk::{Applet, Event, KeyFlags, Millis, Shell, log};

use crate::clock::{DIALOG_TIMER, SHOW_TIMER, TICK_TIMER, show_soon};
use crate::context::{Context, GameState};
use crate::controls::Button;
use crate::draw::Canvas;
use crate::level::{LevelNumber, Mission, Pack, Series};
use crate::options::{self, Options};
use crate::screens::{self, Briefing, GameError, Levels, SLICE_JOB, Screen, Title, Transition};
use crate::text;

/// Between the events of a crowded frame: three to a tick, which leaves time for the tick itself.
const PAINT_GAP: Millis = Millis(11);

#[derive(Default)]
pub struct App {
    game: GameState,
    stack: Stack,
}

impl Applet for App {
    fn handle_event(&mut self, shell: &mut Shell, event: Event) -> bool {
        let context = &mut Context { shell, game: &mut self.game };
        self.stack.handle(context, event).unwrap_or_else(|error| {
            log::error!("{error}");
            if self.stack.survives(context, &error) {
                return true;
            }
            self.stack = Stack::default();
            if event != Event::Start {
                context.shell.close();
            }
            false
        })
    }
}

#[derive(Default)]
struct Stack {
    screens: Vec<Box<dyn Screen>>,
    /// Whether the top screen has had `on_enter`, and no `on_exit` since.
    is_active: bool,
    /// Whether the back buffer holds the first part of a frame.
    is_mid_frame: bool,
    /// The pack that the menus start at. Its save is read in an event of its own.
    pack_to_open: Option<Series>,
}

impl Stack {
    fn handle(&mut self, context: &mut Context, event: Event) -> Result<bool, GameError> {
        if event == Event::Start {
            self.start(context)?;
        }
        let Some(top) = self.screens.last_mut() else { return Ok(false) };
        let transition: Transition = match event {
            Event::Start if self.pack_to_open.is_some() => Transition::Repaint,
            Event::Start | Event::Resume | Event::Timer(SHOW_TIMER) => {
                return self.show(context).map(|()| true);
            }
            Event::Timer(DIALOG_TIMER) => {
                paint(top.as_ref(), context).display.update();
                Transition::Stay
            }
            Event::Suspend | Event::Stop => {
                let cover: Option<Box<dyn Screen>> =
                    if event == Event::Suspend { top.pause_screen() } else { None };
                self.exit_top(context);
                self.screens.extend(cover);
                context.retry_save();
                Transition::Stay
            }
            Event::KeyPress(key) => {
                context.game.keypad.press(key);
                Transition::Stay
            }
            Event::KeyRelease(key) => {
                context.game.keypad.release(key);
                Transition::Stay
            }
            _ if top.takes_raw_events() => top.raw_event(context, event),
            Event::Timer(TICK_TIMER) => top.tick(context)?,
            Event::Continue(SLICE_JOB) => top.slice(context)?,
            Event::Key(key, flags) => match Button::of(key) {
                // A key held over from play must not work a menu, nor CLR fall through to the exit.
                Some(_) if flags.contains(KeyFlags::REPEAT) => Transition::Stay,
                Some(button) => top.press(context, button),
                None => return Ok(false),
            },
            _ => return Ok(false),
        };
        match transition {
            Transition::Stay => {}
            Transition::Repaint => show_soon(context.shell),
            transition => self.change_screen(context, transition),
        }
        Ok(true)
    }

    #[inline(never)]
    fn start(&mut self, context: &mut Context) -> Result<(), GameError> {
        let arguments: Vec<String> = context.shell.args();
        let series: Series = match options::pack_name(&arguments) {
            Some(name) => Series::named(context.shell, name)?,
            None => Series::Campaign,
        };
        let mut pack: Pack = Pack::open(context.shell, series)?;
        let options = Options::parse(&arguments, pack.last)?;
        if options.opens_pack && !options.skips_menus {
            self.pack_to_open = Some(pack.series);
            pack = Pack::open(context.shell, Series::Campaign)?;
        }
        context.begin(options, pack);
        self.screens = match first_mission(&context.game.options) {
            Some(mission) => vec![Box::new(Briefing::new(mission))],
            None => menus(context.game.options.opens_pack),
        };
        Ok(())
    }

    /// A damaged add-on must not take the game down. Answers whether that was the error.
    fn survives(&mut self, context: &mut Context, error: &GameError) -> bool {
        let is_in_menus: bool = !self.screens.is_empty() && !context.game.options.skips_menus;
        let is_add_on: bool = matches!(error, GameError::Pack(cause) if cause.is_of_add_on());
        if is_in_menus && is_add_on {
            context.game.notice = Some(text::PACK_DAMAGED);
            self.change_screen(context, Transition::Title);
        }
        is_in_menus && is_add_on
    }

    /// Paints the topmost whole screen. That can fill a budget, so a dialog over it gets the
    /// next event.
    fn show(&mut self, context: &mut Context) -> Result<(), GameError> {
        if let Some(series) = self.pack_to_open.take() {
            context.open(series)?;
            show_soon(context.shell);
            return Ok(());
        }
        if !self.is_active {
            self.is_active = true;
            if let Some(top) = self.screens.last_mut() {
                top.on_enter(context)?;
            }
            if let Some(message) = context.game.notice.take() {
                self.cover_with(context, screens::notice(message));
            }
        }
        let is_covered: bool = self.screens.last().is_some_and(|top| top.is_dialog());
        if let Some(screen) = self.screens.iter_mut().rfind(|screen| !screen.is_dialog()) {
            let game: &GameState = context.game;
            let mut canvas = Canvas::new(context.shell.display(), &game.art, game.language());
            self.is_mid_frame = !screen.paint_ground(&mut canvas, game, !self.is_mid_frame);
            if self.is_mid_frame {
                context.shell.set_timer(SHOW_TIMER, PAINT_GAP);
                return Ok(());
            }
            screen.paint(&mut canvas, game);
            if !is_covered {
                canvas.display.update();
            }
        }
        if is_covered {
            context.shell.set_timer(DIALOG_TIMER, Millis(1));
        }
        Ok(())
    }

    fn cover_with(&mut self, context: &mut Context, notice: Box<dyn Screen>) {
        let pause: Option<Box<dyn Screen>> = self.screens.last().and_then(|top| top.pause_screen());
        self.exit_top(context);
        self.screens.extend(pause.into_iter().chain([notice]));
    }

    #[inline(never)] // The sandbox charges a function for its whole body, taken or not.
    fn change_screen(&mut self, context: &mut Context, transition: Transition) {
        self.exit_top(context);
        match transition {
            Transition::Push(screen) => self.screens.push(screen),
            Transition::Replace(screen) => {
                self.screens.pop();
                self.screens.push(screen);
            }
            Transition::Pop => drop(self.screens.pop()),
            Transition::ResetTo(screen) => self.screens = vec![screen],
            Transition::Title => self.screens = menus(false),
            Transition::Levels => self.screens = menus(true),
            Transition::Briefing(mission) => self.screens = vec![Box::new(Briefing::new(mission))],
            Transition::Exit => return context.shell.close(),
            Transition::Stay | Transition::Repaint => {}
        }
        show_soon(context.shell);
    }

    fn exit_top(&mut self, context: &mut Context) {
        context.shell.cancel_timer(TICK_TIMER);
        context.shell.cancel_timer(SHOW_TIMER);
        context.shell.cancel_timer(DIALOG_TIMER);
        context.shell.cancel_job(SLICE_JOB);
        self.is_active = false;
        self.is_mid_frame = false;
        if let Some(top) = self.screens.last_mut() {
            top.on_exit(context);
        }
    }
}

/// What the start arguments ask to play, if they skip the menus.
fn first_mission(options: &Options) -> Option<Mission> {
    options.skips_menus.then(|| match options {
        Options { enemies: Some(hunters), .. } => Mission::Arena { hunters: *hunters },
        Options { file: Some(name), .. } => Mission::File(name.clone()),
        Options { is_survival: true, .. } => Mission::Survival,
        Options { level, .. } => Mission::Level(level.unwrap_or(LevelNumber::FIRST)),
    })
}

/// The title, and over it perhaps the open pack's levels.
fn menus(shows_levels: bool) -> Vec<Box<dyn Screen>> {
    let mut screens: Vec<Box<dyn Screen>> = vec![Box::new(Title::default())];
    if shows_levels {
        screens.push(Box::new(Levels::default()));
    }
    screens
}

fn paint<'a>(screen: &dyn Screen, context: &'a mut Context) -> Canvas<'a> {
    let mut canvas =
        Canvas::new(context.shell.display(), &context.game.art, context.game.language());
    screen.paint(&mut canvas, context.game);
    canvas
}
