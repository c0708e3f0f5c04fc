//! What the AI view calls an enemy's state.

use aee_sdk::Color;

use super::palette;
use crate::ai::scan::State;
use crate::ai::tactics::Behaviour;
use crate::text::Phrase;
use crate::world::Enemy;

pub fn of(enemy: &Enemy) -> (Phrase, Color) {
    match (enemy.scanner.state, enemy.brain.behaviour) {
        (State::Fire, _) => (Phrase("FIRE", "射击"), palette::RED),
        (State::Aim, _) => (Phrase("AIM", "瞄准"), palette::GOLD),
        (_, Behaviour::Patrol) => (Phrase("PATROL", "巡逻"), palette::GREEN),
        (_, Behaviour::Raid) => (Phrase("RAID", "突袭"), palette::PINK),
        (_, Behaviour::Chase) => (Phrase("CHASE", "追击"), palette::PINK),
        (_, Behaviour::Search) => (Phrase("SEARCH", "搜索"), palette::WHITE),
        (_, Behaviour::Flank(_)) => (Phrase("FLANK", "迂回"), palette::PINK),
        (_, Behaviour::Retreat) => (Phrase("RETREAT", "撤退"), palette::BLUE),
        (_, Behaviour::Hide) => (Phrase("HIDE", "隐蔽"), palette::BLUE),
        (_, Behaviour::WindUp(_)) => (Phrase("WIND UP", "蓄力"), palette::GOLD),
        (_, Behaviour::Charge(_)) => (Phrase("CHARGE", "冲撞"), palette::RED),
        (_, Behaviour::Recover) => (Phrase("RECOVER", "恢复"), palette::WHITE),
        (_, Behaviour::Escort(_)) => (Phrase("ESCORT", "随行"), palette::GREEN),
    }
}
