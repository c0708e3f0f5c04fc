//! IBitmap, which is also IDIB.

use aee_sdk::abi::Work;
use aee_sdk::{Point, Rect, Size};

use super::classes;
use crate::codes::{EBADPARM, SUCCESS, code_for_memory};
use crate::drawing::format::Operation;
use crate::drawing::surface::{Canvas, Dib, TRANSPARENT};
use crate::fault::Answer;
use crate::guest::{coordinate, point};
use crate::machine::{Args, Interface, Machine, Slot, slot};
use crate::ownership::{ADD_REF, RELEASE, query_interface};
use crate::rgb::Rgb;

pub(super) const BITMAP: Interface =
    Interface { name: "IBitmap", work: Work::Display, slots: SLOTS };

const SLOTS: &[Slot] = &[
    ADD_REF,
    RELEASE,
    slot("QueryInterface", |vm, args| {
        query_interface(vm, args, &[classes::BITMAP, 0x0100_1045, 0x0100_102C])
    }),
    slot("RGBToNative", |vm, [this, color, ..]| Ok(vm.dib(this)?.format.to_native(Rgb(color)))),
    slot("NativeToRGB", |vm, [this, pixel, ..]| Ok(vm.dib(this)?.format.to_rgb(pixel).0)),
    slot("DrawPixel", |vm, [this, x, y, pixel, how, ..]| {
        paint(vm, this, &[dot(point(x, y))], pixel, how)
    }),
    slot("GetPixel", get_pixel),
    slot("SetPixels", set_pixels),
    slot("DrawHScanline", draw_scanline),
    slot("FillRect", fill_rect),
    slot("BltIn", |vm, [this, rest @ ..]| copy(vm, this, rest)),
    slot("BltOut", |vm, [this, x, y, width, height, to, from_x, from_y, how]| {
        copy(vm, to, [x, y, width, height, this, from_x, from_y, how])
    }),
    slot("GetInfo", get_info),
    slot("CreateCompatibleBitmap", create_compatible),
    slot("SetTransparencyColor", |vm, [this, pixel, ..]| {
        vm.give_words(this.wrapping_add(TRANSPARENT), &[pixel]).map(|()| SUCCESS)
    }),
    slot("GetTransparencyColor", get_transparency_color),
];

fn dot(at: Point) -> Rect {
    Rect::new(at.x, at.y, 1, 1)
}

fn paint(vm: &mut Machine<'_>, this: u32, areas: &[Rect], pixel: u32, how: u32) -> Answer {
    let (canvas, how) = (vm.canvas(this)?, Operation(how as u8));
    if !(how.is_masked() && pixel == canvas.dib.transparent) {
        areas.iter().try_for_each(|area| vm.paint(&canvas, *area, pixel, how))?;
    }
    Ok(SUCCESS)
}

fn get_pixel(vm: &mut Machine<'_>, [this, x, y, to, ..]: Args) -> Answer {
    let (dib, at): (Dib, Point) = (vm.dib(this)?, point(x, y));
    if !dib.bounds().contains(at) {
        return Ok(EBADPARM);
    }
    let pixel: u32 =
        dib.format.get(vm.memory.bytes(dib.row(at.y), dib.row_bytes())?, at.x as usize);
    vm.give_words(to, &[pixel]).map(|()| SUCCESS)
}

fn set_pixels(vm: &mut Machine<'_>, [this, count, points, pixel, how, ..]: Args) -> Answer {
    let dots: Vec<Rect> = vm.points(points, count)?.into_iter().map(dot).collect();
    paint(vm, this, &dots, pixel, how)
}

fn draw_scanline(vm: &mut Machine<'_>, [this, y, first, last, pixel, how, ..]: Args) -> Answer {
    let [y, first, last] = [y, first, last].map(coordinate);
    paint(vm, this, &[Rect::new(first, y, last - first + 1, 1)], pixel, how)
}

fn fill_rect(vm: &mut Machine<'_>, [this, area, pixel, how, ..]: Args) -> Answer {
    vm.rect(area)?.map_or(Ok(EBADPARM), |area| paint(vm, this, &[area], pixel, how))
}

fn copy(vm: &mut Machine<'_>, to: u32, rest: [u32; 8]) -> Answer {
    let canvas: Canvas = vm.canvas(to)?;
    vm.copy_bits(&canvas, rest).map(|()| SUCCESS)
}

fn get_info(vm: &mut Machine<'_>, [this, to, bytes, ..]: Args) -> Answer {
    let Dib { size, format, .. } = vm.dib(this)?;
    let fields: [u32; 3] = [size.width as u32, size.height as u32, format.depth.into()];
    vm.give_words(to, &fields[..(bytes as usize / 4).min(3)]).map(|()| SUCCESS)
}

fn create_compatible(vm: &mut Machine<'_>, [this, to, width, height, ..]: Args) -> Answer {
    let Dib { format, .. } = vm.dib(this)?;
    let size = Size::new((width as u16).into(), (height as u16).into());
    let bitmap: u32 = vm.create_bitmap(size, format.depth, format.palette.len() as u16, 0)?;
    if bitmap != 0 {
        let [_, _, _, palette] = vm.words(bitmap)?;
        vm.give_words(
            palette,
            &format.palette.iter().map(|color| color.to_hex()).collect::<Vec<u32>>(),
        )?;
        vm.write(bitmap + 28, &vm.array::<2>(this + 28)?)?;
    }
    vm.give_words(to, &[bitmap]).map(|()| code_for_memory(bitmap))
}

fn get_transparency_color(vm: &mut Machine<'_>, [this, to, ..]: Args) -> Answer {
    let pixel: u32 = vm.dib(this)?.transparent;
    vm.give_words(to, &[pixel]).map(|()| SUCCESS)
}
