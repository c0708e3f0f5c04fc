//! Packages, profiles and scripts: what is read, and what is refused.

use aee_formats::archive::{unzip, zip};
use aee_runtime::{Input, Manifest, Package, Picture, Profile, Resources, Script};
use aee_sdk::{Color, Key, Millis, Size};

fn package() -> Package {
    let mut manifest = Manifest::new("坦克");
    manifest.icon = Some("图/icon.png".into());
    let icon = Picture::from_fn(Size::new(3, 2), |at| Color(at.x as u16 * 999)).to_png().unwrap();
    Package::sandboxed(manifest, [("图/icon.png".into(), icon)].into(), b"\0asm".into()).unwrap()
}

/// The error for a package whose files have been edited.
fn refusal(edit: impl FnOnce(&mut Resources)) -> String {
    let mut files = unzip(&package().to_bytes().unwrap(), "a zip", usize::MAX / 2).unwrap();
    edit(&mut files);
    Package::from_bytes(&zip(files.into_iter()).unwrap()).unwrap_err().to_string()
}

fn manifest_refusal(old: &str, new: &str) -> String {
    refusal(|files| {
        let text = String::from_utf8(files["manifest.toml"].clone()).unwrap();
        files.insert("manifest.toml".into(), text.replacen(old, new, 1).into());
    })
}

#[test]
fn a_package_reads_back_the_same_and_always_has_the_same_bytes() {
    let bytes = package().to_bytes().unwrap();
    let read = Package::from_bytes(&bytes).unwrap();
    assert_eq!(
        (read.manifest(), read.resources(), read.wasm()),
        (package().manifest(), package().resources(), package().wasm())
    );
    assert_eq!(read.to_bytes().unwrap(), bytes);
}

#[test]
fn a_bad_package_is_refused_with_the_cause() {
    for (error, expected) in [
        (manifest_refusal("format = 1", "format = 3\nnew = true"), "format 3"),
        (manifest_refusal("abi = 1", "abi = 'one'"), "manifest.toml: line 4"),
        (manifest_refusal("坦克", "../up"), "`../up`"),
        (manifest_refusal("classes = []", "classes = [7]"), "reserved"),
        (manifest_refusal("classes = []", "classes = [999, 999]"), "twice"),
        (
            manifest_refusal("classes = []", &format!("classes = {}", "[".repeat(30_000))),
            "manifest.toml",
        ),
        (refusal(|files| drop(files.remove("module.wasm"))), "no module.wasm"),
        (refusal(|files| drop(files.remove("resources/图/icon.png"))), "the icon"),
        (refusal(|files| drop(files.insert("resources/../x".into(), Vec::new()))), "`../x`"),
        (
            refusal(|files| drop(files.insert("resources/bomb".into(), vec![0; 33 << 20]))),
            "bomb takes it past the limit",
        ),
        (
            refusal(|files| {
                files.extend((0..4096).map(|number| (format!("resources/{number}"), Vec::new())))
            }),
            "limit is 4096",
        ),
    ] {
        assert!(error.contains(expected), "{expected:?} is not in {error:?}");
    }
}

#[test]
fn damage_to_a_package_is_an_error_or_leaves_what_it_held() {
    let mut random = fastrand::Rng::with_seed(1);
    let whole = package().to_bytes().unwrap();
    for _ in 0..3000 {
        let mut bytes = whole.clone();
        bytes[random.usize(..whole.len())] = random.u8(..);
        if let Ok(read) = Package::from_bytes(&bytes) {
            assert_eq!(
                (read.manifest(), read.resources(), read.wasm()),
                (package().manifest(), package().resources(), package().wasm())
            );
        }
    }
}

#[test]
fn the_profiles_have_their_stated_figures() {
    let figures = |profile: Profile| {
        (profile.screen(), profile.budget().0, profile.watchdog().0, profile.memory_bytes() / 1024)
    };
    assert_eq!(figures(Profile::BASIC), (Size::new(120, 160), 400_000, 80_000_000, 512));
    assert_eq!(figures(Profile::STANDARD), (Size::new(176, 220), 1_500_000, 300_000_000, 2048));
    assert_eq!(figures(Profile::LARGE), (Size::new(240, 320), 2_250_000, 450_000_000, 4096));
    assert_eq!(Profile::from_toml("\u{FEFF}# nothing\r\n"), Ok(Profile::LARGE));
}

#[test]
fn a_script_is_sorted_by_time_and_reads_back_as_it_is_written() {
    let script: Script =
        "2s CALL\n1.5s tap pound # the # key\n1500ms  storage   full\n".parse().unwrap();
    assert_eq!(
        script.steps(),
        [
            (Millis(1500), Input::Tap(Key::Pound)),
            (Millis(1500), Input::StorageFull),
            (Millis(2000), Input::Call)
        ]
    );
    assert_eq!(format!("# a note\n{script}").replace('\n', "\r").parse().as_ref(), Ok(&script));
    assert_eq!(script.to_string().parse(), Ok(script));
    for bad in [
        "tap up",
        "1s",
        "1s tap",
        "1s tap up down",
        "-1s call",
        "5 call",
        "9999999h call",
        "1s call me",
    ] {
        assert!(
            format!("\n{bad}").parse::<Script>().unwrap_err().to_string().starts_with("line 2: "),
            "{bad}"
        );
    }
}
