//! The battlefield: tanks, shells and the marks that explain them.

use std::collections::VecDeque;

use aee_sdk::{Color, Display, Point, Rect, Size};

use super::art::{Art, Item, Sheet, Sprites};
use super::camera::Camera;
use super::{palette, terrain};
use crate::ai::scan::State;
use crate::clock::Ticks;
use crate::geometry::{PIXEL, Vector};
use crate::heading::Heading;
use crate::level::{Level, Theme};
use crate::world::{Effect, EffectKind, Enemy, Side, Tank, World};

const TRACK_PRINTS: usize = 20;
const TRACK_PITCH: i32 = 4 * PIXEL;
const TRACK_GAUGE: i32 = 5 * PIXEL;

/// The sheets that a level needs.
pub fn sheets(level: &Level) -> Vec<Sheet> {
    let mut sheets: Vec<Sheet> = vec![Sheet::Items, Sheet::Blast, Sheet::Player];
    sheets.extend([Sheet::Ground, Sheet::Wall, Sheet::Decor].map(|sheet| sheet(level.theme)));
    for spawn in &level.enemies {
        if !sheets.contains(&Sheet::Enemy(spawn.kind)) {
            sheets.push(Sheet::Enemy(spawn.kind));
        }
    }
    sheets
}

pub struct Field {
    screen: Size,
    theme: Theme,
    camera: Camera,
    /// Where the player has been, and the offset from there to the right track.
    prints: VecDeque<(Vector, Vector)>,
}

impl Field {
    pub fn new(screen: Size, theme: Theme, world: &World) -> Self {
        Self { screen, theme, camera: Camera::on_player(screen, world), prints: VecDeque::new() }
    }

    /// Keeps up with a tick of the world.
    pub fn follow(&mut self, world: &World) {
        self.camera = Camera::on_player(self.screen, world);
        let Tank { position, hull, .. } = world.player.tank;
        if self.prints.front().is_none_or(|&(last, _)| !(position - last).within(TRACK_PITCH)) {
            self.prints.truncate(TRACK_PRINTS - 1);
            self.prints.push_front((position, hull.vector(TRACK_GAUGE).rightward()));
        }
    }

    pub fn draw(&self, display: &mut Display, art: &Art, world: &World) {
        let Some(items) = art.get(Sheet::Items) else { return };
        let camera: &Camera = &self.camera;
        display.set_clip(Some(camera.view));
        terrain::draw_ground(display, art, camera, self.theme);
        self.draw_litter(display, art, world);
        terrain::draw_walls(display, art, camera, self.theme, &world.walls);

        let mut painter: Painter = Painter { display, art, items, camera, now: world.now };
        painter.draw_things(world);
        painter.draw_marks(world);
        display.set_clip(None);
    }

    fn draw_litter(&self, display: &mut Display, art: &Art, world: &World) {
        let color: Color = terrain::shades(self.theme).track;
        let side: i32 = self.camera.scale.of(2);
        for &(centre, gauge) in &self.prints {
            for track in [centre - gauge, centre + gauge] {
                let at: Point = self.camera.project(track);
                display.fill_rect(Rect::new(at.x - 1, at.y - 1, side, side), color);
            }
        }
        let Some(decor) = art.get(Sheet::Decor(self.theme)) else { return };
        for at in world.wrecks.iter().filter_map(|&wreck| self.camera.place(wreck)) {
            decor.draw(display, 0, 0, at);
        }
    }
}

struct Painter<'a, 'display> {
    display: &'a mut Display<'display>,
    art: &'a Art,
    items: &'a Sprites,
    camera: &'a Camera,
    now: Ticks,
}

impl Painter<'_, '_> {
    fn draw_things(&mut self, world: &World) {
        let bob: Vector = Vector::pixels(0, (self.now.0 / 8 % 2) as i32);
        for &kit in &world.repair_kits {
            self.draw_item(Item::RepairKit, kit - bob);
        }
        for enemy in &world.enemies {
            self.draw_tank(Sheet::Enemy(enemy.kind), &enemy.tank);
        }
        if world.player.tank.is_alive() {
            self.draw_tank(Sheet::Player, &world.player.tank);
        }
        for shell in &world.shells {
            let by_player: bool = shell.gun.side == Side::Player;
            self.draw_item(
                if by_player { Item::PlayerShell } else { Item::EnemyShell },
                shell.position,
            );
        }
        for effect in &world.effects {
            self.draw_effect(effect);
        }
    }

    fn draw_marks(&mut self, world: &World) {
        for enemy in &world.enemies {
            self.draw_intent(enemy);
        }
        let player: Vector = world.player.tank.position;
        if world.outcome.is_some() {
            return;
        }
        if let Some(target) = world.player.target {
            let color: Color =
                if world.player.has_clear_shot { palette::GOLD } else { palette::MUTED };
            self.draw_brackets(self.camera.project(player + target.offset), color);
        }
        let positions = world.enemies.iter().map(|enemy| enemy.tank.position);
        if let Some(nearest) = positions.min_by_key(|&enemy| (enemy - player).length_squared()) {
            self.draw_pointer(nearest, Heading::toward(nearest - player));
        }
    }

    fn draw_item(&mut self, item: Item, position: Vector) {
        if let Some(at) = self.camera.place(position) {
            self.items.item(self.display, item, at);
        }
    }

    fn draw_tank(&mut self, sheet: Sheet, tank: &Tank) {
        let Some(at) = self.camera.place(tank.position) else { return };
        let Some(sprites) = self.art.get(sheet) else { return };
        sprites.draw(self.display, tank.hull.index() as i32, 0, at);
        sprites.draw(self.display, tank.turret.index() as i32, 1, at);
        if tank.armour < tank.full_armour && sheet != Sheet::Player {
            let (width, below): (i32, i32) = (self.camera.scale.of(14), self.camera.scale.of(12));
            let left: i32 = width * tank.armour as i32 / tank.full_armour as i32;
            let corner: Point = at.offset(-width / 2, below);
            self.display.fill_rect(Rect::new(corner.x - 1, corner.y, width + 2, 4), palette::INK);
            self.display.fill_rect(Rect::new(corner.x, corner.y + 1, left, 2), palette::RED);
        }
    }

    fn draw_effect(&mut self, effect: &Effect) {
        let Effect { kind, position, age: Ticks(age) } = *effect;
        match kind {
            EffectKind::MuzzleFlash => self.draw_item(Item::Flash, position),
            EffectKind::Spark if age < 3 => self.draw_item(Item::Spark, position),
            EffectKind::Spark | EffectKind::Dust => self.draw_item(Item::Dust, position),
            EffectKind::Blast => {
                if let (Some(at), Some(blast)) =
                    (self.camera.place(position), self.art.get(Sheet::Blast))
                {
                    blast.draw(self.display, (age * 6 / effect.lifetime().0) as i32, 0, at);
                }
            }
            EffectKind::Repair => {
                let radius: i32 = self.camera.scale.of(6 + age as i32);
                self.display.outline_circle(self.camera.project(position), radius, palette::GREEN);
                self.display.outline_circle(
                    self.camera.project(position),
                    radius - 2,
                    palette::WHITE,
                );
            }
        }
    }

    /// Marks an enemy that has halted to aim. The mark stays on the screen even if it is not.
    fn draw_intent(&mut self, enemy: &Enemy) {
        if enemy.scanner.state != State::Patrol {
            let item: Item = if enemy.is_about_to_fire() { Item::Warning } else { Item::Spotted };
            let above: Point = self.camera.project(enemy.tank.position - Vector::pixels(0, 15));
            self.items.item(self.display, item, self.kept_in_view(above));
        }
    }

    fn draw_brackets(&mut self, centre: Point, color: Color) {
        let reach: i32 = self.camera.scale.of(11) + (self.now.0 / 6 % 2) as i32;
        let (arm, thickness): (i32, i32) = (self.camera.scale.of(5), 2);
        for (drop, color) in [(1, palette::INK), (0, color)] {
            for (left, top) in [(true, true), (true, false), (false, true), (false, false)] {
                let start =
                    |first: bool, length: i32| drop + if first { -reach } else { reach - length };
                for size in [Size::new(arm, thickness), Size::new(thickness, arm)] {
                    let corner: Point =
                        centre.offset(start(left, size.width), start(top, size.height));
                    self.display.fill_rect(Rect::at(corner, size), color);
                }
            }
        }
    }

    /// An arrow at the edge of the view, toward an enemy beyond it.
    fn draw_pointer(&mut self, enemy: Vector, bearing: Heading) {
        let at: Point = self.camera.project(enemy);
        if self.camera.view.contains(at) {
            return;
        }
        let centre: Point = self.kept_in_view(at);
        for (size, color) in [(7, palette::INK), (4, palette::RED)] {
            let size: i32 = self.camera.scale.of(size);
            let corner = |hours: usize| -> Point {
                let offset: Vector =
                    Heading::new((bearing.index() + hours) as u8).vector(size * PIXEL);
                let round = |length: i32| -> i32 { (length + PIXEL / 2).div_euclid(PIXEL) };
                centre.offset(round(offset.x), round(offset.y))
            };
            self.display.fill_polygon(&[corner(0), corner(5), corner(7)], color);
        }
    }

    fn kept_in_view(&self, point: Point) -> Point {
        let (view, inset): (Rect, i32) = (self.camera.view, self.camera.scale.of(7));
        let x: i32 = point.x.min(view.right() - inset).max(view.x + inset);
        Point::new(x, point.y.min(view.bottom() - inset).max(view.y + inset))
    }
}
