//! The emulator's speed and memory against their targets: `xvfb-run cargo bench -p aee`.
//!
//! Each speed is a ratio, most of them to release 0.1, which the first run builds. It needs Linux,
//! for `/proc`, and a display.

mod common;

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

use aee_end_to_end::guest;
use aee_runtime::{Handset, Input, MemoryStorage, Package, Profile, Setup};
use aee_sdk::{Key, Millis};
use aee_session::{RunConfig, Session};
use anyhow::{Context, Result, ensure};
use common::run;

const TODAY: &str = env!("CARGO_BIN_EXE_aee");
/// Given by name, the tank would first be compared with its sources.
const TANK: &str = "assets/packages/tank.aee";
const LEVELS: [u8; 4] = [3, 6, 9, 12];

/// The best of several rounds is the one that the rest of the machine disturbed least.
fn best_seconds(rounds: u32, repeats: u32, mut work: impl FnMut()) -> f64 {
    let round = |_| -> f64 {
        let start = Instant::now();
        (0..repeats).for_each(|_| work());
        start.elapsed().as_secs_f64() / f64::from(repeats)
    };
    (0..rounds).map(round).fold(f64::MAX, f64::min)
}

fn running(package: &Package) -> Result<Handset> {
    let mut handset = Handset::new(Setup::new(Profile::LARGE, 0));
    handset.add(package.clone())?;
    handset.start(package.manifest().applets[0].class, &[])?;
    Ok(handset)
}

/// A built clone of release 0.1, which is kept in the build folder.
fn build_release() -> Result<PathBuf> {
    let folder: PathBuf = Path::new(env!("CARGO_TARGET_TMPDIR")).join(common::RELEASE_0_1);
    if !folder.exists() {
        common::clone(common::RELEASE_0_1, &folder)?;
    }
    run(&folder, "cargo", &["run", "--locked", "--release", "--", "--version"])?;
    Ok(folder)
}

fn aee_of(clone: &Path) -> PathBuf {
    clone.join("target/release/aee")
}

fn autopilot(level: u8) -> String {
    format!("run {TANK} --headless --arg autopilot --arg level={level}")
}

/// The median, over rounds in which the two take turns, of `first`'s time over `second`'s.
fn in_turns(first: impl Fn() -> Result<f64>, second: impl Fn() -> Result<f64>) -> Result<f64> {
    let mut ratios: Vec<f64> = (0..15).map(|_| Ok(first()? / second()?)).collect::<Result<_>>()?;
    ratios.sort_by(f64::total_cmp);
    Ok(ratios[ratios.len() / 2])
}

/// The CPU seconds of each command in turn, start-up included.
fn run_all(folder: &Path, aee: &Path, commands: &[String]) -> Result<f64> {
    commands.iter().map(|words| run(folder, aee, &words.split(' ').collect::<Vec<&str>>())).sum()
}

/// Release 0.1 plays its tank, and both replay that. A frame that differs fails.
fn replay_speed(release: &Path) -> Result<f64> {
    let record = |level: u8| format!("{} --for 60s --record {level}.aeerec", autopilot(level));
    run_all(release, &aee_of(release), &LEVELS.map(record))?;
    let replays: [String; 4] = LEVELS.map(|level| format!("replay {level}.aeerec --as-recorded"));
    let replay = |aee: &Path| -> Result<f64> { run_all(release, aee, &replays) };
    in_turns(|| replay(&aee_of(release)), || replay(TODAY.as_ref()))
}

/// Each plays its own tank, for a time in which neither clears a level.
fn game_speed(release: &Path) -> Result<f64> {
    let games: [String; 4] = LEVELS.map(|level| autopilot(level) + " --for 15s");
    let today: PathBuf = aee_tools::source_tree::root();
    in_turns(
        || run_all(release, &aee_of(release), &games),
        || run_all(&today, TODAY.as_ref(), &games),
    )
}

fn dispatch_in_bare_calls() -> Result<f64> {
    let empty: Package = aee_end_to_end::package_of(
        r#"(module (func (export "aee_main") (param i32 i32 i32 i32 i32) (result i32) (i32.const 1)))"#,
    );
    let mut handset: Handset = running(&empty)?;
    let three_events: f64 = best_seconds(200, 2000, || handset.input(Input::Tap(Key::Up)));

    let engine: wasmi::Engine = wasmi::Engine::new(wasmi::Config::default().consume_fuel(true));
    let mut store: wasmi::Store<()> = wasmi::Store::new(&engine, ());
    store.set_fuel(u64::MAX)?;
    let module: wasmi::Module =
        wasmi::Module::new(&engine, empty.wasm().context("it is sandboxed")?)?;
    let main: wasmi::TypedFunc<(u32, u32, u32, u32, u32), u32> =
        wasmi::Instance::new(&mut store, &module, &[])?.get_typed_func(&store, "aee_main")?;
    let bare: f64 = best_seconds(200, 6000, || {
        _ = black_box(main.call(&mut store, black_box((3, 1, 0, 0, 0))))
    });
    Ok(three_events / 3.0 / bare)
}

fn fill_in_slice_fills() -> Result<f64> {
    let filler: Package = guest(
        r#"(import "aee" "fill_rect" (func $fill (param i32 i32 i32 i32 i32) (result i64)))"#,
        "(drop (call $fill
            (i32.const 0) (i32.const 0) (i32.const 240) (i32.const 320) (local.get $word)))",
    );
    let mut handset: Handset = running(&filler)?;
    let three_fills: f64 = best_seconds(200, 50, || handset.input(Input::Tap(Key::Up)));
    let mut pixels: Vec<u16> = vec![0; 240 * 320];
    Ok(three_fills
        / 3.0
        / best_seconds(200, 150, || black_box(&mut pixels).fill(black_box(0xE031))))
}

/// Endless waves on `large`, where the whole screen changes in every frame.
fn survival(keeps_history: bool) -> Result<Session> {
    let mut config = RunConfig::new(Setup::new(Profile::LARGE, 0), &aee_test::preloaded("tank"))?;
    config.args = vec!["mode=survival".into(), "autopilot".into()];
    let mut session = Session::new(config, Box::new(MemoryStorage::default()), ())?;
    if keeps_history {
        session.keep_history();
    }
    session.start()?;
    Ok(session)
}

/// The two runs take turns, so that whatever else the machine does falls on both.
fn cpu_with_history() -> Result<f64> {
    let mut runs: [(Session, f64); 2] = [(survival(true)?, 0.0), (survival(false)?, 0.0)];
    for second in 1..=180 {
        for (session, seconds) in &mut runs {
            *seconds += best_seconds(1, 1, || session.run_until(Millis::seconds(second)));
        }
    }
    ensure!(!runs[0].0.is_over(), "the tank did not play for the whole time");
    Ok(runs[0].1 / runs[1].1)
}

/// By then the history is full. Freed memory would hide some of it, so this is measured first.
fn history_megabytes() -> Result<f64> {
    let peak = || -> Result<f64> { peak_kib(std::process::id()).context("no /proc") };
    survival(false)?.run_until(Millis::seconds(180));
    let without: f64 = peak()?;
    survival(true)?.run_until(Millis::seconds(180));
    Ok((peak()? - without) * 1024.0 / 1e6)
}

fn history_seconds() -> Result<f64> {
    let mut session: Session = survival(true)?;
    session.run_until(Millis::seconds(180));
    let end: Millis = session.now();
    session.rewind(end)?;
    Ok((end - session.now()).0 as f64 / 1000.0)
}

/// Runs `aee` to its end, and returns the last reading taken of the process while it lived.
fn probe(aee: &Path, words: &str, read: fn(u32) -> Option<f64>) -> Result<Option<f64>> {
    let data: tempfile::TempDir = tempfile::tempdir()?;
    let mut command = Command::new(aee);
    command
        .args(words.split(' '))
        .arg("--data-dir")
        .arg(data.path())
        .stdout(Stdio::null())
        .env("RUST_LOG", "aee=error");
    let mut child: Child = command.spawn()?;
    let mut last: Option<f64> = None;
    while child.try_wait()?.is_none() {
        last = read(child.id()).or(last);
        std::thread::sleep(Duration::from_millis(1));
    }
    ensure!(child.wait()?.success(), "`aee {words}` failed");
    Ok(last)
}

fn cpu_seconds(process: u32) -> Option<f64> {
    let nanos: f64 = std::fs::read_to_string(format!("/proc/{process}/schedstat"))
        .ok()?
        .split(' ')
        .next()?
        .parse()
        .ok()?;
    Some(nanos / 1e9)
}

fn peak_kib(process: u32) -> Option<f64> {
    std::fs::read_to_string(format!("/proc/{process}/status"))
        .ok()?
        .split("VmHWM:")
        .nth(1)?
        .split_whitespace()
        .next()?
        .parse()
        .ok()
}

/// The whole life of a process that shows one frame, which is more than the wait for that frame.
fn first_frame_time(release: &Path) -> Result<f64> {
    let life = |aee: &Path, tree: &Path| -> Result<f64> {
        let start = Instant::now();
        probe(aee, &format!("run {} --for 1ms", tree.join(TANK).display()), |_| None)?;
        Ok(start.elapsed().as_secs_f64())
    };
    let today: PathBuf = aee_tools::source_tree::root();
    in_turns(|| life(TODAY.as_ref(), &today), || life(&aee_of(release), release))
}

/// The difference between two runs leaves out start-up.
fn idle_cpu(release: &Path) -> Result<f64> {
    let idle = |aee: &Path| -> Result<f64> {
        let cpu = |time: &str| -> Result<f64> {
            probe(aee, &format!("run launcher --for {time}"), cpu_seconds)?.context("no /proc")
        };
        Ok(cpu("11s")? - cpu("1s")?)
    };
    Ok(idle(TODAY.as_ref())? / idle(&aee_of(release))?)
}

fn memory_growth() -> Result<f64> {
    let peak = |time: &str| -> Result<f64> {
        let words: String = format!("run tank --headless --sandbox --arg enemies=8 --for {time}");
        probe(TODAY.as_ref(), &words, peak_kib)?.context("no /proc")
    };
    Ok(peak("60m")? / peak("2m")?)
}

fn main() -> Result<ExitCode> {
    const ENDLESS: f64 = f64::INFINITY;
    let release: PathBuf = build_release()?;
    Ok(common::report(&[
        ("a full history of the tank on large, MB", &history_megabytes, 0.0..64.0),
        ("how far back that reaches, s", &history_seconds, 60.0..ENDLESS),
        ("CPU with that history, over that without", &cpu_with_history, 0.0..1.15),
        ("speed of replaying 0.1's tank, over 0.1's", &|| replay_speed(&release), 1.4..ENDLESS),
        ("speed of today's tank, over 0.1's", &|| game_speed(&release), 1.0..ENDLESS),
        ("an empty event, in bare wasmi calls", &dispatch_in_bare_calls, 0.0..5.0),
        ("a full-screen fill, in slice fills", &fill_in_slice_fills, 0.0..2.0),
        ("launch to first frame and exit, over 0.1's", &|| first_frame_time(&release), 0.0..1.5),
        ("CPU of a still window, over 0.1's", &|| idle_cpu(&release), 0.0..1.5),
        ("peak memory after an hour, over that after two minutes", &memory_growth, 0.0..1.05),
    ]))
}
