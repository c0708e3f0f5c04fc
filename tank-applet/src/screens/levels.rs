//! Choosing a level.

use aee_sdk::{Align, Color, Font, Point, Rect};

use super::briefing::Briefing;
use super::screen::{Screen, Transition};
use crate::context::{Context, GameState};
use crate::controls::Button;
use crate::draw::art::Badge;
use crate::draw::briefing::LevelPreview;
use crate::draw::{Canvas, palette};
use crate::level::LevelNumber;
use crate::save::{MOST_STARS, Save};
use crate::text;

const COLUMNS: i32 = 5;
const ROWS: i32 = 3;

pub struct Levels {
    selected: LevelNumber,
    preview: LevelPreview,
}

impl Levels {
    pub fn new(save: &Save) -> Self {
        Self::at(save.run.map_or(save.last_unlocked(), |run| run.level))
    }

    fn at(selected: LevelNumber) -> Self {
        Self { selected, preview: LevelPreview { level: selected.load().unwrap_or_default() } }
    }

    fn is_open(number: LevelNumber, save: &Save) -> bool {
        number.index() <= save.last_unlocked().index()
    }

    fn draw_tile(&self, canvas: &mut Canvas, tile: Rect, number: LevelNumber, save: &Save) {
        let is_selected: bool = number == self.selected;
        canvas.button(tile, "", is_selected);
        let centre = Point::new(tile.x + tile.width / 2, tile.y + tile.height / 2);
        if !Self::is_open(number, save) {
            return canvas.badge(Badge::Padlock, centre);
        }
        let color: Color = if is_selected { palette::INK } else { palette::WHITE };
        let font: Font = canvas.heading_font();
        let label = Rect { y: centre.y - font.line_height() / 2 - canvas.scale.of(3), ..tile };
        canvas.line(&number.to_string(), label, font, color, Align::Centre);
        let pitch: i32 = canvas.scale.of(5);
        let side: i32 = canvas.scale.of(3);
        for star in 0..MOST_STARS {
            let left: i32 = centre.x + (i32::from(star) - 1) * pitch - side / 2;
            let pip = Rect::new(left, tile.bottom() - 2 * side, side, side);
            let [earned, hollow]: [Color; 2] = if is_selected {
                [palette::INK, palette::AMBER]
            } else {
                [palette::GOLD, palette::EDGE]
            };
            if star < save.stars_of(number) {
                canvas.display.fill_rect(pip, earned);
            } else {
                canvas.display.outline_rect(pip, hollow);
            }
        }
    }
}

impl Screen for Levels {
    fn paint(&self, canvas: &mut Canvas, game: &GameState) {
        let save: &Save = &game.save;
        let body: Rect = canvas.page(text::LEVELS, "");
        // A tall screen has room below for the level's map and enemies.
        let strip: i32 = if body.height >= 260 { body.height * 3 / 10 } else { 0 };
        let across: i32 = body.width / COLUMNS;
        let down: i32 = (body.height - strip) * 2 / 3 / ROWS;
        let per_page = (COLUMNS * ROWS) as usize;
        let shown =
            LevelNumber::all().skip(self.selected.index() / per_page * per_page).take(per_page);
        for (place, number) in (0..).zip(shown) {
            let corner =
                Point::new(body.x + place % COLUMNS * across + 2, body.y + place / COLUMNS * down);
            self.draw_tile(
                canvas,
                Rect::new(corner.x, corner.y, across - 3, down - 3),
                number,
                save,
            );
        }

        let pitch: i32 = (body.height - strip - ROWS * down) / 3;
        let row = |index: i32| Rect { y: body.y + ROWS * down + index * pitch, ..body };
        if !Self::is_open(self.selected, save) {
            return canvas.line(
                canvas.translate(text::LOCKED),
                row(1),
                Font::Normal,
                palette::MUTED,
                Align::Centre,
            );
        }
        let font: Font =
            if pitch >= Font::Large.line_height() - 2 { Font::Large } else { Font::Normal };
        canvas.line(
            canvas.language.pick(&self.preview.level.name),
            row(0),
            font,
            palette::GOLD,
            Align::Centre,
        );
        self.preview.draw_objective(canvas, row(1).y + 1);
        if strip > 0 {
            self.preview
                .draw_strip(canvas, Rect { y: body.bottom() - strip - 1, height: strip, ..body });
        }
        if save.run.is_some() {
            canvas.line(
                canvas.translate(text::REPLACES_GAME),
                row(2),
                canvas.body_font(),
                palette::RED,
                Align::Centre,
            );
        }
    }

    fn press(&mut self, context: &mut Context, button: Button) -> Transition {
        let stride: i32 = match button {
            Button::Left => -1,
            Button::Right => 1,
            Button::Up => -COLUMNS,
            Button::Down => COLUMNS,
            Button::Back => return Transition::Pop,
            Button::Select if Self::is_open(self.selected, &context.game.save) => {
                return Transition::ResetTo(Box::new(Briefing::for_new_game(self.selected)));
            }
            _ => {
                context.audio().refuse();
                return Transition::Stay;
            }
        };
        let index: i32 =
            (self.selected.index() as i32 + stride).rem_euclid(u32::from(LevelNumber::LAST) as i32);
        *self = Self::at(LevelNumber::from(index as u32 + 1));
        context.audio().click();
        Transition::Repaint
    }
}
