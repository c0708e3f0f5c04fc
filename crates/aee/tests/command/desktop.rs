//! A display of its own for each test of the real window. It needs Xvfb, xdotool and ImageMagick.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use aee_tools::recordings;

use crate::sandpit::{Ran, Sandpit, module, on};

/// Kills its process when the test ends, however it ends.
pub struct Running(pub Option<Child>);

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(mut child) = self.0.take() {
            child.kill().and_then(|()| child.wait()).ok();
        }
    }
}

#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let mut tries = (0..1800).map(|_| std::thread::sleep(Duration::from_millis(100)));
    assert!(tries.any(|()| holds()), "it never happened that {what}");
}

pub struct Desktop {
    emulator: Running,
    window: String,
    pub display: String,
    pub pit: Sandpit,
    sockets: tempfile::TempDir,
    _server: Running,
}

pub const RED: [u8; 3] = [255, 0, 0];

impl Desktop {
    pub fn new() -> Self {
        Self::with_screen("1400x1100x24")
    }

    pub fn with_screen(screen: &str) -> Self {
        let mut server = Command::new("Xvfb");
        server
            .args(format!("-displayfd 1 -screen 0 {screen} -nolisten tcp -noreset").split(' '))
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut server = server.spawn().unwrap();
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let pit = Sandpit::new();
        let red_with_a_dot = "
            (drop (call $fill
                (i32.const 0) (i32.const 0) (i32.const 999) (i32.const 999) (i32.const 0xF800)))
            (drop (call $fill
                (i32.const 9) (i32.const 9) (i32.const 1) (i32.const 1) (i32.const 0x1F)))
            (drop (call $update))";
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

    pub fn tool(&self, words: &str) -> Vec<u8> {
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
    pub fn sound_socket(&self) -> String {
        self.sockets.path().join("pulse").display().to_string()
    }

    pub fn open(self, words: &str) -> Self {
        let command = self.pit.command(words);
        self.open_with(command)
    }

    pub fn open_with(mut self, mut command: Command) -> Self {
        command
            .args(["--record", "run.aeerec"])
            .env("DISPLAY", &self.display)
            .env("XMODIFIERS", "@im=ibus")
            .env("CARGO_TARGET_DIR", crate::authoring::shared_target());
        command.env("PULSE_SERVER", self.sound_socket());
        self.emulator = Running(Some(command.spawn().unwrap()));
        self.window = String::from_utf8(self.tool("timeout 180 xdotool search --sync --name ^AEE"))
            .unwrap()
            .trim()
            .into();
        self.tool("xdotool windowfocus --sync WINDOW sleep 0.3");
        self
    }

    pub fn title(&self) -> String {
        String::from_utf8(self.tool("xdotool getwindowname WINDOW")).unwrap().trim().into()
    }

    pub fn lose_focus(&self) {
        let root = String::from_utf8(self.tool("xdotool search --maxdepth 0 --name ^")).unwrap();
        self.tool(&format!("xdotool mousemove 1390 1090 windowfocus {root} sleep 0.5"));
    }

    pub fn has_size(&self, size: &str) -> bool {
        String::from_utf8(self.tool("xdotool getwindowgeometry WINDOW")).unwrap().contains(size)
    }

    pub fn count(&self, is_wanted: impl Fn([u8; 3]) -> bool) -> usize {
        self.tool("import -window WINDOW -depth 8 rgb:-")
            .as_chunks()
            .0
            .iter()
            .filter(|pixel| is_wanted(**pixel))
            .count()
    }

    pub fn count_near(&self, color: [u8; 3]) -> usize {
        self.count(|pixel| pixel.iter().zip(color).all(|(one, other)| one.abs_diff(other) < 4))
    }

    /// The emulator has seen all earlier keys once it has answered the screenshot key.
    pub fn settle(&self) {
        std::fs::remove_file(self.pit.path("aee-001.png")).ok();
        self.tool("xdotool key F12");
        eventually("a screenshot was saved", || self.pit.path("aee-001.png").exists());
    }

    /// Asks the emulator to end, and returns the inputs that the handset had.
    pub fn close(&mut self) -> (Ran, String) {
        self.close_by("kill -TERM PROCESS")
    }

    pub fn close_by(&mut self, words: &str) -> (Ran, String) {
        self.settle();
        self.tool(&words.replace("PROCESS", &self.emulator.0.as_ref().unwrap().id().to_string()));
        let ran = Ran::of(self.emulator.0.take().unwrap()).expect(0, &["EVT_APP_STOP"]);
        let recording = recordings::read(&self.pit.path("run.aeerec")).unwrap();
        let inputs = recording.replay.script.steps().iter().map(|(_, input)| input.to_string());
        (ran, inputs.collect::<Vec<_>>().join(", "))
    }
}

pub fn taps(keys: &str) -> String {
    keys.split(' ').map(|key| format!("press {key}, release {key}")).collect::<Vec<_>>().join(", ")
}
