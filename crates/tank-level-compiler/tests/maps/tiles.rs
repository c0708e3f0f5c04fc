//! A tile object takes after its tile and its tileset, and nothing else needs either.

use std::path::Path;

use super::*;

/// Four tiles of 16 by 8, in a picture that `save_picture` makes.
const SHEET: &str = r#"<image source="32x16.png"/>"#;
const OFFSET_SHEET: &str = r#"<tileoffset x="-16" y="4"/><image source="32x16.png"/>"#;

/// A tile object at 60,100 that is a wall.
pub struct Case {
    tileset_attributes: &'static str,
    tileset_content: &'static str,
    object_attributes: &'static str,
    /// Left, top, right and bottom.
    pub drawn: [u32; 4],
}

const fn case(tileset: [&'static str; 2], object: &'static str, drawn: [u32; 4]) -> Case {
    let [tileset_attributes, tileset_content] = tileset;
    Case { tileset_attributes, tileset_content, object_attributes: object, drawn }
}

/// `tiled_itself` holds these against Tiled's own drawing.
pub const CASES: &[Case] = &[
    case(["", SHEET], r#"gid="4""#, [60, 92, 76, 100]),
    case(["", SHEET], r#"gid="1" width="40""#, [60, 92, 100, 100]),
    case(["", SHEET], r#"gid="1" width="0" height="30""#, [60, 70, 76, 100]),
    case(["", SHEET], r#"gid="1" rotation="90""#, [60, 100, 68, 116]),
    case([r#"margin="2" spacing="1""#, SHEET], r#"gid="1""#, [60, 92, 76, 100]),
    case([r#"objectalignment="center""#, SHEET], r#"gid="1""#, [52, 96, 68, 104]),
    case([r#"objectalignment="topright""#, SHEET], r#"gid="1""#, [44, 100, 60, 108]),
    case([r#"tilerendersize="grid""#, SHEET], r#"gid="1""#, [60, 92, 76, 100]),
    // The offset is stretched and turned with the object, but not flipped.
    case(["", OFFSET_SHEET], r#"gid="1""#, [44, 96, 60, 104]),
    case(["", OFFSET_SHEET], r#"gid="1" width="32" height="24""#, [28, 88, 60, 112]),
    case(["", OFFSET_SHEET], r#"gid="1" rotation="90""#, [56, 84, 64, 100]),
    case(["", OFFSET_SHEET], r#"gid="3221225473""#, [44, 96, 60, 104]),
    // Flipped diagonally.
    case(["", SHEET], r#"gid="536870913""#, [60, 84, 68, 100]),
    case(["", OFFSET_SHEET], r#"gid="536870913" width="32" height="8""#, [28, 72, 36, 104]),
    // In a collection, the picture counts for more than the size that was saved.
    case(["", r#"<tile id="7"><image source="32x16.png"/></tile>"#], r#"gid="8""#, WHOLE),
    case(
        ["", r#"<tile id="0"><image source="32x16.png" width="5" height="5"/></tile>"#],
        r#"gid="1""#,
        WHOLE,
    ),
];
const WHOLE: [u32; 4] = [60, 84, 92, 100];

impl Case {
    /// Saves it as `map.tmx`, with its picture.
    pub fn save(&self, folder: &Path) {
        let Self { tileset_attributes, tileset_content, object_attributes, .. } = self;
        let text = map(&format!(
            r#"<tileset firstgid="1" tilewidth="16" tileheight="8" {tileset_attributes}>
            {tileset_content}</tileset><objectgroup>
            <object type="wall" x="60" y="100" {object_attributes}/></objectgroup>"#
        ));
        fs::write(folder.join("map.tmx"), text).unwrap();
        save_picture(&folder.join("32x16.png"));
    }

    #[track_caller]
    fn check(&self) {
        let folder = TempDir::new().unwrap();
        self.save(folder.path());
        let compilation = compile(&folder.path().join("map.tmx"));
        assert_eq!(boxes(&compilation), [self.drawn], "{}", self.object_attributes);
    }
}

fn save_picture(path: &Path) {
    let encoder = png::Encoder::new(fs::File::create(path).unwrap(), 32, 16);
    encoder.write_header().unwrap().write_image_data(&[0; 32 * 16]).unwrap();
}

/// The left, top, right and bottom of each wall, which must be upright and on whole pixels.
fn boxes(compilation: &Compilation) -> Vec<[u32; 4]> {
    let upright_box = |wall: &Vec<[f64; 2]>| {
        let [a, b] = [wall[0], wall[2]];
        assert!(wall.len() == 4 && wall.contains(&[a[0], b[1]]), "{wall:?}");
        assert!(wall.as_flattened().iter().all(|value| value.fract() == 0.0), "{wall:?}");
        [a[0].min(b[0]), a[1].min(b[1]), a[0].max(b[0]), a[1].max(b[1])].map(|side| side as u32)
    };
    compilation.walls.iter().map(upright_box).collect()
}

fn with_tileset(file: &str, objects: &str) -> String {
    let objects = layer(&format!("{CAST}{objects}"));
    map(&format!(r#"<tileset firstgid="5" source="{file}"/>{objects}"#))
}

#[test]
fn a_tile_object_is_where_its_picture_is_drawn() {
    CASES.iter().for_each(Case::check);
}

#[test]
fn a_tile_may_be_cropped_or_keep_its_aspect() {
    let cropped = r#"<tile id="0" x="4" width="10" height="6"><image source="32x16.png"/></tile>"#;
    case(["", cropped], r#"gid="1""#, [60, 94, 70, 100]).check();
    let fit = r#"fillmode="preserve-aspect-fit""#;
    case([fit, SHEET], r#"gid="1" width="32" height="32""#, [60, 76, 92, 92]).check();
}

#[test]
fn without_its_picture_a_tile_has_the_size_that_was_saved() {
    case(["", r#"<image source="lost.png"/>"#], r#"gid="3""#, [60, 92, 76, 100]).check();
    let lost = r#"<tile id="0"><image source="lost.png" width="5" height="6"/></tile>"#;
    case(["", lost], r#"gid="1""#, [60, 94, 65, 100]).check();
}

#[test]
fn a_tileset_gives_the_same_in_every_format() {
    let objects = r#"<object gid="6" x="100" y="100"/><object gid="6" x="150" y="100">
        <properties><property name="delay" value="2"/></properties></object>"#;
    for tileset in [
        r#"<tileset tilewidth="16" tileheight="8" objectalignment="top"><tileoffset x="3"/>
        <image source="a.png"/><tile id="1" class="heavy"><properties>
        <property name="delay" type="int" value="7"/></properties></tile></tileset>"#,
        r#"{"type": "tileset", "tilewidth": 16, "tileheight": 8, "objectalignment": "top",
        "tileoffset": {"x": 3, "y": 0}, "image": "a.png", "tiles": [{"id": 1, "type": "heavy",
        "properties": [{"name": "delay", "type": "int", "value": 7}]}]}"#,
        r#"{"tilewidth": 16, "tileheight": 8, "objectalignment": "top", "image": "a.png",
        "tileoffset": {"x": 3, "y": 0}, "tiles": {"1": {"type": "heavy"}},
        "tileproperties": {"1": {"delay": 7}}}"#,
    ] {
        let files = [("map.tmx", &*with_tileset("art", objects)), ("art", tileset)];
        let enemies = level(compile_files(&files)).enemies;
        let found: Vec<_> =
            enemies[1..].iter().map(|one| (one.kind, one.position, one.delay_seconds)).collect();
        let heavy = |x, delay| (EnemyKind::Heavy, Point::new(x, 104), delay);
        assert_eq!(found, [heavy(103, 7), heavy(153, 2)], "{tileset}");
    }
}

#[test]
fn a_template_has_a_tileset_of_its_own_and_its_instance_may_show_the_maps() {
    let tileset = |side| {
        format!(
            r#"<tileset tilewidth="{side}" tileheight="{side}"><image source="a.png"/>
            <tile id="0" type="wall"/></tileset>"#
        )
    };
    let objects = r#"<object template="t" x="60" y="100"/>
        <object template="t" gid="5" x="100" y="100"/>"#;
    for template in [
        r#"<template><tileset firstgid="1" source="small"/><object gid="1"/></template>"#,
        r#"{"type": "template", "tileset": {"firstgid": 1, "source": "small"},
        "object": {"gid": 1, "visible": true, "width": 0, "height": 0}}"#,
    ] {
        let compilation = compile_files(&[
            ("map.tmx", &with_tileset("large", objects)),
            ("t", template),
            ("small", &tileset(8)),
            ("large", &tileset(20)),
        ]);
        assert_eq!(boxes(&compilation), [[60, 92, 68, 100], [100, 80, 120, 100]], "{template}");
    }
}

#[test]
fn details_of_paint_never_refuse_a_map() {
    let plain = level(with_cast(""));
    for paint in [
        r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="a.png"/></tileset>"#,
        r#"<tileset firstgid="1"><image format="png" trans="pink"><data/></image></tileset>"#,
        r#"<tileset firstgid="1"><tile id="0" terrain=",,0," probability="0,5"/></tileset>"#,
        r#"<tileset firstgid="1" source=":/automap-tiles.tsx"/>"#,
        r#"<imagelayer><image source="sketch.png"/></imagelayer><imagelayer/>"#,
        r#"<layer tintcolor="red"><data encoding="base64" compression="zstd">KLUv</data></layer>"#,
        r#"<editorsettings><export target="a.json" format="json"/></editorsettings>"#,
        r#"<objectgroup color=""><object><text color="red" halign="?"/></object></objectgroup>"#,
    ] {
        assert_eq!(level(compile_text(&map(&(paint.to_owned() + &layer(CAST))))), plain, "{paint}");
    }
}

#[test]
fn a_lost_tileset_is_a_problem_only_for_an_object_that_shows_it() {
    let hidden = compile_text(&with_tileset("lost.tsx", r#"<object gid="5" visible="0"/>"#));
    assert!(hidden.notes[0].to_string().contains("lost.tsx"), "{:?}", hidden.notes);
    assert_eq!(level(hidden), level(with_cast("")));
    assert_problem(compile_text(&with_tileset("lost.tsx", r#"<object gid="5"/>"#)), "lost.tsx");
}
