//! One title: its details, the questions about it, and its download.

use aee_sdk::{Align, Color, Font, Rect};

use super::canvas::{ACCENT, BAD, BAR, Canvas, DIM, GOOD, RAISED, TEXT, is_roomy};
use super::facts::{describe, list_dependants, list_new_privileges, state_terms};
use super::icon;
use super::sheet::Sheet;
use crate::answer::{Amount, Art, Details};
use crate::view::{Action, Stage, actions};
use crate::words::{self, Words};

pub(super) fn paint(canvas: &mut Canvas<'_>, details: &Details, stage: Stage, scroll: &mut u16) {
    let words: Words = canvas.words;
    canvas.soft_keys(soft_keys(words, details, stage));
    let is_cut: bool = paint_heading(canvas, details);
    let mut sheet = Sheet::new();
    match stage {
        Stage::Downloading(amount) => return paint_progress(canvas, amount),
        Stage::Reading(chosen) => {
            paint_buttons(canvas, &actions(details), chosen.into());
            describe(&mut sheet, words, details, is_cut);
        }
        Stage::AskingToInstall => {
            canvas.headline(words.say("Allow this?", "是否允许？"), ACCENT);
            list_new_privileges(&mut sheet, words, details);
        }
        Stage::AskingToRemove => {
            canvas.headline(words.say("Remove it?", "要删除吗？"), ACCENT);
            sheet.paragraph(words.saves_kept(), TEXT);
            list_dependants(&mut sheet, words, details);
        }
        Stage::Installed if details.removal.is_some() => {
            canvas.headline(words.say("Updated", "已更新"), GOOD);
            sheet.paragraph(words.saves_kept(), TEXT);
        }
        Stage::Installed => {
            canvas.headline(words.say("Installed", "已安装"), GOOD);
            sheet.paragraph(words.whereabouts(details), TEXT);
            state_terms(&mut sheet, words, details);
        }
        Stage::Removed => {
            canvas.headline(words.say("Removed", "已删除"), GOOD);
            sheet.paragraph(words.saves_kept(), TEXT);
        }
        Stage::NotStarted => {
            canvas.headline(words.say("Not started", "无法启动"), BAD);
            sheet.paragraph(words.not_on_handset(), TEXT);
        }
    }
    sheet.paint(canvas, scroll);
}

fn soft_keys(words: Words, details: &Details, stage: Stage) -> [&'static str; 2] {
    let (back, cancel): (&str, &str) = (words.say("Back", "返回"), words.say("Cancel", "取消"));
    match stage {
        Stage::Reading(_) if actions(details).is_empty() => ["", back],
        Stage::Reading(_) => [words.say("Select", "选择"), back],
        Stage::AskingToInstall => [words.say("Allow", "允许"), cancel],
        Stage::AskingToRemove => [words.action(Action::Remove), cancel],
        Stage::Downloading(_) => ["", cancel],
        Stage::Installed if details.start.is_some() => [words.action(Action::Open), back],
        Stage::Installed | Stage::Removed | Stage::NotStarted => [words.say("OK", "确定"), ""],
    }
}

/// Answers whether the title or the author had to be cut short.
fn paint_heading(canvas: &mut Canvas<'_>, Details { row, author, .. }: &Details) -> bool {
    let roomy: bool = is_roomy(canvas.size);
    let bar: Rect = canvas.top_bar(if roomy { 52 } else { 34 });
    let well = Rect { x: bar.x - 2, width: Art::SIDE, ..bar };
    icon::paint(&mut canvas.display, row, well, BAR);
    let x: i32 = well.right() + canvas.margin() - 1;
    let (height, top): (i32, i32) = if roomy { (24, 6) } else { (14, 3) };
    let upper = Rect::new(x, top + if author.is_empty() { 7 } else { 0 }, bar.right() - x, height);
    let fits_large: bool = roomy && canvas.fits(&row.title, Font::Large, upper.width);
    let large: Font =
        if fits_large { Font::Large } else { canvas.font_for(&row.title, upper.width) };
    canvas.line(&row.title, upper, large, TEXT, Align::Left);
    let small: Font = if canvas.size.width < 160 { Font::Small } else { Font::Normal };
    canvas.line(author, Rect { y: upper.bottom(), height: 14, ..upper }, small, DIM, Align::Left);
    !(canvas.fits(&row.title, large, upper.width) && canvas.fits(author, small, upper.width))
}

fn paint_buttons(canvas: &mut Canvas<'_>, actions: &[Action], chosen: usize) {
    if actions.is_empty() {
        return;
    }
    let gap: i32 = canvas.margin() / 2;
    let strip: Rect = canvas.take_bottom(canvas.bar_height() + 2 * gap);
    let pitch: i32 = (strip.width - gap) / actions.len() as i32;
    let words: Words = canvas.words;
    let all_fit: bool =
        actions.iter().all(|it| canvas.fits(words.action(*it), Font::Normal, pitch - gap - 4));
    let font: Font = if all_fit { Font::Normal } else { Font::Small };
    for (index, action) in actions.iter().enumerate() {
        let x: i32 = gap + index as i32 * pitch;
        let button = Rect::new(x, strip.y + gap, pitch - gap, canvas.bar_height());
        let (ground, ink): (Color, Color) =
            if index == chosen { (ACCENT, BAR) } else { (RAISED, TEXT) };
        canvas.display.fill_rect(button, ground);
        canvas.line(words.action(*action), button, font, ink, Align::Centre);
    }
}

fn paint_progress(canvas: &mut Canvas<'_>, Amount { received, total }: Amount) {
    let area: Rect = canvas.within_margins(canvas.free);
    let track = Rect { y: area.y + area.height / 2 - 5, height: 10, ..area };
    let done: i64 = i64::from(track.width) * i64::from(received.min(total));
    let width: i32 = done.checked_div(total.into()).unwrap_or(0) as i32;
    canvas.display.fill_rect(track, BAR);
    canvas.display.fill_rect(Rect { width, ..track }, ACCENT);
    canvas.display.outline_rect(track, DIM);
    let above = Rect { y: track.y - 20, height: 14, ..track };
    canvas.label(canvas.words.say("Downloading", "正在下载"), above, TEXT, Align::Centre);
    let amount: String = format!("{} / {}", words::size(received), words::size(total));
    canvas.label(&amount, Rect { y: track.bottom() + 6, ..above }, DIM, Align::Centre);
}
