//! The icons, a page at a time.

use aee_sdk::{Align, AppletInfo, Blit, Color, Display, Font, Point, Rect, Size};

const HIGHLIGHT: Color = Color::hex(0xF2B632);
/// Tiles for applets without an icon.
const TILES: [Color; 4] =
    [Color::hex(0x3C8D5A), Color::hex(0xB5533C), Color::hex(0x6B55B0), Color::hex(0x2F7FB5)];

pub(crate) struct Grid {
    area: Rect,
    cell: Size,
    pub columns: usize,
    rows: usize,
}

impl Grid {
    pub(crate) fn new(area: Rect) -> Self {
        let least: Size = if area.width < 200 { Size::new(56, 58) } else { Size::new(76, 68) };
        let columns: i32 = (area.width / least.width).max(1);
        let rows: i32 = (area.height / least.height).max(1);
        let cell = Size::new(area.width / columns, least.height);
        Self { area, cell, columns: columns as usize, rows: rows as usize }
    }

    pub(crate) fn paint(&self, display: &mut Display<'_>, applets: &[AppletInfo], chosen: usize) {
        let per_page: usize = self.columns * self.rows;
        let page: usize = chosen / per_page;
        for (place, applet) in applets.iter().skip(page * per_page).take(per_page).enumerate() {
            let column: i32 = (place % self.columns) as i32;
            let row: i32 = (place / self.columns) as i32;
            let corner = Point::new(
                self.area.x + column * self.cell.width,
                self.area.y + row * self.cell.height,
            );
            let cell =
                Rect::new(corner.x + 2, corner.y + 1, self.cell.width - 4, self.cell.height - 2);
            paint_cell(display, cell, applet, place == chosen % per_page);
        }
        let pages: i32 = applets.len().div_ceil(per_page) as i32;
        if pages > 1 {
            let height: i32 = self.area.height / pages;
            display.fill_rect(
                Rect::new(self.area.right() - 2, self.area.y + page as i32 * height, 2, height),
                HIGHLIGHT,
            );
        }
    }
}

fn paint_cell(display: &mut Display<'_>, cell: Rect, applet: &AppletInfo, is_chosen: bool) {
    if is_chosen {
        display.fill_rect(cell, Color::hex(0x0B1424));
        display.outline_rect(cell, HIGHLIGHT);
    }
    let label = Rect::new(cell.x + 2, cell.bottom() - 21, cell.width - 4, 20);
    let well = Rect::new(cell.x + 1, cell.y + 1, cell.width - 2, label.y - cell.y - 1);
    let centred = |size: Size| -> Point {
        Point::new(well.x + (well.width - size.width) / 2, well.y + (well.height - size.height) / 2)
    };
    if let Ok(icon) = display.load_icon(applet.class) {
        display.set_clip(Some(well));
        display.blit(&icon, icon.bounds(), centred(icon.size()), Blit::TRANSPARENT);
        display.set_clip(None);
        display.free_bitmap(icon);
    } else {
        let tile: Rect = Rect::at(centred(Size::new(28, 28)), Size::new(28, 28));
        let initial: String = applet.title.chars().take(1).flat_map(char::to_uppercase).collect();
        display.fill_rect(tile, TILES[applet.class.0 as usize % TILES.len()]);
        display.text_box(
            &initial,
            Rect { x: tile.x + 1, ..tile },
            Font::Large,
            Color::WHITE,
            Align::Centre,
        );
    }
    display.text_box(&applet.title, label, Font::Small, Color::WHITE, Align::Centre);
}
