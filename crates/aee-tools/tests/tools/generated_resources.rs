//! What build scripts write under `aee-resources` joins the package.

use std::fs;
use std::path::Path;

use aee_runtime::Resources;
use aee_tools::project::{Progress, Project};

/// Makes a resource with the name that is in `name.txt`.
const SCRIPT: &str = r#"fn main() {
    let name = std::fs::read_to_string("name.txt").unwrap();
    let folder = std::env::var("OUT_DIR").unwrap() + "/aee-resources/made/";
    std::fs::remove_dir_all(&folder).ok();
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder + &name, env!("CARGO_PKG_NAME")).unwrap();
}"#;

fn write_crate(folder: &Path, name: &str, manifest_end: &str) {
    let manifest = format!("package = {{ name = '{name}', edition = '2024' }}\n{manifest_end}");
    let entry = format!("#[unsafe(no_mangle)] extern \"C\" fn aee_main_{name}() {{}}");
    fs::create_dir_all(folder.join("src")).unwrap();
    for (file, text) in [
        ("Cargo.toml", &*manifest),
        ("src/lib.rs", &entry),
        ("build.rs", SCRIPT),
        ("name.txt", name),
    ] {
        fs::write(folder.join(file), text).unwrap();
    }
}

#[test]
fn every_build_script_adds_resources_and_no_two_may_share_a_name() {
    let folder = tempfile::tempdir().unwrap();
    let game = folder.path();
    let uses_maps = "dependencies.maps.path = 'maps'\nbuild-dependencies.maps.path = 'maps'";
    write_crate(game, "game", &format!("{uses_maps}\n[workspace]"));
    write_crate(&game.join("maps"), "maps", "");
    let build = || Project::open(game).unwrap().build_native(Progress::Hidden);
    let made = |name: &str| (format!("made/{name}"), name.into());
    // The second time, cargo runs no script.
    for _ in 0..2 {
        assert_eq!(*build().unwrap().resources(), Resources::from([made("game"), made("maps")]));
    }

    fs::create_dir_all(game.join("resources/made")).unwrap();
    fs::write(game.join("resources/made/maps"), "maps").unwrap();
    let error = format!("{:#}", build().unwrap_err());
    let clash = "the resource made/maps comes from both the resources folder and the build script";
    assert!(error.contains(clash), "{error}");

    fs::remove_dir_all(game.join("resources")).unwrap();
    fs::write(game.join("name.txt"), "maps").unwrap();
    let error = format!("{:#}", build().unwrap_err());
    assert_eq!(error.matches("the build script of").count(), 2, "{error}");
}
