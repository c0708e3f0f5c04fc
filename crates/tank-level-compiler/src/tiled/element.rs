//! A file as a tree of tags, and the ways in which Tiled reads an attribute.

use std::fmt::Display;
use std::str::FromStr;

use super::error::{ReadError, Result};
use crate::remarks::quoted;

#[derive(Default)]
pub(super) struct Element {
    pub name: String,
    /// Nothing in a JSON file.
    pub line: Option<usize>,
    pub attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
}

impl Element {
    pub fn children_named(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child: &&Self| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children_named(name).next()
    }

    /// To Tiled, an empty attribute is a missing one.
    pub fn attribute(&self, key: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(name, _)| name == key)?;
        Some(value.as_str()).filter(|value: &&str| !value.is_empty())
    }

    /// Tiled 1.9 alone writes `class` on objects and tiles.
    pub fn class(&self) -> Option<&str> {
        self.attribute("type").or(self.attribute("class")).map(str::trim)
    }

    /// A position, a length or an angle. Its precision decides which way a corner near half a pixel
    /// is rounded, so changing that would change compiled levels.
    pub fn number(&self, key: &str) -> Result<Option<f64>> {
        Ok(self.parsed::<f32>(key, "a number")?.map(f64::from))
    }

    /// A count or an ID.
    pub fn whole_number(&self, key: &str) -> Result<Option<u32>> {
        self.parsed(key, "a whole number from 0 to 4294967295")
    }

    /// For the details of pictures, where Tiled passes over a value that is not an integer.
    pub fn integer(&self, key: &str) -> Option<i32> {
        self.attribute(key)?.trim().parse().ok()
    }

    /// Any integer but zero is true, and Tiled passes over words.
    pub fn flag(&self, key: &str) -> Option<bool> {
        self.integer(key).map(|value: i32| value != 0)
    }

    pub fn error(&self, cause: impl Display) -> ReadError {
        ReadError::new(self.line, cause)
    }

    fn parsed<T: FromStr>(&self, key: &str, kind: &str) -> Result<Option<T>> {
        let Some(text) = self.attribute(key) else { return Ok(None) };
        text.trim().parse().map(Some).map_err(|_| {
            self.error(format!("the {key} of <{}> is {}; use {kind}", self.name, quoted(text)))
        })
    }
}
