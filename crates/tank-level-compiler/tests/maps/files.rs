//! Files as people save them, damaged ones, and ones that are far too large.

use super::*;

#[test]
fn other_ways_to_save_a_map_give_the_same_level() {
    let clean = example();
    let unset_colour = r#"<properties><property name="tint" type="color" value=""/>"#;
    let tiles = r#"<layer width="1" height="1"><data><tile gid="0"/></data></layer></map>"#;
    for text in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n\r\n")),
        clean.replace(r#"" type="guard"#, r#"" class=" GUARD "#).replace("theme", "Theme"),
        clean.replace("0,0 160,0", " 0,0\n  160,0 "),
        clean.replace(r#" value="Destroy both tanks."/>"#, ">Destroy\r\nboth tanks.</property>"),
        clean.replace("<properties>", unset_colour),
        clean.replace("</map>", tiles),
    ] {
        assert_ne!(text, clean);
        assert_eq!(level(compile_text(&text)), level(compile_text(&clean)));
    }
}

#[test]
fn a_map_is_in_the_encoding_that_it_declares() {
    let compile_bytes = |bytes: &[u8]| {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, bytes).unwrap();
        compile(file.path())
    };
    let clean = example();
    let wide = format!("\u{feff}{}", clean.replace("UTF-8", "UTF-16"));
    for bytes in [
        encoding_rs::GBK.encode(&clean.replace("UTF-8", "GB2312")).0.into_owned(),
        wide.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        wide.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        assert_eq!(level(compile_bytes(&bytes)), level(compile_text(&clean)));
    }
    assert_problem(compile_bytes(&encoding_rs::GBK.encode(&clean).0), "line 5 is not UTF-8");
}

#[test]
fn hidden_objects_need_no_template() {
    let hidden = r#"<object template="lost.tx" visible="0"/>"#.repeat(300);
    assert_eq!(level(with_cast(&hidden)), level(with_cast("")));
}

#[test]
fn damage_is_reported_with_its_file_and_line() {
    let clean = example();
    assert_problem(compile_text(&clean.replace(r#"x="144""#, r#"x="far""#)), "line 13: ");
    assert_problem(compile_text(&clean.replace("</objectgroup>", "")), "line 31: broken XML");
    assert_problem(compile_text(&clean.replace("</map>", "")), "the file ends inside <map>");
    assert_problem(compile_text(""), "the file is empty");
    assert_problem(compile_text(r#"{"type": "map"}"#), "not JSON");

    let user = map(&layer("\n\n<object template=\"a.tx\"/>"));
    assert_problem(compile_text(&user), "line 3: cannot read ");
    let template = "<template>\n<object width=\"wide\"/></template>";
    assert_problem(compile_files(&[("map.tmx", &user), ("a.tx", template)]), "a.tx, line 2: ");
    let circular = r#"<template><object template="a.tx"/></template>"#;
    assert_problem(compile_files(&[("map.tmx", &user), ("a.tx", circular)]), "another template");
}

#[test]
fn huge_and_deep_maps_are_refused() {
    let nested = |depth| map(&("<group>".repeat(depth) + &layer(CAST) + &"</group>".repeat(depth)));
    assert_eq!(level(compile_text(&nested(96))).enemies.len(), 1);
    assert_problem(compile_text(&nested(97)), "more than 100 deep");
    assert_problem(compile_text(&nested(100_000)), "more than 100 deep");
    assert_problem(with_cast(&"<object/>".repeat(1999)), "at most 2000 objects");
    assert_problem(with_cast(&" ".repeat(8 << 20)), "at most 8 MiB");
    let user = map(r#"<tileset firstgid="1" source="a.tsj"/>"#);
    let tiles = format!(r#"{{"type": "tileset", "tiles": [{}0]}}"#, "{},".repeat(200_000));
    assert_problem(
        compile_files(&[("map.tmx", &user), ("a.tsj", &tiles)]),
        "200000 objects and keys",
    );
    let zigzag: String = (0..200_000).map(|index| format!("{},0 ", index % 2)).collect();
    let line = format!(r#"<object><polyline points="{zigzag}"/></object>"#);
    assert_problem(with_cast(&line), "more than 200000 points");
}

#[test]
fn a_map_with_any_values_changed_is_a_level_or_has_problems() {
    let (clean, mut random) = (example(), fastrand::Rng::with_seed(6));
    let values = ["", "0", "-1", "0.4", "255", "-32768", "32767", "1e38", "inf", "exit", "base"];
    let mut levels = 0;
    for _ in 0..1000 {
        let mut parts: Vec<&str> = clean.split('"').collect();
        for _ in 0..random.u8(1..4) {
            let value = random.usize(..parts.len() / 2) * 2 + 1;
            parts[value] = values[random.usize(..values.len())];
        }
        let found = problems(&compile_text(&parts.join("\"")));
        // The format's own refusal would name no object.
        assert!(!found.iter().any(|problem| problem.contains("has a bad")), "{found:?}");
        levels += usize::from(found.is_empty());
    }
    assert!((100..900).contains(&levels), "{levels}");
}
