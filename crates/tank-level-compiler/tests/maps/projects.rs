//! Defaults and enums that Tiled shows on a map, but saves in its project.

use super::*;

const HUNTER: &str = r#"<object id="3" type="hunter" x="40" y="24"><point/></object>"#;

/// A project in which hunters are late.
fn project(folder: &str, delay: u32) -> String {
    format!(
        r#"{{"folders": ["{folder}"], "propertyTypes": [{{"name": "hunter", "type": "class",
        "useAs": ["object"], "members": [{{"name": "delay", "type": "int", "value": {delay}}}]}}]}}"#
    )
}

fn cast_and(objects: &str) -> String {
    map(&layer(&format!("{CAST}{objects}")))
}

fn delays(compilation: Compilation) -> Vec<u16> {
    level(compilation).enemies[1..].iter().map(|enemy| enemy.delay_seconds).collect()
}

#[track_caller]
fn assert_note(compilation: &Compilation, words: &str) {
    let notes = &compilation.notes;
    assert!(notes.iter().any(|note| note.to_string().contains(words)), "{notes:#?}");
}

#[test]
fn an_object_comes_before_its_template_its_tile_and_its_class() {
    let delay =
        |seconds| format!(r#"<properties><property name="delay" value="{seconds}"/></properties>"#);
    let tileset = format!(
        r#"<tileset tilewidth="8" tileheight="8"><image source="a.png"/>
        <tile id="0" type="hunter">{}</tile><tile id="1" type="hunter"/></tileset>"#,
        delay(3)
    );
    let objects = format!(
        r#"{CAST}<object template="t.tx" gid="1" x="40" y="50">{}</object>
        <object template="t.tx" gid="1" x="80" y="50"/>
        <object gid="1" x="120" y="50"/><object gid="2" x="160" y="50"/>"#,
        delay(1)
    );
    let compilation = compile_files(&[
        ("map.tmx", &map(&format!(r#"<tileset firstgid="1" source="a.tsx"/>{}"#, layer(&objects)))),
        ("a.tsx", &tileset),
        ("t.tx", &format!("<template><object>{}</object></template>", delay(2))),
        ("game.tiled-project", &project(".", 4)),
    ]);
    assert_eq!(compilation.sources.len(), 4);
    assert_eq!(delays(compilation), [1, 2, 3, 4]);
}

#[test]
fn a_bad_default_is_traced_to_its_class() {
    let files = [("map.tmx", &*cast_and(HUNTER)), ("game.tiled-project", &project(".", 9999))];
    assert_problem(compile_files(&files), r#"its delay is "9999", from class "hunter" in "#);
}

#[test]
fn a_project_further_up_counts_only_if_it_lists_the_maps_folder() {
    let below = |listed| {
        let project = project(listed, 4);
        compile_files(&[("maps/one/map.tmx", &cast_and(HUNTER)), ("game.tiled-project", &project)])
    };
    assert_note(&below("maps"), "game.tiled-project: this project's classes and enums are used");
    assert_eq!(delays(below("maps")), [4]);
    assert_note(&below("art"), "game.tiled-project: not used");
    assert_eq!(delays(below("art")), [0]);
}

#[test]
fn a_broken_project_is_only_noted() {
    let compilation = compile_files(&[("map.tmx", &cast_and(HUNTER)), ("a.tiled-project", "{")]);
    assert_note(&compilation, "a.tiled-project: broken JSON");
    assert_eq!(delays(compilation), [0]);
}

#[test]
fn an_older_project_keeps_defaults_in_a_file_of_object_types() {
    for types in [
        r#"<objecttypes><objecttype name="hunter">
        <property name="delay" type="int" default="6"/></objecttype></objecttypes>"#,
        r#"[{"name": "hunter", "properties": [{"name": "delay", "type": "int", "value": 6}]}]"#,
    ] {
        let compilation = compile_files(&[
            ("map.tmx", &cast_and(HUNTER)),
            ("game.tiled-project", r#"{"objectTypesFile": "types"}"#),
            ("types", types),
        ]);
        assert_eq!(delays(compilation), [6], "{types}");
    }
}

#[test]
fn a_map_has_a_class_too_and_an_enum_may_be_saved_as_a_number() {
    let project = r#"{"propertyTypes": [
        {"name": "Theme", "type": "enum", "storageType": "int", "values": ["city", "snow"]},
        {"name": "Arctic", "type": "class", "useAs": ["map"], "members": [
            {"name": "theme", "type": "int", "propertyType": "Theme", "value": 1}]}]}"#;
    let theme = |properties: &str| {
        let text = map(&(properties.to_owned() + &layer(CAST)));
        let text = text.replace("<map", r#"<map class="Arctic""#);
        level(compile_files(&[("map.tmx", &text), ("game.tiled-project", project)])).theme
    };
    assert_eq!(theme(""), Theme::Snow);
    let own = r#"<property name="theme" type="int" propertytype="Theme" value="0"/>"#;
    assert_eq!(theme(&format!("<properties>{own}</properties>")), Theme::City);
}
