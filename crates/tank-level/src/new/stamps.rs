//! What an author places on a map: the tileset's tiles, and the templates.

use super::classes::Class;
use super::sprites::Sprite;

pub const TILESET: &str = "sprites.tsx";
pub const XML: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;

pub fn picture_path(class: &Class) -> String {
    format!("sprites/{}.png", class.name)
}

/// Its objects go by their middles, so that a tank turns on the spot.
pub fn tileset(tiles: &[(&Class, Sprite)]) -> String {
    let largest: usize = tiles.iter().map(|(_, sprite)| sprite.side).max().unwrap_or_default();
    let mut text: String = format!(
        r#"{XML}
<tileset version="1.8" name="Sprites" tilewidth="{largest}" tileheight="{largest}" tilecount="{}" columns="0" objectalignment="center">
 <grid orientation="orthogonal" width="1" height="1"/>
"#,
        tiles.len()
    );
    for (id, (class, Sprite { side, .. })) in tiles.iter().enumerate() {
        let (name, source): (&str, String) = (&class.name, picture_path(class));
        text += &format!(
            r#" <tile id="{id}" type="{name}"><image width="{side}" height="{side}" source="{source}"/></tile>
"#
        );
    }
    text + "</tileset>\n"
}

pub fn tile_template(
    Class { name, .. }: &Class,
    tile: usize,
    Sprite { side, .. }: &Sprite,
) -> String {
    template(&format!(
        r#"<tileset firstgid="1" source="../{TILESET}"/>
 <object type="{name}" gid="{}" width="{side}" height="{side}"/>"#,
        tile + 1
    ))
}

pub fn shape_template(Class { name, .. }: &Class, shape: &str) -> String {
    template(&format!(r#"<object type="{name}" {shape}</object>"#))
}

fn template(inside: &str) -> String {
    format!("{XML}\n<template>\n {inside}\n</template>\n")
}
