//! The home screen: a clock, and a grid of the installed applets' icons.

mod grid;

use aee_sdk::{
    Align, Applet, AppletInfo, ClassId, Color, DateTime, Display, Event, Font, Key, KeyFlags,
    Millis, Rect, Shell, Size, TimerId, log,
};

use grid::Grid;

const NEXT_MINUTE: TimerId = TimerId(0);
const BAR: Color = Color::hex(0x0B1424);

/// Its start argument, if it has one, is the class of the applet that was last used.
#[derive(Default)]
pub struct Launcher {
    /// The applet that is highlighted. If there is no such applet, the first one is.
    pub chosen: Option<ClassId>,
}

impl Applet for Launcher {
    fn handle_event(&mut self, shell: &mut Shell, event: Event) -> bool {
        match event {
            Event::Start | Event::Resume => {
                let last_used: Option<u32> = shell.args().first().and_then(|arg| arg.parse().ok());
                self.chosen = last_used.map(ClassId).or(self.chosen);
            }
            // The handset posts an event when its packages have changed.
            Event::Timer(NEXT_MINUTE) | Event::User(_) => {}
            Event::Suspend => {
                shell.cancel_timer(NEXT_MINUTE);
                return true;
            }
            Event::Key(key, flags) => self.handle_key(shell, key, flags),
            _ => return false,
        }
        self.paint(shell);
        true
    }
}

impl Launcher {
    fn place_in(&self, applets: &[AppletInfo]) -> usize {
        applets.iter().position(|applet| Some(applet.class) == self.chosen).unwrap_or(0)
    }

    fn handle_key(&mut self, shell: &mut Shell, key: Key, flags: KeyFlags) {
        let applets: Vec<AppletInfo> = shell.applets();
        let Some(last) = applets.len().checked_sub(1) else { return };
        let columns: usize = Grid::new(grid_area(shell.display().size())).columns;
        let place: usize = self.place_in(&applets);
        let next: usize = match key {
            Key::Left | Key::Num4 => place.checked_sub(1).unwrap_or(last),
            Key::Right | Key::Num6 => (place + 1) % applets.len(),
            Key::Up | Key::Num2 => place.saturating_sub(columns),
            Key::Down | Key::Num8 => last.min(place + columns),
            _ => place,
        };
        self.chosen = Some(applets[next].class);
        if matches!(key, Key::Select | Key::Num5 | Key::Soft1)
            && flags.is_empty()
            && let Err(error) = shell.start_applet(applets[place].class, &[])
        {
            log::warn!("{} did not start: {error}", applets[place].title);
        }
    }

    fn paint(&self, shell: &mut Shell) {
        let applets: Vec<AppletInfo> = shell.applets();
        let chosen: usize = self.place_in(&applets);
        let DateTime { year, month, day, hour, minute, second, .. } = shell.date_time();
        shell.set_timer(NEXT_MINUTE, Millis::seconds(60 - u64::from(second)));
        let nothing: &str =
            if shell.language().starts_with("zh") { "没有应用" } else { "No applets" };
        let mut display: Display<'_> = shell.display();
        let size: Size = display.size();
        paint_wallpaper(&mut display, size);

        let font: Font = if size.width < 160 { Font::Small } else { Font::Normal };
        let status =
            Rect::new(4, (BAR_HEIGHT - font.line_height()) / 2, size.width - 8, font.line_height());
        display.fill_rect(Rect::new(0, 0, size.width, BAR_HEIGHT), BAR);
        display.text_box(
            &format!("{year}-{month:02}-{day:02}"),
            status,
            font,
            Color::hex(0x9FB4D4),
            Align::Left,
        );
        display.text_box(
            &format!("{hour:02}:{minute:02}"),
            status,
            font,
            Color::WHITE,
            Align::Right,
        );

        Grid::new(grid_area(size)).paint(&mut display, &applets, chosen);

        let title: &str = applets.get(chosen).map_or(nothing, |applet| &applet.title);
        display.fill_rect(Rect::new(0, size.height - BAR_HEIGHT, size.width, BAR_HEIGHT), BAR);
        let caption = Rect::new(2, size.height - BAR_HEIGHT + 2, size.width - 4, BAR_HEIGHT - 2);
        display.text_box(title, caption, Font::Normal, Color::WHITE, Align::Centre);
        display.update();
    }
}

const BAR_HEIGHT: i32 = 18;

fn grid_area(screen: Size) -> Rect {
    Rect::new(0, BAR_HEIGHT + 2, screen.width, screen.height - 2 * BAR_HEIGHT - 4)
}

/// A dusk sky, in bands.
fn paint_wallpaper(display: &mut Display<'_>, size: Size) {
    const BANDS: i32 = 16;
    for band in 0..BANDS {
        let color: Color =
            Color::rgb((16 + 2 * band) as u8, (36 + 4 * band) as u8, (72 + 4 * band) as u8);
        display.fill_rect(
            Rect::new(0, band * size.height / BANDS, size.width, size.height / BANDS + 1),
            color,
        );
    }
}
