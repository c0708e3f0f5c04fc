//! The classes and enums, in the forms that Tiled reads.

use serde_json::{Value, json};
use tank_level_compiler::{AUTO, words};
use tank_level_format::{Objective, Theme};

use super::classes::{Class, MAP_MEMBERS, Member};
use super::stamps::XML;

/// Before 1.9, Tiled takes objects' classes from this file, and not from the project.
pub const OBJECT_TYPES: &str = "objecttypes.xml";

pub fn project(classes: &[Class]) -> String {
    let or_auto = |words: Vec<String>| -> Vec<String> { [vec![AUTO.into()], words].concat() };
    let mut types: Vec<Value> = vec![
        enum_type("Heading", or_auto((1..=12).map(|hour: u8| hour.to_string()).collect())),
        enum_type("Objective", or_auto(words::<Objective>())),
        enum_type("Theme", words::<Theme>()),
        class_type("level", "#a0a0a4", MAP_MEMBERS, &["map"]),
    ];
    for Class { name, color, members, .. } in classes {
        types.push(class_type(name, color, members, &["object", "tile"]));
    }
    for (id, one) in (1..).zip(&mut types) {
        one["id"] = json!(id);
    }
    let project: Value =
        json!({"folders": ["."], "objectTypesFile": OBJECT_TYPES, "propertyTypes": types});
    format!("{project:#}\n")
}

/// Has Tiled start on the map. Without this file, Tiled 1.8 ignores a project on its command line.
pub fn session(project: &str, map: &str) -> String {
    let session: Value = json!({"project": project, "openFiles": [map], "activeFile": map, "expandedProjectPaths": ["."]});
    format!("{session:#}\n")
}

fn enum_type(name: &str, values: Vec<String>) -> Value {
    json!({"type": "enum", "name": name, "storageType": "string", "values": values})
}

fn class_type(name: &str, color: &str, members: &[Member], uses: &[&str]) -> Value {
    let member = |&Member { name, kind, enum_name, default }: &Member| -> Value {
        let value: Value = default.parse::<u32>().map_or(json!(default), Value::from);
        let mut member: Value = json!({"name": name, "type": kind, "value": value});
        if let Some(enum_name) = enum_name {
            member["propertyType"] = json!(enum_name);
        }
        member
    };
    let members: Vec<Value> = members.iter().map(member).collect();
    json!({"type": "class", "name": name, "color": color, "useAs": uses, "members": members})
}

pub fn object_types(classes: &[Class]) -> String {
    let mut text: String = format!("{XML}\n<objecttypes>\n");
    for Class { name, color, members, .. } in classes {
        text += &format!(" <objecttype name=\"{name}\" color=\"{color}\">\n");
        for Member { name, kind, enum_name, default } in *members {
            let of_enum: String =
                enum_name.map(|name| format!(" propertytype=\"{name}\"")).unwrap_or_default();
            text += &format!(
                "  <property name=\"{name}\" type=\"{kind}\"{of_enum} default=\"{default}\"/>\n"
            );
        }
        text += " </objecttype>\n";
    }
    text + "</objecttypes>\n"
}
