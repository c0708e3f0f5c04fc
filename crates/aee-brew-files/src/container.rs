//! The container that `.bar` and `.mif` files share: items, each found by its type and its ID.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::encoding::Encoding;

/// What an item holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ItemType(pub u16);

impl ItemType {
    /// See [`text_of`].
    pub const STRING: Self = Self(1);
    /// A picture, or any other whole file. See [`file_of`].
    pub const IMAGE: Self = Self(6);
    /// Bytes as they are.
    pub const BINARY: Self = Self(0x5000);
}

const SIGNATURE: u16 = 0x11;
const RANGE_BYTES: usize = 8;

/// Where a container's items are.
pub struct Index<'a> {
    ranges: &'a [[u8; RANGE_BYTES]],
    offsets: &'a [[u8; 4]],
    file_bytes: usize,
}

impl<'a> Index<'a> {
    /// How much of a file [`Self::extent`] needs.
    pub const HEADER_BYTES: usize = 32;

    /// The places of the table of ranges and of the table of offsets.
    fn tables(file: &[u8]) -> Result<[Range<u64>; 2], String> {
        let header: &[u8; Index::HEADER_BYTES] =
            file.first_chunk().ok_or("it is cut short, inside its header")?;
        if header[..2] != SIGNATURE.to_le_bytes() {
            return Err("it does not start as a BREW resource file does".into());
        }
        let word = |place: usize| u64::from(u32::from_le_bytes(header.as_chunks().0[place / 4]));
        Ok([word(8)..word(8) + word(12), word(16)..word(16) + 4 * (word(20) + 1)])
    }

    /// How much of a file its index takes, so that a large file need not be read whole.
    pub fn extent(header: &[u8]) -> Result<u64, String> {
        Self::tables(header).map(|[ranges, offsets]| ranges.end.max(offsets.end))
    }

    /// Reads the index from the start of a file whose whole length is `file_bytes`.
    ///
    /// # Errors
    /// If it is no container, or a table is not all there.
    pub fn read(start: &'a [u8], file_bytes: usize) -> Result<Self, String> {
        let table = |place: Range<u64>, name: &str| -> Result<&'a [u8], String> {
            if place.end > start.len() as u64 {
                let Range { start, end } = place;
                return Err(format!("its {name}, at bytes {start} to {end}, is past its end"));
            }
            Ok(&start[place.start as usize..place.end as usize])
        };
        let [ranges, offsets] = Self::tables(start)?;
        Ok(Self {
            ranges: table(ranges, "table of ranges")?.as_chunks().0,
            offsets: table(offsets, "table of offsets")?.as_chunks().0,
            file_bytes,
        })
    }

    /// The item's bytes in the file.
    pub fn find(&self, item_type: ItemType, id: u16) -> Option<Range<usize>> {
        let number: usize = self.ranges.iter().find_map(|range| {
            let [listed_type, first_id, further, first_item]: [u16; 4] =
                std::array::from_fn(|field| u16::from_le_bytes(range.as_chunks().0[field]));
            let step: u16 = id.checked_sub(first_id).filter(|step| *step <= further)?;
            (listed_type == item_type.0).then_some(usize::from(first_item) + usize::from(step))
        })?;
        // In files from phones, the last offset is often a few bytes out.
        let offset = |number: usize| -> Option<usize> {
            Some((u32::from_le_bytes(*self.offsets.get(number)?) as usize).min(self.file_bytes))
        };
        let (start, end): (usize, usize) = (offset(number)?, offset(number + 1)?);
        (start <= end).then_some(start..end)
    }
}

/// A string item's text.
pub fn text_of(item: &[u8]) -> String {
    let wide = |bytes: &[u8], unit: fn([u8; 2]) -> u16| -> String {
        let units = bytes.as_chunks().0.iter().copied().map(unit);
        String::from_utf16_lossy(&units.take_while(|unit| *unit != 0).collect::<Vec<u16>>())
    };
    match item {
        [0xFF, 0xFE, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => wide(rest, u16::from_be_bytes),
        [encoding, rest @ ..] => {
            Encoding(*encoding).decode(rest.split(|byte| *byte == 0).next().unwrap_or_default())
        }
        [] => String::new(),
    }
}

/// The file in an image item, after its MIME type.
pub fn file_of(item: &[u8]) -> Option<&[u8]> {
    item.get(usize::from(*item.first()?)..)
}

/// The string item for a text.
pub fn string_item(text: &str) -> Vec<u8> {
    [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

/// The image item for a file.
pub fn image_item(mime_type: &str, file: &[u8]) -> Vec<u8> {
    [&[mime_type.len() as u8 + 3, 0], mime_type.as_bytes(), &[0], file].concat()
}

/// A container of these items, by type and ID.
///
/// # Errors
/// If there are more than its index can count.
pub fn write(items: &BTreeMap<(ItemType, u16), Vec<u8>>) -> Result<Vec<u8>, String> {
    let count = u16::try_from(items.len()).map_err(|_| "it would have over 65,535 items")?;
    let mut ranges: Vec<[u16; 4]> = Vec::new();
    for (&(ItemType(item_type), id), number) in items.keys().zip(0..count) {
        match ranges.last_mut() {
            Some([last_type, first_id, further, _])
                if *last_type == item_type && *first_id + *further + 1 == id =>
            {
                *further += 1;
            }
            _ => ranges.push([item_type, id, 0, number]),
        }
    }
    let range_bytes: usize = RANGE_BYTES * ranges.len();
    let offsets_at: usize = Index::HEADER_BYTES + range_bytes;
    let data_at: usize = offsets_at + 4 * (items.len() + 1);
    let data_bytes: usize = items.values().map(Vec::len).sum();
    let ends = items.values().scan(data_at, |end, item| {
        *end += item.len();
        Some(*end)
    });
    let places = [Index::HEADER_BYTES, range_bytes, offsets_at, items.len(), data_at, data_bytes];
    let word = |value: usize| (value as u32).to_le_bytes();
    let mut file: Vec<u8> = [SIGNATURE, 1, 1, ranges.len() as u16].map(u16::to_le_bytes).concat();
    file.extend(places.into_iter().flat_map(word));
    file.extend(ranges.into_iter().flatten().flat_map(u16::to_le_bytes));
    file.extend([data_at].into_iter().chain(ends).flat_map(word));
    file.extend(items.values().flatten());
    Ok(file)
}
