//! The emulator's speed and memory against their targets: `xvfb-run cargo bench -p aee`.
//!
//! Four of the figures read `/proc`, and two need a display.

use std::hint::black_box;
use std::process::{Child, Command, ExitCode, Stdio};
use std::time::{Duration, Instant};

use aee_end_to_end::guest;
use aee_runtime::{Handset, Input, MemoryStorage, Package, Profile, Setup};
use aee_sdk::{Key, Millis};
use aee_session::{RunConfig, Session};
use anyhow::{Context, Result, ensure};

/// The best of several rounds is the one that the rest of the machine disturbed least.
fn best_seconds(rounds: u32, repeats: u32, mut work: impl FnMut()) -> f64 {
    let round = |_| -> f64 {
        let start = Instant::now();
        (0..repeats).for_each(|_| work());
        start.elapsed().as_secs_f64() / f64::from(repeats)
    };
    (0..rounds).map(round).fold(f64::MAX, f64::min)
}

fn running(package: &Package, args: &[&str]) -> Result<Handset> {
    let mut handset = Handset::new(Setup::new(Profile::LARGE, 0));
    handset.add(package.clone())?;
    handset.start(
        package.manifest().applets[0].class,
        &args.iter().map(|&arg| arg.into()).collect::<Vec<String>>(),
    )?;
    Ok(handset)
}

fn times_real_time(args: &[&str]) -> Result<f64> {
    const PLAYED: Millis = Millis::seconds(10);
    let tank: Package = aee_test::preloaded("tank");
    let mut handsets: Vec<Handset> = (0..9).map(|_| running(&tank, args)).collect::<Result<_>>()?;
    let mut each = handsets.iter_mut();
    let seconds: f64 = best_seconds(9, 1, || {
        each.next().into_iter().for_each(|handset| handset.run_until(PLAYED))
    });
    ensure!(handsets[0].report().frames > 250, "the tank did not play for the whole time");
    Ok(PLAYED.0 as f64 / 1000.0 / seconds)
}

fn dispatch_in_bare_calls() -> Result<f64> {
    let empty: Package = aee_end_to_end::package_of(
        r#"(module (func (export "aee_main") (param i32 i32 i32 i32 i32) (result i32) (i32.const 1)))"#,
    );
    let mut handset: Handset = running(&empty, &[])?;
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
    let mut handset: Handset = running(&filler, &[])?;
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
fn probe(words: &str, read: fn(u32) -> Option<f64>) -> Result<Option<f64>> {
    let data: tempfile::TempDir = tempfile::tempdir()?;
    let mut command = Command::new(env!("CARGO_BIN_EXE_aee"));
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
fn first_frame_millis() -> Result<f64> {
    let tank: tempfile::NamedTempFile = tempfile::Builder::new().suffix(".aee").tempfile()?;
    std::fs::write(&tank, aee_test::preloaded("tank").to_bytes()?)?;
    let words: String = format!("run {} --for 1ms", tank.path().display());
    probe(&words, |_| None)?;
    Ok(1000.0 * best_seconds(5, 1, || _ = probe(&words, |_| None)))
}

/// The difference between two runs leaves out start-up.
fn idle_percent() -> Result<f64> {
    let cpu = |time: &str| -> Result<f64> {
        probe(&format!("run launcher --for {time}"), cpu_seconds)?.context("no /proc")
    };
    Ok(100.0 * (cpu("11s")? - cpu("1s")?) / 10.0)
}

fn memory_growth() -> Result<f64> {
    let peak = |time: &str| -> Result<f64> {
        probe(&format!("run tank --headless --sandbox --arg enemies=8 --for {time}"), peak_kib)?
            .context("no /proc")
    };
    Ok(peak("60m")? / peak("2m")?)
}

fn main() -> ExitCode {
    type Row = (&'static str, fn() -> Result<f64>, std::ops::Range<f64>);
    let rows: [Row; 9] = [
        ("a full history of the tank on large, MB", history_megabytes, 0.0..64.0),
        ("how far back that reaches, s", history_seconds, 60.0..f64::INFINITY),
        ("CPU with that history, over that without", cpu_with_history, 0.0..1.15),
        (
            "tank on large, level 3 on autopilot, times real time",
            || times_real_time(&["level=3", "autopilot"]),
            100.0..f64::INFINITY,
        ),
        ("an empty event, in bare wasmi calls", dispatch_in_bare_calls, 0.0..5.0),
        ("a full-screen fill, in slice fills", fill_in_slice_fills, 0.0..2.0),
        ("launch to first frame and exit, ms", first_frame_millis, 0.0..200.0),
        ("a still window, % of a core", idle_percent, 0.0..3.0),
        ("peak memory after an hour, over that after two minutes", memory_growth, 0.0..1.05),
    ];
    let mut code = ExitCode::SUCCESS;
    for (name, measure, target) in rows {
        let figure: Result<f64> = measure();
        let is_met: bool = figure.as_ref().is_ok_and(|figure| target.contains(figure));
        let shown: String =
            figure.map_or_else(|error| format!("{error:#}"), |figure| format!("{figure:.2}"));
        println!(
            "{name:<58}{shown:>10}  {} {target:?}",
            if is_met { "within" } else { "NOT within" }
        );
        code = if is_met { code } else { ExitCode::FAILURE };
    }
    code
}
