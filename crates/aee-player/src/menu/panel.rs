//! Where the parts of a page are. The panel is measured in pixels of its own text.

use std::ops::Range;

use aee_runtime::Picture;
use aee_sdk::{Font, Point, Rect, Size};

use super::sheet::{Mark, Sheet};

/// The text is as large as it can be while this much still fits.
const LEAST_ROOM: Size = Size::new(200, 275);
const WIDEST: i32 = 290;
const MARGIN: i32 = 3;
const PICTURE: Size = Size::new(72, 96);
const SLOT_HEIGHT: i32 = 46;
const DIAL_WIDTH: i32 = 88;

/// What the menu is shown in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Room {
    /// In the window's pixels.
    pub size: Size,
    pub is_touch: bool,
}

/// Something that can be pointed at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Part {
    Back,
    Close,
    Row(usize),
    /// The half of a row's dial that turns it this way.
    Dial(usize, i8),
    /// The arrow that scrolls this way.
    Scroll(i32),
}

pub(crate) struct Panel {
    /// The window's pixels to one of the panel's.
    pub scale: i32,
    /// Its place in the window.
    pub corner: Point,
    pub size: Size,
    pub header: Rect,
    pub note: Rect,
    pub picture: Rect,
    /// The box of the first row that shows.
    pub row: Rect,
    pub rows_shown: usize,
    /// It is empty if all rows show.
    footer: Rect,
}

impl Panel {
    pub(crate) const PADDING: i32 = 9;

    pub(crate) fn fit(sheet: &Sheet, Room { size: room, is_touch }: Room) -> Self {
        let scale: i32 =
            (room.width / LEAST_ROOM.width).min(room.height / LEAST_ROOM.height).max(1);
        let width: i32 = (room.width / scale - 2 * MARGIN).clamp(60, WIDEST);
        let tallest: i32 = room.height / scale - 2 * MARGIN;
        let line: i32 = if is_touch { 28 } else { 20 };
        let header = Rect::new(0, 0, width, line + 4);
        let has_slots: bool = sheet.rows.iter().any(|row| matches!(row.mark, Mark::Slot(_)));
        let row_height: i32 = if has_slots { SLOT_HEIGHT } else { line };

        // A long note gives way to the first rows.
        let spare: i32 =
            tallest - header.height - (sheet.rows.len().min(3) as i32 + 1) * row_height;
        let corner = Point::new(Self::PADDING, header.bottom() + 6);
        let picture: Rect = match sheet.picture {
            Some(_) if spare >= PICTURE.height => Rect::at(corner, PICTURE),
            _ => Rect::at(corner, Size::default()),
        };
        let left: i32 = picture.right() + if picture.is_empty() { 0 } else { Self::PADDING };
        let note_width: i32 = width - left - Self::PADDING;
        let note_height: i32 = text_height(&sheet.note, note_width).min(spare.max(0));
        let note = Rect::new(left, corner.y, note_width, note_height);
        let above: i32 = note.height.max(picture.height);
        let top: i32 = if above > 0 { corner.y + above + 5 } else { header.bottom() + MARGIN };

        let fitting =
            |height: i32| -> usize { ((height - top - MARGIN) / row_height).max(1) as usize };
        let scrolls: bool = fitting(tallest) < sheet.rows.len();
        let footer_height: i32 = if scrolls { line - 4 } else { 0 };
        let rows_shown: usize = fitting(tallest - footer_height).min(sheet.rows.len());
        let footer =
            Rect::new(0, top + rows_shown as i32 * row_height + MARGIN, width, footer_height);
        let size = Size::new(width, footer.bottom());
        let centred = |room: i32, size: i32| -> i32 { (room - size * scale).max(0) / 2 };
        Self {
            scale,
            corner: Point::new(centred(room.width, width), centred(room.height, size.height)),
            size,
            header,
            note,
            picture,
            row: Rect::new(MARGIN, top, width - 2 * MARGIN, row_height),
            rows_shown,
            footer,
        }
    }

    /// A box of the panel's, in the window's pixels.
    pub(crate) fn in_window(&self, Rect { x, y, width, height }: Rect) -> Rect {
        let corner: Point = self.corner.offset(x * self.scale, y * self.scale);
        Rect::new(corner.x, corner.y, width * self.scale, height * self.scale)
    }

    /// Each part that shows, with its box. A later one lies over an earlier.
    pub(crate) fn parts(
        &self,
        sheet: &Sheet,
        rows: Range<usize>,
        has_back: bool,
    ) -> Vec<(Part, Rect)> {
        let button = Rect { width: self.header.height + 2, ..self.header };
        let mut parts: Vec<(Part, Rect)> = Vec::new();
        parts.extend(has_back.then_some((Part::Back, button)));
        parts.push((Part::Close, Rect { x: self.size.width - button.width, ..button }));
        for (index, place) in rows.zip(0..) {
            let row = Rect { y: self.row.y + place * self.row.height, ..self.row };
            parts.push((Part::Row(index), row));
            if let Mark::Dial = sheet.rows[index].mark {
                let less = Rect { x: row.right() - DIAL_WIDTH, width: DIAL_WIDTH / 2, ..row };
                parts.push((Part::Dial(index, -1), less));
                parts.push((Part::Dial(index, 1), Rect { x: less.right(), ..less }));
            }
        }
        if !self.footer.is_empty() {
            let up = Rect { width: self.footer.width / 2, ..self.footer };
            parts.extend([(Part::Scroll(-1), up), (Part::Scroll(1), Rect { x: up.right(), ..up })]);
        }
        parts
    }
}

fn text_height(text: &str, width: i32) -> i32 {
    let mut lines: usize = 0;
    Picture::paint(Size::new(1, 1), |display| {
        lines = display.wrap(text, Font::Normal, width).len()
    });
    lines as i32 * Font::Normal.line_height()
}
