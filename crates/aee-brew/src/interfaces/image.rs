//! IImage: a picture, or an animation whose frames lie side by side.

use aee_sdk::abi::Work;
use aee_sdk::{Point, Rect, Size};

use crate::codes::{EFAILED, SUCCESS};
use crate::drawing::format::Operation;
use crate::drawing::surface::{Canvas, Source};
use crate::fault::{Answer, Outcome};
use crate::guest::point;
use crate::machine::{Args, Interface, Machine, Slot, slot};
use crate::objects::{Callback, Display, Image, Object};
use crate::ownership::{ADD_REF, RELEASE};
use crate::state::Task;

/// The object holds the AEEImageInfo that its callback gets.
const INFO: u32 = 4;

pub(super) const IMAGE: Interface = Interface { name: "IImage", work: Work::Display, slots: SLOTS };

const SLOTS: &[Slot] = &[
    ADD_REF,
    RELEASE,
    slot("Draw", |vm, [this, x, y, ..]| draw_on_display(vm, this, 0, point(x, y)).map(|()| 0)),
    slot("DrawFrame", |vm, [this, frame, x, y, ..]| {
        draw_on_display(vm, this, frame as i16, point(x, y)).map(|()| 0)
    }),
    slot("GetInfo", |vm, [this, to, ..]| give_info(vm, this, to).map(|()| 0)),
    slot("SetParm", set_parm),
    slot("Start", start),
    slot("Stop", |vm, [this, ..]| vm.cancel(|task| task == Task::NextFrame(this)).map(|()| 0)),
    slot("SetStream", set_stream),
    // A picture has no use for any event.
    slot("HandleEvent", |_, _| Ok(0)),
    slot("Notify", notify),
];

pub(super) fn create(vm: &mut Machine<'_>) -> Answer {
    let image = Image { operation: Operation::COPY.0, millis_a_frame: 150, ..Image::default() };
    vm.create_within(Object::Image(image), INFO + 12)
}

/// An IImage of a resource, or null.
pub(crate) fn load(vm: &mut Machine<'_>, file: u32, id: u32) -> Answer {
    let Some(file) = vm.picture_file(file, id)? else { return Ok(0) };
    let image: u32 = create(vm)?;
    if image == 0 || set_file(vm, image, &file)? { Ok(image) } else { vm.release(image) }
}

fn set_file(vm: &mut Machine<'_>, this: u32, file: &[u8]) -> Outcome<bool> {
    let Some(picture) = vm.decode(file)? else { return Ok(false) };
    let levels: Vec<u8> = picture.pixels.iter().map(|texel| texel.opacity).collect();
    let is_opaque: bool = levels.iter().all(|level| *level == u8::MAX);
    let bitmap: u32 = vm.bitmap_of(&picture, 1)?;
    let opacities: u32 = if is_opaque { 0 } else { vm.allocate_copy(&levels)? };
    let is_whole: bool = bitmap != 0 && (is_opaque || opacities != 0);
    let image: &mut Image = vm.object(this)?;
    let mut spare: [u32; 2] = [bitmap, opacities];
    if is_whole {
        (spare, image.bitmap, image.opacities) =
            ([image.bitmap, image.opacities], bitmap, opacities);
    }
    spare.into_iter().try_for_each(|block| vm.free(block)).map(|()| is_whole)
}

/// The whole picture's size, and the width of one frame.
pub(crate) fn measure(vm: &mut Machine<'_>, this: u32) -> Outcome<(Size, i32)> {
    let Image { bitmap, frame_width, frame_count, .. } = *vm.object(this)?;
    let size: Size = if bitmap == 0 { Size::new(0, 0) } else { vm.dib(bitmap)?.size };
    let shared: i32 = size.width / i32::from(frame_count.max(1));
    Ok((size, if frame_width == 0 { shared } else { size.width.min(frame_width.into()) }))
}

fn give_info(vm: &mut Machine<'_>, this: u32, to: u32) -> Outcome<()> {
    let (size, frame_width): (Size, i32) = measure(vm, this)?;
    vm.give_image_info(to, size, frame_width)
}

/// A frame below zero is the whole picture. Without an operation, the image's own is used.
pub(crate) fn draw(
    vm: &mut Machine<'_>,
    canvas: Canvas,
    this: u32,
    frame: i16,
    at: Point,
    how: Option<Operation>,
) -> Outcome<()> {
    let image: Image = vm.object::<Image>(this)?.clone();
    let (size, frame_width): (Size, i32) = measure(vm, this)?;
    if image.bitmap == 0 {
        return Ok(());
    }
    let left: i32 = (i32::from(frame) * frame_width).min(size.width);
    let part: Rect = if frame < 0 {
        Rect::at(Point::ORIGIN, size)
    } else {
        Rect::new(left, 0, frame_width, size.height)
    };
    let size_of = |[width, height]: [i16; 2]| Size::new(width.into(), height.into());
    let shown: Size = image.scaled_size.map_or(Size::new(part.width, part.height), size_of);
    let canvas: Canvas = canvas.within(Some(Rect::at(at, image.draw_size.map_or(shown, size_of))));
    let operation: Operation = how.unwrap_or(Operation(image.operation));
    let source = Source { dib: vm.dib(image.bitmap)?, part, operation, opacities: image.opacities };
    vm.blit(
        &canvas,
        Rect::at(at.offset(-i32::from(image.offset[0]), -i32::from(image.offset[1])), shown),
        &source,
    )
}

fn draw_on_display(vm: &mut Machine<'_>, this: u32, frame: i16, at: Point) -> Outcome<()> {
    let own: u32 = vm.object::<Image>(this)?.display;
    let canvas: Canvas = vm.canvas_of_display(if own == 0 { vm.state.display } else { own })?;
    draw(vm, canvas, this, frame, at, None)
}

fn set_parm(vm: &mut Machine<'_>, [this, parameter, first, second, ..]: Args) -> Answer {
    let is_display: bool = first == 0 || vm.find::<Display>(first).is_some();
    let image: &mut Image = vm.object(this)?;
    let pair: [i16; 2] = [first as i16, second as i16];
    match parameter as u8 {
        0 => image.draw_size = Some(pair),
        1 => image.offset = pair,
        2 => image.frame_width = first as u16,
        3 => image.operation = first as u8,
        4 => (image.frame_count, image.frame_width) = (first as u16, 0),
        5 => image.millis_a_frame = first,
        7 => image.on_redraw = Callback { function: first, data: second },
        8 if is_display => {
            let old: u32 = std::mem::replace(&mut image.display, first);
            vm.retain(first);
            vm.release(old)?;
        }
        12 => image.scaled_size = Some(pair),
        other => vm.warn(&format!("has no parameter {other}"))?,
    }
    Ok(0)
}

fn start(vm: &mut Machine<'_>, [this, x, y, ..]: Args) -> Answer {
    vm.object::<Image>(this)?.animation = ([x as i16, y as i16], 0);
    animate(vm, this).map(|()| 0)
}

/// Shows the next frame.
pub(crate) fn animate(vm: &mut Machine<'_>, this: u32) -> Outcome<()> {
    let (size, frame_width): (Size, i32) = measure(vm, this)?;
    let count: i32 = (size.width / frame_width.max(1)).max(1);
    let Image { animation: ([x, y], frame), millis_a_frame, on_redraw, .. } = *vm.object(this)?;
    vm.object::<Image>(this)?.animation.1 = ((i32::from(frame) + 1) % count) as u16;
    if count > 1 {
        vm.requeue(millis_a_frame, Task::NextFrame(this))?;
    }
    draw_on_display(vm, this, frame as i16, Point::new(x.into(), y.into()))?;
    vm.wants_update = true;
    vm.notify(this, on_redraw, 0, [0; 3]).map(drop)
}

fn set_stream(vm: &mut Machine<'_>, [this, stream, ..]: Args) -> Answer {
    let file: Vec<u8> = vm.drain(stream)?;
    let is_decoded: bool = set_file(vm, this, &file)?;
    announce(vm, this, if is_decoded { SUCCESS } else { EFAILED })
}

fn notify(vm: &mut Machine<'_>, [this, function, data, ..]: Args) -> Answer {
    let image: &mut Image = vm.object(this)?;
    image.on_decoded = Callback { function, data };
    if image.bitmap == 0 { Ok(0) } else { announce(vm, this, SUCCESS) }
}

fn announce(vm: &mut Machine<'_>, this: u32, code: u32) -> Answer {
    give_info(vm, this, this + INFO)?;
    let callback: Callback = vm.object::<Image>(this)?.on_decoded;
    vm.notify(this, callback, 0, [this, this + INFO, code])
}
