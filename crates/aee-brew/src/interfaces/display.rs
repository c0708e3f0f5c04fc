//! IDisplay.

use aee_sdk::abi::Work;
use aee_sdk::{Point, Rect, Size};

use crate::codes::{EBADPARM, SUCCESS, code_for_memory};
use crate::drawing::format::{Format, Operation};
use crate::drawing::surface::Canvas;
use crate::drawing::text::Typeface;
use crate::drawing::{edges, inset};
use crate::fault::{Answer, Outcome};
use crate::guest::{coordinate, count_or_all};
use crate::machine::{Args, Interface, Machine, Slot, absent, slot, unsupported};
use crate::objects::{Area, Bitmap, Display, Object};
use crate::ownership::{ADD_REF, RELEASE};
use crate::rgb::{ColorItem, Rgb};

const FRAME: u32 = 1;
const FILL: u32 = 2;
const INVERT: u32 = 4;
const ALIGN_ACROSS: u32 = 4;
const ALIGN_DOWN: u32 = 8;
const UNDERLINE: u32 = 0x2000;
const INVERTED: u32 = 0x4000;
const TRANSPARENT: u32 = 0x8000;
/// The text is bytes, in the handset's encoding.
const FORMAT_OEM: u32 = 0x1_0000;

pub(super) const DISPLAY: Interface =
    Interface { name: "IDisplay", work: Work::Display, slots: SLOTS };

const SLOTS: &[Slot] = &[
    ADD_REF,
    RELEASE,
    slot("GetFontMetrics", get_font_metrics),
    slot("MeasureTextEx", measure_text),
    slot("DrawText", draw_text),
    slot("DrawRect", draw_rect),
    slot("BitBlt", bit_blt),
    slot("Update", update),
    absent("SetAnnunciators"),
    // The light is always on, which is all that an applet asks for.
    slot("Backlight", |_, _| Ok(0)),
    slot("SetColor", set_color),
    absent("GetSymbol"),
    slot("DrawFrame", draw_frame),
    slot("CreateDIBitmap", create_dib),
    slot("SetDestination", set_destination),
    slot("GetDestination", get_destination),
    slot("GetDeviceBitmap", get_device_bitmap),
    absent("SetFont"),
    slot("SetClipRect", set_clip_rect),
    slot("GetClipRect", get_clip_rect),
    slot("Clone", clone),
    absent("MakeDefault"),
    slot("IsEnabled", |vm, _| Ok(vm.applet.is_active.into())),
    unsupported("NotifyEnable"),
    slot("CreateDIBitmapEx", create_dib_ex),
    unsupported("SetPrefs"),
];

pub(super) fn update(vm: &mut Machine<'_>, _: Args) -> Answer {
    vm.wants_update = true;
    Ok(0)
}

fn get_font_metrics(vm: &mut Machine<'_>, [_, font, ascent, descent, ..]: Args) -> Answer {
    let face: Typeface = vm.typeface(font as u16)?;
    vm.give_words(ascent, &[(face.height() - face.descent()) as u32])?;
    vm.give_words(descent, &[face.descent() as u32]).map(|()| face.height() as u32)
}

fn measure_text(vm: &mut Machine<'_>, [_, font, text, count, room, fitting, ..]: Args) -> Answer {
    let (face, text) = (vm.typeface(font as u16)?, vm.text_within(text, count_or_all(count))?);
    let (count, width): (usize, i32) =
        vm.fit(face, &text, count_or_all(room).min(1 << 24) as i32)?;
    vm.give_words(fitting, &[count as u32]).map(|()| width as u32)
}

/// Where a thing starts on one axis. The flags are for the start, the middle and the end.
fn aligned(flags: u32, given: u32, start: i32, spare: i32) -> i32 {
    match flags & 7 {
        0 => coordinate(given),
        1 => start,
        4 => start + spare,
        _ => start + spare / 2,
    }
}

fn draw_text(
    vm: &mut Machine<'_>,
    [this, font, text, count, x, y, area, flags, _]: Args,
) -> Answer {
    let count: u32 = count_or_all(count);
    let text: String = if flags & FORMAT_OEM == 0 {
        vm.text_within(text, count)?
    } else {
        vm.byte_text_within(text, count)?
    };
    let display: Display = vm.object::<Display>(this)?.clone();
    let (mut ink, mut paper) =
        (display.color(ColorItem::Text), display.color(ColorItem::Background));
    if flags & INVERTED != 0 {
        (ink, paper) = (paper, ink);
    }
    let area: Option<Rect> = vm.rect(area)?;
    let canvas: Canvas = vm.canvas_of_display(this)?.within(area);
    let face: Typeface = vm.typeface(font as u16)?;
    let size = Size::new(vm.text_width(face, &text)?, face.height());
    let room: Rect = area.unwrap_or(canvas.dib.bounds());
    let x: i32 = aligned(flags >> ALIGN_ACROSS, x, room.x, room.width - size.width);
    let at = Point::new(x, aligned(flags >> ALIGN_DOWN, y, room.y, room.height - size.height));
    if flags & FILL != 0 && area.is_some() {
        vm.fill(&canvas, room, paper)?;
    } else if flags & TRANSPARENT == 0 {
        vm.fill(&canvas, Rect::at(at, size), paper)?;
    }
    vm.print(&canvas, face, &text, at, ink)?;
    if flags & UNDERLINE != 0 {
        vm.fill(&canvas, Rect::new(at.x, at.y + size.height - 1, size.width, 1), ink)?;
    }
    if flags & FRAME != 0 && area.is_some() {
        vm.frame(&canvas, room, display.color(ColorItem::Line))?;
    }
    Ok(SUCCESS)
}

fn draw_rect(vm: &mut Machine<'_>, [this, area, frame, fill, flags, ..]: Args) -> Answer {
    let display: Display = vm.object::<Display>(this)?.clone();
    let canvas: Canvas = vm.canvas_of_display(this)?;
    let area: Rect = vm.rect(area)?.unwrap_or(canvas.dib.bounds());
    if flags & FILL != 0 {
        vm.fill(&canvas, area, Rgb(fill).or(display.color(ColorItem::Background)))?;
    }
    if flags & FRAME != 0 {
        vm.frame(&canvas, area, Rgb(frame).or(display.color(ColorItem::Line)))?;
    }
    if flags & INVERT != 0 {
        vm.paint(&canvas, area, u32::MAX, Operation::XOR)?;
    }
    Ok(0)
}

fn bit_blt(vm: &mut Machine<'_>, [this, rest @ ..]: Args) -> Answer {
    let canvas: Canvas = vm.canvas_of_display(this)?;
    if vm.find::<Bitmap>(rest[4]).is_none() {
        return vm.warn("was given no bitmap").map(|()| 0);
    }
    vm.copy_bits(&canvas, rest).map(|()| 0)
}

fn set_color(vm: &mut Machine<'_>, [this, item, color, ..]: Args) -> Answer {
    let colors: &mut [Rgb] = &mut vm.object::<Display>(this)?.colors;
    let Some(kept) = colors.get_mut(usize::from(item as u8).wrapping_sub(1)) else {
        return Ok(Rgb::NONE.0);
    };
    Ok(std::mem::replace(kept, Rgb(color).or(*kept)).0)
}

/// Leaves the rectangle as what is inside the frame, and answers with the frame's width.
fn draw_frame(vm: &mut Machine<'_>, [this, address, kind, fill, ..]: Args) -> Answer {
    use ColorItem::{FrameDark, FrameLight, Line};
    let display: Display = vm.object::<Display>(this)?.clone();
    // Each ring's colour at its top left and at its bottom right, from the outside.
    let rings: &[Option<[ColorItem; 2]>] = match kind as u8 {
        1 => &[None],
        2 => &[None, None],
        3 => &[Some([FrameLight, FrameDark]); 2],
        4 => &[Some([FrameDark, FrameLight]); 2],
        5 => &[Some([Line, Line])],
        6 => &[Some([FrameDark, FrameLight])],
        _ => &[],
    };
    if let Some(mut area) = vm.rect(address)? {
        let canvas: Canvas = vm.canvas_of_display(this)?;
        for ring in rings {
            for (edge, item) in
                edges(area).into_iter().zip(ring.iter().flatten().flat_map(|item| [item; 2]))
            {
                vm.fill(&canvas, edge, display.color(*item))?;
            }
            area = inset(area, 1, 1);
        }
        if Rgb(fill) != Rgb::NONE {
            vm.fill(&canvas, area, Rgb(fill))?;
        }
        vm.give_area(address, area.into())?;
    }
    Ok(rings.len() as u32)
}

fn create_dib(vm: &mut Machine<'_>, [this, to, depth, width, height, ..]: Args) -> Answer {
    let colors: u32 = if depth as u8 <= 8 { 1 << (depth as u8) } else { 0 };
    create_dib_ex(vm, [this, to, depth, height, width, colors, 0, 0, 0])
}

fn create_dib_ex(
    vm: &mut Machine<'_>,
    [_, to, depth, height, width, colors, extra, ..]: Args,
) -> Answer {
    if !Format::DEPTHS.contains(&(depth as u8)) || colors as u16 > 256 {
        return vm.give_words(to, &[0]).map(|()| EBADPARM);
    }
    let size = Size::new((width as u16).into(), (height as u16).into());
    let bitmap: u32 = vm.create_bitmap(size, depth as u8, colors as u16, extra as u16)?;
    vm.give_words(to, &[bitmap]).map(|()| code_for_memory(bitmap))
}

/// Puts a bitmap, or null for the screen, in an object's field.
pub(super) fn redirect(
    vm: &mut Machine<'_>,
    bitmap: u32,
    field: impl for<'m> FnOnce(&'m mut Machine<'_>) -> Outcome<&'m mut u32>,
) -> Answer {
    if bitmap != 0 && vm.find::<Bitmap>(bitmap).is_none() {
        return Ok(EBADPARM);
    }
    vm.retain(bitmap);
    let old: u32 = std::mem::replace(field(vm)?, bitmap);
    vm.release(old).map(|_| SUCCESS)
}

/// A counted reference to what an object draws on.
pub(super) fn lend(vm: &mut Machine<'_>, destination: u32) -> Answer {
    Ok(vm.retain(if destination == 0 { vm.state.screen } else { destination }))
}

fn set_destination(vm: &mut Machine<'_>, [this, bitmap, ..]: Args) -> Answer {
    redirect(vm, bitmap, |vm| Ok(&mut vm.object::<Display>(this)?.destination))
}

fn get_destination(vm: &mut Machine<'_>, [this, ..]: Args) -> Answer {
    let destination: u32 = vm.object::<Display>(this)?.destination;
    lend(vm, destination)
}

fn get_device_bitmap(vm: &mut Machine<'_>, [_, to, ..]: Args) -> Answer {
    let screen: u32 = lend(vm, 0)?;
    vm.give_words(to, &[screen]).map(|()| SUCCESS)
}

fn set_clip_rect(vm: &mut Machine<'_>, [this, area, ..]: Args) -> Answer {
    vm.object::<Display>(this)?.clip = vm.rect(area)?.map(Area::from);
    Ok(0)
}

fn get_clip_rect(vm: &mut Machine<'_>, [this, to, ..]: Args) -> Answer {
    let clip: Rect = vm.canvas_of_display(this)?.clip;
    vm.give_area(to, clip.into()).map(|()| 0)
}

fn clone(vm: &mut Machine<'_>, [this, to, ..]: Args) -> Answer {
    let display: Display = vm.object::<Display>(this)?.clone();
    let destination: u32 = display.destination;
    let copy: u32 = vm.create(Object::Display(display))?;
    if copy != 0 {
        vm.retain(destination);
    }
    vm.give_words(to, &[copy]).map(|()| code_for_memory(copy))
}
