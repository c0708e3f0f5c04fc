//! The battlefield, from the ground up.

use std::collections::VecDeque;

use aee_sdk::{Align, Color, Display, Font, Point, Rect};
use tank_level_format::{Level, PowerUpKind};

use super::ai_view::{self, Edge};
use super::art::{Art, Badge, Item, Sheet};
use super::camera::Camera;
use super::canvas::Canvas;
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
    /// Where the player has been, and the offset from there to the right track.
    track_marks: VecDeque<(Vector, Vector)>,
    map_is_stale: bool,
    /// The corner table, for the AI view. `None` when a fallen wall has changed it.
    edges: Option<Vec<Edge>>,
}

impl Field {
    pub fn new(scale: Scale, view: Rect, world: &World) -> Self {
        Self {
            camera: Camera::new(scale, view, world),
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

    pub fn draw(&self, canvas: &mut Canvas, world: &World, ai_view: bool) {
        let camera: &Camera = &self.camera;
        canvas.display.set_clip(Some(camera.view));
        let mut terrain = terrain::InView::of(camera, world);
        terrain.draw_ground(canvas);
        self.draw_decals(canvas, world);
        terrain.draw_walls(canvas);
        if let (true, Some(edges)) = (ai_view, &self.edges) {
            ai_view::draw_table(canvas, camera, edges);
        }
        let mut painter = Painter { canvas, camera, world };
        painter.draw_tanks();
        if terrain.draw_cover(painter.canvas) {
            painter.draw_tanks_in_cover();
        }
        painter.draw_pickups_shells_and_effects();
        if ai_view {
            ai_view::draw_overlay(canvas, camera, world);
        }
        canvas.display.set_clip(None);
    }

    pub fn draw_map(&self, canvas: &mut Canvas, world: &World) {
        minimap::draw(canvas, &self.camera, world);
    }

    /// These go over all else, so that nothing hides a warning.
    pub fn draw_marks(&self, canvas: &mut Canvas, world: &World) {
        canvas.display.set_clip(Some(self.camera.view));
        markers::draw(canvas, &self.camera, world);
        canvas.display.set_clip(None);
    }

    fn draw_decals(&self, canvas: &mut Canvas, world: &World) {
        let color: Color = terrain::theme_colors(world.theme).track;
        let side: i32 = self.camera.scale.of(2);
        for &(centre, gauge) in &self.track_marks {
            for track in [centre - gauge, centre + gauge] {
                let at: Point = self.camera.project(track);
                canvas.display.fill_rect(Rect::new(at.x - 1, at.y - 1, side, side), color);
            }
        }
        for at in world.wrecks.iter().filter_map(|&wreck| self.camera.place(wreck)) {
            canvas.sprite(Sheet::Decor(world.theme), 0, 0, at);
        }
    }
}

struct Painter<'a, 'display> {
    canvas: &'a mut Canvas<'display>,
    camera: &'a Camera,
    world: &'a World,
}

impl Painter<'_, '_> {
    fn draw_tanks(&mut self) {
        let World { base, enemies, player, .. } = self.world;
        if let Some(base) = base {
            self.draw_sprite(Sheet::Base, (!base.is_alive()).into(), base.position);
        }
        for enemy in enemies {
            self.draw_tank(Sheet::Enemy(enemy.kind), &enemy.tank);
        }
        self.draw_tank(Sheet::Player, &player.tank);
    }

    /// Those that cover does not hide go over it. Of a hidden player, the turret shows.
    fn draw_tanks_in_cover(&mut self) {
        let World { enemies, player: Player { tank, .. }, walls, .. } = self.world;
        for enemy in enemies.iter().filter(|enemy| !enemy.tank.hides_from(tank.position)) {
            if self.camera.place(enemy.tank.position).is_some()
                && walls.is_cover(enemy.tank.position)
            {
                self.draw_tank(Sheet::Enemy(enemy.kind), &enemy.tank);
            }
        }
        if tank.hidden && tank.is_alive() {
            let at: Point = self.camera.project(tank.position);
            let nose: Point =
                self.camera.project(tank.position + tank.hull.vector(Tank::RADIUS + PIXEL));
            self.camera.circle(self.canvas, tank.position, Tank::RADIUS + PIXEL, palette::BLUE);
            self.canvas.display.fill_circle(nose, 2, palette::BLUE);
            self.canvas.sprite(Sheet::Player, tank.turret.index() as i32, 1, at);
        } else if walls.is_cover(tank.position) {
            self.draw_tank(Sheet::Player, tank);
        }
    }

    fn draw_pickups_shells_and_effects(&mut self) {
        let World { pickups, player, shells, effects, now, .. } = self.world;
        let bob = Vector::pixels(0, now.blinks(8).into());
        for pickup in pickups {
            self.draw_sprite(Sheet::Badges, Badge::of(pickup.kind) as i32, pickup.position - bob);
        }
        if player.has(PowerUpKind::Shield) {
            let color: Color = if now.blinks(2) { palette::WHITE } else { palette::BLUE };
            self.camera.circle(self.canvas, player.tank.position, 12 * PIXEL, color);
        }
        for shell in shells {
            let item: Item = match (shell.gun.side, shell.gun.damage) {
                (Side::Player, 1) => Item::PlayerShell,
                (Side::Player, _) => Item::Flash,
                (Side::Enemy, _) => Item::EnemyShell,
            };
            self.draw_item(item, shell.position);
        }
        for effect in effects {
            self.draw_effect(effect);
        }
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
                let line = Rect::new(at.x, at.y - 10 - age as i32 / 2, 0, 0);
                for (drop, color) in [(1, palette::INK), (0, palette::WHITE)] {
                    let line = Rect { x: line.x + drop, y: line.y + drop, ..line };
                    self.canvas.number(points, line, Font::Normal, color, Align::Centre);
                }
            }
        }
    }
}
