//! Choosing a level of the open pack.

use aee_sdk::{Align, Color, Font, Point, Rect};
use tank_level_format::Reader;

use super::loader::{self, Reading};
use super::screen::{GameError, SLICE_JOB, Screen, Transition};
use crate::context::{Context, GameState};
use crate::controls::Button;
use crate::draw::art::Badge;
use crate::draw::briefing::LevelPreview;
use crate::draw::{Canvas, palette};
use crate::level::{LevelNumber, Mission, Series};
use crate::save::{Best, Progress};
use crate::text::{self, Phrase};
use crate::world::rating::MOST_STARS;

const COLUMNS: i32 = 6;
const ROWS: i32 = 4;
/// Under the levels: the name, the objective and the records of the one selected.
const LINES: i32 = 3;

#[derive(Default)]
pub struct Levels {
    /// `None` until it is first shown.
    selected: Option<LevelNumber>,
    preview: Option<LevelPreview>,
    /// Reading a level has an event of its own, and a large one has several.
    reader: Option<Box<Reader>>,
}

impl Levels {
    fn draw_tile(&self, canvas: &mut Canvas, tile: Rect, number: LevelNumber, progress: &Progress) {
        let is_selected: bool = Some(number) == self.selected;
        canvas.button(tile, "", is_selected);
        let centre = Point::new(tile.x + tile.width / 2, tile.y + tile.height / 2);
        if !progress.is_open(number) {
            return canvas.badge(Badge::Padlock, centre);
        }
        let color: Color = if is_selected { palette::INK } else { palette::WHITE };
        let font: Font = if tile.height >= 30 { Font::Large } else { Font::Normal };
        let label = Rect { y: centre.y - font.line_height() / 2 - canvas.scale.of(2), ..tile };
        canvas.number(number.into(), label, font, color, Align::Centre);
        let pitch: i32 = canvas.scale.of(4) + 1;
        let side: i32 = canvas.scale.of(3);
        for star in 0..MOST_STARS {
            let left: i32 = centre.x + (i32::from(star) - 1) * pitch - side / 2;
            let pip = Rect::new(left, tile.bottom() - side - canvas.scale.of(2), side, side);
            let [earned, hollow]: [Color; 2] = if is_selected {
                [palette::INK, palette::AMBER]
            } else {
                [palette::GOLD, palette::EDGE]
            };
            if star < progress.record(number).stars {
                canvas.display.fill_rect(pip, earned);
            } else {
                canvas.display.outline_rect(pip, hollow);
            }
        }
    }
}

impl Screen for Levels {
    fn on_enter(&mut self, context: &mut Context) -> Result<(), GameError> {
        let game: &GameState = context.game;
        self.selected.get_or_insert(game.progress().next_level(game.pack.last));
        context.audio().stop_tune();
        context.shell.continue_later(SLICE_JOB);
        loader::load_title_art(context)
    }

    fn slice(&mut self, context: &mut Context) -> Result<Transition, GameError> {
        let Some(mission) = self.selected.map(Mission::Level) else { return Ok(Transition::Stay) };
        let reading: Reading = match self.reader.take() {
            Some(reader) => loader::read_on(context, &mission, reader)?,
            None => loader::begin_reading(context, &mission)?.0,
        };
        match reading {
            Reading::UnderWay(reader) => {
                self.reader = Some(reader);
                context.shell.continue_later(SLICE_JOB);
                Ok(Transition::Stay)
            }
            Reading::Done(level) => {
                self.preview = Some(LevelPreview { level: *level, is_survival: false });
                Ok(Transition::Repaint)
            }
        }
    }

    fn paint(&self, canvas: &mut Canvas, game: &GameState) {
        let (Some(selected), progress) = (self.selected, game.progress()) else { return };
        let heading: &str = match game.pack.series {
            Series::Campaign => canvas.translate(text::LEVELS),
            _ => canvas.language.pick(&game.pack.title),
        };
        let per_page = (COLUMNS * ROWS) as usize;
        let (page, last_page): (usize, usize) =
            (selected.index() / per_page, game.pack.last.index() / per_page);
        let page_number: String =
            if last_page > 0 { format!("{}/{}", page + 1, last_page + 1) } else { String::new() };
        let body: Rect = canvas.page(heading, &page_number);
        // A tall screen has room below for the level's map and enemies.
        let strip: i32 = if body.height >= 260 { body.height / 4 } else { 0 };
        let pitch: i32 = ((body.height - strip) / 9).max(Font::Normal.line_height());
        let across: i32 = body.width / COLUMNS;
        let down: i32 = (body.height - strip - LINES * pitch) / ROWS;
        for (place, number) in
            (0..).zip(game.pack.last.and_earlier().skip(page * per_page).take(per_page))
        {
            let corner =
                Point::new(body.x + place % COLUMNS * across + 1, body.y + place / COLUMNS * down);
            self.draw_tile(
                canvas,
                Rect::new(corner.x, corner.y, across - 2, down - 2),
                number,
                progress,
            );
        }

        let row = |index: i32| Rect { y: body.y + ROWS * down + index * pitch, ..body };
        let Some(preview) = self.preview.as_ref().filter(|_| progress.is_open(selected)) else {
            let words: &str =
                if progress.is_open(selected) { "" } else { canvas.translate(text::LOCKED) };
            return canvas.line(words, row(1), Font::Normal, palette::MUTED, Align::Centre);
        };
        let font: Font =
            if pitch >= Font::Large.line_height() - 2 { Font::Large } else { Font::Normal };
        canvas.title(canvas.language.pick(&preview.level.name), row(0), font, palette::GOLD);
        preview.draw_objective(canvas, row(1).y + 1);
        draw_best(canvas, row(2), progress, selected);
        if strip > 0 {
            preview
                .draw_strip(canvas, Rect { y: body.bottom() - strip - 1, height: strip, ..body });
        }
    }

    fn press(&mut self, context: &mut Context, button: Button) -> Transition {
        let (Some(selected), last) = (self.selected, context.game.pack.last) else {
            return Transition::Stay;
        };
        let stride: i32 = match button {
            Button::Left => -1,
            Button::Right => 1,
            Button::Up => -COLUMNS,
            Button::Down => COLUMNS,
            Button::Back => return Transition::Pop,
            Button::Select if context.game.progress().is_open(selected) => {
                return Transition::Briefing(context.game.progress().mission(selected, last));
            }
            _ => {
                context.audio().refuse();
                return Transition::Stay;
            }
        };
        let index: i32 = (selected.index() as i32 + stride).rem_euclid(u32::from(last) as i32);
        self.selected = Some(LevelNumber::from(index as u32 + 1));
        self.reader = None;
        context.audio().click();
        context.shell.continue_later(SLICE_JOB);
        Transition::Stay
    }
}

fn draw_best(canvas: &mut Canvas, line: Rect, progress: &Progress, level: LevelNumber) {
    let font: Font = canvas.body_font();
    let line =
        Rect { x: line.x + canvas.scale.of(4), width: line.width - canvas.scale.of(8), ..line };
    let Some(Best { time, score, difficulty }) = progress.record(level).best else {
        let is_in_play: bool = progress.run.is_some_and(|run| run.level == level);
        let note: Phrase = if is_in_play { text::IN_PROGRESS } else { text::NO_RECORD };
        return canvas.line(canvas.translate(note), line, font, palette::MUTED, Align::Centre);
    };
    canvas.line(&time.to_string(), line, font, palette::GREEN, Align::Left);
    canvas.number(score, line, font, palette::GOLD, Align::Centre);
    let hardest: &str = canvas.translate(text::DIFFICULTIES[difficulty as usize]);
    canvas.line(hardest, line, font, palette::BLUE, Align::Right);
}
