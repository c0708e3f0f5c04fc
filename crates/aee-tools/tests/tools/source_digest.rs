//! A package's source digest follows what its build uses, and nothing else.

use std::fs;
use std::path::Path;

use aee_tools::project::{Progress, Project};

fn write(root: &Path, name: &str, text: &str) {
    fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
    fs::write(root.join(name), text).unwrap();
}

fn member(root: &Path, name: &str, rest: &str) {
    let manifest =
        format!("[package]\nname = '{name}'\nversion = '1.0.0'\nedition = '2024'\n{rest}");
    write(root, &format!("{name}/Cargo.toml"), &manifest);
    let entry = format!("#[unsafe(no_mangle)] extern \"C\" fn aee_main_{name}() {{}}");
    write(root, &format!("{name}/src/lib.rs"), &entry);
}

/// A name, a version, and the dependencies that the lock file lists.
const MEMBERS: [(&str, &str, &str); 3] = [
    ("game", "1.0.0", "'direct', 'builder', 'engine', 'tester', 'twin 1.0.0', 'twin 2.0.0'"),
    ("engine", "1.0.0", "'asked', 'unasked', 'by-default', 'tester'"),
    ("tool", "1.0.0", "'engine', 'stranger'"),
];
/// Likewise, and whether the game's build uses it.
const DOWNLOADS: [(&str, &str, &str, bool); 10] = [
    ("direct", "1.0.0", "'indirect'", true),
    ("indirect", "1.0.0", "", true),
    ("builder", "1.0.0", "", true),
    ("asked", "1.0.0", "", true),
    ("twin", "1.0.0", "", true),
    ("twin", "2.0.0", "", false),
    ("unasked", "1.0.0", "", false),
    ("by-default", "1.0.0", "", false),
    ("tester", "1.0.0", "'indirect'", false),
    ("stranger", "1.0.0", "", false),
];

/// A lock file in which one download has had a new release.
fn lock_file(updated: Option<(&str, &str)>) -> String {
    let entry = |name: &str, version: &str, dependencies: &str| {
        format!(
            "[[package]]\nname = '{name}'\nversion = '{version}'\ndependencies = [{dependencies}]\n"
        )
    };
    let mut text = String::from("version = 4\n");
    text.extend(MEMBERS.map(|(name, version, dependencies)| entry(name, version, dependencies)));
    for (name, version, dependencies, _) in DOWNLOADS {
        let is_updated = updated == Some((name, version));
        let now = if is_updated { version.replace(".0.0", ".0.1") } else { version.into() };
        text = text.replace(&format!("'{name} {version}'"), &format!("'{name} {now}'"));
        text += &entry(name, &now, dependencies);
        text += "source = 'registry+https://github.com/rust-lang/crates.io-index'\n";
    }
    text
}

#[test]
fn only_the_locked_versions_that_the_build_uses_change_the_digest() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    write(root, "Cargo.toml", "[workspace]\nresolver = '3'\nmembers = ['game', 'engine', 'tool']");
    member(
        root,
        "game",
        "[dependencies]
        direct = '1'
        twin = '1'
        engine = { path = '../engine', default-features = false, features = ['outer'] }
        [build-dependencies]
        builder = '1'
        [dev-dependencies]
        tester = '1'
        twin = '2'",
    );
    member(
        root,
        "engine",
        "[features]
        default = ['by-default']
        outer = ['inner', 'unasked?/std']
        inner = ['dep:renamed']
        [dependencies]
        renamed = { package = 'asked', version = '1', optional = true }
        unasked = { version = '1', optional = true }
        by-default = { version = '1', optional = true }
        [dev-dependencies]
        tester = '1'",
    );
    member(root, "tool", "[dependencies]\nstranger = '1'\nengine = { path = '../engine' }");
    let project = Project::open(&root.join("game")).unwrap();
    let digest = |updated| {
        write(root, "Cargo.lock", &lock_file(updated));
        project.source_digest().unwrap()
    };

    let before = digest(None);
    for (name, version, _, is_used) in DOWNLOADS {
        assert_eq!(digest(Some((name, version))) != before, is_used, "{name} {version}");
    }
    write(root, "Cargo.lock", "<<<<<<< HEAD");
    assert!(format!("{:#}", project.source_digest().unwrap_err()).contains("Cargo.lock: "));
}

#[test]
fn the_first_build_makes_the_lock_file_and_is_neither_stale_nor_an_edit() {
    let folder = tempfile::tempdir().unwrap();
    member(folder.path(), "game", "[workspace]");
    let project = Project::open(&folder.path().join("game")).unwrap();
    let lock = project.folder().join("Cargo.lock");
    assert!(!lock.exists());

    let package = project.build_native(Progress::Hidden).unwrap();

    assert!(lock.exists() && !project.sources().iter().any(|source| lock.starts_with(source)));
    assert_eq!(package.manifest().source_digest, project.source_digest().ok());
}

#[test]
fn code_outside_src_is_a_source() {
    let folder = tempfile::tempdir().unwrap();
    member(folder.path(), "game", "[lib]\npath = 'code/game.rs'\n[workspace]");
    write(folder.path(), "game/code/game.rs", "mod rules;");
    let project = Project::open(&folder.path().join("game")).unwrap();
    let before = project.source_digest().unwrap();
    write(folder.path(), "game/code/rules.rs", "");
    assert_ne!(project.source_digest().unwrap(), before);
}
