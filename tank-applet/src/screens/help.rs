//! The help: the keys, then pages of things met in play.

use aee_sdk::{Align, Font, Point, Rect};
use tank_level_format::{EnemyKind, PowerUpKind};

use super::screen::{Next, Screen, step};
use crate::controls::{Button, Steering};
use crate::draw::art::{Badge, Item};
use crate::draw::{Canvas, Scale, palette};
use crate::geometry::Vector;
use crate::heading::Heading;
use crate::session::{Context, Session};
use crate::text::Phrase;

#[derive(Clone, Copy)]
enum Picture {
    Enemy(EnemyKind),
    PowerUp(PowerUpKind),
    Badge(Badge),
    Item(Item),
    Brackets,
    Circles,
    Slots,
    Table,
}

/// A picture, a name and a description.
struct Entry(Picture, Phrase, Phrase);

const ENEMIES: Phrase = Phrase("Enemies", "敌人");
const POWER_UPS: Phrase = Phrase("Power-ups", "道具");

#[rustfmt::skip]
const PAGES: [(Phrase, [Entry; 3]); 8] = [
    (Phrase("Marks", "标记"), [
        Entry(Picture::Brackets, Phrase("Your lock", "锁定目标"), Phrase("Your shells fly here. Grey means a wall is in the way.", "炮弹飞向这里。灰色表示有墙。")),
        Entry(Picture::Item(Item::Spotted), Phrase("Spotted", "被发现"), Phrase("It has halted to aim at you.", "它已停车，正在瞄准。")),
        Entry(Picture::Item(Item::Warning), Phrase("Incoming", "即将开火"), Phrase("It is about to fire. Drive across its line.", "横向行驶即可躲开。")),
    ]),
    (Phrase("Terrain", "地形"), [
        Entry(Picture::Badge(Badge::Bricks), Phrase("Bricks", "砖墙"), Phrase("Shoot or ram them to open a way.", "炮击或冲撞即可打通。")),
        Entry(Picture::Badge(Badge::Water), Phrase("Water, lava", "水与熔岩"), Phrase("They stop tanks, but not shells.", "挡住坦克，挡不住炮弹。")),
        Entry(Picture::Badge(Badge::Bush), Phrase("Bushes", "灌木"), Phrase("They hide a tank until it fires.", "不开火就能藏身其中。")),
    ]),
    (ENEMIES, [
        Entry(Picture::Enemy(EnemyKind::Guard), Phrase("Guard", "卫兵"), Phrase("Patrols. Senses you through walls and bushes.", "巡逻，隔墙也能发现你。")),
        Entry(Picture::Enemy(EnemyKind::Hunter), Phrase("Hunter", "猎手"), Phrase("Drives to where it last saw or heard you.", "赶往最后发现你的地点。")),
        Entry(Picture::Enemy(EnemyKind::Sniper), Phrase("Sniper", "狙击手"), Phrase("Aims where you are going, from far away.", "远程预判你的去向。")),
    ]),
    (ENEMIES, [
        Entry(Picture::Enemy(EnemyKind::Flanker), Phrase("Flanker", "侧袭车"), Phrase("Races round to your side, then fires.", "绕到你的侧面再开火。")),
        Entry(Picture::Enemy(EnemyKind::Heavy), Phrase("Heavy", "重型坦克"), Phrase("Slow and tough. Drives through bricks.", "缓慢坚固，能撞穿砖墙。")),
        Entry(Picture::Enemy(EnemyKind::Skirmisher), Phrase("Skirmisher", "游击车"), Phrase("Fires once, then falls back to cover.", "打一炮就退回掩体。")),
    ]),
    (Phrase("Objectives", "目标"), [
        Entry(Picture::Enemy(EnemyKind::Boss), Phrase("Boss", "首领"), Phrase("Fires in a fan, and a wider one when hurt.", "扇形齐射，受伤后更猛。")),
        Entry(Picture::Badge(Badge::Base), Phrase("Base", "基地"), Phrase("If it falls, the game is over.", "基地被毁则游戏结束。")),
        Entry(Picture::Badge(Badge::Flag), Phrase("Flag", "旗帜"), Phrase("Reach it to win. Fighting is up to you.", "抵达即胜，不必恋战。")),
    ]),
    (POWER_UPS, [
        Entry(Picture::PowerUp(PowerUpKind::Repair), Phrase("Repair", "修理"), Phrase("Mends 4 armour.", "恢复4点装甲。")),
        Entry(Picture::PowerUp(PowerUpKind::Shield), Phrase("Shield", "护盾"), Phrase("No damage for 8 seconds.", "8秒内不受伤害。")),
        Entry(Picture::PowerUp(PowerUpKind::Life), Phrase("Life", "生命"), Phrase("One more tank.", "增加一辆坦克。")),
    ]),
    (POWER_UPS, [
        Entry(Picture::PowerUp(PowerUpKind::Rapid), Phrase("Rapid fire", "速射"), Phrase("Twice the shells for 15 seconds.", "15秒内射速加倍。")),
        Entry(Picture::PowerUp(PowerUpKind::Power), Phrase("Power", "重炮"), Phrase("Triple damage for 15 seconds.", "15秒内三倍伤害。")),
        Entry(Picture::PowerUp(PowerUpKind::Speed), Phrase("Speed", "加速"), Phrase("Faster driving for 15 seconds.", "15秒内车速提升。")),
    ]),
    (Phrase("AI view", "AI视图"), [
        Entry(Picture::Circles, Phrase("Circles", "圆圈"), Phrase("Yellow: it scans. Red: it fires.", "黄圈为扫描，红圈为射程。")),
        Entry(Picture::Slots, Phrase("Priority ring", "优先级环"), Phrase("Your turret's 12 slots. Larger ranks higher.", "炮塔的12格，越大越优先。")),
        Entry(Picture::Table, Phrase("Corner table", "拐点表"), Phrase("Routes, in pink, follow its lines.", "粉色路线沿表中连线走。")),
    ]),
];

#[derive(Default)]
pub struct Help {
    /// The keys are page 0.
    page: usize,
}

impl Screen for Help {
    fn paint(&self, canvas: &mut Canvas, session: &Session) {
        let folio: String = format!("< {}/{} >", self.page + 1, PAGES.len() + 1);
        let Some((heading, entries)) = self.page.checked_sub(1).map(|page| &PAGES[page]) else {
            let body: Rect = canvas.page(Phrase("Keys", "按键"), &folio);
            return draw_keys(canvas, body, session.save.settings.steering);
        };
        let body: Rect = canvas.page(*heading, &folio);
        let pitch: i32 = (body.height + 3) / entries.len() as i32;
        for (index, entry) in (0..).zip(entries) {
            entry.draw(canvas, Rect { y: body.y + index * pitch - 1, height: pitch - 1, ..body });
        }
    }

    fn press(&mut self, context: &mut Context, button: Button) -> Next {
        match button {
            Button::Back => return Next::Close,
            Button::AiView | Button::Map => return Next::Stay,
            _ => {
                self.page =
                    step(self.page, PAGES.len() + 1, !matches!(button, Button::Left | Button::Up))
            }
        }
        context.audio().click();
        Next::Repaint
    }
}

fn draw_keys(canvas: &mut Canvas, body: Rect, steering: Steering) {
    let driving: [(Phrase, Phrase); 3] = match steering {
        Steering::Turn => [
            (Phrase("Drive", "前进"), Phrase("Up, 2", "上、2")),
            (Phrase("Reverse", "倒车"), Phrase("Down, 8", "下、8")),
            (Phrase("Turn", "转向"), Phrase("Left, Right, 4, 6", "左右、4、6")),
        ],
        Steering::Point => [
            (Phrase("Drive", "行驶"), Phrase("Arrows", "方向键")),
            (Phrase("or", "或"), Phrase("2, 4, 6, 8", "2、4、6、8")),
            (Phrase("Diagonals", "斜向"), Phrase("1, 3, 7, 9", "1、3、7、9")),
        ],
    };
    let others: [(Phrase, Phrase); 4] = [
        (Phrase("Fire", "开火"), Phrase("Select, 5", "确认、5")),
        (Phrase("Pause", "暂停"), Phrase("CLR", "CLR")),
        (Phrase("Map", "小地图"), Phrase("#", "#")),
        (Phrase("AI view", "AI视图"), Phrase("*", "*")),
    ];
    let pitch: i32 = body.height / (driving.len() + others.len()) as i32;
    let (font, margin): (Font, i32) = (canvas.body_font(), canvas.scale.of(4));
    for (index, (action, keys)) in (0..).zip(driving.into_iter().chain(others)) {
        let bar: Rect = Rect { y: body.y + index * pitch, height: pitch - 2, ..body };
        canvas.button(bar, "", false);
        let line: Rect = Rect::new(
            bar.x + margin,
            bar.y + (bar.height - font.line_height()) / 2,
            bar.width - 2 * margin,
            pitch,
        );
        canvas.line(canvas.say(action), line, font, palette::WHITE, Align::Left);
        canvas.line(canvas.say(keys), line, font, palette::GOLD, Align::Right);
    }
}

impl Entry {
    fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let Self(picture, name, description) = *self;
        let (column, font): (i32, Font) = (canvas.scale.of(26), canvas.body_font());
        canvas.display.fill_rect(area, palette::PANEL);
        let (centre, radius): (Point, i32) =
            (Point::new(area.x + column / 2, area.y + area.height / 2), canvas.scale.of(7));
        match picture {
            Picture::Enemy(kind) => canvas.portrait(kind, centre),
            Picture::PowerUp(kind) => canvas.badge(Badge::of(kind), centre),
            Picture::Badge(badge) => canvas.badge(badge, centre),
            Picture::Item(item) => canvas.item(item, centre),
            Picture::Brackets => canvas.brackets(centre, radius + 2, palette::GOLD),
            Picture::Circles => {
                canvas.display.outline_circle(centre, radius + 3, palette::GOLD);
                canvas.display.outline_circle(centre, radius, palette::RED);
            }
            Picture::Slots => draw_slots(canvas, centre, radius + 2),
            Picture::Table => draw_table(canvas, centre, radius + 2),
        }
        let width: i32 = area.width - column - if canvas.scale == Scale::Large { 6 } else { 0 };
        let lines: i32 = 1 + canvas.display.wrap(canvas.say(description), font, width).len() as i32;
        let top: i32 = area.y + (area.height - lines * font.line_height()) / 2;
        let words: Rect = Rect::new(area.x + column, top, width, lines * font.line_height());
        canvas.line(canvas.say(name), words, font, palette::GOLD, Align::Left);
        canvas.paragraph(
            canvas.say(description),
            Rect { y: top + font.line_height(), ..words },
            palette::WHITE,
            Align::Left,
        );
    }
}

fn draw_slots(canvas: &mut Canvas, centre: Point, radius: i32) {
    for slot in Heading::all() {
        let Vector { x, y } = slot.vector(radius);
        canvas.display.fill_rect(Rect::new(centre.x + x, centre.y + y, 2, 2), palette::WHITE);
    }
    canvas.display.fill_circle(centre.offset(0, -radius), 2, palette::GOLD);
}

/// A route round one wall, and the way that it did not take.
fn draw_table(canvas: &mut Canvas, centre: Point, reach: i32) {
    let half: i32 = reach / 2;
    canvas.display.fill_rect(Rect::new(centre.x - 2, centre.y - half, 5, reach), palette::MUTED);
    for (side, color) in [(1, palette::TABLE), (-1, palette::PINK)] {
        let corner: Point = centre.offset(0, side * reach);
        canvas.display.line(centre.offset(-reach, 0), corner, color);
        canvas.display.line(corner, centre.offset(reach, 0), color);
    }
}
