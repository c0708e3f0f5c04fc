//! The status bar, and the gauges along the foot of the field.

use aee_sdk::{Align, Color, Font, Point, Rect, Size};

use super::art::{Badge, Item};
use super::canvas::Canvas;
use super::palette;
use super::scale::Scale;
use crate::physics::Tank;
use crate::text;
use crate::world::{Cannon, World, pickup};

/// The screen, less the status bar.
pub fn field_view(screen: Size) -> Rect {
    let top: i32 = Scale::of_field(screen).of(14);
    Rect::new(0, top, screen.width, screen.height - top)
}

/// From the left: armour above heat, lives, score and enemies left.
pub fn draw(canvas: &mut Canvas, world: &World) {
    let scale: Scale = canvas.art.field_scale;
    let view: Rect = field_view(canvas.screen);
    let middle: i32 = view.y / 2;
    canvas.display.fill_rect(Rect::new(0, 0, view.width, view.y - 1), palette::PANEL);
    canvas.display.fill_rect(Rect::new(0, view.y - 1, view.width, 1), palette::INK);

    let after_armour: i32 = draw_armour(canvas, world, middle);
    let line = Rect::new(0, middle - Font::Normal.line_height() / 2, view.width - scale.of(2), 0);
    canvas.badge(Badge::Heart, Point::new(after_armour + scale.of(7), middle));
    let lives = Rect { x: after_armour + scale.of(13), ..line };
    canvas.number(world.scoreboard.lives, lives, Font::Normal, palette::WHITE, Align::Left);

    let icon: i32 = view.width - 13 - scale.of(8);
    canvas.number(world.enemies_left() as u32, line, Font::Normal, palette::WHITE, Align::Right);
    canvas.item(Item::Enemy, Point::new(icon, middle));
    let font: Font = if view.width >= 172 { Font::Normal } else { Font::Small };
    let score = Rect::new(0, middle - font.line_height() / 2, icon - scale.of(7), 0);
    canvas.number(world.scoreboard.score, score, font, palette::GOLD, Align::Right);

    draw_boosts(canvas, world, view);
    draw_boss_or_base_bar(canvas, world, view);
    if let Some(waves) = world.waves.as_ref().filter(|_| world.enemies.is_empty()) {
        let mut number = itoa::Buffer::new();
        let words: [&str; 2] = [canvas.translate(text::WAVE), number.format(waves.number)];
        canvas.banner(&words.join(" "), view.y + view.height / 4);
    }
}

pub fn draw_heat(canvas: &mut Canvas, bar: Rect, world: &World) {
    let Cannon { heat, is_jammed, .. } = world.player.cannon;
    let color: Color = match is_jammed {
        true if world.now.blinks(4) => palette::WHITE,
        true => palette::RED,
        false if world.player.cannon.would_jam(world.player.next_shot()) => palette::RED,
        false => palette::AMBER,
    };
    canvas.gauge(bar, heat.0, Cannon::HEAT_LIMIT.0, color);
}

/// Where the power-ups at work are shown.
pub fn boosts_area(scale: Scale, view: Rect, world: &World) -> Rect {
    let height: i32 = scale.of(19) * world.player.boosts.len() as i32;
    Rect::new(0, view.bottom() - height - scale.of(2), scale.of(17), height)
}

/// Answers where it ends.
fn draw_armour(canvas: &mut Canvas, world: &World, middle: i32) -> i32 {
    let scale: Scale = canvas.art.field_scale;
    let tank: &Tank = &world.player.tank;
    let color: Color = match tank.armour * 4 / (tank.full_armour + 1) {
        0 if world.now.blinks(6) => palette::WHITE,
        0 => palette::RED,
        1 => palette::GOLD,
        _ => palette::GREEN,
    };
    let pitch = canvas.screen.width.min(240) / 3 / tank.full_armour.max(1) as i32;
    let left = |pip: u32| scale.of(3) + pitch * pip as i32;
    for pip in 0..tank.full_armour {
        let bar = Rect::new(left(pip), middle - scale.of(5), (pitch - 1).max(2), scale.of(5));
        canvas.display.fill_rect(bar, if pip < tank.armour { color } else { palette::EDGE });
    }
    let heat =
        Rect::new(left(0) - 1, middle + 1, left(tank.full_armour) - left(0) + 1, scale.of(3) + 1);
    draw_heat(canvas, heat, world);
    left(tank.full_armour)
}

/// Each power-up at work, up the left edge, over a gauge of its time.
fn draw_boosts(canvas: &mut Canvas, world: &World, view: Rect) {
    let scale: Scale = canvas.art.field_scale;
    for (index, &(kind, left)) in (0..).zip(&world.player.boosts) {
        let centre = Point::new(scale.of(9), view.bottom() - scale.of(13 + 19 * index));
        canvas.badge(Badge::of(kind), centre);
        let bar = Rect::new(scale.of(2), centre.y + scale.of(7), scale.of(14), 4);
        canvas.gauge(bar, left.0, pickup::duration(kind).0, palette::WHITE);
    }
}

/// The armour of the base, or else of a boss.
fn draw_boss_or_base_bar(canvas: &mut Canvas, world: &World, view: Rect) {
    let scale: Scale = canvas.art.field_scale;
    let boss = || world.enemies.iter().find(|enemy| enemy.stats().is_boss);
    let Some(tank) = world.base.as_ref().or_else(|| boss().map(|boss| &boss.tank)) else { return };
    let bar = Rect::new(view.width / 3, view.bottom() - scale.of(9), view.width / 2, scale.of(6));
    let is_base: bool = world.base.is_some();
    let color: Color = match tank.hit_at {
        Some(at) if world.now.0 - at.0 < 6 => palette::WHITE,
        _ if is_base => palette::BLUE,
        _ => palette::RED,
    };
    canvas.gauge(bar, tank.armour, tank.full_armour, color);
    let centre = Point::new(bar.x - scale.of(7), bar.y + scale.of(2));
    if is_base {
        canvas.badge(Badge::Base, centre);
    } else {
        canvas.item(Item::Enemy, centre);
    }
}
