//! The settings. Each change is saved at once.

use aee_sdk::{Align, Color, Font, Millis, Rect};

use super::screen::{Screen, Transition, step};
use crate::context::{Context, GameState};
use crate::controls::{Button, Steering};
use crate::draw::{Canvas, palette};
use crate::save::Settings;
use crate::text::{self, Language, Phrase};
use crate::world::Difficulty;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Row {
    Difficulty,
    Steering,
    Lock,
    Map,
    Sound,
    Vibration,
    Language,
}

const ROWS: [Row; 7] = [
    Row::Difficulty,
    Row::Steering,
    Row::Lock,
    Row::Map,
    Row::Sound,
    Row::Vibration,
    Row::Language,
];

impl Row {
    /// Its name, its value, and what that value means.
    fn describe(self, settings: &Settings) -> [Phrase; 3] {
        let switch = |is_on: bool| if is_on { text::ON } else { text::OFF };
        let steering = Phrase("Controls", "操作");
        let lock = Phrase("Lock", "锁定");
        match self {
            Self::Difficulty => [
                Phrase("Difficulty", "难度"),
                text::DIFFICULTIES[settings.difficulty as usize],
                Phrase(
                    "Your armour and the enemy's wits, from the next start.",
                    "你的装甲和敌人的智力，下次开局生效。",
                ),
            ],
            Self::Steering if settings.steering == Steering::Turn => [
                steering,
                Phrase("Turn", "转向"),
                Phrase("Left and right turn. Up and down drive.", "左右键转向，上下键前进和倒车。"),
            ],
            Self::Steering => [
                steering,
                Phrase("Point", "指向"),
                Phrase("Press the way you want to go.", "按哪个方向，就往哪里开。"),
            ],
            Self::Lock if settings.graded_lock => [
                lock,
                Phrase("Graded", "分级"),
                Phrase("The tank nearest to straight ahead.", "锁定最接近正前方的坦克。"),
            ],
            Self::Lock => [
                lock,
                Phrase("Classic", "经典"),
                Phrase(
                    "A tank straight ahead, or else the first found.",
                    "正前方优先，其次是最先发现的。",
                ),
            ],
            Self::Map => [
                Phrase("Map", "小地图"),
                switch(settings.map),
                Phrase("In play, # shows and hides it.", "游戏中可按#键开关。"),
            ],
            Self::Sound => [
                Phrase("Sound", "声音"),
                switch(settings.sound),
                Phrase("Music and effects.", "音乐和音效。"),
            ],
            Self::Vibration => [
                Phrase("Vibration", "振动"),
                switch(settings.vibration),
                Phrase("On hits and explosions.", "中弹和爆炸时振动。"),
            ],
            Self::Language => [
                Phrase("Language", "语言"),
                Phrase("English", "中文"),
                Phrase("English / 中文", "English / 中文"),
            ],
        }
    }

    fn change(self, settings: &mut Settings, language: Language, forward: bool) {
        match self {
            Self::Difficulty => {
                settings.difficulty = Difficulty::ALL
                    [step(settings.difficulty as usize, Difficulty::ALL.len(), forward)]
            }
            Self::Steering if settings.steering == Steering::Turn => {
                settings.steering = Steering::Point
            }
            Self::Steering => settings.steering = Steering::Turn,
            Self::Lock => settings.graded_lock ^= true,
            Self::Map => settings.map ^= true,
            Self::Sound => settings.sound ^= true,
            Self::Vibration => settings.vibration ^= true,
            Self::Language if language == Language::English => {
                settings.language = Some(Language::Chinese)
            }
            Self::Language => settings.language = Some(Language::English),
        }
    }
}

#[derive(Default)]
pub struct SettingsScreen {
    selected: usize,
}

impl Screen for SettingsScreen {
    fn paint(&self, canvas: &mut Canvas, game: &GameState) {
        let body: Rect = canvas.page(canvas.translate(text::SETTINGS), "");
        let note: i32 = 2 * Font::Normal.line_height();
        let pitch: i32 = ((body.height - note) / ROWS.len() as i32).min(30);
        for (index, row) in ROWS.into_iter().enumerate() {
            let [name, value, meaning]: [&str; 3] =
                row.describe(&game.save.settings).map(|phrase| canvas.translate(phrase));
            let bar = Rect { y: body.y + index as i32 * pitch, height: pitch - pitch / 10, ..body };
            let is_selected: bool = index == self.selected;
            canvas.button(bar, "", is_selected);
            let [left, right]: [Color; 2] =
                if is_selected { [palette::INK; 2] } else { [palette::WHITE, palette::GOLD] };
            let margin: i32 = canvas.scale.of(4);
            let top: i32 = bar.y + (bar.height - Font::Normal.line_height()) / 2;
            let line = Rect::new(bar.x + margin, top, bar.width - 2 * margin, bar.height);
            canvas.line(name, line, Font::Normal, left, Align::Left);
            canvas.line(value, line, Font::Normal, right, Align::Right);
            if is_selected {
                let below: i32 = (body.y + ROWS.len() as i32 * pitch + body.bottom() - note) / 2;
                canvas.paragraph(
                    meaning,
                    Rect { y: below + 1, height: note, ..body },
                    palette::MUTED,
                    Align::Centre,
                );
            }
        }
    }

    fn press(&mut self, context: &mut Context, button: Button) -> Transition {
        match button {
            Button::Up | Button::Down => {
                self.selected = step(self.selected, ROWS.len(), button == Button::Down)
            }
            Button::Left | Button::Right | Button::Select => {
                let row: Row = ROWS[self.selected];
                let language: Language = context.game.language();
                row.change(&mut context.game.save.settings, language, button != Button::Left);
                context.write_save();
                if row == Row::Vibration {
                    context.audio().vibrate(Millis(120));
                }
            }
            Button::Back => return Transition::Pop,
            Button::AiView | Button::Map => return Transition::Stay,
        }
        context.audio().click();
        Transition::Repaint
    }
}
