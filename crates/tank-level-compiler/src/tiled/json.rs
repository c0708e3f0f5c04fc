//! Turns a tileset, a template or a list of object types in JSON into the tags of its XML twin.

use serde_json::{Value, json};

use super::element::Element;
use super::error::{ReadError, Result};

/// Objects and keys together, as each takes far more memory than its text.
const MOST_PARTS: usize = 200_000;

pub(super) fn is_json(text: &str) -> bool {
    text.trim_start().starts_with(['{', '['])
}

pub(super) fn parse(text: &str) -> Result<Value> {
    if text.matches(['{', ':']).count() > MOST_PARTS {
        let cause: String = format!("a JSON file may hold at most {MOST_PARTS} objects and keys");
        return Err(ReadError::past_limit(None, cause));
    }
    serde_json::from_str(text)
        .map_err(|error| ReadError::new(None, format!("broken JSON: {error}")))
}

/// The items of an array. Anything else has none.
pub(super) fn items(array: &Value) -> &[Value] {
    array.as_array().map_or(&[], Vec::as_slice)
}

/// A string, a number or a Boolean, as XML would spell it.
pub(super) fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}

pub(super) fn to_element(file: &Value) -> Element {
    if file.is_array() {
        let object_type =
            |one: &Value| element("objecttype", one, property_list(&one["properties"]));
        element("objecttypes", file, records(file).map(object_type).collect())
    } else if file["object"].is_object() {
        let tileset: Option<Element> = file.get("tileset").map(tileset);
        element("template", file, tileset.into_iter().chain([object(&file["object"])]).collect())
    } else if file["type"] == "tileset" || file["type"].is_null() && !file["tilewidth"].is_null() {
        tileset(file)
    } else {
        element(file["type"].as_str().unwrap_or("json"), file, Vec::new())
    }
}

/// The items of an array that can stand for tags.
fn records(array: &Value) -> impl Iterator<Item = &Value> {
    items(array).iter().filter(|item: &&Value| item.is_object())
}

fn entries(table: &Value) -> impl Iterator<Item = (&String, &Value)> {
    table.as_object().into_iter().flatten()
}

fn element(name: &str, fields: &Value, children: Vec<Element>) -> Element {
    let attribute = |(key, value): (&String, &Value)| match (key.as_str(), value) {
        ("visible", Value::Bool(is_set)) => Some((key.clone(), u8::from(*is_set).to_string())),
        _ => Some((key.clone(), scalar(value)?)),
    };
    let attributes: Vec<(String, String)> = entries(fields).filter_map(attribute).collect();
    Element { name: name.to_owned(), attributes, children, ..Element::default() }
}

fn tileset(fields: &Value) -> Element {
    let tile =
        |tile: &Value| element("tile", tile, vec![image(tile), properties(&tile["properties"])]);
    let mut children: Vec<Element> = records(&fields["tiles"]).map(tile).collect();
    // Before Tiled 1.2, tiles and their properties were in two tables, by ID.
    let [tiles, lists]: [&Value; 2] = [&fields["tiles"], &fields["tileproperties"]];
    for (id, _) in entries(tiles).chain(entries(lists)) {
        let mut tile: Element =
            element("tile", &tiles[id], vec![image(&tiles[id]), properties(&lists[id])]);
        tile.attributes.push(("id".to_owned(), id.clone()));
        children.push(tile);
    }
    children.push(element("tileoffset", &fields["tileoffset"], Vec::new()));
    children.push(image(fields));
    element("tileset", fields, children)
}

fn image(owner: &Value) -> Element {
    let attributes: Vec<(String, String)> =
        [("source", "image"), ("width", "imagewidth"), ("height", "imageheight")]
            .into_iter()
            .filter_map(|(key, field)| Some((key.to_owned(), scalar(&owner[field])?)))
            .collect();
    Element { name: "image".to_owned(), attributes, ..Element::default() }
}

fn object(fields: &Value) -> Element {
    let shapes = ["ellipse", "capsule", "point", "polygon", "polyline", "text"]
        .into_iter()
        .filter(|name: &&str| !matches!(fields[name], Value::Null | Value::Bool(false)))
        .map(|name: &str| shape(name, &fields[name]));
    element("object", fields, shapes.chain([properties(&fields["properties"])]).collect())
}

fn shape(name: &str, points: &Value) -> Element {
    let pair = |point: &Value| format!("{},{} ", point["x"], point["y"]);
    let points: String = items(points).iter().map(pair).collect();
    let attributes: Vec<(String, String)> = vec![("points".to_owned(), points)];
    Element { name: name.to_owned(), attributes, ..Element::default() }
}

fn properties(list: &Value) -> Element {
    element("properties", &Value::Null, property_list(list))
}

/// Before Tiled 1.2, the list was a table by name.
fn property_list(list: &Value) -> Vec<Element> {
    let by_name =
        entries(list).map(|(name, value)| property(&json!({"name": name, "value": value})));
    records(list).map(property).chain(by_name).collect()
}

pub(super) fn property(fields: &Value) -> Element {
    element("property", fields, Vec::new())
}
