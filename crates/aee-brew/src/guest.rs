//! Reading and writing a module's memory. Every address is checked, and every text is paid for.

use aee_brew_files::Encoding;
use aee_sdk::{Point, Rect};

use crate::fault::{Answer, Fault, Outcome};
use crate::machine::Machine;
use crate::objects::Area;

/// A string's elements: bytes, or BREW's 16-bit characters.
pub(crate) type Units = Vec<u16>;

/// The bytes in each element of a string.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Width {
    Narrow = 1,
    Wide = 2,
}

impl Width {
    /// The address of a string's element.
    pub(crate) fn offset(self, string: u32, place: usize) -> u32 {
        string.wrapping_add(place as u32 * self as u32)
    }
}

/// A count that is below zero means all.
pub(crate) fn count_or_all(count: u32) -> u32 {
    if (count as i32) < 0 { u32::MAX } else { count }
}

pub(crate) fn narrowed(units: &[u16]) -> Vec<u8> {
    units.iter().map(|unit| *unit as u8).collect()
}

pub(crate) fn units_of(text: &str) -> Units {
    text.encode_utf16().collect()
}

/// A coordinate has 16 bits in BREW's structs, and no sum of two may overflow.
pub(crate) fn coordinate(word: u32) -> i32 {
    (word as i32).clamp(-0x10_0000, 0x10_0000)
}

pub(crate) fn point(x: u32, y: u32) -> Point {
    Point::new(coordinate(x), coordinate(y))
}

impl Machine<'_> {
    pub(crate) fn array<const LENGTH: usize>(&self, address: u32) -> Outcome<[u8; LENGTH]> {
        let bytes: &[u8] = self.memory.bytes(address, LENGTH as u32)?;
        Ok(std::array::from_fn(|place| bytes[place]))
    }

    pub(crate) fn word(&self, address: u32) -> Answer {
        self.array(address).map(u32::from_le_bytes)
    }

    pub(crate) fn words<const COUNT: usize>(&self, address: u32) -> Outcome<[u32; COUNT]> {
        let words: &[[u8; 4]] = self.memory.bytes(address, 4 * COUNT as u32)?.as_chunks().0;
        Ok(std::array::from_fn(|place| u32::from_le_bytes(words[place])))
    }

    pub(crate) fn halves<const COUNT: usize>(&self, address: u32) -> Outcome<[u16; COUNT]> {
        let halves: &[[u8; 2]] = self.memory.bytes(address, 2 * COUNT as u32)?.as_chunks().0;
        Ok(std::array::from_fn(|place| u16::from_le_bytes(halves[place])))
    }

    pub(crate) fn area(&self, address: u32) -> Outcome<Area> {
        Ok(Area(self.halves(address)?.map(|half| half as i16)))
    }

    /// The rectangle at an address that may be null.
    pub(crate) fn rect(&self, address: u32) -> Outcome<Option<Rect>> {
        (address != 0).then(|| self.area(address).map(Rect::from)).transpose()
    }

    /// An array of AEEPoint.
    pub(crate) fn points(&mut self, address: u32, count: u32) -> Outcome<Vec<Point>> {
        let bytes: Vec<u8> = self.read(address, count.saturating_mul(4))?;
        let point = |pair: &[[u8; 2]; 2]| pair.map(|half| i32::from(i16::from_le_bytes(half)));
        Ok(bytes
            .as_chunks()
            .0
            .as_chunks()
            .0
            .iter()
            .map(point)
            .map(|[x, y]| Point::new(x, y))
            .collect())
    }

    pub(crate) fn read(&mut self, address: u32, length: u32) -> Outcome<Vec<u8>> {
        if length == 0 {
            return Ok(Vec::new());
        }
        self.memory.bytes(address, length)?;
        self.charge(length.into())?;
        Ok(self.memory.bytes(address, length)?.into())
    }

    pub(crate) fn write(&mut self, address: u32, bytes: &[u8]) -> Outcome<()> {
        if !bytes.is_empty() {
            self.memory.bytes_mut(address, bytes.len() as u32)?.copy_from_slice(bytes);
        }
        Ok(())
    }

    /// Stores a result, unless its caller has passed null for it.
    pub(crate) fn give(&mut self, address: u32, bytes: &[u8]) -> Outcome<()> {
        if address == 0 { Ok(()) } else { self.write(address, bytes) }
    }

    pub(crate) fn give_words(&mut self, address: u32, words: &[u32]) -> Outcome<()> {
        self.give(address, &words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>())
    }

    pub(crate) fn give_halves(&mut self, address: u32, halves: &[u16]) -> Outcome<()> {
        self.give(address, &halves.iter().flat_map(|half| half.to_le_bytes()).collect::<Vec<u8>>())
    }

    pub(crate) fn give_area(&mut self, address: u32, Area(fields): Area) -> Outcome<()> {
        self.give_halves(address, &fields.map(|field| field as u16))
    }

    /// At most `limit` elements of a string, without its terminator. As on a phone, null is empty.
    pub(crate) fn string_within(&mut self, width: Width, at: u32, limit: u32) -> Outcome<Units> {
        if at == 0 || limit == 0 {
            return Ok(Units::new());
        }
        let elements = self.memory.rest(at)?.chunks_exact(width as usize).take(limit as usize);
        let available: usize = elements.len();
        let unit = |bytes: &[u8]| u16::from_le_bytes([bytes[0], *bytes.get(1).unwrap_or(&0)]);
        let units: Units = elements.map(unit).take_while(|unit| *unit != 0).collect();
        if units.len() == available && available < limit as usize {
            return Err(Fault::Pointer(self.memory.end()));
        }
        self.charge(units.len() as u64 * width as u64)?;
        Ok(units)
    }

    pub(crate) fn string(&mut self, width: Width, address: u32) -> Outcome<Units> {
        self.string_within(width, address, u32::MAX)
    }

    /// Writes as much as fits in `room` elements with a terminator, and answers how much that was.
    pub(crate) fn put_string(&mut self, width: Width, at: u32, room: u32, text: &[u16]) -> Answer {
        if room == 0 || room > i32::MAX as u32 && room != u32::MAX {
            return Ok(0);
        }
        let kept: &[u16] = &text[..text.len().min(room as usize - 1)];
        let bytes = |unit: &u16| unit.to_le_bytes().into_iter().take(width as usize);
        self.write(at, &kept.iter().chain(&[0]).flat_map(bytes).collect::<Vec<u8>>())?;
        Ok(kept.len() as u32)
    }

    /// How bytes stand for text on this handset.
    pub(crate) fn encoding(&mut self) -> Encoding {
        Encoding::for_language(&self.shell().language())
    }

    /// The text that a wide string shows.
    pub(crate) fn text_within(&mut self, address: u32, limit: u32) -> Outcome<String> {
        let units: Units = self.string_within(Width::Wide, address, limit)?;
        if units.iter().copied().any(Encoding::is_byte_pair) {
            return Ok(self.encoding().decode_wide(&units));
        }
        Ok(String::from_utf16_lossy(&units))
    }

    pub(crate) fn text(&mut self, address: u32) -> Outcome<String> {
        self.text_within(address, u32::MAX)
    }

    /// The text of a string of bytes.
    pub(crate) fn byte_text_within(&mut self, address: u32, limit: u32) -> Outcome<String> {
        let bytes: Vec<u8> = narrowed(&self.string_within(Width::Narrow, address, limit)?);
        Ok(if bytes.is_ascii() { Encoding::LATIN_1 } else { self.encoding() }.decode(&bytes))
    }

    pub(crate) fn byte_text(&mut self, address: u32) -> Outcome<String> {
        self.byte_text_within(address, u32::MAX)
    }

    /// A text in this handset's bytes.
    pub(crate) fn encoded(&mut self, text: &str) -> Outcome<Units> {
        if text.is_ascii() {
            return Ok(units_of(text));
        }
        // Finding a Chinese character's code is a search.
        self.charge(200 * text.len() as u64)?;
        Ok(self.encoding().encode(text).into_iter().map(u16::from).collect())
    }
}
