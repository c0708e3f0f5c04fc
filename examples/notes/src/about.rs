//! The handset's particulars, under a badge drawn with `embedded-graphics`.

use aee_sdk::{
    Align, Applet, Bitmap, Blit, Color, DateTime, Display, Event, Font, Graphics, Key, Point, Rect,
    Shell, Size, Voice,
};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::{self as graphics, Drawable, Primitive, RgbColor};
use embedded_graphics::primitives::{Circle, PrimitiveStyle};

use crate::ids::{ABOUT_WAS_READ, NOTES};

const BADGE: Size = Size::new(24, 24);

#[derive(Default)]
pub(crate) struct About {
    badge: Option<Bitmap>,
}

impl Applet for About {
    fn handle_event(&mut self, shell: &mut Shell, event: Event) -> bool {
        match event {
            // With memory tight there is no badge, and all else still works.
            Event::Start => self.badge = draw_badge(&mut shell.display()),
            Event::Suspend | Event::Resume => {}
            Event::Key(Key::Select, _) => knock(shell),
            Event::Stop => return shell.post_to(NOTES, ABOUT_WAS_READ).is_ok(),
            _ => return false,
        }
        self.draw(shell);
        true
    }
}

fn draw_badge(display: &mut Display<'_>) -> Option<Bitmap> {
    let mut badge: Bitmap = display.create_bitmap(BADGE).ok()?;
    let ring = Circle::new(graphics::Point::new(2, 2), 20)
        .into_styled(PrimitiveStyle::with_stroke(Rgb565::CYAN, 4));
    display.draw_on(&mut badge, |display| ring.draw(&mut Graphics::new(display, BADGE))).ok()?;
    Some(badge)
}

/// A burst of noise that dies away.
fn knock(shell: &mut Shell) {
    const LENGTH: u32 = 800;
    let levels: Vec<u8> = (0..LENGTH)
        .rev()
        .map(|left| (128 + shell.random_below(127 * left / LENGTH + 1)) as u8)
        .collect();
    shell.sound().set_volume(70);
    shell.sound().play_sample(Voice::Effect, &levels, 8000).ok();
}

impl About {
    fn draw(&self, shell: &mut Shell) {
        let Size { width, height } = shell.display().size();
        let DateTime { year, month, day, hour, minute, .. } = shell.date_time();
        let facts: String = format!(
            "Screen {width}x{height}\nMemory {} KiB\nFree {} KiB\nLanguage {}\n\
             {year}-{month:02}-{day:02} {hour:02}:{minute:02}\n{}",
            shell.memory_limit() / 1024,
            shell.files().free_space().unwrap_or(0) / 1024,
            shell.language(),
            shell.args().join(" "),
        );
        let mut display: Display<'_> = shell.display();
        display.clear(Color::hex(0x101826));
        if let Some(badge) = &self.badge {
            display.blit(badge, badge.bounds(), Point::new(4, 4), Blit::TRANSPARENT);
        }
        display.text("About", Point::new(34, 4), Font::Large, Color::WHITE);
        display.text_box(
            &facts,
            Rect::new(4, 34, width - 8, height - 58),
            Font::Normal,
            Color::WHITE,
            Align::Left,
        );
        let hint = Rect::new(4, height - 22, width - 8, 20);
        display.text_box(
            "SELECT knocks. 按 SELECT 敲一下。",
            hint,
            Font::Small,
            Color::GREY,
            Align::Centre,
        );
        display.update();
    }
}
