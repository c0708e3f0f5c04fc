//! The custom properties of the map or of one object.

use std::collections::BTreeSet;
use std::rc::Rc;

use serde::de::DeserializeOwned;

use crate::names;
use crate::remarks::{Remarks, Subject, quoted};
use crate::tiled::{PropertySet, Value};

/// In bytes. Every object reads what it inherits, so a tile's or a class's value must be short.
const LONGEST_SHARED_VALUE: usize = 16 << 10;

/// Hands out properties, and records what is wrong with them.
pub(crate) struct Properties<'a> {
    /// The first to have a property wins.
    sets: &'a [Rc<PropertySet>],
    asked_for: BTreeSet<String>,
    subject: &'a Subject,
    remarks: &'a mut Remarks,
}

impl<'a> Properties<'a> {
    pub fn new(
        sets: &'a [Rc<PropertySet>],
        subject: &'a Subject,
        remarks: &'a mut Remarks,
    ) -> Self {
        for name in sets.iter().filter(|set| set.owner.is_none()).flat_map(|set| &set.repeated) {
            remarks.problem(subject, format!("it has the property {} twice", quoted(name)));
        }
        Self { sets, asked_for: BTreeSet::new(), subject, remarks }
    }

    /// Nothing if the property is missing or empty, or if `parse` says what is wrong with it.
    pub fn take<T>(&mut self, name: &str, parse: impl Fn(&str) -> Result<T, String>) -> Option<T> {
        let (set, Value { text, label }): (&PropertySet, &Value) =
            self.sets.iter().find_map(|set| Some((&**set, set.values.get(name)?)))?;
        let text: &str = text.as_deref()?;
        self.asked_for.insert(name.to_owned());
        let parsed: Result<T, String> = match label {
            _ if text.is_empty() => return None,
            _ if set.owner.is_some() && text.len() > LONGEST_SHARED_VALUE => {
                Err("that is far too long".to_owned())
            }
            // An enum of words such as "north" can still number the hours of a heading.
            Some(label) => parse(label).or_else(|cause: String| parse(text).map_err(|_| cause)),
            None => parse(text),
        };
        let explain = |cause: String| -> String {
            let shown: String = quoted(label.as_deref().unwrap_or(text));
            match &set.owner {
                Some(owner) => format!("its {name} is {shown}, from {owner}; {cause}"),
                None => format!("its {name} is {shown}; {cause}"),
            }
        };
        self.remarks.unless_refused(self.subject, parsed.map_err(explain))
    }

    fn unless_auto<T>(
        &mut self,
        name: &str,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Option<T> {
        let is_set = |text: &str| !text.eq_ignore_ascii_case(names::AUTO);
        self.take(name, |text: &str| is_set(text).then(|| parse(text)).transpose())?
    }

    pub fn choice<T: DeserializeOwned>(&mut self, name: &str) -> Option<T> {
        self.unless_auto(name, |word: &str| {
            names::variant(word).map_err(|choices| choices.to_string())
        })
    }

    pub fn number(&mut self, name: &str, most: u16) -> Option<u16> {
        self.unless_auto(name, |text: &str| match text.parse::<f64>() {
            Ok(number) if f64::from(number as u16) == number && number as u16 <= most => {
                Ok(number as u16)
            }
            _ => Err(format!("use a whole number from 0 to {most}")),
        })
    }

    /// One paragraph, which the game breaks into lines itself.
    pub fn text(&mut self, name: &str, longest: usize) -> Option<String> {
        self.take(name, |text: &str| {
            let text: String = text.split_whitespace().collect::<Vec<&str>>().join(" ");
            match text.chars().count() {
                length if length > longest => {
                    Err(format!("that is {length} characters, and at most {longest} fit"))
                }
                _ if text.contains(char::is_control) => Err("remove its control characters".into()),
                _ => Ok(text),
            }
        })
    }

    /// Notes those that nothing asked for, as they may be misspelt.
    pub fn finish(self) {
        let mut own_names: BTreeSet<&String> = BTreeSet::new();
        let mut note = |subject: &Subject, name: &String| {
            if !self.asked_for.contains(name) {
                let cause: String =
                    format!("the game has no use for its property {}", quoted(name));
                self.remarks.note(subject, cause);
            }
        };
        for set in self.sets {
            match &set.owner {
                None => own_names.extend(set.values.keys()),
                Some(_) if set.was_checked.replace(true) => {}
                Some(owner) => set.values.keys().for_each(|name: &String| note(owner, name)),
            }
        }
        own_names.into_iter().for_each(|name: &String| note(self.subject, name));
    }
}
