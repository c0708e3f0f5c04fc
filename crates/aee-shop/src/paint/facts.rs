//! What is written about a title.

use super::canvas::{ACCENT, BAD, DIM, LINK, TEXT};
use super::sheet::Sheet;
use crate::answer::Details;
use crate::words::{self, Words};

/// Obstacles and terms come before the description, which may be long.
pub(super) fn describe<'a>(
    sheet: &mut Sheet<'a>,
    words: Words,
    details: &'a Details,
    is_heading_cut: bool,
) {
    if let Some(obstacle) = &details.obstacle {
        sheet.paragraph(words.say("It cannot be installed:", "无法安装："), BAD);
        sheet.more(obstacle, BAD);
    }
    state_terms(sheet, words, details);
    sheet.paragraph(&details.description, TEXT);
    list_companions(sheet, words, details);
    if !details.privileges.is_empty() {
        sheet.paragraph(words.say("It may:", "它可以："), ACCENT);
        details.privileges.iter().for_each(|name| sheet.bullet(words.privilege(name)));
    }

    if is_heading_cut {
        sheet.fact(words.say("Title", "名称"), &details.row.title);
        sheet.fact(words.say("By", "作者"), &details.author);
    }
    if let Some(host) = &details.add_on_for {
        sheet.fact(words.say("For", "用于"), host);
    }
    if details.terms.is_none() {
        sheet.fact(words.say("Price", "价格"), words.say("Free", "免费"));
    }
    sheet.fact(words.say("Version", "版本"), &details.version);
    if let Some(old) = &details.old_version {
        sheet.fact(words.say("You have", "现有"), old);
    }
    if let Some(size) = details.size {
        sheet.fact(words.say("Size", "大小"), words::size(size));
    }
    sheet.fact(words.say("From", "来源"), words.source(&details.source));
    if details.privileges.is_empty() {
        sheet.paragraph(words.say("It asks for no privileges.", "它不需要任何权限。"), DIM);
    }
}

pub(super) fn state_terms<'a>(sheet: &mut Sheet<'a>, words: Words, details: &'a Details) {
    let Some(terms) = &details.terms else { return };
    sheet.paragraph(words.terms(terms), ACCENT);
    let invitation: String = match &terms.price {
        Some(price) => {
            words.say(format!("Buy it for {price} at"), format!("售价{price}，购买地址："))
        }
        None => words.say("Buy it at", "购买地址：").into(),
    };
    sheet.more(invitation, TEXT);
    sheet.more(&terms.buy, LINK);
}

fn list_companions<'a>(sheet: &mut Sheet<'a>, words: Words, details: &'a Details) {
    if !details.companions.is_empty() {
        sheet.paragraph(words.say("Also installs:", "同时安装："), ACCENT);
    }
    for (title, mark) in &details.companions {
        sheet.bullet(format!("{title} ({})", words.mark(mark)));
    }
}

pub(super) fn list_new_privileges<'a>(sheet: &mut Sheet<'a>, words: Words, details: &'a Details) {
    let opening: &str = match details.removal {
        Some(_) => words.say("The update also wants to:", "更新后它还要："),
        None => words.say("It wants to:", "它要："),
    };
    sheet.paragraph(opening, DIM);
    details.new_privileges.iter().for_each(|name| sheet.bullet(words.privilege(name)));
    list_companions(sheet, words, details);
}

pub(super) fn list_dependants<'a>(sheet: &mut Sheet<'a>, words: Words, details: &'a Details) {
    if !details.dependants.is_empty() {
        sheet.paragraph(words.say("These need it:", "以下内容需要它："), BAD);
    }
    details.dependants.iter().for_each(|title| sheet.bullet(title));
}
