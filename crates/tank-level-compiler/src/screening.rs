//! Screens a file's XML before the `tiled` crate sees it.
//!
//! That crate recurses and unpacks without limit, names no line in its errors, and refuses some
//! things that Tiled writes. So it gets only the tags that a level needs, each with its line.

use std::collections::VecDeque;
use std::fmt::Display;

use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, Writer};

const DEEPEST_NESTING: usize = 100;
const MOST_ATTRIBUTES: usize = 64;
const MOST_OBJECTS: usize = 2000;
/// Every use of a template copies it.
const LARGEST_TEMPLATE_KIB: usize = 16;

/// A tag or a run of text.
pub(crate) struct Piece {
    pub line: usize,
    pub bytes: VecDeque<u8>,
}

pub(crate) struct Refusal {
    pub line: usize,
    pub cause: String,
}

pub(crate) fn screen(text: &str) -> Result<VecDeque<Piece>, Refusal> {
    let text: &str = text.trim_start_matches('\u{feff}');
    let mut screen: Screen = Screen { length: text.len(), ..Screen::default() };
    let mut reader: Reader<&[u8]> = Reader::from_str(text);
    let mut pieces: VecDeque<Piece> = VecDeque::new();
    let mut line: usize = 1;
    let mut counted: usize = 0;
    loop {
        let position: usize = reader.buffer_position().clamp(counted, text.len());
        line += text.as_bytes()[counted..position].iter().filter(|&&byte| byte == b'\n').count();
        counted = position;
        let refuse = |cause: String| Refusal { line, cause };
        let event: Event = reader.read_event().map_err(broken).map_err(refuse)?;
        if event == Event::Eof {
            return screen.finish().map(|()| pieces).map_err(refuse);
        }
        if let Some(kept) = screen.pass(event).map_err(refuse)? {
            let mut writer: Writer<VecDeque<u8>> = Writer::new(VecDeque::new());
            writer.write_event(kept).map_err(broken).map_err(refuse)?;
            pieces.push_back(Piece { line, bytes: writer.into_inner() });
        }
    }
}

fn broken(error: impl Display) -> String {
    format!("broken XML: {error}")
}

/// An attribute that is there and is not empty.
fn value_of(tag: &BytesStart, key: &str) -> Option<String> {
    let attribute: Attribute = tag.try_get_attribute(key).ok()??;
    Some(attribute.unescape_value().ok()?.into_owned()).filter(|value: &String| !value.is_empty())
}

/// To Tiled, an instance has a size of its own only when both sides are above zero.
fn takes_templates_size(tag: &BytesStart) -> bool {
    let is_unset = |side: &str| {
        value_of(tag, side).is_none_or(|text| text.parse().is_ok_and(|length: f64| length <= 0.0))
    };
    value_of(tag, "template").is_some() && (is_unset("width") || is_unset("height"))
}

#[derive(Default)]
struct Screen {
    length: usize,
    /// The names of the open tags, outermost first.
    open: Vec<Vec<u8>>,
    /// How many tags surround the one whose contents are being dropped.
    dropping: Option<usize>,
    objects: usize,
    has_tags: bool,
}

impl Screen {
    fn pass<'a>(&mut self, event: Event<'a>) -> Result<Option<Event<'a>>, String> {
        Ok(match event {
            Event::Start(tag) => self.enter(&tag)?.map(Event::Start),
            Event::Empty(tag) => {
                let kept: Option<BytesStart> = self.enter(&tag)?;
                self.leave();
                kept.map(Event::Empty)
            }
            Event::End(_) => self.leave().then_some(event),
            Event::Text(_) | Event::CData(_) => {
                let is_a_value: bool = self.open.last().is_some_and(|name| name == b"property");
                (is_a_value && self.dropping.is_none()).then_some(event)
            }
            _ => None,
        })
    }

    fn enter(&mut self, tag: &BytesStart) -> Result<Option<BytesStart<'static>>, String> {
        let name: &[u8] = tag.local_name().into_inner();
        self.has_tags = true;
        self.open.push(name.to_vec());
        if self.open.len() > DEEPEST_NESTING {
            return Err(format!("tags nest more than {DEEPEST_NESTING} deep"));
        }
        if self.dropping.is_some() {
            return Ok(None);
        }
        if name == b"template" && self.length > LARGEST_TEMPLATE_KIB * 1024 {
            return Err(format!("a template may be at most {LARGEST_TEMPLATE_KIB} KiB"));
        }
        self.objects += usize::from(name == b"object");
        if self.objects > MOST_OBJECTS {
            return Err(format!("a map may hold at most {MOST_OBJECTS} objects"));
        }
        // Tiles are only paint, and so are their shapes and animations.
        let is_paint: bool = matches!(name, b"data" | b"wangsets" | b"animation")
            || (name == b"objectgroup" && self.is_inside(b"tileset"));
        if is_paint {
            self.dropping = Some(self.open.len() - 1);
            return Ok(None);
        }
        self.tidied(tag).map(Some)
    }

    /// Answers whether the closing tag is kept.
    fn leave(&mut self) -> bool {
        self.open.pop();
        let is_kept: bool = self.dropping.is_none();
        self.dropping.take_if(|depth: &mut usize| *depth == self.open.len());
        is_kept
    }

    fn is_inside(&self, name: &[u8]) -> bool {
        self.open.iter().any(|open: &Vec<u8>| open == name)
    }

    fn tidied(&self, tag: &BytesStart) -> Result<BytesStart<'static>, String> {
        let mut tidied: BytesStart<'static> = tag.to_owned();
        tidied.clear_attributes();
        for (index, attribute) in tag.attributes().enumerate() {
            if index == MOST_ATTRIBUTES {
                return Err(format!("a tag may have at most {MOST_ATTRIBUTES} attributes"));
            }
            let attribute: Attribute = attribute.map_err(broken)?;
            let mut value: String = attribute.unescape_value().map_err(broken)?.into_owned();
            let mut key: &str =
                str::from_utf8(attribute.key.local_name().into_inner()).map_err(broken)?;
            match (tag.local_name().into_inner(), key) {
                // As plain text, an unset colour or an unknown type is no error.
                (b"property", "type") => continue,
                // These only cut up the picture.
                (b"tileset", "margin" | "spacing") => continue,
                // Tiled takes these from the template, where the crate would not.
                (b"object", "name" | "type" | "class") if value.is_empty() => continue,
                (b"object", "width" | "height") if takes_templates_size(tag) => continue,
                // Under its newer name, a class would not override its template's.
                (b"object", "class") if value_of(tag, "type").is_none() => key = "type",
                (b"object", "template") if self.is_inside(b"template") => {
                    return Err("a template cannot be made from another template".to_owned());
                }
                (_, "points") => value = value.split_whitespace().collect::<Vec<&str>>().join(" "),
                _ => {}
            }
            tidied.push_attribute((key, value.as_str()));
        }
        Ok(tidied)
    }

    fn finish(&self) -> Result<(), String> {
        match self.open.last() {
            Some(name) => Err(format!("the file ends inside <{}>", name.escape_ascii())),
            None if self.has_tags => Ok(()),
            None if self.length == 0 => Err("the file is empty".to_owned()),
            None => Err("not XML: in Tiled, save it as TMX, TX or TSX, not JSON".to_owned()),
        }
    }
}
