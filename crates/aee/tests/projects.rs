//! A project builds wherever Cargo would build it, with the flags that Cargo would give it.

use std::fs;
use std::process::Command;

/// Where the wasm target is not rustup's, this holds the flags that find it.
const WASM_FLAGS: &str = "CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS";
const MANIFEST: &str = "[package]\nname = 'game'\nversion = '1.0.0'\nedition = '2024'\n";
/// An applet with no dependencies, which builds in a moment. It answers 1 to everything.
const APPLET: &str = r#"
    #[cfg_attr(target_family = "wasm", unsafe(export_name = "aee_main"))]
    #[cfg_attr(not(target_family = "wasm"), unsafe(export_name = "aee_main_game"))]
    extern "C" fn entry(_: u32, _: u32, _: u32, _: u32, _: u32) -> usize { 1 }"#;
const RUN: &str = "--headless --for 1ms";

struct Folder(tempfile::TempDir);

impl Folder {
    /// With a project at `path`, whose manifest ends in `rest`.
    fn with_project(path: &str, rest: &str) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write(&format!("{path}/Cargo.toml"), &format!("{MANIFEST}{rest}"));
        folder.write(&format!("{path}/src/lib.rs"), APPLET);
        folder
    }

    fn write(&self, name: &str, text: &str) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    #[cfg(unix)]
    fn link(&self, name: &str, to: &str) {
        std::os::unix::fs::symlink(to, self.0.path().join(name)).unwrap();
    }

    /// Answers whether it succeeded, and what it said.
    fn run(&self, words: &str, variables: &[(&str, &str)]) -> (bool, String) {
        let mut aee = Command::new(env!("CARGO_BIN_EXE_aee"));
        aee.args(words.split(' ')).current_dir(self.0.path());
        aee.env("XDG_DATA_HOME", self.0.path()).env("CARGO_TARGET_DIR", "built");
        aee.env_remove(WASM_FLAGS).env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
        let output = aee.envs(variables.iter().copied()).output().unwrap();
        (output.status.success(), String::from_utf8_lossy(&output.stderr).into())
    }

    #[track_caller]
    fn succeeds(&self, words: &str, variables: &[(&str, &str)]) {
        let (has_succeeded, said) = self.run(words, variables);
        assert!(has_succeeded, "{words}: {said}");
    }
}

#[cfg(unix)]
#[test]
fn links_may_lead_to_a_project_into_a_workspace_or_out_of_one() {
    let folder = Folder::with_project("real/game", "[workspace]");
    folder.link("link", "real");
    folder.link("real/game/src/.#lib.rs", "an editor's lock");
    folder.link("real/game/src/gone.rs", "nowhere");
    folder.write("real/game/resources/a", "");
    folder.link("real/game/resources/.#a", "an editor's lock");
    folder.succeeds(&format!("run link/game {RUN}"), &[]);

    for (project, link, to, named) in
        [("all/game", "short", "all/game", "short"), ("apart", "all/game", "../apart", "all/game")]
    {
        let folder = Folder::with_project(project, "license.workspace = true");
        folder.write("all/Cargo.toml", "[workspace]\nmembers = ['game']\npackage.license = 'MIT'");
        folder.link(link, to);
        folder.succeeds(&format!("run {named} {RUN}"), &[]);
    }
}

#[test]
fn a_native_build_is_for_this_machine_whatever_the_default_target() {
    let folder = Folder::with_project("game", "[workspace]");
    let run = format!("run game {RUN}");
    folder.succeeds(&run, &[("CARGO_BUILD_TARGET", "wasm32-unknown-unknown")]);
    for target in ["'wasm32-unknown-unknown'", "['wasm32-unknown-unknown', 'thumbv6m-none-eabi']"] {
        folder.write("game/.cargo/config.toml", &format!("build.target = {target}"));
        folder.succeeds(&run, &[]);
    }
}

#[test]
fn the_named_project_is_built_whatever_its_crate_type_and_its_workspaces_default_members() {
    let rest = "[lib]\ncrate-type = ['staticlib']
        [workspace]\nmembers = ['tool']\ndefault-members = ['tool']";
    let folder = Folder::with_project("game", rest);
    folder.write("game/tool/Cargo.toml", &MANIFEST.replace("game", "tool"));
    folder.write("game/tool/src/main.rs", "fn main() {}");
    folder.succeeds(&format!("run game {RUN}"), &[]);
}

#[cfg(feature = "wasm-target")]
#[test]
fn a_sandboxed_build_gets_the_users_flags_from_wherever_cargo_would_take_them() {
    let folder = Folder::with_project("game", "[workspace]");
    let check = r#"#[cfg(any(not(wanted), outranked))] compile_error!("the flags are wrong");"#;
    folder.write("game/src/lib.rs", &format!("#![allow(unexpected_cfgs)] {check} {APPLET}"));
    let flags = std::env::var(WASM_FLAGS).unwrap_or_default() + " --cfg wanted";
    let list: Vec<&str> = flags.split_whitespace().collect();
    let outranked = "build.rustflags = '--cfg outranked'\n";
    let target = "target.wasm32-unknown-unknown.rustflags";
    for (config, variable) in [
        (format!("build.rustflags = {list:?}"), None),
        (format!("build.rustflags = '{flags}'"), None),
        (format!("{outranked}{target} = {list:?}"), None),
        (format!("{outranked}{target} = '{flags}'"), None),
        (format!("{outranked}target.'cfg(target_arch = \"wasm32\")'.rustflags = '{flags}'"), None),
        (format!("{target} = '--cfg outranked'"), Some("RUSTFLAGS")),
        (format!("build.rustflags = '{flags}'\n{target} = '{flags}'"), None),
        (outranked.into(), Some(WASM_FLAGS)),
        (String::new(), Some("CARGO_BUILD_RUSTFLAGS")),
    ] {
        folder.write("game/.cargo/config.toml", &config);
        folder.succeeds("pack game", variable.map(|name| (name, &*flags)).as_slice());
    }
}

#[cfg(feature = "wasm-target")]
#[test]
fn a_rust_crates_constructors_run_once_in_the_sandbox() {
    let folder = Folder::with_project("game", "[workspace]");
    let applet = r#"
        use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
        static RUNS: AtomicUsize = AtomicUsize::new(0);
        extern "C" fn construct() { RUNS.fetch_add(1, SeqCst); }
        #[used]
        #[unsafe(link_section = ".init_array")]
        static CONSTRUCTOR: extern "C" fn() = construct;
        #[unsafe(no_mangle)]
        extern "C" fn aee_main(_: u32, _: u32, _: u32, _: u32, _: u32) -> bool {
            RUNS.load(SeqCst) == 1
        }"#;
    folder.write("game/src/lib.rs", applet);
    let flags = std::env::var(WASM_FLAGS).unwrap_or_default();
    folder.succeeds(&format!("run game --sandbox {RUN}"), &[(WASM_FLAGS, &flags)]);
}

#[cfg(feature = "wasm-target")]
#[test]
fn what_the_sandbox_lacks_comes_with_a_remedy_that_works() {
    let folder = Folder(tempfile::tempdir().unwrap());
    folder.succeeds("new game", &[]);
    let read = |name: &str| fs::read_to_string(folder.0.path().join(name)).unwrap();
    let (manifest, source) = (read("game/Cargo.toml"), read("game/src/lib.rs"));
    let flags = std::env::var(WASM_FLAGS).unwrap_or_default();
    let run = |dependency: &str, line: &str| {
        folder.write(
            "game/Cargo.toml",
            &manifest.replace("[dependencies]", &format!("[dependencies]\n{dependency}")),
        );
        folder.write(
            "game/src/lib.rs",
            &source.replace("match event", &format!("{line} match event")),
        );
        folder.run(&format!("run game --sandbox {RUN}"), &[(WASM_FLAGS, &flags)])
    };
    let timer = "shell.cancel_timer(TimerId(1));";
    let seeded = "self.seconds = fastrand::Rng::with_seed(shell.random().into()).u32(..9);";
    let (is_fine, said) = run("fastrand = { version = '2', default-features = false }", seeded);
    assert!(is_fine && !said.contains("println"), "{said}");
    for (dependency, line, is_fine, remedy) in [
        ("", r#"println!("{event:?}");"#, true, "use aee_sdk::log::info!"),
        ("", "self.seconds -= 1;", false, "subtract with overflow"),
        ("", "std::hint::black_box([shell.random(); 20_000]);", false, "`stack_kib = 128`"),
        ("getrandom = '*'", timer, false, "-i getrandom"),
        (
            "wasm-bindgen = '*'",
            "std::hint::black_box(wasm_bindgen::JsValue::from_str(\"\"));",
            false,
            "-i wasm-bindgen",
        ),
    ] {
        let (was_fine, said) = run(dependency, line);
        assert!(
            was_fine == is_fine && said.contains(remedy) && !said.contains("in aee_sdk"),
            "{said}"
        );
    }
}
