//! IGraphics.

use std::mem::replace;

use aee_sdk::abi::Work;
use aee_sdk::{Point, Rect, Size};

use super::display;
use crate::codes::{EBADPARM, SUCCESS};
use crate::drawing::format::Operation;
use crate::drawing::inset;
use crate::drawing::shapes::{self, Shape};
use crate::drawing::surface::{Canvas, Source};
use crate::fault::{Answer, Outcome};
use crate::machine::{Args, Interface, Machine, Slot, slot};
use crate::objects::{Area, Graphics};
use crate::ownership::{ADD_REF, RELEASE};
use crate::rgb::Rgb;

/// Flags of a clip or a viewport.
const FRAME: u32 = 2;
const CLEAR: u32 = 4;
const FILL: u32 = 8;

pub(super) const GRAPHICS: Interface =
    Interface { name: "IGraphics", work: Work::Display, slots: SLOTS };

const SLOTS: &[Slot] = &[
    ADD_REF,
    RELEASE,
    slot("SetBackground", |vm, args| Ok(replace(&mut pen(vm, args)?.background, color(args)).0)),
    slot("GetBackground", |vm, [this, red, green, blue, ..]| {
        give_color(vm, [this, red, green, blue, 0, 0, 0, 0, 0], |it| it.background)
    }),
    slot("SetColor", |vm, args| Ok(replace(&mut pen(vm, args)?.line, color(args)).0)),
    slot("GetColor", |vm, args| give_color(vm, args, |it| it.line)),
    slot("SetFillMode", |vm, args| {
        Ok(replace(&mut pen(vm, args)?.fills, args[1] as u8 != 0).into())
    }),
    slot("GetFillMode", |vm, args| Ok(pen(vm, args)?.fills.into())),
    slot("SetFillColor", |vm, args| Ok(replace(&mut pen(vm, args)?.fill, color(args)).0)),
    slot("GetFillColor", |vm, args| give_color(vm, args, |it| it.fill)),
    slot("SetPointSize", |vm, args| {
        Ok(replace(&mut pen(vm, args)?.point_size, args[1] as u8).into())
    }),
    slot("GetPointSize", |vm, args| Ok(pen(vm, args)?.point_size.into())),
    slot("SetClip", set_clip),
    slot("GetClip", get_clip),
    slot("SetViewport", set_viewport),
    slot("GetViewport", get_viewport),
    slot("ClearViewport", |vm, [this, ..]| clear(vm, this, None)),
    slot("SetPaintMode", |vm, args| {
        Ok(replace(&mut pen(vm, args)?.paint_mode, args[1] as u8).into())
    }),
    slot("GetPaintMode", |vm, args| Ok(pen(vm, args)?.paint_mode.into())),
    slot("GetColorDepth", |vm, [this, ..]| Ok(Easel::of(vm, this)?.canvas.dib.format.depth.into())),
    slot("DrawPoint", draw_point),
    slot("DrawLine", |vm, args| draw_at(vm, args, Kind::Line)),
    slot("DrawRect", |vm, args| draw_at(vm, args, Kind::Rectangle)),
    slot("DrawCircle", |vm, args| draw_at(vm, args, Kind::Circle)),
    slot("DrawArc", |vm, args| draw_at(vm, args, Kind::Arc)),
    slot("DrawPie", |vm, args| draw_at(vm, args, Kind::Pie)),
    slot("DrawEllipse", |vm, args| draw_at(vm, args, Kind::Ellipse)),
    slot("DrawTriangle", |vm, args| draw_at(vm, args, Kind::Triangle)),
    slot("DrawPolygon", |vm, args| draw_at(vm, args, Kind::Polygon)),
    slot("DrawPolyline", |vm, args| draw_at(vm, args, Kind::Polyline)),
    slot("ClearRect", |vm, [this, area, ..]| {
        vm.rect(area)?.map_or(Ok(EBADPARM), |area| clear(vm, this, Some(area)))
    }),
    // Nothing shows before an update, so there is always a second buffer.
    slot("EnableDoubleBuffer", |_, _| Ok(1)),
    slot("Update", display::update),
    slot("Translate", translate),
    slot("Pan", pan),
    slot("StretchBlt", stretch_blt),
    slot(
        "SetAlgorithmHint",
        |vm, args| Ok(replace(&mut pen(vm, args)?.hint, args[1] as u8).into()),
    ),
    slot("GetAlgorithmHint", |vm, args| Ok(pen(vm, args)?.hint.into())),
    slot("SetDestination", |vm, args| {
        display::redirect(vm, args[1], |vm| Ok(&mut pen(vm, args)?.destination))
    }),
    slot("GetDestination", get_destination),
    slot(
        "SetStrokeStyle",
        |vm, args| Ok(replace(&mut pen(vm, args)?.stroke, args[1] as u8).into()),
    ),
    slot("GetStrokeStyle", |vm, args| Ok(pen(vm, args)?.stroke.into())),
    slot("DrawEllipticalArc", |vm, args| {
        draw_in_box(vm, args, |area, start, sweep| Shape::Polyline(shapes::arc(area, start, sweep)))
    }),
    slot("DrawRoundRectangle", |vm, args| {
        draw_in_box(vm, args, |area, width, height| Shape::Rounded(area, Size::new(width, height)))
    }),
];

fn pen<'m>(vm: &'m mut Machine<'_>, [this, ..]: Args) -> Outcome<&'m mut Graphics> {
    vm.object(this)
}

fn color([_, red, green, blue, ..]: Args) -> Rgb {
    Rgb::of([red as u8, green as u8, blue as u8])
}

fn give_color(vm: &mut Machine<'_>, args: Args, which: fn(&Graphics) -> Rgb) -> Answer {
    let [red, green, blue] = which(pen(vm, args)?).parts();
    args[1..]
        .iter()
        .zip([red, green, blue, 0])
        .try_for_each(|(to, part)| vm.give(*to, &[part]))
        .map(|()| 0)
}

fn get_destination(vm: &mut Machine<'_>, args: Args) -> Answer {
    let destination: u32 = pen(vm, args)?.destination;
    display::lend(vm, destination)
}

/// A struct that holds a shape. The first six are also the kinds of an AEEClip, from 1.
#[derive(Clone, Copy)]
enum Kind {
    Rectangle,
    Circle,
    Ellipse,
    Pie,
    Triangle,
    Polygon,
    Polyline,
    Line,
    Arc,
}

impl Kind {
    fn of_clip(number: u16) -> Option<Self> {
        let kinds = [
            Self::Rectangle,
            Self::Circle,
            Self::Ellipse,
            Self::Pie,
            Self::Triangle,
            Self::Polygon,
        ];
        kinds.get(usize::from(number as u8).wrapping_sub(1)).copied()
    }

    fn bytes(self) -> u32 {
        match self {
            Self::Circle => 6,
            Self::Pie | Self::Arc => 10,
            Self::Triangle => 12,
            _ => 8,
        }
    }
}

/// What one call draws on and with.
struct Easel {
    pen: Graphics,
    canvas: Canvas,
    /// From the world to the canvas.
    shift: Point,
    /// The runs inside a clip that is no rectangle, from the top.
    mask: Option<Vec<Rect>>,
}

impl Easel {
    fn of(vm: &mut Machine<'_>, this: u32) -> Outcome<Self> {
        let pen: Graphics = vm.object::<Graphics>(this)?.clone();
        let viewport: Option<Rect> =
            pen.viewport.map(|area| inset(area.into(), pen.is_framed.into(), pen.is_framed.into()));
        let corner: Point = viewport.map_or(Point::ORIGIN, |area| Point::new(area.x, area.y));
        let shift: Point = corner.offset(-i32::from(pen.origin[0]), -i32::from(pen.origin[1]));
        let mut easel =
            Self { canvas: vm.canvas(pen.destination)?.within(viewport), pen, shift, mask: None };
        match easel.clip_shape(vm)? {
            Some(Shape::Rounded(area, Size { width: 0, .. })) => {
                easel.canvas = easel.canvas.within(Some(area))
            }
            Some(shape) => easel.mask = Some(vm.inside(&shape, easel.canvas.clip)?),
            None => {}
        }
        Ok(easel)
    }

    fn clip_shape(&self, vm: &mut Machine<'_>) -> Outcome<Option<Shape>> {
        let [kind, _, fields @ ..] = self.pen.clip;
        Kind::of_clip(kind).map(|kind| self.shape(vm, kind, fields)).transpose()
    }

    fn placed(&self, area: Rect) -> Rect {
        Rect::new(area.x + self.shift.x, area.y + self.shift.y, area.width, area.height)
    }

    fn shape(&self, vm: &mut Machine<'_>, kind: Kind, fields: [u16; 6]) -> Outcome<Shape> {
        let [x, y, third, fourth, fifth, sixth] = fields.map(|field| i32::from(field as i16));
        let around = |across: i32, down: i32| {
            self.placed(Rect::new(x - across, y - down, 2 * across + 1, 2 * down + 1))
        };
        let ellipse = |area: Rect| Shape::Rounded(area, Size::new(area.width, area.height));
        let moved = |points: &[Point]| {
            points.iter().map(|it| it.offset(self.shift.x, self.shift.y)).collect::<Vec<Point>>()
        };
        let corners = [Point::new(x, y), Point::new(third, fourth), Point::new(fifth, sixth)];
        let mut listed =
            || vm.points(u32::from(fields[2]) | u32::from(fields[3]) << 16, x.max(0) as u32);
        Ok(match kind {
            Kind::Rectangle => {
                Shape::Rounded(self.placed(Rect::new(x, y, third, fourth)), Size::new(0, 0))
            }
            Kind::Circle => ellipse(around(third, third)),
            Kind::Ellipse => ellipse(around(third, fourth)),
            Kind::Arc => Shape::Polyline(shapes::arc(around(third, third), fourth, fifth)),
            Kind::Pie => Shape::Polygon(
                [shapes::arc(around(third, third), fourth, fifth), moved(&corners[..1])].concat(),
            ),
            Kind::Line => Shape::Polyline(moved(&corners[..2])),
            Kind::Triangle => Shape::Polygon(moved(&corners)),
            Kind::Polygon => Shape::Polygon(moved(&listed()?)),
            Kind::Polyline => Shape::Polyline(moved(&listed()?)),
        })
    }

    fn paint(
        &self,
        vm: &mut Machine<'_>,
        areas: impl IntoIterator<Item = Rect>,
        color: Rgb,
        how: Operation,
    ) -> Outcome<()> {
        let pixel: u32 = vm.native(&self.canvas, color)?;
        areas.into_iter().try_for_each(|area| {
            let Some(mask) = &self.mask else { return vm.paint(&self.canvas, area, pixel, how) };
            let runs = mask[mask.partition_point(|run| run.y < area.y)..].iter();
            runs.take_while(|run| run.y < area.bottom()).try_for_each(|run| {
                vm.charge(1)?;
                vm.paint(&self.canvas, run.intersection(area), pixel, how)
            })
        })
    }

    fn operation(&self) -> Operation {
        if self.pen.paint_mode == 1 { Operation::XOR } else { Operation::COPY }
    }

    fn fill(&self, vm: &mut Machine<'_>, shape: &Shape, color: Rgb) -> Outcome<()> {
        let runs: Vec<Rect> = vm.inside(shape, self.canvas.clip)?;
        self.paint(vm, runs, color, self.operation())
    }

    fn stroke(&self, vm: &mut Machine<'_>, shape: &Shape) -> Outcome<()> {
        let pixels: Vec<(i32, i32)> = vm.outline(shape, self.canvas.clip, self.pen.stroke == 1)?;
        let runs = pixels.chunk_by(|left, right| (left.0, left.1 + 1) == *right);
        self.paint(
            vm,
            runs.map(|run| Rect::new(run[0].1, run[0].0, run.len() as i32, 1)),
            self.pen.line,
            self.operation(),
        )
    }

    fn draw(&self, vm: &mut Machine<'_>, shape: &Shape) -> Answer {
        if self.pen.fills {
            self.fill(vm, shape, self.pen.fill)?;
        }
        // Inverting a filled shape's edge again would undo it.
        if !self.pen.fills
            || self.operation() == Operation::COPY
            || matches!(shape, Shape::Polyline(_))
        {
            self.stroke(vm, shape)?;
        }
        Ok(SUCCESS)
    }

    /// Draws a new clip or viewport as its flags ask.
    fn show(&self, vm: &mut Machine<'_>, shape: &Shape, flags: u32) -> Answer {
        if flags & (CLEAR | FILL) != 0 {
            self.fill(
                vm,
                shape,
                if flags & FILL == 0 { self.pen.background } else { self.pen.fill },
            )?;
        }
        if flags & FRAME != 0 {
            self.stroke(vm, shape)?;
        }
        Ok(1)
    }
}

fn fields_at(vm: &mut Machine<'_>, address: u32, kind: Kind) -> Outcome<[u16; 6]> {
    let halves: Vec<u8> = vm.read(address, kind.bytes())?;
    Ok(std::array::from_fn(|place| {
        halves.as_chunks().0.get(place).copied().map_or(0, u16::from_le_bytes)
    }))
}

fn draw_at(vm: &mut Machine<'_>, [this, address, ..]: Args, kind: Kind) -> Answer {
    if address == 0 {
        return Ok(EBADPARM);
    }
    let (easel, fields) = (Easel::of(vm, this)?, fields_at(vm, address, kind)?);
    let shape: Shape = easel.shape(vm, kind, fields)?;
    easel.draw(vm, &shape)
}

fn draw_in_box(
    vm: &mut Machine<'_>,
    [this, area, first, second, ..]: Args,
    shape: fn(Rect, i32, i32) -> Shape,
) -> Answer {
    let (easel, Some(area)) = (Easel::of(vm, this)?, vm.rect(area)?) else { return Ok(EBADPARM) };
    easel.draw(vm, &shape(easel.placed(area), (first as i16).into(), (second as i16).into()))
}

fn draw_point(vm: &mut Machine<'_>, [this, point, ..]: Args) -> Answer {
    let easel = Easel::of(vm, this)?;
    let side = i32::from(easel.pen.point_size.max(1));
    let dots = vm
        .points(point, 1)?
        .into_iter()
        .map(|at| easel.placed(Rect::new(at.x - side / 2, at.y - side / 2, side, side)));
    easel.paint(vm, dots, easel.pen.line, easel.operation()).map(|()| SUCCESS)
}

fn clear(vm: &mut Machine<'_>, this: u32, area: Option<Rect>) -> Answer {
    let easel = Easel::of(vm, this)?;
    let area: Rect = area.map_or(easel.canvas.clip, |area| easel.placed(area));
    easel.paint(vm, [area], easel.pen.background, Operation::COPY).map(|()| SUCCESS)
}

fn set_clip(vm: &mut Machine<'_>, args @ [this, address, flags, ..]: Args) -> Answer {
    let mut clip: [u16; 8] = if address == 0 { [0; 8] } else { vm.halves(address)? };
    let mut corners: u32 = 0;
    if matches!(Kind::of_clip(clip[0]), Some(Kind::Polygon)) {
        let listed: Vec<u8> = vm.read(vm.word(address + 8)?, 4 * (clip[2] as i16).max(0) as u32)?;
        corners = vm.allocate_copy(&listed)?;
        if corners == 0 {
            return Ok(0);
        }
        (clip[4], clip[5]) = (corners as u16, (corners >> 16) as u16);
    }
    pen(vm, args)?.clip = clip;
    let old: u32 = replace(&mut pen(vm, args)?.clip_corners, corners);
    vm.free(old)?;
    let easel = Easel::of(vm, this)?;
    easel.clip_shape(vm)?.map_or(Ok(1), |shape| easel.show(vm, &shape, flags))
}

fn get_clip(vm: &mut Machine<'_>, args @ [_, to, ..]: Args) -> Answer {
    let clip: [u16; 8] = pen(vm, args)?.clip;
    vm.give_halves(to, &clip).map(|()| 1)
}

fn set_viewport(vm: &mut Machine<'_>, args @ [this, area, flags, ..]: Args) -> Answer {
    let area: Option<Rect> = vm.rect(area)?;
    let graphics: &mut Graphics = pen(vm, args)?;
    (graphics.viewport, graphics.is_framed) = (area.map(Area::from), false);
    let easel = Easel::of(vm, this)?;
    pen(vm, args)?.is_framed = flags & FRAME != 0;
    easel.show(vm, &Shape::Rounded(area.unwrap_or(easel.canvas.clip), Size::new(0, 0)), flags)
}

fn viewport(vm: &mut Machine<'_>, this: u32) -> Outcome<Area> {
    let Easel { pen, canvas, .. } = Easel::of(vm, this)?;
    Ok(pen.viewport.unwrap_or(canvas.dib.bounds().into()))
}

fn get_viewport(vm: &mut Machine<'_>, args @ [this, to, is_framed_to, ..]: Args) -> Answer {
    let (area, is_framed) = (viewport(vm, this)?, pen(vm, args)?.is_framed);
    vm.give_area(to, area)?;
    vm.give(is_framed_to, &[is_framed.into()]).map(|()| 1)
}

fn translate(vm: &mut Machine<'_>, args @ [_, x, y, ..]: Args) -> Answer {
    let origin: &mut [i16; 2] = &mut pen(vm, args)?.origin;
    *origin = [origin[0].wrapping_add(x as i16), origin[1].wrapping_add(y as i16)];
    Ok(0)
}

/// Puts a point of the world at the viewport's centre.
fn pan(vm: &mut Machine<'_>, args @ [this, x, y, ..]: Args) -> Answer {
    let Area([_, _, width, height]) = viewport(vm, this)?;
    pen(vm, args)?.origin =
        [(x as i16).wrapping_sub(width / 2), (y as i16).wrapping_sub(height / 2)];
    Ok(0)
}

fn stretch_blt(vm: &mut Machine<'_>, [this, x, y, width, height, bitmap, how, ..]: Args) -> Answer {
    let (easel, dib) = (Easel::of(vm, this)?, vm.dib(bitmap)?);
    let source = Source { part: dib.bounds(), dib, operation: Operation(how as u8), opacities: 0 };
    let to: Rect = easel.placed(Area([x, y, width, height].map(|field| field as i16)).into());
    vm.blit(&easel.canvas, to, &source).map(|()| SUCCESS)
}
