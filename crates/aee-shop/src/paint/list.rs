//! A page of titles.

use aee_sdk::{Align, Color, Font, Rect, Size};

use super::canvas::{self, ACCENT, BAR, Canvas, DIM, GROUND, RAISED, TEXT, color_of, is_roomy};
use super::icon;
use crate::answer::{Art, Mark, Page, Row};
use crate::list::List;
use crate::order::{Query, Shelf};
use crate::words::Words;

const TABS_HEIGHT: i32 = 20;

/// How many rows a screen has room for.
pub(crate) fn rows_on(screen: Size) -> u8 {
    let (tabs, row): (i32, i32) = if is_roomy(screen) { (TABS_HEIGHT, 36) } else { (0, Art::SIDE) };
    let room: i32 = screen.height - 2 * canvas::bar_height(screen) - tabs;
    (room / row).clamp(1, Query::MAX_ROWS.into()) as u8
}

pub(super) fn paint(canvas: &mut Canvas<'_>, list: &List, waiting: Option<u64>) {
    let (words, page): (Words, &Page) = (canvas.words, &list.page);
    let back: &str = if list.digits.is_empty() {
        words.say("Exit", "退出")
    } else {
        words.say("Clear", "清除")
    };
    let bottom: Rect = canvas.soft_keys([words.shelf(list.next_shelf()), back]);
    paint_heading(canvas, list, waiting);
    if is_roomy(canvas.size) {
        let hint: &str = words.say("Keys 2-9 find", "按2-9查找");
        canvas.label(hint, bottom, DIM, Align::Centre);
        paint_tabs(canvas, list);
    }

    let height: i32 = canvas.free.height / i32::from(list.rows.max(1));
    for (index, row) in (0..list.rows).zip(&page.rows) {
        let y: i32 = canvas.free.y + i32::from(index) * height;
        let is_chosen: bool = page.chosen.checked_sub(page.first) == Some(index.into());
        paint_row(canvas, row, Rect { y, height, ..canvas.free }, is_chosen);
    }
    if page.rows.is_empty() {
        let nothing: &str = match list.shelf {
            _ if !list.digits.is_empty() => words.say("Nothing matches", "没有匹配项"),
            _ if waiting.is_some() => words.say("Please wait", "请稍候"),
            Shelf::All => words.say("Nothing on offer", "暂无内容"),
            Shelf::Installed => words.say("Nothing installed", "尚未安装任何内容"),
            Shelf::Updates => words.say("No updates", "没有更新"),
        };
        canvas.label(nothing, canvas.free, DIM, Align::Centre);
    }
    canvas.scroll_bar(page.first, list.rows.into(), page.total);
}

fn paint_heading(canvas: &mut Canvas<'_>, list: &List, waiting: Option<u64>) {
    let (words, Page { total, chosen, .. }) = (canvas.words, &list.page);
    let bar: Rect = canvas.top_bar(canvas.bar_height());
    let place: String = format!("{}/{total}", chosen.saturating_add(1).min(*total));
    let taken: i32 = canvas.line(&place, bar, canvas.body_font(), DIM, Align::Right);
    let heading: String = match list.shelf {
        _ if !list.digits.is_empty() => format!("{} {}", words.say("Find", "查找"), list.digits),
        Shelf::Installed | Shelf::Updates if !is_roomy(canvas.size) => {
            words.shelf(list.shelf).into()
        }
        _ if waiting.is_some() => words.say("Loading...", "加载中...").into(),
        _ => words.say("Shop", "商店").into(),
    };
    canvas.label(&heading, Rect { width: bar.width - taken - 2, ..bar }, ACCENT, Align::Left);
    if let Some(beat) = waiting {
        let step: i32 = canvas.size.width / 16;
        let x: i32 = ((beat % 20) as i32 - 4) * step;
        canvas.display.fill_rect(Rect::new(x, bar.bottom() - 1, 4 * step, 1), ACCENT);
    }
}

fn paint_tabs(canvas: &mut Canvas<'_>, list: &List) {
    let bar: Rect = canvas.take_top(TABS_HEIGHT);
    canvas.display.fill_rect(bar, BAR);
    let width: i32 = bar.width / 3;
    for (index, shelf) in (0..).zip([Shelf::All, Shelf::Installed, Shelf::Updates]) {
        let tab = Rect { x: index * width, width, height: bar.height - 2, ..bar };
        let name: String = match (shelf, list.page.updates) {
            (Shelf::Updates, count @ 1..) => format!("{} {count}", canvas.words.shelf(shelf)),
            _ => canvas.words.shelf(shelf).into(),
        };
        canvas.label(&name, tab, if shelf == list.shelf { TEXT } else { DIM }, Align::Centre);
        if shelf == list.shelf {
            canvas.display.fill_rect(Rect { y: tab.bottom(), height: 2, ..tab }, ACCENT);
        }
    }
}

fn paint_row(canvas: &mut Canvas<'_>, row: &Row, area: Rect, is_chosen: bool) {
    let (words, gap): (Words, i32) = (canvas.words, canvas.margin() / 2);
    let ground: Color = if is_chosen { RAISED } else { GROUND };
    if is_chosen {
        canvas.display.fill_rect(area, ground);
        canvas.display.fill_rect(Rect { width: 2, ..area }, ACCENT);
    }
    let indent: i32 = if row.is_indented { 4 * gap } else { 0 };
    if row.is_indented {
        let stem = Rect::new(2 * gap, area.y, 1, area.height / 2);
        canvas.display.fill_rect(stem, DIM);
        canvas.display.fill_rect(Rect::new(stem.x, stem.bottom(), 3 * gap, 1), DIM);
    }
    let well = Rect { x: gap + indent, width: Art::SIDE, ..area };
    icon::paint(&mut canvas.display, row, well, ground);

    let is_failure: bool = row.mark == Mark::Failure;
    let title: &str = if is_failure { words.failed_catalogue() } else { &row.title };
    let (mark, color): (&str, Color) = (words.mark(&row.mark), color_of(&row.mark));
    let x: i32 = well.right() + gap + 1;
    let upper = Rect::new(x, area.y + area.height / 2 - 14, area.right() - x - gap - 2, 14);
    let lower = Rect { y: upper.bottom(), ..upper };
    if is_roomy(canvas.size) {
        let third = Rect { x: upper.right() - 66, width: 66, ..upper };
        let taken: i32 = canvas.label(mark, third, color, Align::Right);
        canvas.label(title, Rect { width: upper.width - taken - gap, ..upper }, TEXT, Align::Left);
        canvas.line(&row.summary, lower, Font::Normal, DIM, Align::Left);
    } else {
        canvas.label(title, upper, TEXT, Align::Left);
        canvas.line(mark, lower, canvas.body_font(), color, Align::Left);
    }
}
