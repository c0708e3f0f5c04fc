//! Each problem is named by its object, and its near miss is no problem.

use super::*;

fn block(class: &str, [x, y, width, height]: [i32; 4]) -> String {
    format!(r#"<object id="9" type="{class}" x="{x}" y="{y}" width="{width}" height="{height}"/>"#)
}

fn point(class: &str, x: i32, y: i32) -> String {
    format!(r#"<object id="5" type="{class}" x="{x}" y="{y}"><point/></object>"#)
}

fn hunter_with(name: &str, value: &str) -> String {
    format!(
        r#"<object id="5" type="hunter" x="40" y="200"><properties>
        <property name="{name}" value="{value}"/></properties><point/></object>"#
    )
}

#[test]
fn a_level_needs_one_player_and_something_to_win_by() {
    let alone = |class| compile_text(&map(&layer(&point(class, 50, 50))));
    assert_problem(alone("guard"), "the map: no player start");
    assert_problem(alone("player"), "the map: no enemy to destroy");
    assert_problem(with_cast(&point("player", 50, 50)), "object 5 (player): a level has only one");
    for (objective, words) in [("defend", "no base"), ("reach", "no exit"), ("win", "use one of")] {
        let named =
            format!(r#"<properties><property name="objective" value="{objective}"/></properties>"#);
        assert_problem(compile_text(&map(&(named + &layer(CAST)))), words);
    }
}

#[test]
fn a_tank_needs_room() {
    let beside =
        |class, x, y| with_cast(&(block(class, [100, 100, 20, 20]) + &point("boss", x, y)));
    assert_problem(
        beside("", 110, 110),
        "object 5 (boss): at 110,110 it is inside a wall, object 9",
    );
    assert_problem(beside("water", 127, 110), "partly inside water");
    assert_problem(beside("brick", 125, 125), "partly inside a wall");
    assert_problem(beside("", 7, 50), "not wholly on the map");
    assert_problem(beside("", 35, 236), "it overlaps object 1 (player)");
    for (class, x, y) in [("", 128, 110), ("", 126, 126), ("cover", 110, 110), ("", 8, 50)] {
        assert_eq!(level(beside(class, x, y)).enemies[1].position, Point::new(x as i16, y as i16));
    }
}

#[test]
fn a_power_up_may_hide_in_a_brick_but_not_in_a_wall() {
    let inside = |class| with_cast(&(block(class, [100, 100, 20, 20]) + &point("life", 110, 110)));
    assert_eq!(level(inside("brick")).power_ups.len(), 1);
    assert_problem(inside("wall"), "object 5 (life): at 110,110 it is inside a wall");
}

#[test]
fn a_wall_cuts_the_way_unless_it_is_brick_or_has_a_gap() {
    assert_problem(with_cast(&block("", [0, 120, 256, 8])), "object 2 (guard): unreachable");
    assert_problem(with_cast(&block("", [16, 120, 240, 8])), "object 2 (guard): unreachable");
    assert_eq!(level(with_cast(&block("", [17, 120, 239, 8]))).polygons.len(), 1);
    assert_eq!(level(with_cast(&block("brick", [0, 120, 256, 8]))).polygons.len(), 1);
}

#[test]
fn shells_cross_a_narrow_river_but_tanks_do_not() {
    let river = block("water", [0, 40, 256, 30]);
    assert_eq!(level(with_cast(&river)).polygons.len(), 1);
    assert_problem(with_cast(&block("water", [0, 40, 256, 100])), "object 2 (guard): unreachable");
    assert_problem(with_cast(&(river.clone() + &point("speed", 20, 20))), "(speed): unreachable");
    assert_problem(with_cast(&(river + &block("exit", [0, 0, 32, 32]))), "(exit): unreachable");
}

#[test]
fn a_patrol_must_exist_and_be_drivable() {
    let route =
        r#"<object id="6" name="Beat" x="40" y="200"><polyline points="0,0 0,-180"/></object>"#;
    let patrol = |name, more: &str| with_cast(&(hunter_with("patrol", name) + route + more));
    assert_eq!(level(patrol("beat", "")).enemies[1].patrol[1], Point::new(40, 20));
    assert_eq!(level(patrol("0", "")).enemies[1].patrol, []);
    assert_problem(patrol("2", ""), r#"its patrol is "2"; no visible polyline"#);
    assert_problem(
        patrol("6", &block("", [30, 10, 20, 20])),
        "on its patrol, at 40,20 it is inside",
    );
    assert_problem(patrol("6", &block("water", [0, 40, 256, 9])), "stop at 40,20 is unreachable");
}

#[test]
fn bad_classes_values_and_shapes_are_named() {
    assert_problem(with_cast(&point("gaurd", 50, 50)), "object 5 (gaurd): unknown class; use one");
    assert_problem(with_cast(&point("water", 50, 50)), "it needs an area");
    assert_problem(with_cast(&block("", [50, 50, 0, 9])), "object 9: it has no area");
    assert_problem(with_cast(&block("", [50, 50, 99_999, 9])), "pixels outside the map");
    assert_problem(with_cast(r#"<object x="NaN" width="9" height="9"/>"#), "not a finite number");
    let bow_tie = r#"<object x="50" y="50"><polygon points="0,0 20,20 20,0 0,30"/></object>"#;
    assert_problem(with_cast(bow_tie), "crosses or touches itself");
    for value in ["-1", "601", "1.5", "soon"] {
        assert_problem(with_cast(&hunter_with("delay", value)), "a whole number from 0 to 600");
    }
    let misspelt = with_cast(&hunter_with("dealy", "5"));
    assert!(misspelt.notes[0].to_string().ends_with(r#"no use for its property "dealy""#));
}

#[test]
fn a_level_must_fit_the_handset() {
    let sized = |from: &str, to: &str| compile_text(&map(&layer(CAST)).replacen(from, to, 1));
    assert_eq!(level(sized("32", "128")).size, Point::new(1024, 256));
    assert_problem(sized("32", "129"), "too big for the handset: 1032x256 pixels");
    assert_problem(sized("32", "4294967295"), "too big for the handset");
    assert_problem(sized("32", "0"), "too small");
    assert_problem(sized("orthogonal", "isometric"), "it is isometric");
    assert_problem(sized("<map", r#"<map infinite="1""#), "it is infinite");
    let blocks = |count| with_cast(&block("", [100, 100, 8, 8]).repeat(count));
    assert_eq!(level(blocks(limits::MOST_CORNERS / 4)).polygons.len(), limits::MOST_CORNERS / 4);
    assert_problem(blocks(limits::MOST_CORNERS / 4 + 1), "corners, and at most");
}

#[test]
fn the_name_of_a_file_cannot_break_or_reorder_a_line() {
    let object = r#"<object template="a&#10;&#x202e;&#x2028;.tx"/>"#;
    assert_problem(with_cast(object), r"a\n\u{202e}\u{2028}.tx");
}

#[test]
fn a_maps_text_cannot_steer_the_terminal() {
    let object = r#"<object name="a&#27;[2J&#10;" type="b&#27;c"/>"#;
    for text in [map(&layer(object)), "<a\u{1b}b/>".to_owned()] {
        let found = problems(&compile_text(&text));
        assert!(found[0].contains(r"\u{1b}") && !found[0].contains(char::is_control), "{found:?}");
    }
}
