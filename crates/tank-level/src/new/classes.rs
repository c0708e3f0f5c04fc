//! The classes of object that a map may have, and how each looks in Tiled.

use tank_level_compiler::{AUTO, words};
use tank_level_format::{EnemyKind, PowerUpKind};

use super::sprites::Cell;

pub struct Class {
    pub name: String,
    pub color: &'static str,
    pub members: &'static [Member],
    pub look: Look,
}

pub enum Look {
    Sprite(Cell),
    /// The end of its `<object>` tag, and what is inside.
    Shape(&'static str),
}

/// A property, with the default that means the same as leaving it out.
pub struct Member {
    pub name: &'static str,
    /// Tiled's word for its type.
    pub kind: &'static str,
    pub enum_name: Option<&'static str>,
    pub default: &'static str,
}

const fn plain(name: &'static str, kind: &'static str, default: &'static str) -> Member {
    Member { name, kind, enum_name: None, default }
}

const fn choice(name: &'static str, enum_name: &'static str, default: &'static str) -> Member {
    Member { name, kind: "string", enum_name: Some(enum_name), default }
}

const HEADING: Member = choice("heading", "Heading", AUTO);
const ENEMY_MEMBERS: &[Member] =
    &[plain("delay", "int", "0"), HEADING, plain("patrol", "object", "0")];
pub const MAP_MEMBERS: &[Member] = &[
    plain("briefing", "string", ""),
    plain("briefing_zh", "string", ""),
    plain("name", "string", ""),
    plain("name_zh", "string", ""),
    choice("objective", "Objective", AUTO),
    choice("theme", "Theme", "meadow"),
];

const BLOCK: &str = r#"width="64" height="16">"#;
const PATCH: &str = r#"width="48" height="32"><ellipse/>"#;

/// The sample goes by the tiles' numbers, so enemies, which are added to, come last.
pub fn all() -> Vec<Class> {
    let class = |name: &str, color: &'static str, look: Look| -> Class {
        Class { name: name.into(), color, members: &[], look }
    };
    let mut classes: Vec<Class> = vec![
        class("wall", "#a0a0a4", Look::Shape(BLOCK)),
        class("brick", "#d06030", Look::Sprite(Cell::in_row("brick", 0))),
        class("water", "#3878d8", Look::Shape(PATCH)),
        class("cover", "#80e080", Look::Shape(PATCH)),
        class("exit", "#e060e0", Look::Shape(r#"width="32" height="32">"#)),
        class("patrol", "#ffc838", Look::Shape(r#"><polyline points="0,0 64,0"/>"#)),
        class("base", "#40c8f0", Look::Sprite(Cell::in_row("base", 0))),
        Class {
            members: &[HEADING],
            ..class("player", "#40c8f0", Look::Sprite(Cell::tank("player")))
        },
    ];
    // The badges start with the power-ups, in their order.
    for (column, name) in words::<PowerUpKind>().iter().enumerate() {
        classes.push(class(name, "#68e070", Look::Sprite(Cell::in_row("badges", column))));
    }
    for name in words::<EnemyKind>() {
        let look = Look::Sprite(Cell::tank(&name));
        classes.push(Class { members: ENEMY_MEMBERS, ..class(&name, "#ff5040", look) });
    }
    classes
}
