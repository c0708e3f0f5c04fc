//! How a menu looks. Each of its forms is a grid, of which some rows are in view.

use aee_sdk::{Point, Rect, Size};

use super::panel::{self, Ink, Inks, MARGIN, Panel, SCROLL_BAR_WIDTH};
use super::{BORDERS, control};
use crate::drawing::format::Operation;
use crate::drawing::inset;
use crate::drawing::surface::Canvas;
use crate::drawing::text::{BOLD, NORMAL, Typeface};
use crate::fault::Outcome;
use crate::interfaces::image;
use crate::machine::Machine;
use crate::objects::{Menu, MenuForm, MenuItem};

const UNDERLINE_TITLE: u32 = 0x400_0000;
/// The first frame type that shows.
const VISIBLE_FRAME: u8 = 3;
const ITEM_CYCLES: u64 = 20;

pub(super) struct Grid {
    corner: Point,
    cell: Size,
    pub columns: i32,
    /// The items in view.
    shown: std::ops::Range<usize>,
}

impl Grid {
    pub(super) fn cell(&self, place: usize) -> Option<Rect> {
        let number = self.shown.contains(&place).then(|| (place - self.shown.start) as i32)?;
        let [column, row] = [number % self.columns, number / self.columns];
        Some(Rect::at(
            self.corner.offset(column * self.cell.width, row * self.cell.height),
            self.cell,
        ))
    }
}

pub(super) fn inks(vm: &mut Machine<'_>, this: u32) -> Outcome<Inks> {
    let (standard, own) = (panel::standard_inks(vm)?, vm.object::<Menu>(this)?.colors);
    Ok(std::array::from_fn(|place| own[place].unwrap_or(standard[place])))
}

/// The size of the largest icon.
fn icon_size(vm: &mut Machine<'_>, items: &[MenuItem]) -> Outcome<Size> {
    let mut largest = Size::new(0, 0);
    for item in items.iter().filter(|item| item.image != 0) {
        let (Size { height, .. }, width) = image::measure(vm, item.image)?;
        largest = Size::new(largest.width.max(width), largest.height.max(height));
    }
    Ok(largest)
}

/// Scrolls so that the selected item is in view.
pub(super) fn lay_out(vm: &mut Machine<'_>, this: u32, is_drawn: bool) -> Outcome<Grid> {
    let menu: Menu = vm.object::<Menu>(this)?.clone();
    vm.charge(ITEM_CYCLES * menu.items.len() as u64)?;
    let (face, bold): (Typeface, Typeface) = (vm.typeface(NORMAL)?, vm.typeface(BOLD)?);
    let panel =
        Panel { bitmap: 0, room: menu.control.area.into(), inks: inks(vm, this)?, is_drawn };
    let mut panel = Panel::open(vm, panel, menu.control.properties & BORDERS != 0)?;
    if matches!(menu.form, MenuForm::Vertical | MenuForm::Icons) {
        let title: String = vm.text(menu.control.title)?;
        panel.title(vm, bold, &title, false, menu.control.properties & UNDERLINE_TITLE != 0)?;
    }
    if menu.form == MenuForm::Icons {
        let caption =
            Rect { y: panel.room.bottom() - face.height(), height: face.height(), ..panel.room };
        let text: String = vm.text(menu.chosen().map_or(0, |item| item.text))?;
        panel.label(vm, caption, face, &text, Ink::Text, true)?;
        panel.room.height -= caption.height;
    }
    let [_, _, across, down, ..] = menu.styles()[0].map(|field| i32::from(field as u8));
    let icon: Size = icon_size(vm, &menu.items)?;
    let Rect { width, height, .. } = panel.room;
    let (columns, cell_height): (i32, i32) = match menu.form {
        MenuForm::Vertical => (1, face.height().max(icon.height) + 2 * down),
        MenuForm::OneLine => (1, height),
        MenuForm::SoftKeys => ((menu.items.len() as i32).clamp(1, 3), height),
        MenuForm::Icons => (
            ((width - SCROLL_BAR_WIDTH) / (icon.width + 2 * across + 4)).max(1),
            icon.height + 2 * down + 4,
        ),
    };
    let (rows, all_rows): (usize, usize) =
        (panel.rows(cell_height), menu.items.len().div_ceil(columns as usize));
    let selected_row: usize = usize::from(menu.selected) / columns as usize;
    let top: usize = usize::from(menu.control.top)
        .clamp((selected_row + 1).saturating_sub(rows), selected_row)
        .min(all_rows.saturating_sub(rows));
    control(vm, this)?.top = top as u16;
    panel.scroll_bar(vm, top, rows, all_rows)?;
    let shown =
        top * columns as usize..menu.items.len().min((top + rows).saturating_mul(columns as usize));
    let cell = Size::new(panel.room.width / columns, cell_height);
    let grid = Grid { corner: Point::new(panel.room.x, panel.room.y), cell, columns, shown };
    for place in grid.shown.clone().filter(|_| is_drawn) {
        grid.cell(place)
            .into_iter()
            .try_for_each(|cell| draw_item(vm, &panel, &menu, place, cell, icon))?;
    }
    Ok(grid)
}

fn draw_item(
    vm: &mut Machine<'_>,
    panel: &Panel,
    menu: &Menu,
    place: usize,
    cell: Rect,
    icon: Size,
) -> Outcome<()> {
    let item: MenuItem = menu.items[place];
    let is_selected: bool = place == menu.selected.into()
        && (menu.control.is_active || menu.form == MenuForm::Vertical);
    let [frame, _, across, _, operation, _] =
        menu.styles()[usize::from(is_selected)].map(|field| field as u8);
    if is_selected {
        panel.fill(vm, cell.intersection(panel.room), Ink::SelectedGround)?;
    }
    if frame >= VISIBLE_FRAME {
        panel.frame(vm, cell.intersection(panel.room), Ink::Frame)?;
    }
    let inner: Rect = inset(cell, across.into(), 0);
    if item.image != 0 {
        let (size, width): (Size, i32) = image::measure(vm, item.image)?;
        let room: i32 = if menu.form == MenuForm::Icons { inner.width } else { icon.width };
        let at =
            Point::new(inner.x + (room - width) / 2, inner.y + (inner.height - size.height) / 2);
        let canvas: Canvas = panel.canvas(vm, cell.intersection(panel.room))?;
        image::draw(vm, canvas, item.image, 0, at, Some(Operation(operation)))?;
    }
    if menu.form == MenuForm::Icons {
        return Ok(());
    }
    let indent: i32 = if icon.width == 0 { 0 } else { icon.width + MARGIN };
    let area = Rect { x: inner.x + indent, width: inner.width - indent, ..inner };
    let (face, text) =
        (vm.typeface(if item.font == BOLD { BOLD } else { NORMAL })?, vm.text(item.text)?);
    panel.label(
        vm,
        area,
        face,
        &text,
        if is_selected { Ink::SelectedText } else { Ink::Text },
        menu.form == MenuForm::SoftKeys,
    )
}
