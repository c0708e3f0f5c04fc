//! Loads a mission a slice at a time: its level, its art and its corner table.

use fastrand::Rng;
use tank_level_format::limits::MOST_BYTES;
use tank_level_format::{FormatError, Level, Reader};

use super::screen::GameError;
use crate::context::Context;
use crate::draw::art::{Loading, Sheet};
use crate::draw::{field, title};
use crate::level::{self, Digest, LevelNumber, Mission, Series};
use crate::options::Slicing;
use crate::world::{Difficulty, Pilot, World};

/// A level of this many bytes is read in one event, whatever it holds.
const SMALL_LEVEL: usize = 1280;
/// One of this many leaves time in that event to lay out the arena in its scenery.
const SMALL_SCENERY: usize = 640;

pub enum Reading {
    /// Each [`read_on`] needs an event of its own.
    UnderWay(Box<Reader>),
    Done(Box<Level>),
}

/// Reads a small level, or begins on a large one.
pub fn begin_reading(
    context: &mut Context,
    mission: &Mission,
) -> Result<(Reading, Digest), GameError> {
    let (reader, digest): (Reader, Digest) = match mission {
        Mission::Level(number) | Mission::Replay(number) => {
            context.game.pack.read(context.shell, *number)?
        }
        Mission::Survival => {
            context.open(Series::Survival)?;
            context.game.pack.read(context.shell, LevelNumber::FIRST)?
        }
        Mission::File(name) => {
            // One byte too many is enough to have a large file refused.
            let mut bytes: Vec<u8> = vec![0; MOST_BYTES + 1];
            let length: u32 = context
                .shell
                .files()
                .read_at(name, 0, &mut bytes)
                .map_err(|cause| GameError::File(name.clone(), cause))?;
            bytes.truncate(length as usize);
            (
                Reader::new(&bytes).map_err(|cause| fault(context, mission, cause))?,
                Digest::default(),
            )
        }
        Mission::Arena { .. } => context.game.pack.read(context.shell, scenery(context))?,
    };
    let is_arena: bool = matches!(mission, Mission::Arena { .. });
    let is_small: bool = reader.bytes_left() <= if is_arena { SMALL_SCENERY } else { SMALL_LEVEL };
    let reading = Reading::UnderWay(Box::new(reader));
    Ok((if is_small { Reading::Done(finish(context, mission, reading)?) } else { reading }, digest))
}

pub fn read_on(
    context: &mut Context,
    mission: &Mission,
    mut reader: Box<Reader>,
) -> Result<Reading, GameError> {
    let level: Option<Level> = reader.advance().map_err(|cause| fault(context, mission, cause))?;
    let Some(level) = level else { return Ok(Reading::UnderWay(reader)) };
    Ok(Reading::Done(Box::new(match mission {
        Mission::Arena { hunters } => level::arena(*hunters, level.theme, &mut random(context)),
        _ => level,
    })))
}

/// The level that the arena takes its theme from.
fn scenery(context: &Context) -> LevelNumber {
    context.game.options.level.unwrap_or(LevelNumber::FIRST)
}

/// Reads a level in one event, which suits only the game's own.
pub fn read_level(context: &mut Context, mission: &Mission) -> Result<Box<Level>, GameError> {
    let reading: Reading = begin_reading(context, mission)?.0;
    finish(context, mission, reading)
}

fn finish(
    context: &mut Context,
    mission: &Mission,
    mut reading: Reading,
) -> Result<Box<Level>, GameError> {
    loop {
        reading = match reading {
            Reading::UnderWay(reader) => read_on(context, mission, reader)?,
            Reading::Done(level) => return Ok(level),
        }
    }
}

fn fault(context: &Context, mission: &Mission, cause: FormatError) -> GameError {
    match mission {
        Mission::File(_) => GameError::Format(mission.clone(), cause),
        Mission::Arena { .. } => context.game.pack.fault(scenery(context), cause).into(),
        _ => context.game.pack.fault(mission.level().unwrap_or(LevelNumber::FIRST), cause).into(),
    }
}

fn random(context: &mut Context) -> Rng {
    Rng::with_seed(context.shell.random().into())
}

/// Makes the world, and chooses its art, with `other_sheets` kept as well.
pub fn make_world(
    context: &mut Context,
    level: &Level,
    pilot: Pilot,
    difficulty: Difficulty,
    other_sheets: &[Sheet],
) -> Result<Box<World>, GameError> {
    let sheets: Vec<Sheet> = [&field::sheets(level), other_sheets].concat();
    context.game.art.choose(&mut context.shell.display(), &sheets);
    Ok(Box::new(World::new(level, pilot, difficulty, random(context))?))
}

/// Does one event's share of loading.
pub fn load_slice(context: &mut Context, world: &mut World) -> Result<Loading, GameError> {
    loop {
        let progress: Loading = match context.game.art.load_one(&mut context.shell.display())? {
            Loading::Done if !world.load_slice()? => Loading::UnderWay,
            progress => progress,
        };
        if progress != Loading::UnderWay || context.game.options.slicing == Slicing::On {
            return Ok(progress);
        }
    }
}

/// Art that there is no memory for is left out, and tried again when the demo is due.
pub fn load_title_art(context: &mut Context) -> Result<(), GameError> {
    let sheets: [Sheet; 3] = title::sheets(context.game.language());
    context.game.art.choose(&mut context.shell.display(), &sheets);
    while context.game.art.load_one(&mut context.shell.display())? == Loading::UnderWay {}
    Ok(())
}
