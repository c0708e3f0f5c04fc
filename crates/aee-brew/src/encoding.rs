//! The ways in which BREW keeps text as bytes.

use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, UTF_8, mem};

/// One of BREW's numbers for an encoding. An unknown one is read as Latin-1.
#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Encoding(pub u8);

impl Encoding {
    pub(crate) const UTF_8: Self = Self(2);
    pub(crate) const LATIN_1: Self = Self(3);
    pub(crate) const GB2312: Self = Self(0xFC);
    const SHIFT_JIS: Self = Self(0xFD);
    const EUC_KR: Self = Self(0xFE);

    fn codec(self) -> Option<&'static encoding_rs::Encoding> {
        match self {
            Self::UTF_8 => Some(UTF_8),
            Self::GB2312 => Some(GBK),
            Self::SHIFT_JIS => Some(SHIFT_JIS),
            Self::EUC_KR => Some(EUC_KR),
            _ => None,
        }
    }

    pub(crate) fn decode(self, bytes: &[u8]) -> String {
        match self.codec() {
            Some(codec) => codec.decode_without_bom_handling(bytes).0.into(),
            None => mem::decode_latin1(bytes).into(),
        }
    }

    /// A character that it lacks becomes a question mark.
    pub(crate) fn encode(self, text: &str) -> Vec<u8> {
        let one = |character: char| -> Option<Vec<u8>> {
            let Some(codec) = self.codec() else { return Some(vec![character.try_into().ok()?]) };
            let mut spelt: [u8; 4] = [0; 4];
            let (bytes, _, is_missing) = codec.encode(character.encode_utf8(&mut spelt));
            (!is_missing).then(|| bytes.into())
        };
        text.chars().flat_map(|character| one(character).unwrap_or(vec![b'?'])).collect()
    }
}
