//! The custom properties that one map, object, template, tile or class sets.

use std::cell::Cell;
use std::collections::BTreeMap;

use super::element::Element;
use crate::remarks::Subject;

/// The values of each enum in the project, by the enum's name.
pub(super) type Enums = BTreeMap<String, Enum>;

pub(super) struct Enum {
    pub labels: Vec<String>,
    /// Whether a number is a set of bits, and not an index.
    pub is_flags: bool,
}

impl Enum {
    fn label(&self, number: u32) -> Option<String> {
        let index: u32 = match self.is_flags {
            true => number.is_power_of_two().then(|| number.ilog2())?,
            false => number,
        };
        self.labels.get(index as usize).cloned()
    }
}

pub(crate) struct Value {
    /// As saved. Nothing for a class or a list, which hold other values.
    pub text: Option<String>,
    /// What Tiled shows for an enum that is saved as a number.
    pub label: Option<String>,
}

#[derive(Default)]
pub(crate) struct PropertySet {
    /// By name in lower case.
    pub values: BTreeMap<String, Value>,
    /// Names that differ from an earlier one only in letter case.
    pub repeated: Vec<String>,
    /// The tile or class that sets them, for any number of objects.
    pub owner: Option<Subject>,
    /// So that an owner's properties are remarked on once, and not for each object.
    pub was_checked: Cell<bool>,
}

impl PropertySet {
    /// Those in the `<properties>` of a map, an object or a tile.
    pub(super) fn of(owner: &Element, enums: &Enums) -> Self {
        Self::new(owner.children_named("properties").flat_map(|list| &list.children), enums)
    }

    pub(super) fn new<'a>(properties: impl Iterator<Item = &'a Element>, enums: &Enums) -> Self {
        // Of two with the very same name, Tiled keeps the last.
        let by_name: BTreeMap<&str, &Element> = properties
            .map(|property: &Element| (property.attribute("name").unwrap_or_default(), property))
            .collect();
        let mut set = Self::default();
        for (name, property) in by_name {
            if set.values.insert(name.trim().to_lowercase(), value(property, enums)).is_some() {
                set.repeated.push(name.to_owned());
            }
        }
        set
    }

    pub(super) fn owned_by(self, owner: Subject) -> Self {
        Self { owner: Some(owner), ..self }
    }
}

fn value(property: &Element, enums: &Enums) -> Value {
    let kind: Option<&str> = property.attribute("type");
    if matches!(kind, Some("class" | "list")) {
        return Value { text: None, label: None };
    }
    // A file of object types says `default`, and a project says `propertyType`.
    let either = |keys: [&str; 2]| keys.into_iter().find_map(|key| property.attribute(key));
    let text: &str = either(["value", "default"]).unwrap_or(&property.text).trim();
    let label: Option<String> = either(["propertytype", "propertyType"])
        .filter(|_| kind == Some("int"))
        .and_then(|name: &str| enums.get(name)?.label(text.parse().ok()?));
    Value { text: Some(text.to_owned()), label }
}
