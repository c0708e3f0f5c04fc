//! Loads a mission a slice at a time: its level, its art and its corner table.

use fastrand::Rng;
use tank_level_format::limits::MOST_BYTES;
use tank_level_format::{Level, Theme};

use super::screen::GameError;
use crate::context::Context;
use crate::draw::art::{Loading, Sheet};
use crate::draw::{field, title};
use crate::level::{self, Digest, LevelNumber, Mission, Series};
use crate::options::Slicing;
use crate::world::{Difficulty, Pilot, World};

pub fn read_level(context: &mut Context, mission: &Mission) -> Result<(Level, Digest), GameError> {
    match mission {
        Mission::Level(number) | Mission::Replay(number) => {
            Ok(context.game.pack.read(context.shell, *number)?)
        }
        Mission::Survival => {
            context.open(Series::Survival)?;
            Ok(context.game.pack.read(context.shell, LevelNumber::FIRST)?)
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
            let level = Level::from_bytes(&bytes)
                .map_err(|cause| GameError::Format(mission.clone(), cause))?;
            Ok((level, Digest::default()))
        }
        Mission::Arena { hunters } => {
            let scenery: LevelNumber = context.game.options.level.unwrap_or(LevelNumber::FIRST);
            let theme: Theme = read_level(context, &Mission::Level(scenery))?.0.theme;
            Ok((level::arena(*hunters, theme, &mut random(context)), Digest::default()))
        }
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
