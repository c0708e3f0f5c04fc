//! Notes on passages that the player fits and enemies do not.

use super::*;

/// Objects from ID 10 on, each a class and a left, top, width and height.
fn blocks(blocks: &[(&str, [i32; 4])]) -> String {
    let object = |(id, (class, [x, y, width, height])): (i32, &(&str, [i32; 4]))| {
        format!(
            r#"<object id="{id}" type="{class}" x="{x}" y="{y}" width="{width}" height="{height}"/>"#
        )
    };
    (10..).zip(blocks).map(object).collect()
}

#[track_caller]
fn notes(objects: &str) -> Vec<String> {
    let compilation = with_cast(objects);
    let notes = compilation.notes.iter().map(ToString::to_string).collect();
    level(compilation);
    notes
}

const LEFT: (&str, [i32; 4]) = ("wall", [60, 100, 40, 40]);

#[test]
fn a_gap_is_noted_from_where_the_player_fits_to_where_enemies_do() {
    let with_gap = |width| notes(&blocks(&[LEFT, ("water", [100 + width, 100, 40, 40])]));
    assert_eq!([0, 16, 17, 26, 27].map(|width| with_gap(width).len()), [0, 0, 1, 1, 0]);
    let expected = "object 10 (wall): at 110,120 the gap between it and object 11 (water) is 20 \
        pixels, too narrow for enemies; they need 27 there";
    assert_eq!(with_gap(20), [expected]);
}

#[test]
fn the_maps_edge_and_a_shapes_own_parts_are_sides_too() {
    let by_the_edge = notes(&blocks(&[("wall", [100, 200, 40, 36])]));
    assert!(by_the_edge[0].contains("at 120,246 the gap between it and the map's edge is 20"));
    let hook = r#"<object x="60" y="60"><polygon points="0,0 100,0 100,90 60,90 60,70 80,70 80,20 20,20 20,70 40,70 40,90 0,90"/></object>"#;
    assert!(matches!(&notes(hook)[..], [only] if only.contains("two of its parts is 20")));
}

#[test]
fn a_slanted_gap_must_be_wider() {
    let corner_to_corner =
        |step| notes(&blocks(&[LEFT, ("wall", [100 + step, 140 + step, 40, 40])]));
    assert!(
        corner_to_corner(24)[0].ends_with("34 pixels, too narrow for enemies; they need 38 there")
    );
    assert_eq!(corner_to_corner(27), [""; 0]);
}

#[test]
fn what_is_filled_or_is_only_a_corner_is_no_passage() {
    let right = ("wall", [124, 100, 40, 40]);
    let with_filling = |class| notes(&blocks(&[LEFT, right, (class, [100, 100, 24, 40])])).len();
    assert_eq!(["wall", "water", "brick", "cover"].map(with_filling), [0, 0, 1, 1]);
    assert_eq!(notes(&blocks(&[LEFT, right, ("wall", [100, 100, 24, 4])])), [""; 0]);
    let bricks = [0, 1, 2].map(|index| ("brick", [60 + 20 * index, 100, 20, 20]));
    assert_eq!(notes(&blocks(&bricks)), [""; 0]);
    let corner = [[60, 60, 8, 28], [60, 60, 28, 8], [60, 88, 8, 60], [88, 60, 60, 8]];
    assert_eq!(notes(&blocks(&corner.map(|place| ("wall", place)))), [""; 0]);
    let off_the_map = [("wall", [-80, 100, 60, 20]), ("wall", [-80, 140, 60, 20])];
    assert_eq!(notes(&blocks(&off_the_map)), [""; 0]);
}

#[test]
fn a_corridor_gets_one_note_and_a_maze_only_a_few() {
    let pieces = (0..16).map(|index| ("wall", [100 + index % 2 * 36, 60 + index / 2 * 16, 16, 16]));
    assert_eq!(notes(&blocks(&pieces.collect::<Vec<_>>())).len(), 1);
    let posts = (0..16).map(|index| ("wall", [60 + index % 4 * 36, 60 + index / 4 * 36, 16, 16]));
    let maze = notes(&blocks(&posts.collect::<Vec<_>>()));
    assert!(maze.len() == 9 && maze[8].starts_with("the map: more gaps"), "{maze:#?}");
}
