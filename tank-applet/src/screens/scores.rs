//! The high scores, and signing one.

use aee_sdk::controls::{Response, Style, TextEntry};
use aee_sdk::{Align, Color, Event, Font, Names, Point, Rect, Size};

use super::screen::{GameError, SLICE_JOB, Screen, Transition, step};
use crate::context::{Context, GameState};
use crate::controls::Button;
use crate::draw::art::Badge;
use crate::draw::{Canvas, palette};
use crate::level::Series;
use crate::save::{HIGH_SCORES, HighScore, Progress};
use crate::text::{self, Language, Phrase};

const LONGEST_NAME: usize = 8;
const OWN_SERIES: [Series; 2] = [Series::Campaign, Series::Survival];

/// The game's own series, then the packs. The title's scores open at the first.
struct Pages {
    packs: Names,
    count: usize,
    place: usize,
}

impl Pages {
    fn new(packs: Names) -> Self {
        Self { count: OWN_SERIES.len() + packs.iter().count(), packs, place: 0 }
    }

    fn turn(&mut self, forward: bool) -> Series {
        self.place = step(self.place, self.count, forward);
        OWN_SERIES.get(self.place).cloned().unwrap_or_else(|| {
            let name: Option<&str> = self.packs.iter().nth(self.place - OWN_SERIES.len());
            Series::AddOn(name.unwrap_or_default().into())
        })
    }
}

/// Those of the open series.
#[derive(Default)]
pub struct Scores {
    /// A score that has just been signed. Its table is then the only one.
    newest: Option<usize>,
    /// Listed when a page is first turned.
    pages: Option<Pages>,
    is_turning_forward: bool,
}

impl Screen for Scores {
    /// Opens the next series. Each that cannot be read takes a slice to pass over.
    fn slice(&mut self, context: &mut Context) -> Result<Transition, GameError> {
        if let Some(pages) = &mut self.pages {
            if context.open(pages.turn(self.is_turning_forward)).is_ok() {
                return Ok(Transition::Repaint);
            }
        } else {
            self.pages = Some(Pages::new(context.shell.add_ons()));
        }
        context.shell.continue_later(SLICE_JOB);
        Ok(Transition::Stay)
    }

    fn paint(&self, canvas: &mut Canvas, game: &GameState) {
        let arrows: &str = if self.newest.is_none() { "< >" } else { "" };
        let body: Rect = canvas.page(canvas.language.pick(&game.pack.title), arrows);
        let stage: Phrase =
            if game.pack.series == Series::Survival { text::WAVE } else { text::LEVEL };
        let pitch = body.height / HIGH_SCORES as i32;
        let margin: i32 = canvas.scale.of(3);
        for place in 0..HIGH_SCORES {
            let bar = Rect { y: body.y + place as i32 * pitch, height: pitch - 2, ..body };
            let is_newest: bool = self.newest == Some(place);
            canvas.button(bar, "", is_newest);
            let [strong, weak]: [Color; 2] =
                if is_newest { [palette::INK; 2] } else { [palette::WHITE, palette::MUTED] };
            let top: i32 = bar.y + (bar.height - Font::Normal.line_height()) / 2;
            let line = Rect::new(bar.x + margin, top, bar.width - 2 * margin, bar.height);
            let medal: Color = if place == 0 && !is_newest { palette::GOLD } else { weak };
            let font: Font = canvas.heading_font();
            let figures = Rect { y: bar.y + (bar.height - font.line_height()) / 2, ..line };
            canvas.number(place as u32 + 1, figures, font, medal, Align::Left);
            let Some(HighScore { name, score, level }) = game.progress().scores.get(place) else {
                canvas.line("- - -", line, Font::Normal, palette::EDGE, Align::Centre);
                continue;
            };
            let name: &str = if name.is_empty() { canvas.translate(text::NO_NAME) } else { name };
            let named = Rect {
                x: line.x + font.line_height() * 3 / 4,
                y: top - canvas.scale.of(4),
                ..line
            };
            canvas.line(name, named, Font::Normal, strong, Align::Left);
            let reached: String = format!("{} {level}", canvas.translate(stage));
            canvas.line(
                &reached,
                Rect { y: named.y + canvas.scale.of(12), ..named },
                Font::Small,
                weak,
                Align::Left,
            );
            let color: Color = if is_newest { strong } else { palette::GOLD };
            canvas.number(*score, figures, font, color, Align::Right);
        }
    }

    fn press(&mut self, context: &mut Context, button: Button) -> Transition {
        match button {
            Button::Select | Button::Back => Transition::Pop,
            Button::Left | Button::Right if self.newest.is_none() => {
                self.is_turning_forward = button == Button::Right;
                context.audio().click();
                context.shell.continue_later(SLICE_JOB);
                Transition::Stay
            }
            _ => Transition::Stay,
        }
    }
}

/// The score is already in the table, under the last name used. This changes that name.
pub struct NameEntry {
    entry: TextEntry,
    place: usize,
}

impl NameEntry {
    pub fn new(game: &GameState, place: usize) -> Self {
        let language: Language = game.language();
        let entry = TextEntry::new(language.translate(text::YOUR_NAME), LONGEST_NAME)
            .with_text(&game.save.name)
            .with_soft_keys(language.translate(text::OK), language.translate(text::CANCEL));
        Self { entry, place }
    }
}

impl Screen for NameEntry {
    fn paint(&self, canvas: &mut Canvas, game: &GameState) {
        let mut style = Style::default();
        style.background = palette::INK;
        style.bar = palette::PANEL;
        style.accent = palette::GOLD;
        self.entry.draw(&mut canvas.display, &style);
        let Some(HighScore { score, .. }) = game.progress().scores.get(self.place) else { return };
        let Size { width, height } = canvas.screen;
        let row = |down: i32| Rect::new(0, height / 2 + down, width, 0);
        for star in -1..=1 {
            let at = Point::new(width / 2 + star * canvas.scale.of(18), height / 2 - 20);
            canvas.badge(Badge::Star, at.offset(0, 4 * star.abs()));
        }
        canvas.number(*score, row(-4), Font::Large, palette::GOLD, Align::Centre);
        let hint = Rect { height: height / 4, ..row(Font::Large.line_height()) };
        canvas.paragraph(canvas.translate(text::HOW_TO_TYPE), hint, palette::MUTED, Align::Centre);
    }

    fn press(&mut self, _: &mut Context, _: Button) -> Transition {
        Transition::Stay
    }

    fn takes_raw_events(&self) -> bool {
        true
    }

    fn raw_event(&mut self, context: &mut Context, event: Event) -> Transition {
        match self.entry.handle_event(context.shell, event) {
            Response::Done(name) => {
                context.game.save.name = name.trim().into();
                let (progress, name): (&mut Progress, &str) = context.game.progress_mut();
                if let Some(score) = progress.scores.get_mut(self.place) {
                    score.name = name.into();
                }
                context.write_save();
                Transition::Replace(Box::new(Scores {
                    newest: Some(self.place),
                    ..Scores::default()
                }))
            }
            Response::Cancelled => Transition::Pop,
            Response::Changed => Transition::Repaint,
            _ => Transition::Stay,
        }
    }
}
