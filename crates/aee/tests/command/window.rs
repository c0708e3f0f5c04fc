//! The real window, on a display of its own. These need Xvfb, xdotool, setxkbmap, ImageMagick and PulseAudio.

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use aee_tools::recordings;

use crate::sandpit::{Ran, Sandpit, module, on, painter};

/// Kills its process when the test ends, however it ends.
struct Running(Option<Child>);

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(mut child) = self.0.take() {
            child.kill().and_then(|()| child.wait()).ok();
        }
    }
}

#[track_caller]
fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let mut tries = (0..1800).map(|_| std::thread::sleep(Duration::from_millis(100)));
    assert!(tries.any(|()| holds()), "it never happened that {what}");
}

struct Desktop {
    emulator: Running,
    window: String,
    display: String,
    pit: Sandpit,
    sockets: tempfile::TempDir,
    _server: Running,
}

const RED: [u8; 3] = [255, 0, 0];
const GLOW: [u8; 3] = [0xF8, 0xBF, 0x5E];

impl Desktop {
    fn new() -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args("-displayfd 1 -screen 0 1400x1100x24 -nolisten tcp -noreset".split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = server.spawn().unwrap();
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let pit = Sandpit::new();
        let red_with_a_dot = "(drop (call $fill (i32.const 0) (i32.const 0) (i32.const 999) (i32.const 999) (i32.const 0xF800)))
            (drop (call $fill (i32.const 9) (i32.const 9) (i32.const 1) (i32.const 1) (i32.const 0x1F))) (drop (call $update))";
        pit.package("red", &module(&on(0, red_with_a_dot)));
        Self {
            emulator: Running(None),
            window: String::new(),
            display: format!(":{number}"),
            pit,
            sockets: tempfile::tempdir().unwrap(),
            _server: Running(Some(server)),
        }
    }

    fn tool(&self, words: &str) -> Vec<u8> {
        let words: Vec<String> =
            words.split_whitespace().map(|word| word.replace("WINDOW", &self.window)).collect();
        let output = Command::new(&words[0])
            .args(&words[1..])
            .env("DISPLAY", &self.display)
            .output()
            .unwrap();
        assert!(output.status.success(), "{words:?}: {}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    }

    /// No server is there unless the test starts one. Its path cannot have spaces.
    fn sound_socket(&self) -> String {
        self.sockets.path().join("pulse").display().to_string()
    }

    fn open(mut self, words: &str) -> Self {
        let mut command = self.pit.command(&format!("{words} --record run.aeerec"));
        command
            .env("DISPLAY", &self.display)
            .env("XMODIFIERS", "@im=ibus")
            .env("CARGO_TARGET_DIR", crate::authoring::shared_target());
        command.env("PULSE_SERVER", self.sound_socket());
        self.emulator = Running(Some(command.spawn().unwrap()));
        self.window =
            String::from_utf8(self.tool("timeout 180 xdotool search --sync --name ^AEE$"))
                .unwrap()
                .trim()
                .into();
        self.tool("xdotool windowfocus --sync WINDOW sleep 0.3");
        self
    }

    fn count(&self, is_wanted: impl Fn([u8; 3]) -> bool) -> usize {
        self.tool("import -window WINDOW -depth 8 rgb:-")
            .as_chunks()
            .0
            .iter()
            .filter(|pixel| is_wanted(**pixel))
            .count()
    }

    fn count_near(&self, color: [u8; 3]) -> usize {
        self.count(|pixel| pixel.iter().zip(color).all(|(one, other)| one.abs_diff(other) < 4))
    }

    /// The emulator has seen all earlier keys once it has answered the screenshot key.
    fn settle(&self) {
        std::fs::remove_file(self.pit.path("aee-001.png")).ok();
        self.tool("xdotool key F12");
        eventually("a screenshot was saved", || self.pit.path("aee-001.png").exists());
    }

    /// Asks the emulator to end, and returns the inputs that the handset had.
    fn close(&mut self) -> (Ran, String) {
        self.settle();
        self.tool(&format!("kill -TERM {}", self.emulator.0.as_ref().unwrap().id()));
        let ran = Ran::of(self.emulator.0.take().unwrap()).expect(0, &["EVT_APP_STOP"]);
        let recording = recordings::read(&self.pit.path("run.aeerec")).unwrap();
        (
            ran,
            recording
                .replay
                .script
                .steps()
                .iter()
                .map(|(_, input)| input.to_string())
                .collect::<Vec<_>>()
                .join(", "),
        )
    }
}

fn taps(keys: &str) -> String {
    keys.split(' ').map(|key| format!("press {key}, release {key}")).collect::<Vec<_>>().join(", ")
}

#[test]
#[ignore = "needs Xvfb"]
fn the_tank_plays_and_its_recording_replays() {
    let mut desktop = Desktop::new().open("run tank");
    desktop.tool("xdotool key Return sleep 1 key Return sleep 1 key Return sleep 1 key Return sleep 1 keydown Up key space sleep 1 keyup Up");
    desktop.tool("xdotool key F11 F3 sleep 0.3 key F3 sleep 0.3 key F11 Escape sleep 0.3");
    let (ran, inputs) = desktop.close();
    assert!(inputs.contains("call, hangup"), "{inputs}");
    assert!(
        ran.err.lines().all(|line| line.contains(" tank] ") || line.contains("aee-00")),
        "no sound device is no news: {}",
        ran.err
    );
    ran.expect(0, &["level 1 started", "Saved aee-001.gif"]);
    desktop.pit.run("replay run.aeerec").expect(0, &["matches"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn auto_repeat_makes_no_presses_no_tap_is_lost_and_no_key_sticks() {
    let mut desktop = Desktop::new().open("run red.aee");
    desktop.tool("xdotool keydown Up keydown w sleep 1 keyup Up keyup w key --delay 0 space space asterisk numbersign 8");
    desktop.tool("xdotool keydown Left keydown Down");
    desktop.settle();
    let root = String::from_utf8(desktop.tool("xdotool search --maxdepth 0 --name ^")).unwrap();
    desktop.tool(&format!("xdotool mousemove 1390 1090 windowfocus {root} sleep 0.5 keyup Left keyup Down windowfocus --sync WINDOW"));
    assert_eq!(
        desktop.close().1,
        taps("up select select star pound 8")
            + ", press left, press down, release down, release left"
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn arrows_enter_and_digits_work_on_azerty_dvorak_and_russian() {
    for layout in ["fr", "us -variant dvorak", "ru"] {
        let desktop = Desktop::new();
        desktop.tool(&format!("setxkbmap {layout}"));
        let mut desktop = desktop.open("run red.aee");
        desktop.tool("xdotool key Up Left Return space BackSpace 5");
        assert_eq!(desktop.close().1, taps("up left select select clr 5"), "{layout}");
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_can_be_remapped_and_clicked_and_light_up() {
    let desktop = Desktop::new();
    desktop
        .pit
        .write("data/settings.toml", "\u{FEFF}[keys]\r\nUP = ['z', 'f9']\r\nselect = 'W'\r\n");
    let mut desktop = desktop.open("run red.aee --data-dir data");
    desktop.tool("xdotool key z F9 Up w");
    eventually("no key is lit", || desktop.count_near(GLOW) == 0);
    desktop.tool("xdotool mousemove --window WINDOW 898 338 mousedown 1");
    eventually("the key is lit", || desktop.count_near(GLOW) > 0);
    desktop.tool("xdotool mouseup 1");
    eventually("no key is lit", || desktop.count_near(GLOW) == 0);
    assert_eq!(desktop.close().1, taps("up up select 5"));
}

#[test]
#[ignore = "needs Xvfb"]
fn the_screen_is_scaled_by_whole_numbers_with_and_without_the_handset() {
    let desktop = Desktop::new().open("run red.aee --device basic");
    let steps = [
        ("sleep 0", 4),
        ("windowsize WINDOW 901 707", 3),
        ("key F2", 4),
        ("windowsize WINDOW 333 555", 2),
        ("windowsize WINDOW 9 9", 0),
        ("windowsize WINDOW 130 200", 1),
    ];
    for (step, scale) in steps {
        desktop.tool(&format!("xdotool {step}"));
        let counts =
            || (desktop.count(|pixel| pixel == RED), desktop.count(|pixel| pixel == [0, 0, 255]));
        eventually(step, || counts() == ((120 * 160 - 1) * scale * scale, scale * scale));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn pause_holds_the_clock_and_a_step_runs_one_event() {
    let desktop = Desktop::new();
    desktop.pit.package("paint", &painter(1));
    let mut desktop = desktop.open("run paint.aee");
    desktop.tool("xdotool key F6 F7 1 sleep 0.5 key F7 F7 sleep 0.5 key 2");
    desktop.close();
    let recording = recordings::read(&desktop.pit.path("run.aeerec")).unwrap();
    let steps = recording.replay.script.steps();
    assert_eq!((steps[2].0 - steps[0].0).0, 200);
}

#[test]
#[ignore = "needs Xvfb"]
fn watch_restarts_on_save_and_shows_a_compile_error_without_closing() {
    let desktop = Desktop::new();
    desktop.pit.run("new watched").expect(0, &[]);
    let source = String::from_utf8(desktop.pit.read("watched/src/lib.rs")).unwrap();
    let mut desktop = desktop.open("run watched --watch");

    desktop.pit.write("watched/src/lib.rs", source.replace("Color::hex(0x14284B)", "Color::REDD"));
    eventually("the error is shown", || desktop.count_near([0xF7, 0x55, 0x4A]) > 100);
    desktop.pit.write("watched/src/lib.rs", source.replace("Color::hex(0x14284B)", "Color::RED"));
    eventually("the new build runs", || desktop.count(|pixel| pixel == RED) > 100_000);

    desktop.close().0.expect(0, &["REDD"]);
}

#[test]
#[ignore = "needs Xvfb and PulseAudio"]
fn a_tone_reaches_a_real_sound_server_at_its_pitch() {
    let desktop = Desktop::new();
    let (socket, home) = (desktop.sound_socket(), desktop.pit.path(""));
    let mut server = Command::new("pulseaudio");
    server.args([
        "-n",
        "--daemonize=no",
        "--exit-idle-time=-1",
        "-L",
        "module-null-sink sink_name=test rate=44100",
        "-L",
    ]);
    server
        .arg(format!("module-native-protocol-unix socket={socket} auth-anonymous=1"))
        .env("HOME", &home)
        .env("XDG_RUNTIME_DIR", &home);
    let _server = Running(Some(server.stderr(Stdio::null()).spawn().unwrap()));
    eventually("the sound server listens", || std::path::Path::new(&socket).exists());
    let mut recorder = Command::new("timeout");
    recorder.args("60 parec -d test.monitor --format=s16le --channels=1 --rate=44100 --latency-msec=20 -s".split(' ')).arg(&socket);
    let mut recorder = Running(Some(recorder.stdout(Stdio::piped()).spawn().unwrap()));
    let heard = BufReader::new(recorder.0.as_mut().unwrap().stdout.take().unwrap());
    desktop.pit.package(
        "tone",
        &module(&on(
            0,
            "(drop (call $tones (i32.const 0) (i32.const 1) (i32.const 16) (i32.const 4)))",
        )),
    );
    let _desktop = desktop.open("run tone.aee");

    let mut bytes = heard.bytes().map(Result::unwrap);
    let samples = std::iter::from_fn(|| Some(i16::from_le_bytes([bytes.next()?, bytes.next()?])));
    // A busy machine may leave gaps of silence, which say nothing of the pitch.
    let second: Vec<i16> = samples.filter(|sample| sample.abs() > 100).take(44_100).collect();
    let rises = second.windows(2).filter(|pair| pair[0] < 0 && pair[1] > 0).count();
    assert!((435..=445).contains(&rises), "{rises} Hz");
}
