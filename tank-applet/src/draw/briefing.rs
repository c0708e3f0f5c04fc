//! The loading screen.

use aee_sdk::{Display, Font, Rect, Size};

use super::widgets::centred;
use super::{Scale, palette};

pub struct Briefing<'a> {
    pub number: &'a str,
    pub name: &'a str,
    pub objective: &'a str,
    pub percent: u32,
}

impl Briefing<'_> {
    pub fn draw(&self, display: &mut Display) {
        let screen: Size = display.size();
        let scale: Scale = Scale::of_menus(screen);
        let (heading, body): (Font, Font) = (scale.heading_font(), scale.body_font());
        let band: Rect = Rect::new(0, screen.height / 2 - scale.of(40), screen.width, scale.of(38));
        display.clear(palette::INK);
        display.fill_rect(band, palette::PANEL);
        display.fill_rect(Rect { y: band.bottom(), height: 1, ..band }, palette::GOLD);
        centred(display, self.number, band.y + scale.of(5), body, palette::MUTED);
        centred(display, self.name, band.y + scale.of(18), heading, palette::GOLD);
        centred(display, self.objective, band.bottom() + scale.of(8), body, palette::WHITE);

        let width: i32 = scale.of(88);
        let bar: Rect =
            Rect::new((screen.width - width) / 2, band.bottom() + scale.of(28), width, scale.of(8));
        let filled: i32 = (width - 4) * self.percent as i32 / 100;
        display.outline_rect(bar, palette::EDGE);
        display.fill_rect(Rect::new(bar.x + 2, bar.y + 2, filled, bar.height - 4), palette::GREEN);
    }
}
