//! What a package takes from `Cargo.toml` for a catalogue.

use std::fs;

use aee_tools::project::Project;

/// The author and the description.
fn described(cargo: &str, settings: &str) -> [Option<String>; 2] {
    let folder = tempfile::tempdir().unwrap();
    let head = "[workspace]\n[package]\nname = 'game'\nversion = '1.0.0'\nedition = '2024'";
    fs::write(folder.path().join("Cargo.toml"), format!("{head}\n{cargo}")).unwrap();
    fs::write(folder.path().join("aee.toml"), settings).unwrap();
    fs::create_dir(folder.path().join("src")).unwrap();
    fs::write(folder.path().join("src/lib.rs"), "").unwrap();
    let package =
        Project::open(folder.path()).unwrap().linked(aee_sdk::Module::new(|_| None)).unwrap();
    [package.manifest().author.clone(), package.manifest().description.clone()]
}

#[test]
fn cargos_authors_and_description_are_the_defaults_if_they_fit() {
    let some = |texts: [&str; 2]| texts.map(|text| Some(text.to_string()));
    let cargo = "authors = ['Ann <ann@example.org>', '李雷']\ndescription = 'A maze'";
    assert_eq!(described(cargo, ""), some(["Ann, 李雷", "A maze"]));
    assert_eq!(described(cargo, "author = 'Us'\ndescription = 'Ours'"), some(["Us", "Ours"]));
    let long = "x".repeat(2000);
    assert_eq!(
        described(&format!("authors = ['{long}']\ndescription = '{long}'"), ""),
        [None, None]
    );
}
