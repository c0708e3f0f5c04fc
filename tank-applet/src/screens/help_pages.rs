//! What the help says of the things met in play.

use tank_level_format::{EnemyKind, PowerUpKind};

use crate::draw::art::{Badge, Item};
use crate::enemy_types::ENEMY_TYPES;
use crate::text::Phrase;

pub const ENTRIES_PER_PAGE: usize = 3;

pub struct Page {
    pub heading: Phrase,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub picture: Picture,
    pub name: Phrase,
    pub description: Phrase,
}

#[derive(Clone, Copy)]
pub enum Picture {
    Enemy(EnemyKind),
    PowerUp(PowerUpKind),
    Badge(Badge),
    Item(Item),
    Brackets,
    Heat,
    Faces,
    Bomb,
    Circles,
    Slots,
    Table,
}

/// Each topic takes as many pages as its entries need.
pub fn pages() -> Vec<Page> {
    let enemies = |bosses: bool| -> Vec<Entry> {
        let rows = ENEMY_TYPES.iter().filter(|row| row.is_boss == bosses);
        rows.map(|row| Entry {
            picture: Picture::Enemy(row.kind),
            name: row.name,
            description: row.description,
        })
        .collect()
    };
    let topics: [(Phrase, &[Entry]); 8] = [
        (Phrase("Fighting", "作战"), FIGHTING),
        (Phrase("Marks", "标记"), MARKS),
        (Phrase("Terrain", "地形"), TERRAIN),
        (Phrase("Enemies", "敌人"), &enemies(false)),
        (Phrase("Bosses", "首领"), &enemies(true)),
        (Phrase("Objectives", "目标"), OBJECTIVES),
        (Phrase("Power-ups", "道具"), POWER_UPS),
        (Phrase("AI view", "AI视图"), AI_VIEW),
    ];
    let mut pages: Vec<Page> = Vec::new();
    for (heading, entries) in topics {
        for entries in entries.chunks(ENTRIES_PER_PAGE) {
            pages.push(Page { heading, entries: entries.to_vec() });
        }
    }
    pages
}

const FIGHTING: &[Entry] = &[
    Entry {
        picture: Picture::Heat,
        name: Phrase("Heat", "炮管过热"),
        description: Phrase(
            "Face your target. Other shots soon jam the gun.",
            "正对目标开火，发热减半。",
        ),
    },
    Entry {
        picture: Picture::Faces,
        name: Phrase("Armour", "装甲"),
        description: Phrase(
            "Hits do double on a side, and triple behind.",
            "侧面伤害两倍，尾部三倍。",
        ),
    },
    Entry {
        picture: Picture::Bomb,
        name: Phrase("Keep them guessing", "随机应变"),
        description: Phrase(
            "They hunt campers, and lead a steady course.",
            "别久留，别走一成不变的路。",
        ),
    },
];

const MARKS: &[Entry] = &[
    Entry {
        picture: Picture::Brackets,
        name: Phrase("Your lock", "锁定目标"),
        description: Phrase(
            "Your shells fly here. Grey means a wall is in the way.",
            "炮弹飞向这里。灰色表示有墙。",
        ),
    },
    Entry {
        picture: Picture::Item(Item::Spotted),
        name: Phrase("Spotted", "被发现"),
        description: Phrase("It has halted to aim at you.", "它已停车，正在瞄准。"),
    },
    Entry {
        picture: Picture::Item(Item::Warning),
        name: Phrase("Incoming", "即将开火"),
        description: Phrase(
            "It is about to fire. Face it, or change course.",
            "正面迎敌，或改变方向。",
        ),
    },
];

const TERRAIN: &[Entry] = &[
    Entry {
        picture: Picture::Badge(Badge::Bricks),
        name: Phrase("Bricks", "砖墙"),
        description: Phrase("Shoot or ram them to open a way.", "炮击或冲撞即可打通。"),
    },
    Entry {
        picture: Picture::Badge(Badge::Water),
        name: Phrase("Water, lava", "水与熔岩"),
        description: Phrase("They stop tanks, but not shells.", "挡住坦克，挡不住炮弹。"),
    },
    Entry {
        picture: Picture::Badge(Badge::Bush),
        name: Phrase("Bushes", "灌木"),
        description: Phrase("They hide a tank until it fires.", "不开火就能藏身其中。"),
    },
];

const OBJECTIVES: &[Entry] = &[
    Entry {
        picture: Picture::Badge(Badge::Base),
        name: Phrase("Base", "基地"),
        description: Phrase("If it falls, the game is over.", "基地被毁则游戏结束。"),
    },
    Entry {
        picture: Picture::Badge(Badge::Flag),
        name: Phrase("Flag", "旗帜"),
        description: Phrase("Reach it to win. Fighting is up to you.", "抵达即胜，不必恋战。"),
    },
    Entry {
        picture: Picture::Badge(Badge::Star),
        name: Phrase("Stars", "星级"),
        description: Phrase(
            "Win. Lose no life. Be quick and accurate too.",
            "过关，不失命，又快又准。",
        ),
    },
];

const POWER_UPS: &[Entry] = &[
    Entry {
        picture: Picture::PowerUp(PowerUpKind::Repair),
        name: Phrase("Repair", "修理"),
        description: Phrase("Mends 5 armour.", "恢复5点装甲。"),
    },
    Entry {
        picture: Picture::PowerUp(PowerUpKind::Shield),
        name: Phrase("Shield", "护盾"),
        description: Phrase("No damage for 8 seconds.", "8秒内不受伤害。"),
    },
    Entry {
        picture: Picture::PowerUp(PowerUpKind::Life),
        name: Phrase("Life", "生命"),
        description: Phrase("One more tank.", "增加一辆坦克。"),
    },
    Entry {
        picture: Picture::PowerUp(PowerUpKind::Rapid),
        name: Phrase("Rapid fire", "速射"),
        description: Phrase("Twice the shells and no heat, for 15 s.", "15秒内射速加倍，不发热。"),
    },
    Entry {
        picture: Picture::PowerUp(PowerUpKind::Power),
        name: Phrase("Power", "重炮"),
        description: Phrase("Triple damage for 15 seconds.", "15秒内三倍伤害。"),
    },
    Entry {
        picture: Picture::PowerUp(PowerUpKind::Speed),
        name: Phrase("Speed", "加速"),
        description: Phrase("Faster driving for 15 seconds.", "15秒内车速提升。"),
    },
];

const AI_VIEW: &[Entry] = &[
    Entry {
        picture: Picture::Circles,
        name: Phrase("Circles", "圆圈"),
        description: Phrase("Yellow: it scans. Red: it fires.", "黄圈为扫描，红圈为射程。"),
    },
    Entry {
        picture: Picture::Slots,
        name: Phrase("Priority ring", "优先级环"),
        description: Phrase(
            "Your turret's 12 slots. Larger ranks higher.",
            "炮塔的12格，越大越优先。",
        ),
    },
    Entry {
        picture: Picture::Table,
        name: Phrase("Corner table", "拐点表"),
        description: Phrase("Routes, in pink, follow its lines.", "粉色路线沿表中连线走。"),
    },
];
