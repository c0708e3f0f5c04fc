//! How the ABI's integers and bytes become the types that handlers take, and answers go back.

use log::Level;

use crate::{
    Angle, Blend, Blit, ClassId, Color, Error, Font, Instrument, JobId, Millis, Placement, Point,
    Rect, Size, TimerId, UserEvent, Voice, Wave,
};

/// Names one of an applet's bitmaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BitmapId(pub i32);

/// Names an object that an applet holds in another module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ObjectId(pub i32);

/// One of the two folders that a module can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FolderKind {
    Private,
    Shared,
}

/// An argument that is passed as `COUNT` integers.
pub(super) trait FromWords<const COUNT: usize>: Sized {
    fn from_words(words: [i32; COUNT]) -> Result<Self, Error>;
}

fn narrow<T: TryFrom<i32>>(word: i32) -> Result<T, Error> {
    T::try_from(word).map_err(|_| Error::BadParameter)
}

fn numbered<T: Copy>(word: i32, choices: &[T]) -> Result<T, Error> {
    choices.get(narrow::<usize>(word)?).copied().ok_or(Error::BadParameter)
}

const WAVES: &[Wave] =
    &[Wave::Square, Wave::Pulse, Wave::ThinPulse, Wave::Triangle, Wave::Saw, Wave::Noise];

macro_rules! from_words {
    ($($type:ty: [$($word:ident),+] => $value:expr;)*) => {$(
        impl FromWords<{ [$(stringify!($word)),+].len() }> for $type {
            fn from_words(
                [$($word),+]: [i32; [$(stringify!($word)),+].len()],
            ) -> Result<Self, Error> {
                Ok($value)
            }
        }
    )*};
}

from_words! {
    i32: [word] => word;
    u32: [word] => word as u32;
    u8: [word] => narrow(word)?;
    bool: [word] => word != 0;
    Millis: [word] => Millis(word.max(0) as u64);
    Level: [word] => Level::iter().find(|level| *level as i32 == word).ok_or(Error::BadParameter)?;
    ClassId: [word] => ClassId(word as u32);
    Option<ClassId>: [word] => (word != 0).then_some(ClassId(word as u32));
    TimerId: [word] => TimerId(narrow(word)?);
    JobId: [word] => JobId(narrow(word)?);
    UserEvent: [code, word, data] =>
        UserEvent { code: narrow(code)?, word: narrow(word)?, data: data as u32 };
    Point: [x, y] => Point::new(x, y);
    Size: [width, height] => Size::new(width, height);
    Rect: [x, y, width, height] => Rect::new(x, y, width, height);
    Color: [word] => Color(word as u16);
    Font: [word] => numbered(word, &[Font::Small, Font::Normal, Font::Large])?;
    Blit: [word] => Blit::from_bits_truncate(word as u32);
    BitmapId: [word] => BitmapId(word);
    Option<BitmapId>: [word] => (word != 0).then_some(BitmapId(word));
    FolderKind: [word] => numbered(word, &[FolderKind::Private, FolderKind::Shared])?;
    Voice: [word] => numbered(word, &[Voice::Music, Voice::Bass, Voice::Effect, Voice::Extra])?;
    ObjectId: [word] => ObjectId(word);
    Blend: [word] => numbered(word, &[Blend::Normal, Blend::Add, Blend::Multiply])?;
    Placement: [x, y, width, height, angle, flags, tint, tint_amount, blend, opacity] =>
        Placement::filling(Rect::new(x, y, width, height))
            .turned(Angle(angle as u16))
            .flipped(Blit::from_words([flags])?)
            .tinted(Color(tint as u16), narrow(tint_amount)?)
            .blended(Blend::from_words([blend])?, narrow(opacity)?);
    Instrument: [wave, attack, decay, sustain, release] => Instrument::new(numbered(wave, WAVES)?)
        .attack(narrow(attack)?)
        .decay(narrow(decay)?, narrow(sustain)?)
        .release(narrow(release)?);
}

/// What a call reads from the module's memory.
pub(super) trait FromBytes {
    fn from_bytes(bytes: &[u8]) -> Result<&Self, Error>;
}

impl FromBytes for [u8] {
    fn from_bytes(bytes: &[u8]) -> Result<&Self, Error> {
        Ok(bytes)
    }
}

impl FromBytes for str {
    fn from_bytes(bytes: &[u8]) -> Result<&Self, Error> {
        str::from_utf8(bytes).map_err(|_| Error::InvalidFormat)
    }
}

/// A handler's result, as the one integer that the module gets. It is never below zero.
pub(super) trait IntoAnswer {
    fn into_answer(self) -> i64;
}

macro_rules! into_answer {
    ($($type:ty: $value:pat => $answer:expr;)*) => {$(
        impl IntoAnswer for $type {
            fn into_answer(self) -> i64 {
                let $value = self;
                $answer
            }
        }
    )*};
}

into_answer! {
    (): () => 0;
    bool: flag => flag.into();
    i32: number => number.into();
    u32: number => number.into();
    u64: number => number as i64;
    usize: length => length as i64;
    Millis: time => time.0 as i64;
    Size: size => i64::from(size.width << 16 | size.height);
    (BitmapId, Size): (bitmap, size) => i64::from(bitmap.0) << 32 | size.into_answer();
    ObjectId: object => object.0.into();
}
