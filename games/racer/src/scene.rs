//! Draws the world from back to front: sky, skyline, road, what stands on it, and the player.

use aee_sdk::{
    Angle, Bitmap, Blend, Blit, Color, Display, Error, Placement, Point, Rect, Sheet, Size,
};

use crate::look::Look;
use crate::race::Race;
use crate::road::{self, HORIZON, Road, SCREEN, Slice};
use crate::stages::Prop;
use crate::track::{self, DRAW_DISTANCE, SEGMENT};

const CAR: Size = Size::new(36, 32);
const STRIP: Size = Size::new(240, 36);
const FOOTHILLS_STRIP: i32 = 4;
// The frames of `sprites.png`.
const PLAYER: u16 = 0;
const PLAYER_TURNING: u16 = 1;
const FIRST_TRAFFIC: u16 = 2;
const CELL: u16 = 7;
const DISC: u16 = 8;
const CLOUD: u16 = 9;
const BANNER: u16 = 10;

pub struct Scene {
    road: Road,
    look: Look,
    props: Sheet,
    sprites: Sheet,
    skyline: Bitmap,
}

impl Scene {
    pub fn load(display: &mut Display) -> Result<Self, Error> {
        Ok(Self {
            road: Road::new(),
            look: Look::default(),
            props: display.load_sheet("props.png", Size::new(32, 48))?,
            sprites: display.load_sheet("sprites.png", CAR)?,
            skyline: display.load_image("skyline.png")?,
        })
    }

    pub fn draw(&mut self, display: &mut Display, race: &Race) {
        let look = Look::at(race.segment());
        if look != self.look {
            look.apply(display, &self.skyline);
            self.look = look;
        }
        self.road.project(race.x - race.x / 5, race.z);
        self.road.draw_sky(display);
        self.draw_backdrop(display, race.heading);
        self.road.draw_ground(display);
        self.draw_objects(display, race);
        self.draw_player(display, race);
        if race.stage().props[0] == Prop::SnowyPine {
            draw_snow(display, race);
        }
    }

    fn sprite(&self, display: &mut Display, frame: u16, placement: Placement) {
        display.draw(self.sprites.bitmap(), self.sprites.frame(frame), placement);
    }

    fn glow(&self, display: &mut Display, centre: Point, size: i32, color: Color) {
        for (size, color) in [(size, color), (size / 2, color.mix(Color::WHITE, 120))] {
            let place = Placement::centred(centre, Size::new(size, size * 3 / 4));
            self.sprite(display, DISC, place.tinted(color, 255).blended(Blend::Add, 140));
        }
    }

    fn draw_backdrop(&self, display: &mut Display, heading: i32) {
        let look: &Look = &self.look;
        let scroll = |x: i32, slowness: i32| (x - heading / slowness).rem_euclid(STRIP.width) - 60;
        if look.darkness > 40 {
            for star in 0..24 {
                let at = Point::new(scroll(star * 67, 400), star * star * 7 % 53);
                display.pixel(at, look.sun());
            }
        }
        let sun = Point::new(scroll(150, 400), HORIZON - look.sun_height);
        let width: i32 = 44 - look.sun_height / 2;
        let disc = Placement::centred(sun, Size::new(width * 9 / 8, width)).tinted(look.sun(), 255);
        let halo = Placement::centred(sun, Size::new(width * 3 / 2, width * 4 / 3));
        self.sprite(display, DISC, halo.tinted(look.sun(), 255).blended(Blend::Add, 30));
        self.sprite(display, DISC, disc);
        for (x, y, width) in [(70, 30, 48), (140, 44, 36), (215, 22, 54)] {
            let cloud = Placement::filling(Rect::new(scroll(x, 260), y, width, width / 4));
            let opacity = (210 - 2 * look.darkness) as u8;
            self.sprite(
                display,
                CLOUD,
                cloud.tinted(look.haze(), 90).blended(Blend::Normal, opacity),
            );
        }
        display.set_clip(Some(Rect::new(0, 0, SCREEN.width, HORIZON + 4)));
        let sunk: i32 = look.sunk * STRIP.height / 255;
        for (strip, slowness, drop) in [(look.skyline, 180, sunk), (FOOTHILLS_STRIP, 100, 0)] {
            let part = Rect::at(Point::new(0, strip * STRIP.height), STRIP);
            let at = Point::new(scroll(0, slowness) + 60, HORIZON + 4 - STRIP.height + drop);
            display.blit(&self.skyline, part, at, Blit::TRANSPARENT);
            display.blit(&self.skyline, part, at.offset(-STRIP.width, 0), Blit::TRANSPARENT);
        }
        display.set_clip(None);
    }

    fn draw_objects(&self, display: &mut Display, race: &Race) {
        let mut cars = race.traffic.cars.iter().rev().peekable();
        let slices: &[Slice] = &self.road.slices;
        for index in (0..slices.len() - 1).rev() {
            let slice: &Slice = &slices[index];
            let haze = (index as i32 * 210 / DRAW_DISTANCE) as u8;
            if let Some((prop, x)) = track::prop(slice.segment) {
                self.draw_prop(display, slice, prop, x, haze);
            }
            if slice.segment % track::STAGE_SEGMENTS == 0 || slice.segment == 12 {
                self.draw_gantry(display, slice, haze);
            }
            if let Some(x) = track::cell(slice.segment).filter(|_| slice.segment > race.last_cell) {
                let place: Placement = self.stand(display, slice, x, Size::new(400, 360), 0);
                self.sprite(display, CELL, place.turned(Angle::degrees(race.ticks * 9)));
            }
            while let Some(car) = cars.next_if(|car| car.z >= slice.segment * SEGMENT) {
                if car.z / SEGMENT == slice.segment {
                    let spot: Slice = slice.towards(slices[index + 1], car.z % SEGMENT);
                    let place = self.stand(display, &spot, car.x, Size::new(480, 430), haze / 2);
                    self.sprite(display, FIRST_TRAFFIC + car.model, place);
                }
            }
        }
        display.set_clip(None);
    }

    /// Places something on the ground, in the haze, and clips it to the hill in front of it.
    fn stand(
        &self,
        display: &mut Display,
        slice: &Slice,
        x: i32,
        size: Size,
        haze: u8,
    ) -> Placement {
        display.set_clip(Some(Rect::new(0, 0, SCREEN.width, slice.crest)));
        let (width, height): (i32, i32) = (slice.pixels(size.width), slice.pixels(size.height));
        let corner: Point = slice.point(x).offset(-width / 2, -height);
        Placement::filling(Rect::at(corner, Size::new(width, height)))
            .tinted(self.look.haze(), haze)
    }

    #[inline(never)]
    fn draw_prop(&self, display: &mut Display, slice: &Slice, prop: Prop, x: i32, haze: u8) {
        let width: i32 = match prop {
            Prop::Tower => 2200,
            Prop::Chevron | Prop::Bush | Prop::Cactus => 760,
            Prop::Rock | Prop::Lamp => 1100,
            _ => 1400,
        };
        let haze: u8 = haze.max(self.look.darkness as u8);
        let place: Placement = self.stand(display, slice, x, Size::new(width, width * 3 / 2), haze);
        let flip: Blit = if x > 0 { Blit::FLIP_X } else { Blit::empty() };
        display.draw(self.props.bitmap(), self.props.frame(prop as u16), place.flipped(flip));
    }

    #[inline(never)]
    fn draw_gantry(&self, display: &mut Display, slice: &Slice, haze: u8) {
        let place: Placement = self.stand(display, slice, 0, Size::new(2600, 1800), haze);
        let Rect { x, y, width, height } = place.to;
        let (post, steel): (i32, Color) = (width / 30 + 1, Color::WHITE.mix(place.tint, haze));
        display.fill_rect(Rect::new(x, y, post, height), steel);
        display.fill_rect(Rect::new(x + width - post, y, post, height), steel);
        let mut banner: Placement = place;
        banner.to.height = height / 5 + 1;
        let part = Rect { height: 6, ..self.sprites.frame(BANNER) };
        display.draw(self.sprites.bitmap(), part, banner);
    }

    fn draw_player(&self, display: &mut Display, race: &Race) {
        let flicker: i32 = race.z / 97 % 2;
        let is_rough: bool = race.is_off_road() && race.speed > 0;
        let ground: Point = road::under_car(race.x / 5);

        let shadow = Placement::centred(ground.offset(0, -1), Size::new(46, 8));
        self.sprite(display, DISC, shadow.tinted(Color::BLACK, 255).blended(Blend::Normal, 90));
        let shake: i32 = Angle::degrees(race.wobble * 50).sin() * race.wobble / Angle::ONE;
        let bounce: i32 = if is_rough { flicker * 2 } else { 0 };
        let place = Placement::centred(ground.offset(0, -CAR.height / 2 - bounce), CAR)
            .turned(Angle::degrees(shake + race.wheel / 18))
            .flipped(if race.wheel < 0 { Blit::FLIP_X } else { Blit::empty() })
            .tinted(Color::WHITE, (race.wobble * 8) as u8);
        self.sprite(display, if race.wheel.abs() > 24 { PLAYER_TURNING } else { PLAYER }, place);

        for side in [-1, 1] {
            if is_rough || race.drift().abs() > 52 {
                let size = Size::new(12 + 5 * flicker, 8 + 3 * flicker);
                let smoke = Placement::centred(ground.offset(side * 16, -1), size);
                self.sprite(display, CLOUD, smoke.blended(Blend::Normal, 150));
            }
            if race.is_boosting {
                self.glow(
                    display,
                    ground.offset(side * 6, -3),
                    13 + 5 * flicker,
                    Color::hex(0x0080FF),
                );
            }
            if race.is_braking || self.look.darkness > 40 {
                let size: i32 = if race.is_braking { 16 } else { 10 };
                self.glow(display, ground.offset(side * 11, -10), size, Color::RED);
            }
        }
    }
}

fn draw_snow(display: &mut Display, race: &Race) {
    for flake in 0..24 {
        let x: i32 = (flake * 53 - race.heading / 50).rem_euclid(SCREEN.width);
        let y: i32 = (flake * flake * 11 + race.ticks * (2 + flake % 3)) % SCREEN.height;
        let size: i32 = 1 + flake % 3 / 2;
        display.fill_rect(Rect::new(x, y, size, size), Color::WHITE);
    }
}
