//! The parts that controls are drawn from: a ground, a title, lines of text and a scroll bar.

use aee_sdk::{Point, Rect};

use crate::drawing::inset;
use crate::drawing::surface::Canvas;
use crate::drawing::text::Typeface;
use crate::fault::Outcome;
use crate::machine::Machine;
use crate::objects::Display;
use crate::rgb::{ColorItem, Rgb};

pub(crate) const SCROLL_BAR_WIDTH: i32 = 4;
pub(super) const MARGIN: i32 = 2;

/// In the order of AEEMenuColors.
#[derive(Clone, Copy)]
pub(super) enum Ink {
    Ground,
    Text,
    SelectedGround,
    SelectedText,
    Frame,
    ScrollBar,
    ScrollBarFill,
    TitleGround,
    TitleText,
}

pub(super) type Inks = [Rgb; 9];

pub(super) fn standard_inks(vm: &mut Machine<'_>) -> Outcome<Inks> {
    use ColorItem::{
        FrameDark, Item, ItemText, ScrollBar, ScrollBarFill, Selected, SelectedText, Title,
        TitleText,
    };
    let display: &Display = vm.object(vm.state.display)?;
    let items = [
        Item,
        ItemText,
        Selected,
        SelectedText,
        FrameDark,
        ScrollBar,
        ScrollBarFill,
        Title,
        TitleText,
    ];
    Ok(items.map(|item| display.color(item)))
}

/// As [`standard_inks`], with the applet's own colours for the ground and all text.
pub(super) fn plain_inks(vm: &mut Machine<'_>) -> Outcome<Inks> {
    let mut inks: Inks = standard_inks(vm)?;
    let display: &Display = vm.object(vm.state.display)?;
    for ink in [Ink::Ground, Ink::TitleGround] {
        inks[ink as usize] = display.color(ColorItem::Background);
    }
    for ink in [Ink::Text, Ink::TitleText] {
        inks[ink as usize] = display.color(ColorItem::Text);
    }
    Ok(inks)
}

/// A control's rectangle, from which each part that is drawn takes its room.
pub(super) struct Panel {
    pub bitmap: u32,
    pub room: Rect,
    pub inks: Inks,
    /// Otherwise it is only measured.
    pub is_drawn: bool,
}

impl Panel {
    pub(super) fn open(vm: &mut Machine<'_>, mut panel: Self, is_framed: bool) -> Outcome<Self> {
        panel.fill(vm, panel.room, Ink::Ground)?;
        if is_framed {
            panel.frame(vm, panel.room, Ink::Frame)?;
            panel.room = inset(panel.room, 1, 1);
        }
        vm.wants_update |= panel.is_drawn;
        Ok(panel)
    }

    pub(super) fn canvas(&self, vm: &mut Machine<'_>, area: Rect) -> Outcome<Canvas> {
        Ok(vm.canvas(self.bitmap)?.within(Some(if self.is_drawn {
            area
        } else {
            Rect::new(0, 0, 0, 0)
        })))
    }

    pub(super) fn fill(&self, vm: &mut Machine<'_>, area: Rect, ink: Ink) -> Outcome<()> {
        let canvas: Canvas = self.canvas(vm, area)?;
        vm.fill(&canvas, area, self.inks[ink as usize])
    }

    pub(super) fn frame(&self, vm: &mut Machine<'_>, area: Rect, ink: Ink) -> Outcome<()> {
        let canvas: Canvas = self.canvas(vm, area)?;
        vm.frame(&canvas, area, self.inks[ink as usize])
    }

    /// One line, halfway down `area`.
    pub(super) fn label(
        &self,
        vm: &mut Machine<'_>,
        area: Rect,
        face: Typeface,
        text: &str,
        ink: Ink,
        is_centred: bool,
    ) -> Outcome<()> {
        let spare: i32 =
            if is_centred { area.width - vm.text_width(face, text.trim_end())? } else { 0 };
        let at =
            Point::new(area.x + (spare / 2).max(0), area.y + (area.height - face.height()) / 2);
        let canvas: Canvas = self.canvas(vm, area.intersection(self.room))?;
        vm.print(&canvas, face, text, at, self.inks[ink as usize])
    }

    /// A title that is empty takes no room.
    pub(super) fn title(
        &mut self,
        vm: &mut Machine<'_>,
        face: Typeface,
        text: &str,
        is_centred: bool,
        is_underlined: bool,
    ) -> Outcome<()> {
        if text.is_empty() {
            return Ok(());
        }
        let bar = Rect { height: self.room.height.min(face.height() + 2), ..self.room };
        self.fill(vm, bar, Ink::TitleGround)?;
        self.label(vm, inset(bar, MARGIN, 0), face, text, Ink::TitleText, is_centred)?;
        if is_underlined {
            self.fill(vm, Rect { y: bar.bottom() - 1, height: 1, ..bar }, Ink::TitleText)?;
        }
        self.room = Rect { y: bar.bottom(), height: self.room.height - bar.height, ..self.room };
        Ok(())
    }

    /// There is one only if some rows are out of view.
    pub(super) fn scroll_bar(
        &mut self,
        vm: &mut Machine<'_>,
        top: usize,
        shown: usize,
        all: usize,
    ) -> Outcome<()> {
        if all > shown {
            self.room.width -= SCROLL_BAR_WIDTH;
            let bar = Rect { x: self.room.right(), width: SCROLL_BAR_WIDTH, ..self.room };
            let part = |rows: usize| (i64::from(bar.height) * rows as i64 / all as i64) as i32;
            self.fill(vm, bar, Ink::ScrollBar)?;
            let thumb = Rect {
                y: bar.y + part(top),
                height: (part(top + shown) - part(top)).max(2),
                ..bar
            };
            self.fill(vm, thumb.intersection(bar), Ink::ScrollBarFill)?;
        }
        Ok(())
    }

    pub(super) fn rows(&self, height: i32) -> usize {
        (self.room.height / height.max(1)).max(1) as usize
    }

    pub(super) fn wrap<'t>(
        &self,
        vm: &mut Machine<'_>,
        face: Typeface,
        text: &'t str,
    ) -> Outcome<Vec<&'t str>> {
        vm.wrap(face, text, self.room.width - 2 * MARGIN - SCROLL_BAR_WIDTH)
    }

    pub(super) fn line_area(&self, face: Typeface, row: usize) -> Rect {
        Rect {
            y: self.room.y + row as i32 * face.height(),
            height: face.height(),
            ..inset(self.room, MARGIN, 0)
        }
    }

    /// Draws lines from `top`, or from as near to it as fills the room, and answers with which.
    pub(super) fn lines(
        &mut self,
        vm: &mut Machine<'_>,
        face: Typeface,
        lines: &[&str],
        top: usize,
        is_centred: bool,
    ) -> Outcome<u16> {
        let shown: usize = self.rows(face.height());
        let top: usize = top.min(lines.len().saturating_sub(shown));
        self.scroll_bar(vm, top, shown, lines.len())?;
        for (row, line) in lines[top..].iter().take(shown).enumerate() {
            self.label(vm, self.line_area(face, row), face, line, Ink::Text, is_centred)?;
        }
        Ok(top as u16)
    }
}
