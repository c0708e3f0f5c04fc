//! Choosing one of the installed level packs.

use std::ops::Range;

use aee_sdk::{Align, Color, Font, Names, Point, Rect};
use tank_level_format::Text;

use super::levels::Levels;
use super::screen::{GameError, SLICE_JOB, Screen, Transition, step};
use crate::context::{Context, GameState};
use crate::controls::Button;
use crate::draw::art::Badge;
use crate::draw::{Canvas, palette};
use crate::level::Series;
use crate::text;
use crate::world::rating::MOST_STARS;

const ROWS: usize = 5;

struct Summary {
    title: Text,
    /// Those won and all that there are, or nothing for a pack that cannot be read.
    stars: Option<(u32, u32)>,
}

#[derive(Default)]
pub struct Packs {
    names: Names,
    count: usize,
    selected: usize,
    /// Of the page in view. Each takes a slice to read.
    summaries: Vec<Summary>,
    is_choosing: bool,
}

impl Packs {
    /// The places in the list of the packs in view.
    fn page(&self) -> Range<usize> {
        let first: usize = self.selected / ROWS * ROWS;
        first..self.count.min(first + ROWS)
    }

    fn name(&self, place: usize) -> Option<String> {
        self.names.iter().nth(place).map(String::from)
    }

    fn draw_row(canvas: &mut Canvas, bar: Rect, summary: &Summary, is_selected: bool) {
        let [strong, weak]: [Color; 2] =
            if is_selected { [palette::INK; 2] } else { [palette::WHITE, palette::GOLD] };
        let margin: i32 = canvas.scale.of(3);
        let top: i32 = bar.y + (bar.height - Font::Normal.line_height()) / 2;
        let line = Rect::new(bar.x + margin, top, bar.width - 2 * margin, bar.height);
        let tally: String = match summary.stars {
            Some((won, all)) => format!("{won}/{all}"),
            None => canvas.translate(text::DAMAGED).into(),
        };
        let font: Font = canvas.body_font();
        let icon: i32 = canvas.art.field_scale.of(14);
        let room: i32 = line.width - canvas.display.text_width(&tally, font) - icon;
        let title: String =
            canvas.shortened(canvas.language.pick(&summary.title), Font::Normal, room);
        canvas.line(&title, line, Font::Normal, strong, Align::Left);
        let figures = Rect { y: bar.y + (bar.height - font.line_height()) / 2, ..line };
        canvas.line(&tally, figures, font, weak, Align::Right);
        if summary.stars.is_some() {
            canvas.badge(Badge::Star, Point::new(line.x + room + icon / 2, bar.y + bar.height / 2));
        }
    }
}

impl Screen for Packs {
    fn on_enter(&mut self, context: &mut Context) -> Result<(), GameError> {
        self.names = context.shell.add_ons();
        self.count = self.names.iter().count();
        context.shell.continue_later(SLICE_JOB);
        Ok(())
    }

    fn slice(&mut self, context: &mut Context) -> Result<Transition, GameError> {
        if std::mem::take(&mut self.is_choosing)
            && let Some(name) = self.name(self.selected)
        {
            context.open(Series::AddOn(name))?;
            return Ok(Transition::Push(Box::new(Levels::default())));
        }
        let Some(name) = self.page().nth(self.summaries.len()).and_then(|place| self.name(place))
        else {
            return Ok(Transition::Repaint);
        };
        let summary: Summary = match context.open(Series::AddOn(name.clone())) {
            Ok(()) => {
                let GameState { pack, .. } = &*context.game;
                let won = pack
                    .last
                    .and_earlier()
                    .map(|level| u32::from(context.game.progress().record(level).stars));
                let all: u32 = u32::from(pack.last) * u32::from(MOST_STARS);
                Summary { title: pack.title.clone(), stars: Some((won.sum(), all)) }
            }
            Err(_) => Summary { title: Text { english: name.clone(), chinese: name }, stars: None },
        };
        self.summaries.push(summary);
        context.shell.continue_later(SLICE_JOB);
        Ok(Transition::Stay)
    }

    fn paint(&self, canvas: &mut Canvas, _: &GameState) {
        let page_number: String = format!("{}/{}", self.selected + 1, self.count);
        let body: Rect = canvas.page(canvas.translate(text::PACKS), &page_number);
        let pitch = body.height / ROWS as i32;
        for row in 0..self.page().len() {
            let bar = Rect { y: body.y + row as i32 * pitch, height: pitch - 2, ..body };
            let is_selected: bool = row == self.selected % ROWS;
            canvas.button(bar, "", is_selected);
            if let Some(summary) = self.summaries.get(row) {
                Self::draw_row(canvas, bar, summary, is_selected);
            }
        }
    }

    fn press(&mut self, context: &mut Context, button: Button) -> Transition {
        match button {
            Button::Back => return Transition::Pop,
            Button::Select => self.is_choosing = true,
            Button::Up | Button::Down if !self.names.is_empty() => {
                let page: usize = self.selected / ROWS;
                self.selected = step(self.selected, self.count, button == Button::Down);
                if self.selected / ROWS != page {
                    self.summaries.clear();
                }
                context.audio().click();
            }
            _ => return Transition::Stay,
        }
        context.shell.continue_later(SLICE_JOB);
        Transition::Stay
    }
}
