//! The battlefield, from the ground up.

use std::collections::VecDeque;

use aee_sdk::{Color, Display, Font, Point, Rect, Size};
use tank_level_format::{Level, PowerUpKind};

use super::ai_view::{self, Edge};
use super::art::{Art, Badge, Item, Sheet};
use super::camera::Camera;
use super::canvas::Canvas;
use super::pace::{Pace, Unfinished};
use super::scale::Scale;
use super::{markers, minimap, palette, terrain};
use crate::clock::Ticks;
use crate::enemy_types::enemy_kinds;
use crate::geometry::{PIXEL, Vector};
use crate::heading::Heading;
use crate::physics::{Side, Tank};
use crate::world::{Cue, Effect, EffectKind, Player, World};

const TRACK_MARKS: usize = 20;
const TRACK_PITCH: i32 = 4 * PIXEL;
const TRACK_GAUGE: i32 = 5 * PIXEL;

// What a frame pays for each thing that it draws. See [`Pace`].
const OUT_OF_VIEW_PRICE: i32 = 200;
const ITEM_PRICE: i32 = 1_000;
const TRACK_MARK_PRICE: i32 = 600;
const WRECK_PRICE: i32 = 1_500;
const TANK_PRICE: i32 = 3_500;
const BOSS_PRICE: i32 = 5_500;
const BURST_PRICE: i32 = 6_000;
/// For what a screen draws over the field: its bars or menu, the map and the update.
const FINISH_PRICE: i32 = 80_000;

/// The sheets that a level needs.
pub fn sheets(level: &Level) -> Vec<Sheet> {
    let themed: [Sheet; 5] =
        [Sheet::Ground, Sheet::Wall, Sheet::Decor, Sheet::Terrain, Sheet::Bush]
            .map(|sheet| sheet(level.theme));
    let met = enemy_kinds().filter(|&kind| level.enemies.iter().any(|enemy| enemy.kind == kind));
    let base: Option<Sheet> = level.base.map(|_| Sheet::Base);
    [Sheet::Blast, Sheet::Player, Sheet::Brick]
        .into_iter()
        .chain(themed)
        .chain(base)
        .chain(met.map(Sheet::Enemy))
        .collect()
}

pub struct Field {
    camera: Camera,
    /// The camera as the frame began. Ticks go on while a crowded frame is painted.
    frame_camera: Camera,
    terrain: terrain::InView,
    pace: Pace,
    /// Where the player has been, and the offset from there to the right track.
    track_marks: VecDeque<(Vector, Vector)>,
    map_is_stale: bool,
    /// The corner table, for the AI view. `None` when a fallen wall has changed it.
    edges: Option<Vec<Edge>>,
}

impl Field {
    pub fn new(scale: Scale, view: Rect, world: &World) -> Self {
        let camera = Camera::new(scale, view, world);
        Self {
            camera,
            frame_camera: camera,
            terrain: terrain::InView::default(),
            pace: Pace::new(Size::new(view.width, view.height)),
            track_marks: VecDeque::new(),
            map_is_stale: true,
            edges: None,
        }
    }

    /// Keeps up with a tick of the world.
    pub fn follow(&mut self, world: &World) {
        self.camera.follow(world);
        let Tank { position, hull, .. } = world.player.tank;
        if self.track_marks.front().is_none_or(|&(last, _)| !(position - last).within(TRACK_PITCH))
        {
            self.track_marks.truncate(TRACK_MARKS - 1);
            self.track_marks.push_front((position, hull.vector(TRACK_GAUGE).rightward()));
        }
        if world.cues.contains(&Cue::Crumble) {
            self.map_is_stale = true;
            self.edges = None;
        }
    }

    /// Whether [`Self::refresh`] has work to do.
    pub fn is_stale(&self, world: &World, ai_view: bool) -> bool {
        self.map_is_stale || ai_view && self.edges.is_none() && world.pathfinder.table().is_some()
    }

    /// Does one of the jobs that are too costly for a frame.
    pub fn refresh(&mut self, display: &mut Display, art: &mut Art, world: &World) {
        if std::mem::take(&mut self.map_is_stale) {
            minimap::redraw(display, art, world);
        } else {
            self.edges = world.pathfinder.table().map(ai_view::edges_of);
        }
    }

    /// Paints one event's share of a frame, which is all of any but a crowded one. Answers whether
    /// the field is complete, with time left in this event for what goes over it.
    pub fn paint(
        &mut self,
        canvas: &mut Canvas,
        world: &World,
        ai_view: bool,
        is_new_frame: bool,
    ) -> bool {
        if is_new_frame {
            self.frame_camera = self.camera;
            self.pace.begin_frame();
        }
        self.pace.begin_event();
        canvas.display.set_clip(Some(self.frame_camera.view));
        let is_complete: bool = self.paint_layers(canvas, world, ai_view).is_ok();
        canvas.display.set_clip(None);
        is_complete
    }

    fn paint_layers(
        &mut self,
        canvas: &mut Canvas,
        world: &World,
        ai_view: bool,
    ) -> Result<(), Unfinished> {
        let Self { frame_camera: camera, terrain, pace, track_marks, edges, .. } = self;
        terrain.survey(camera, world, pace)?;
        terrain.draw_ground(canvas, camera, world, pace)?;
        let mut painter = Painter { canvas, camera, world, pace };
        painter.draw_decals(track_marks)?;
        terrain.draw_walls(painter.canvas, camera, world.theme, painter.pace)?;
        let edges: &[Edge] = edges.as_deref().filter(|_| ai_view).unwrap_or_default();
        if painter.pace.single(ai_view::table_price(edges))? {
            ai_view::draw_table(painter.canvas, camera, edges);
        }
        painter.draw_tanks()?;
        terrain.draw_cover(painter.canvas, camera, world.theme, painter.pace)?;
        painter.draw_tanks_in_cover(terrain.has_cover())?;
        painter.draw_pickups_shells_and_effects()?;
        if pace.single(if ai_view { ai_view::overlay_price(world) } else { 0 })? && ai_view {
            ai_view::draw_overlay(canvas, camera, world);
        }
        pace.single(FINISH_PRICE + markers::price(world)).map(drop)
    }

    pub fn draw_map(&self, canvas: &mut Canvas, world: &World) {
        minimap::draw(canvas, &self.frame_camera, world);
    }

    /// These go over all else, so that nothing hides a warning.
    pub fn draw_marks(&self, canvas: &mut Canvas, world: &World) {
        canvas.display.set_clip(Some(self.frame_camera.view));
        markers::draw(canvas, &self.frame_camera, world);
        canvas.display.set_clip(None);
    }
}

struct Painter<'a, 'display> {
    canvas: &'a mut Canvas<'display>,
    camera: &'a Camera,
    world: &'a World,
    pace: &'a mut Pace,
}

impl Painter<'_, '_> {
    /// Pays for a stroke, and answers whether it is in view.
    fn pay_at(&mut self, position: Vector, price: i32) -> Result<bool, Unfinished> {
        let in_view: bool = self.camera.sees_box(position, position);
        self.pace.pay(if in_view { price } else { OUT_OF_VIEW_PRICE }).map(|()| in_view)
    }

    #[inline(never)]
    fn draw_decals(&mut self, track_marks: &VecDeque<(Vector, Vector)>) -> Result<(), Unfinished> {
        let World { theme, wrecks, .. } = self.world;
        if self.pace.single(TRACK_MARK_PRICE * track_marks.len() as i32)? {
            let color: Color = terrain::theme_colors(*theme).track;
            let side: i32 = self.camera.scale.of(2);
            for &(centre, gauge) in track_marks {
                for track in [centre - gauge, centre + gauge] {
                    let at: Point = self.camera.project(track);
                    self.canvas.display.fill_rect(Rect::new(at.x - 1, at.y - 1, side, side), color);
                }
            }
        }
        for &wreck in self.pace.layer(wrecks) {
            if self.pay_at(wreck, WRECK_PRICE)? {
                self.draw_sprite(Sheet::Decor(*theme), 0, wreck);
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn draw_tanks(&mut self) -> Result<(), Unfinished> {
        let World { base, enemies, player, .. } = self.world;
        for base in self.pace.layer(base.as_slice()) {
            if self.pay_at(base.position, TANK_PRICE)? {
                self.draw_sprite(Sheet::Base, (!base.is_alive()).into(), base.position);
            }
        }
        for enemy in self.pace.layer(enemies) {
            if self.pay_at(enemy.tank.position, price_of(&enemy.tank))? {
                self.draw_tank(Sheet::Enemy(enemy.kind), &enemy.tank);
            }
        }
        if self.pace.single(TANK_PRICE)? {
            self.draw_tank(Sheet::Player, &player.tank);
        }
        Ok(())
    }

    /// Those that cover does not hide go over it. Of a hidden player, the turret shows.
    #[inline(never)]
    fn draw_tanks_in_cover(&mut self, has_cover: bool) -> Result<(), Unfinished> {
        let World { enemies, player: Player { tank, .. }, walls, .. } = self.world;
        let is_cover = |position: Vector| -> (bool, i32) {
            let before: u64 = walls.work();
            (has_cover && walls.is_cover(position), (walls.work() - before) as i32)
        };
        for enemy in self.pace.layer(if has_cover { enemies } else { &[] }) {
            let position: Vector = enemy.tank.position;
            let shows: bool =
                self.camera.sees_box(position, position) && !enemy.tank.hides_from(tank.position);
            let (is_over, work): (bool, i32) = if shows { is_cover(position) } else { (false, 0) };
            self.pace.pay(work + if is_over { price_of(&enemy.tank) } else { ITEM_PRICE })?;
            if is_over {
                self.draw_tank(Sheet::Enemy(enemy.kind), &enemy.tank);
            }
        }
        let (is_in_cover, work): (bool, i32) = is_cover(tank.position);
        if !self.pace.single(work + TANK_PRICE)? || !is_in_cover {
            return Ok(());
        }
        if tank.hidden && tank.is_alive() {
            let at: Point = self.camera.project(tank.position);
            let nose: Point =
                self.camera.project(tank.position + tank.hull.vector(Tank::RADIUS + PIXEL));
            self.camera.circle(self.canvas, tank.position, Tank::RADIUS + PIXEL, palette::BLUE);
            self.canvas.display.fill_circle(nose, 2, palette::BLUE);
            self.canvas.sprite(Sheet::Player, tank.turret.index() as i32, 1, at);
        } else {
            self.draw_tank(Sheet::Player, tank);
        }
        Ok(())
    }

    fn draw_pickups_shells_and_effects(&mut self) -> Result<(), Unfinished> {
        let World { pickups, player, shells, effects, now, .. } = self.world;
        let bob = Vector::pixels(0, now.blinks(8).into());
        for pickup in self.pace.layer(pickups) {
            // It has a dot on the map, wherever it is.
            self.pace.pay(ITEM_PRICE)?;
            self.draw_sprite(Sheet::Badges, Badge::of(pickup.kind) as i32, pickup.position - bob);
        }
        if self.pace.single(ITEM_PRICE)? && player.has(PowerUpKind::Shield) {
            let color: Color = if now.blinks(2) { palette::WHITE } else { palette::BLUE };
            self.camera.circle(self.canvas, player.tank.position, 12 * PIXEL, color);
        }
        for shell in self.pace.layer(shells) {
            let item: Item = match (shell.gun.side, shell.gun.damage) {
                (Side::Player, 1) => Item::PlayerShell,
                (Side::Player, _) => Item::Flash,
                (Side::Enemy, _) => Item::EnemyShell,
            };
            if self.pay_at(shell.position, ITEM_PRICE)? {
                self.draw_item(item, shell.position);
            }
        }
        for effect in self.pace.layer(effects) {
            let price: i32 = match effect.kind {
                EffectKind::MuzzleFlash | EffectKind::Spark | EffectKind::Dust => ITEM_PRICE,
                EffectKind::Blast | EffectKind::Pickup => TANK_PRICE,
                EffectKind::Rubble | EffectKind::Score(_) => BURST_PRICE,
            };
            if self.pay_at(effect.position, price)? {
                self.draw_effect(effect);
            }
        }
        Ok(())
    }

    fn draw_sprite(&mut self, sheet: Sheet, column: i32, position: Vector) {
        if let Some(at) = self.camera.place(position) {
            self.canvas.sprite(sheet, column, 0, at);
        }
    }

    fn draw_item(&mut self, item: Item, position: Vector) {
        self.draw_sprite(Sheet::Items, item as i32, position);
    }

    fn draw_tank(&mut self, sheet: Sheet, tank: &Tank) {
        let Some(at) = self.camera.place(tank.position).filter(|_| tank.is_alive()) else { return };
        let Some(sprites) = self.canvas.art.get(sheet) else { return };
        let recoils: bool = tank.fired_at.is_some_and(|at| self.world.now - at < Ticks(3));
        let turret: Point = if recoils {
            self.camera.project(tank.position - tank.turret.vector(3 * PIXEL / 2))
        } else {
            at
        };
        sprites.draw(&mut self.canvas.display, tank.hull.index() as i32, 0, at);
        sprites.draw(&mut self.canvas.display, tank.turret.index() as i32, 1, turret);
        if tank.armour < tank.full_armour && sheet != Sheet::Player && !tank.hidden {
            let width: i32 = self.camera.scale.of(16);
            let below: i32 = self.camera.scale.of(4 + tank.hit_radius / PIXEL);
            let bar = Rect::new(at.x - width / 2, at.y + below, width, 4);
            self.canvas.gauge(bar, tank.armour, tank.full_armour, palette::RED);
        }
    }

    #[inline(never)]
    fn draw_effect(&mut self, effect: &Effect) {
        let Effect { kind, position, age: Ticks(age) } = *effect;
        let Some(at) = self.camera.place(position) else { return };
        match kind {
            EffectKind::MuzzleFlash => self.canvas.item(Item::Flash, at),
            EffectKind::Spark if age < 3 => self.canvas.item(Item::Spark, at),
            EffectKind::Spark | EffectKind::Dust => self.canvas.item(Item::Dust, at),
            EffectKind::Blast => {
                self.canvas.sprite(Sheet::Blast, (age * 6 / effect.lifetime().0) as i32, 0, at)
            }
            EffectKind::Rubble => {
                for heading in Heading::all() {
                    let reach: i32 =
                        (4 + age as i32) * (2 + heading.index() as i32 % 3) * PIXEL / 3;
                    let at: Point = self.camera.project(position + heading.vector(reach));
                    let side: i32 = self.camera.scale.of(4 - age as i32 / 4);
                    self.canvas
                        .display
                        .fill_rect(Rect::new(at.x, at.y, side, side), palette::BRICK);
                }
            }
            EffectKind::Pickup => {
                self.camera.circle(self.canvas, position, (6 + age as i32) * PIXEL, palette::GOLD);
                self.camera.circle(self.canvas, position, (4 + age as i32) * PIXEL, palette::WHITE);
            }
            EffectKind::Score(points) => {
                self.draw_score(points, at.offset(0, -10 - age as i32 / 2))
            }
        }
    }

    /// Outlined all round, since it rises out of the white flash of a blast.
    fn draw_score(&mut self, points: u32, top_centre: Point) {
        let display: &mut Display = &mut self.canvas.display;
        let mut digits = itoa::Buffer::new();
        let digits: &str = digits.format(points);
        let at: Point = top_centre.offset(-display.text_width(digits, Font::Normal) / 2, 0);
        for (right, down) in [(-1, 0), (1, 0), (0, -1), (0, 1), (1, 1)] {
            display.text(digits, at.offset(right, down), Font::Normal, palette::INK);
        }
        display.text(digits, at, Font::Normal, palette::GOLD);
    }
}

fn price_of(tank: &Tank) -> i32 {
    if tank.hit_radius > Tank::RADIUS { BOSS_PRICE } else { TANK_PRICE }
}
