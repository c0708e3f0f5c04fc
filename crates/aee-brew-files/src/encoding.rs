//! The ways in which BREW keeps text as bytes.

use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, UTF_8, mem};

/// One of BREW's numbers for an encoding. An unknown one is read as Latin-1.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Encoding(pub u8);

impl Encoding {
    /// Unicode, in one to four bytes.
    pub const UTF_8: Self = Self(2);
    /// ISO 8859-1.
    pub const LATIN_1: Self = Self(3);
    /// Simplified Chinese.
    pub const GB2312: Self = Self(0xFC);
    const SHIFT_JIS: Self = Self(0xFD);
    const EUC_KR: Self = Self(0xFE);

    /// What the phones that were sold in a language used.
    pub fn for_language(tag: &str) -> Self {
        if tag.to_ascii_lowercase().starts_with("zh") { Self::GB2312 } else { Self::LATIN_1 }
    }

    /// Whether a wide character could be the two bytes of a GB2312 one, as Chinese phones had it.
    /// No character that the fonts have is in this range.
    pub fn is_byte_pair(unit: u16) -> bool {
        matches!(unit.to_le_bytes(), [0xA1..=0xF7, 0xA1..=0xFE])
    }

    /// Reads UTF-16, in which GB2312 may also have its [pairs](Self::is_byte_pair).
    pub fn decode_wide(self, units: &[u16]) -> String {
        let is_pair = |unit: &u16| -> bool { self == Self::GB2312 && Self::is_byte_pair(*unit) };
        let decode = |run: &[u16]| -> String {
            if !is_pair(&run[0]) {
                return String::from_utf16_lossy(run);
            }
            self.decode(&run.iter().flat_map(|unit| unit.to_le_bytes()).collect::<Vec<u8>>())
        };
        units.chunk_by(|one, other| is_pair(one) == is_pair(other)).map(decode).collect()
    }

    fn codec(self) -> Option<&'static encoding_rs::Encoding> {
        match self {
            Self::UTF_8 => Some(UTF_8),
            Self::GB2312 => Some(GBK),
            Self::SHIFT_JIS => Some(SHIFT_JIS),
            Self::EUC_KR => Some(EUC_KR),
            _ => None,
        }
    }

    /// Bytes that it has no character for become U+FFFD.
    pub fn decode(self, bytes: &[u8]) -> String {
        match self.codec() {
            Some(codec) => codec.decode_without_bom_handling(bytes).0.into(),
            None => mem::decode_latin1(bytes).into(),
        }
    }

    /// A character that it lacks becomes a question mark.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let one = |character: char| -> Option<Vec<u8>> {
            let Some(codec) = self.codec() else { return Some(vec![character.try_into().ok()?]) };
            let mut spelt: [u8; 4] = [0; 4];
            let (bytes, _, is_missing) = codec.encode(character.encode_utf8(&mut spelt));
            (!is_missing).then(|| bytes.into())
        };
        text.chars().flat_map(|character| one(character).unwrap_or(vec![b'?'])).collect()
    }
}
