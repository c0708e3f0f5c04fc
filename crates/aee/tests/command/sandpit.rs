//! A folder of its own for each test, and small packages to run in it.

use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use aee_runtime::{Manifest, Package, Resources};

pub struct Sandpit(tempfile::TempDir);

pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Ran {
    pub fn of(child: Child) -> Self {
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    /// Asserts the exit code, and that either stream has each of the texts.
    #[track_caller]
    pub fn expect(self, code: i32, texts: &[&str]) -> Self {
        let all = format!("{}{}", self.out, self.err);
        assert!(
            self.code == Some(code) && texts.iter().all(|text| all.contains(text)),
            "exit {:?}, wanting {code} and {texts:?}:\n{all}",
            self.code
        );
        self
    }
}

pub fn source_tree() -> PathBuf {
    aee_tools::source_tree::root()
}

/// A path as [`Sandpit::run`] takes it.
pub fn quoted(path: PathBuf) -> String {
    shell_words::quote(path.to_str().unwrap()).into()
}

impl Sandpit {
    pub fn new() -> Self {
        Self(tempfile::Builder::new().prefix("aee 测试 ").tempdir().unwrap())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }

    pub fn pack(&self, file: &str, manifest: Manifest, module: &Package) -> &Self {
        let package =
            Package::sandboxed(manifest, Resources::new(), module.wasm().unwrap().into()).unwrap();
        self.write(file, package.to_bytes().unwrap())
    }

    /// Writes `NAME.aee`.
    pub fn package(&self, name: &str, module: &Package) -> &Self {
        self.pack(&format!("{name}.aee"), Manifest::new(name), module)
    }

    /// `aee` with these words, kept away from the user's own data, display and temporary folder.
    pub fn command(&self, words: &str) -> Command {
        self.command_of(env!("CARGO_BIN_EXE_aee"), words)
    }

    pub fn command_of(&self, program: &str, words: &str) -> Command {
        let mut command = Command::new(program);
        command.args(shell_words::split(words).unwrap()).current_dir(self.0.path());
        command
            .env("AEE_DATA_DIR", self.path("home/aee"))
            .env("TMP", self.0.path())
            .env("TMPDIR", self.0.path())
            .env_remove("DISPLAY")
            .env_remove("RUST_LOG");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, words: &str) -> Ran {
        Ran::of(self.command(words).spawn().unwrap())
    }
}

const IMPORTS: &str = r#"
    (import "aee" "fill_rect" (func $fill (param i32 i32 i32 i32 i32) (result i64)))
    (import "aee" "update_screen" (func $update (result i64)))
    (import "aee" "set_timer" (func $timer (param i32 i32) (result i64)))
    (import "aee" "next_random" (func $random (result i64)))
    (import "aee" "write_log" (func $log (param i32 i32 i32) (result i64)))
    (import "aee" "read_file" (func $read (param i32 i32 i32 i32 i32 i32) (result i64)))
    (import "aee" "write_file" (func $write (param i32 i32 i32 i32) (result i64)))
    (import "aee" "play_tones" (func $tones (param i32 i32 i32 i32) (result i64)))
    (data (i32.const 0) "hi \1b[2J\"")
    (data (i32.const 16) "\b8\01\d0\07")
    (data (i32.const 1020) "save")"#;

/// A module that may use the calls above. The file name `save` is at 1020, just before its buffer.
pub fn module(handler: &str) -> Package {
    aee_end_to_end::guest(IMPORTS, handler)
}

pub fn on(code: u16, body: &str) -> String {
    format!("(if (i32.eq (local.get $code) (i32.const {code})) (then {body}))")
}

/// Every 100 ms and at each key, paints a colour made of `tint`, the key, the saved file and chance.
pub fn painter(tint: u16) -> Package {
    let greet = on(0, "(drop (call $log (i32.const 3) (i32.const 0) (i32.const 8)))");
    let paint = format!(
        "(drop (call $read (i32.const 0) (i32.const 0) (i32.const 1020) (i32.const 4)
            (i32.const 1024) (i32.const 4)))
        (drop (call $fill (i32.const 0) (i32.const 0) (i32.const 999) (i32.const 999)
            (i32.add (i32.add (i32.wrap_i64 (call $random)) (i32.load (i32.const 1024)))
                (i32.mul (local.get $word) (i32.const {tint})))))
        (drop (call $update))"
    );
    let tick = paint.clone() + "(drop (call $timer (i32.const 0) (i32.const 100)))";
    module(&(greet + &on(0, &tick) + &on(0x5800, &tick) + &on(0x100, &paint)))
}

pub const SAVE_BYTES: usize = 60_000;

/// In each event, replaces its file with one byte over and over: a new byte each time.
pub fn saver() -> Package {
    module(&format!(
        "(memory.fill (i32.const 1024) (i32.wrap_i64 (call $random)) (i32.const {SAVE_BYTES}))
        (drop (call $write (i32.const 0) (i32.const 4) (i32.const 1020) (i32.const {})))
        (drop (call $timer (i32.const 0) (i32.const 1)))",
        SAVE_BYTES + 4
    ))
}
