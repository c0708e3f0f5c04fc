//! One title: its details, the questions about it, and its download.

use aee_sdk::{Align, Color, Font, Rect};

use super::canvas::{ACCENT, BAD, BAR, Canvas, DIM, GOOD, LINK, RAISED, TEXT, is_roomy};
use super::icon;
use super::sheet::Sheet;
use crate::answer::{Amount, Art, Details};
use crate::view::{Action, Stage, actions};
use crate::words::{self, Words};

pub(super) fn paint(canvas: &mut Canvas<'_>, details: &Details, stage: Stage, scroll: &mut u16) {
    canvas.soft_keys(soft_keys(canvas.words, details, stage));
    paint_heading(canvas, details);
    match stage {
        Stage::Downloading(amount) => return paint_progress(canvas, amount),
        Stage::Reading(chosen) => paint_buttons(canvas, &actions(details), chosen.into()),
        _ => {}
    }
    text(canvas.words, details, stage).paint(canvas, scroll);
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

fn paint_heading(canvas: &mut Canvas<'_>, Details { row, author, .. }: &Details) {
    let roomy: bool = is_roomy(canvas.size);
    let bar: Rect = canvas.top_bar(if roomy { 52 } else { 34 });
    let well = Rect { x: bar.x - 2, width: Art::SIDE, ..bar };
    icon::paint(&mut canvas.display, row, well, BAR);
    let x: i32 = well.right() + canvas.margin() - 2;
    let (height, top): (i32, i32) = if roomy { (24, 6) } else { (14, 3) };
    let upper = Rect::new(x, top + if author.is_empty() { 7 } else { 0 }, bar.right() - x, height);
    if roomy && canvas.display.text_width(&row.title, Font::Large) <= upper.width {
        canvas.line(&row.title, upper, Font::Large, TEXT, Align::Left);
    } else {
        canvas.label(&row.title, upper, TEXT, Align::Left);
    }
    let font: Font = if canvas.size.width < 160 { Font::Small } else { Font::Normal };
    canvas.line(author, Rect { y: upper.bottom(), height: 14, ..upper }, font, DIM, Align::Left);
}

fn paint_buttons(canvas: &mut Canvas<'_>, actions: &[Action], chosen: usize) {
    if actions.is_empty() {
        return;
    }
    let gap: i32 = canvas.margin() / 2;
    let strip: Rect = canvas.take_bottom(canvas.bar_height() + 2 * gap);
    let pitch: i32 = (strip.width - gap) / actions.len() as i32;
    for (index, action) in actions.iter().enumerate() {
        let x: i32 = gap + index as i32 * pitch;
        let button = Rect::new(x, strip.y + gap, pitch - gap, canvas.bar_height());
        let (ground, ink): (Color, Color) =
            if index == chosen { (ACCENT, BAR) } else { (RAISED, TEXT) };
        canvas.display.fill_rect(button, ground);
        canvas.label(canvas.words.action(*action), button, ink, Align::Centre);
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

fn text(words: Words, details: &Details, stage: Stage) -> Sheet {
    let mut sheet = Sheet::default();
    let is_update: bool = details.removal.is_some();
    let saves_kept: &str = words.say("Its saves are kept.", "它的存档会保留。");
    match stage {
        Stage::Reading(_) | Stage::Downloading(_) => describe(&mut sheet, words, details),
        Stage::AskingToInstall => {
            let question: &str = if is_update {
                words.say("This update wants more. Allow it to:", "此更新需要更多权限，是否允许：")
            } else {
                words.say("Allow it to:", "是否允许它：")
            };
            sheet.paragraph(question, ACCENT);
            details.new_privileges.iter().for_each(|it| sheet.bullet(words.privilege(it), TEXT));
            list_companions(&mut sheet, words, details);
        }
        Stage::AskingToRemove => {
            sheet.paragraph(words.say("Remove it?", "要删除它吗？"), ACCENT);
            sheet.paragraph(saves_kept, TEXT);
            if !details.dependants.is_empty() {
                sheet.paragraph(words.say("These need it:", "以下内容需要它："), BAD);
                details.dependants.iter().for_each(|title| sheet.bullet(title, TEXT));
            }
        }
        Stage::Installed if is_update => {
            sheet.paragraph(words.say("Updated", "已更新"), GOOD);
            sheet.paragraph(saves_kept, TEXT);
        }
        Stage::Installed => {
            sheet.paragraph(words.say("Installed", "已安装"), GOOD);
            let place: String = match (&details.add_on_for, &details.start) {
                (Some(host), _) => {
                    words.say(format!("It is in {host}."), format!("可在{host}中找到。"))
                }
                (None, Some(_)) => words.say("It is in the launcher.", "可在主菜单中找到。").into(),
                (None, None) => {
                    words.say("Applets can now use it.", "其他应用现在可以使用它。").into()
                }
            };
            sheet.paragraph(&place, TEXT);
            state_terms(&mut sheet, words, details);
        }
        Stage::Removed => {
            sheet.paragraph(words.say("Removed", "已删除"), GOOD);
            sheet.paragraph(saves_kept, TEXT);
        }
        Stage::NotStarted => {
            sheet.paragraph(words.say("It did not start", "无法启动"), BAD);
            let cause: &str = words.say(
                "It is installed, but is not on the handset in this run.",
                "它已安装，但不在本次运行的手机上。",
            );
            sheet.paragraph(cause, TEXT);
        }
    }
    sheet
}

/// Obstacles and terms come before the description, which may be long.
fn describe(sheet: &mut Sheet, words: Words, details: &Details) {
    if let Some(obstacle) = &details.obstacle {
        sheet.paragraph(words.say("It cannot be installed:", "无法安装："), BAD);
        sheet.more(obstacle, BAD);
    }
    state_terms(sheet, words, details);
    sheet.paragraph(&details.description, TEXT);
    list_companions(sheet, words, details);
    if !details.privileges.is_empty() {
        sheet.paragraph(words.say("It may:", "它可以："), ACCENT);
        details.privileges.iter().for_each(|name| sheet.bullet(words.privilege(name), TEXT));
    }

    if let Some(host) = &details.add_on_for {
        sheet.fact(words.say("For", "用于"), host, TEXT);
    }
    if details.terms.is_none() {
        sheet.fact(words.say("Price", "价格"), words.say("Free", "免费"), TEXT);
    }
    sheet.fact(words.say("Version", "版本"), &details.version, TEXT);
    if let Some(old) = &details.old_version {
        sheet.fact(words.say("You have", "现有"), old, TEXT);
    }
    if let Some(size) = details.size {
        sheet.fact(words.say("Size", "大小"), &words::size(size), TEXT);
    }
    sheet.fact(words.say("From", "来源"), words.source(&details.source), TEXT);
    if details.privileges.is_empty() {
        sheet.paragraph(words.say("It asks for no privileges.", "它不需要任何权限。"), DIM);
    }
}

fn state_terms(sheet: &mut Sheet, words: Words, details: &Details) {
    let Some(terms) = &details.terms else { return };
    sheet.paragraph(&words.terms(terms), ACCENT);
    let invitation: String = match &terms.price {
        Some(price) => {
            words.say(format!("Buy it for {price} at"), format!("售价{price}，购买地址："))
        }
        None => words.say("Buy it at", "购买地址：").into(),
    };
    sheet.more(&invitation, TEXT);
    sheet.more(&terms.buy, LINK);
}

fn list_companions(sheet: &mut Sheet, words: Words, details: &Details) {
    if !details.companions.is_empty() {
        sheet.paragraph(words.say("Also installs:", "同时安装："), ACCENT);
    }
    for (title, mark) in &details.companions {
        sheet.bullet(&format!("{title} ({})", words.mark(mark)), TEXT);
    }
}
