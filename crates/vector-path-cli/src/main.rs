//! The `vector-path` command.

mod compare;
mod index_file;
mod input;
mod measure;
mod mismatch;
mod picture;
mod solve;
mod solver;
mod terminal;

use std::env;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::{ArgGroup, Args, Parser, ValueEnum};
use vector_path::{Agent, Index, Point};
use vector_path_cli::Query;

use crate::input::Input;
use crate::solver::Method;

const BAD_INPUT: u8 = 2;

/// Finds exact shortest routes at any angle, and compares ways of finding them
#[derive(Parser)]
#[command(name = "vector-path", version)]
enum Command {
    /// Find one route, or the length of every route in a scenario
    Solve(Solve),
    /// Run every method on a scenario, and print what each costs
    Compare(Compare),
    /// Build a scene's index, and save it for `solve --index`
    Index(Save),
}

#[derive(Clone, Copy, ValueEnum)]
enum Shape {
    /// Keeps up to 1.41 times the radius from a corner
    Square,
    /// Keeps up to 1.08 times the radius, and makes more corners
    Octagon,
}

#[derive(Args)]
struct Common {
    /// A Moving AI .map, or JSON: {"bounds": [W,H], "obstacles": [[[X,Y],...],...]}
    scene: PathBuf,
    /// Plan for an agent of this radius
    #[arg(long, default_value_t = 0, value_name = "R")]
    radius: u32,
    /// The agent's shape
    #[arg(long, value_enum, default_value_t = Shape::Square, ignore_case = true, requires = "radius")]
    shape: Shape,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
#[command(group(ArgGroup::new("queries").required(true).args(["from", "scen"])))]
struct Solve {
    #[command(flatten)]
    common: Common,
    /// The start
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true)]
    #[arg(requires = "to")]
    from: Option<Point>,
    /// The goal
    #[arg(long, value_name = "X,Y", value_parser = parse_point, allow_hyphen_values = true)]
    #[arg(requires = "from")]
    to: Option<Point>,
    /// A Moving AI scenario
    #[arg(long, value_name = "FILE", conflicts_with_all = ["to", "png"])]
    scen: Option<PathBuf>,
    /// How to search
    #[arg(long, value_enum, default_value_t = Method::Indexed, ignore_case = true)]
    method: Method,
    /// Load the index that `index` saved for this scene, radius and shape
    #[arg(long, value_name = "FILE")]
    index: Option<PathBuf>,
    /// Draw the scene, its table and the route
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
}

#[derive(Args)]
struct Compare {
    #[command(flatten)]
    common: Common,
    /// A Moving AI scenario
    #[arg(long, value_name = "FILE")]
    scen: PathBuf,
}

#[derive(Args)]
struct Save {
    #[command(flatten)]
    common: Common,
    /// Where to save it
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
}

fn parse_point(text: &str) -> Result<Point, &'static str> {
    let point = || -> Option<Point> {
        let (x, y): (&str, &str) = text.split_once(',')?;
        Some(Point::new(x.trim().parse().ok()?, y.trim().parse().ok()?))
    };
    point().ok_or("expected two whole numbers, such as 12,40")
}

fn run(command: Command) -> Result<()> {
    let (Command::Compare(Compare { common, .. })
    | Command::Solve(Solve { common, .. })
    | Command::Index(Save { common, .. })) = &command;
    let agent: Agent = match common.shape {
        Shape::Square => Agent::square(common.radius),
        Shape::Octagon => Agent::octagon(common.radius),
    };
    let mut index: Option<PathBuf> = None;
    if let Command::Solve(Solve { index: Some(file), method, .. }) = &command {
        ensure!(*method == Method::Indexed, "--index is for the method indexed, not {method}");
        index = Some(file.clone());
    }
    let input = Input::read(&common.scene, agent, index)?;
    let output: String = match &command {
        Command::Index(Save { output, .. }) => {
            let index: Index =
                solver::index(&input).with_context(|| input.path.display().to_string())?;
            let bytes: usize = index_file::save(&index, &input, output)?;
            let corners: usize = index.table().corners().count();
            if common.json {
                serde_json::json!({"corners": corners, "file_bytes": bytes}).to_string()
            } else {
                format!("saved {corners} corners in {bytes} bytes")
            }
        }
        Command::Compare(Compare { scen, .. }) => {
            compare::every_method(&input, &input.queries(scen)?, common.json)?
        }
        Command::Solve(Solve { scen: Some(scen), method, .. }) => {
            solve::scenario(&input, *method, &input.queries(scen)?, common.json)?
        }
        Command::Solve(Solve { from, to, method, png, .. }) => {
            let (start, goal): (Point, Point) = from.zip(*to).context("give --from and --to")?;
            solve::one(&input, *method, Query { start, goal }, png.as_deref(), common.json)?
        }
    };
    match writeln!(io::stdout(), "{output}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(error).context("standard output")
        }
        _ => Ok(()),
    }
}

/// A usage error quotes the arguments, so it is made again from ones that are safe to print.
fn parse_arguments() -> Command {
    Command::try_parse().unwrap_or_else(|error: clap::Error| {
        let printable = env::args_os().map(|word| terminal::printable(&word.to_string_lossy()));
        Command::try_parse_from(printable).err().unwrap_or(error).exit()
    })
}

fn main() -> ExitCode {
    match run(parse_arguments()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::report("error", &format!("{error:#}"));
            ExitCode::from(BAD_INPUT)
        }
    }
}
