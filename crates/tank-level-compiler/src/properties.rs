//! The custom properties of the map or of one object.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use tiled::PropertyValue;

use crate::names;
use crate::remarks::{Remarks, Subject, quoted};

/// Hands out each property once, and records what is wrong with them.
pub(crate) struct Properties<'a> {
    /// By name in lower case.
    unread: BTreeMap<String, &'a str>,
    subject: &'a Subject,
    remarks: &'a mut Remarks,
}

impl<'a> Properties<'a> {
    pub fn new(all: &'a tiled::Properties, subject: &'a Subject, remarks: &'a mut Remarks) -> Self {
        let mut unread: BTreeMap<String, &str> = BTreeMap::new();
        for (name, value) in all.iter().collect::<BTreeMap<&String, &PropertyValue>>() {
            // Screening has made every value a string.
            if let PropertyValue::StringValue(text) = value
                && unread.insert(name.trim().to_lowercase(), text.trim()).is_some()
            {
                remarks.problem(subject, format!("it has the property {} twice", quoted(name)));
            }
        }
        Self { unread, subject, remarks }
    }

    /// Nothing if the property is missing or empty, or if `parse` says what is wrong with it.
    pub fn take<T>(
        &mut self,
        name: &str,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Option<T> {
        let text: &str = self.unread.remove(name).filter(|text: &&str| !text.is_empty())?;
        let explain = |cause: String| format!("its {name} is {}; {cause}", quoted(text));
        self.remarks.unless_refused(self.subject, parse(text).map_err(explain))
    }

    pub fn choice<T: DeserializeOwned>(&mut self, name: &str) -> Option<T> {
        self.take(name, |word: &str| names::variant(word).map_err(|choices| choices.to_string()))
    }

    pub fn number(&mut self, name: &str, most: u16) -> Option<u16> {
        self.take(name, |text: &str| match text.parse::<f64>() {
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
        for name in self.unread.keys() {
            let cause: String = format!("the game has no use for its property {}", quoted(name));
            self.remarks.note(self.subject, cause);
        }
    }
}
