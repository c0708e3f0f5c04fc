//! `tank-level pack`.

use std::path::PathBuf;

use aee_formats::text::{printable, printable_path};
use aee_runtime::{Manifest, Package};
use aee_session::{LAUNCHER, preloaded};
use aee_tools::disk;
use anyhow::{Result, ensure};
use tank_level_format::limits::LONGEST_NAME;
use tank_level_format::pack::{self, MOST_LEVELS};
use tank_level_format::{Level, Text};

use crate::args::{GAME, PackArgs};
use crate::output;

pub fn pack(args: &PackArgs) -> Result<()> {
    let name: String = package_name(&args.name)?;
    let title: Text = title(args)?;
    let path: PathBuf = args.output.clone().unwrap_or_else(|| format!("{name}.aee").into());
    // Otherwise a slip such as `-o *.tmx` would write over a map.
    ensure!(
        disk::has_extension(&path, &["aee"]),
        "{}: the name must end in .aee",
        printable_path(&path)
    );
    let levels: Vec<Level> = levels(&args.maps)?;

    let mut manifest = Manifest::add_on(&name, GAME);
    if let Some(add_on) = &mut manifest.add_on {
        add_on.args.push(format!("menu={name}"));
    }
    let package = Package::add_on(manifest, pack::resources(title, &levels).into_iter().collect())?;
    disk::write(&path, &package.to_bytes()?)?;
    if name != args.name {
        output::say(&format!("In commands, the pack's name is {name}."));
    }
    output::print(&printable_path(&path))
}

fn package_name(given: &str) -> Result<String> {
    let name: String = given.split_whitespace().collect::<Vec<&str>>().join("-");
    ensure!(
        Manifest::is_valid_name(&name),
        "--name `{:.80}`: use 1 to 64 bytes of letters, digits, `-` and `_`, starting with a letter \
         or a digit, and no device's name such as NUL; --title takes any text",
        printable(given)
    );
    ensure!(
        !preloaded::names().chain([LAUNCHER]).any(|taken: &str| taken.eq_ignore_ascii_case(&name)),
        "--name `{name}`: one of the handset's applets has that name; choose another"
    );
    Ok(name)
}

fn title(PackArgs { name, title, title_zh, .. }: &PackArgs) -> Result<Text> {
    let english: String = match title {
        Some(title) => menu_line(title, "--title")?,
        None => menu_line(name, "without --title, the title is the name")?,
    };
    let chinese: String = menu_line(title_zh.as_ref().unwrap_or(&english), "--title-zh")?;
    Ok(Text { english, chinese })
}

fn menu_line(given: &str, origin: &str) -> Result<String> {
    let text: &str = given.trim();
    ensure!(
        (1..=LONGEST_NAME).contains(&text.chars().count()) && printable(text) == text,
        "{origin} `{:.80}`: a title is one line of 1 to {LONGEST_NAME} characters",
        printable(given)
    );
    Ok(text.into())
}

/// Every map is compiled, so that one run shows all the problems.
fn levels(maps: &[PathBuf]) -> Result<Vec<Level>> {
    let count: usize = maps.len();
    ensure!(count <= MOST_LEVELS as usize, "{count} maps, and a pack holds at most {MOST_LEVELS}");
    let levels: Vec<Level> =
        maps.iter().filter_map(|map| output::compile_aloud(map).level).collect();
    let refused: usize = count - levels.len();
    ensure!(refused == 0, "no pack was written; maps with problems: {refused} of {count}");
    Ok(levels)
}
