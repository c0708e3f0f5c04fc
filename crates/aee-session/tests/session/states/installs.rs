//! The launcher, and packages that come and go while the handset runs.

use aee_runtime::{Input, Manifest, Package};
use aee_sdk::{Key, Millis};
use aee_session::{Firmware, RunConfig};

use super::kit::*;

fn named(name: &str, version: &str) -> Package {
    let mut manifest = Manifest::new(name);
    manifest.version = version.into();
    manifest.applets[0].titles.insert("ZH".into(), format!("{name}号"));
    let wasm = aee_end_to_end::guest("", "").wasm().unwrap().into();
    Package::sandboxed(manifest, [].into(), wasm).unwrap()
}

/// It runs `b`.
fn three_applets() -> RunConfig {
    let packages = ["a", "b", "c"].map(|name| named(name, "1"));
    RunConfig { has_launcher: true, packages: packages.to_vec(), ..config_of(&packages[1]) }
}

/// Taps the keys, and tells which applet is then in front.
fn after(run: &mut Run, keys: &[Key]) -> String {
    for key in keys {
        run.input(Input::Tap(*key));
        run.run_until(run.now() + Millis(10));
    }
    run.handset().title().unwrap()
}

#[test]
fn the_launcher_comes_back_on_the_applet_that_was_last_used() {
    let mut run = started(three_applets());
    assert_eq!(after(&mut run, &[Key::End, Key::Select]), "b");
    assert_eq!(after(&mut run, &[Key::End, Key::Right]), "Launcher");
    run.input(Input::Call);
    assert_eq!(after(&mut run, &[Key::End, Key::Select]), "c", "a call does not move its choice");

    let mut old = started(RunConfig { firmware: Firmware::V1, ..three_applets() });
    assert_eq!(after(&mut old, &[Key::End, Key::Select]), "a");
}

#[test]
fn titles_are_in_the_handsets_language() {
    let launchers = ["en", "fr", "zh", "zh-tw"].map(|language| {
        let mut config = three_applets();
        config.setup.language = language.into();
        let mut run = started(config);
        let title = after(&mut run, &[]);
        run.input(Input::Tap(Key::End));
        (title, run.handset().screen().clone())
    });
    assert_eq!(launchers.each_ref().map(|(title, _)| &**title), ["b", "b", "b号", "b号"]);
    assert!(launchers[0].1 == launchers[1].1 && launchers[1].1 != launchers[2].1);
}

#[test]
fn a_new_package_shows_at_once_and_the_run_still_replays() {
    let mut run = ready(three_applets());
    run.record();
    run.keep_history();
    run.start().unwrap();
    after(&mut run, &[Key::End]);
    let before = run.handset().screen().clone();
    let packages = ["a", "aa", "b"].map(|name| named(name, "1"));
    assert!(run.change_packages(&packages, no_files()).unwrap());
    assert!(*run.handset().screen() != before);
    run.run_until(Millis(500));
    assert_eq!(after(&mut run, &[Key::Left, Key::Select]), "aa");
    run.rewind(Millis(9999)).unwrap();
    assert_eq!(after(&mut run, &[Key::Right, Key::Select]), "a");
    assert_replays(run);
}

#[test]
fn an_applet_that_is_running_is_upgraded_only_once_it_has_closed() {
    let mut run = started(three_applets());
    let wanted = [named("b", "2"), named("d", "2")];
    let versions = |run: &Run| -> Vec<String> {
        run.config().packages.iter().map(|package| package.manifest().version.clone()).collect()
    };
    assert!(!run.change_packages(&wanted, no_files()).unwrap());
    assert_eq!((versions(&run), after(&mut run, &[])), (vec!["1".into(), "2".into()], "b".into()));
    after(&mut run, &[Key::End]);
    assert!(run.change_packages(&wanted, no_files()).unwrap());
    assert_eq!(versions(&run), ["2", "2"]);
}
