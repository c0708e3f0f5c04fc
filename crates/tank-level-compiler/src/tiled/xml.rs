//! Parses XML within limits, keeping only the tags that can bear on a level.

use std::fmt::Display;

use encoding_rs::Encoding;
use quick_xml::escape::unescape;
use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::element::Element;
use super::error::{ReadError, Result};

const DEEPEST_NESTING: usize = 100;
const MOST_ATTRIBUTES: usize = 64;
const MOST_OBJECTS: usize = 2000;

/// The first outermost tag, whatever its name.
pub(super) fn parse(text: &str) -> Result<Element> {
    let mut reader = Reader::from_str(text);
    let mut tree = Tree { line: 1, ..Tree::default() };
    let mut counted: usize = 0;
    loop {
        let position: usize = (reader.buffer_position() as usize).clamp(counted, text.len());
        tree.line += count_newlines(&text.as_bytes()[counted..position]);
        counted = position;
        match reader.read_event().map_err(|error| tree.broken(error))? {
            Event::Start(tag) => tree.enter(&tag)?,
            Event::Empty(tag) => {
                tree.enter(&tag)?;
                tree.leave();
            }
            Event::End(_) => tree.leave(),
            Event::Text(text) => tree.add_text(&text),
            Event::CData(text) => tree.add_text(&text),
            Event::GeneralRef(name) if tree.open_property().is_some() => {
                let reference: String = format!("&{};", &*name);
                tree.add_text(&unescape(&reference).map_err(|error| tree.broken(error))?);
            }
            Event::Eof => return tree.finish(text),
            _ => {}
        }
    }
}

pub(super) fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let Ok(Event::Decl(declaration)) = Reader::from_reader(bytes).read_event() else { return None };
    // A declaration that can be read as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label(declaration.encoding()?.ok()?.as_bytes()).map(Encoding::output_encoding)
}

pub(super) fn count_newlines(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte == b'\n').count()
}

/// All else is paint, such as tile data, Wang sets, animations and tiles' collision shapes.
fn is_needed(parent: &str, child: &str) -> bool {
    matches!(
        (parent, child),
        ("map" | "group", "objectgroup" | "group" | "layer" | "imagelayer")
            | ("map" | "template", "tileset")
            | ("objectgroup" | "template", "object")
            | ("object", "ellipse" | "capsule" | "point" | "polygon" | "polyline" | "text")
            | ("tileset", "tile" | "tileoffset")
            | ("tileset" | "tile", "image")
            | ("map" | "object" | "tile", "properties")
            | ("properties" | "objecttype", "property")
            | ("objecttypes", "objecttype")
    )
}

#[derive(Default)]
struct Tree {
    /// Where the latest event began.
    line: usize,
    /// Outermost first.
    open: Vec<OpenTag>,
    root: Option<Element>,
    objects: usize,
}

struct OpenTag {
    element: Element,
    is_kept: bool,
}

impl Tree {
    fn enter(&mut self, tag: &BytesStart) -> Result<()> {
        if self.open.len() == DEEPEST_NESTING {
            return Err(self.past_limit(format!("tags nest more than {DEEPEST_NESTING} deep")));
        }
        let name: &str = tag.local_name().into_inner();
        let is_kept: bool = (self.open.last())
            .is_none_or(|parent: &OpenTag| parent.is_kept && is_needed(&parent.element.name, name));
        self.objects += usize::from(is_kept && name == "object");
        if self.objects > MOST_OBJECTS {
            return Err(self.past_limit(format!("a map may hold at most {MOST_OBJECTS} objects")));
        }
        let element = Element {
            name: name.to_owned(),
            line: Some(self.line),
            attributes: if is_kept { self.attributes(tag)? } else { Vec::new() },
            ..Element::default()
        };
        self.open.push(OpenTag { element, is_kept });
        Ok(())
    }

    fn attributes(&self, tag: &BytesStart) -> Result<Vec<(String, String)>> {
        let mut pairs: Vec<(String, String)> = Vec::new();
        for attribute in tag.attributes() {
            if pairs.len() == MOST_ATTRIBUTES {
                let cause: String = format!("a tag may have at most {MOST_ATTRIBUTES} attributes");
                return Err(self.past_limit(cause));
            }
            let attribute: Attribute = attribute.map_err(|error| self.broken(error))?;
            let value: String = attribute
                .normalized_value(XmlVersion::Implicit1_0)
                .map_err(|error| self.broken(error))?
                .into_owned();
            pairs.push((attribute.key.local_name().into_inner().to_owned(), value));
        }
        Ok(pairs)
    }

    fn leave(&mut self) {
        let Some(OpenTag { element, is_kept: true }) = self.open.pop() else { return };
        match self.open.last_mut() {
            Some(parent) => parent.element.children.push(element),
            None => _ = self.root.get_or_insert(element),
        }
    }

    /// The only kind of tag whose text is a value.
    fn open_property(&mut self) -> Option<&mut Element> {
        let OpenTag { element, is_kept } = self.open.last_mut()?;
        (*is_kept && element.name == "property").then_some(element)
    }

    fn add_text(&mut self, text: &str) {
        if let Some(property) = self.open_property() {
            property.text.push_str(text);
        }
    }

    fn finish(self, text: &str) -> Result<Element> {
        let cause: String = match (self.open.last(), self.root) {
            (Some(tag), _) => format!("the file ends inside <{:.40}>", tag.element.name),
            (None, Some(root)) => return Ok(root),
            (None, None) if text.trim().is_empty() => "the file is empty".to_owned(),
            (None, None) => "not XML: it has no tags".to_owned(),
        };
        Err(ReadError::new(Some(self.line), cause))
    }

    fn broken(&self, error: impl Display) -> ReadError {
        ReadError::new(Some(self.line), format!("broken XML: {:.200}", error.to_string()))
    }

    fn past_limit(&self, cause: String) -> ReadError {
        ReadError::past_limit(Some(self.line), cause)
    }
}
