//! The commands, on the project that `aee new` makes.

use aee_brew_files::container::{self, Index, ItemType};
use aee_brew_files::mif::Mif;
use aee_runtime::{Package, Picture, Profile};
use aee_sdk::{ClassId, Color, Key, Millis, Size};
use aee_test::Phone;

use super::project;
use crate::desktop::{Desktop, RED, eventually};
use crate::sandpit::{Ran, source_tree};

#[test]
fn without_clang_the_error_says_what_to_install() {
    let pit = project();
    let child = pit.command("pack 'my clock'").env("AEE_CLANG", "no-such-clang").spawn();
    Ran::of(child.unwrap()).expect(2, &["needs clang and lld"]);
}

#[test]
fn a_new_project_has_a_copy_of_the_whole_kit() {
    let (pit, kit) = (project(), source_tree().join("crates/aee-tools/brew"));
    for folder in ["", "include", "src"] {
        for entry in kit.join(folder).read_dir().unwrap().map(Result::unwrap) {
            let copy = pit.path("my clock/kit").join(folder).join(entry.file_name());
            assert_eq!(std::fs::read(copy).ok(), std::fs::read(entry.path()).ok(), "{entry:?}");
        }
    }
}

#[test]
fn a_mistake_in_the_settings_is_named() {
    let pit = project();
    pit.write("my clock/note.txt", "text").write("my clock/My-Clock.mif", "");
    for (settings, cause) in [
        ("[brew]\nflag = []", "unknown field `flag`"),
        ("[brew]\ncode = ['lost.c']", "lost.c"),
        ("[brew]\ncode = ['note.txt']", "`code` takes folders"),
        ("[brew]\ncode = []", "no C or C++ to build"),
        ("[brew]\nfiles = ['My-Clock.mif']", "another file of that name"),
        ("[brew.strings]\nA = 'Hello'", "a table such as"),
        ("[brew.strings]\nA = { id = 0, text = '' }", "nonzero"),
        ("[brew.strings]\n'1 A' = { id = 1, text = '' }", "cannot be a name in C"),
        ("[brew.strings]\nA = { id = 1, text = '' }\nB = { id = 1, text = '' }", "A and B both"),
        ("[brew.images]\nA = { id = 1, file = 'note.txt' }", "neither a PNG nor a BMP"),
        ("[[applet]]\ntitle = 'A'\nclass = 0x1234567\n[brew]", "but aee.toml has 0x01234567"),
    ] {
        pit.write("my clock/aee.toml", format!("name = 'my-clock'\n{settings}"));
        pit.run("pack 'my clock'").expect(2, &["aee.toml", cause]);
    }
}

#[test]
#[ignore = "needs clang and lld"]
fn a_new_project_runs_packs_exports_and_survives_the_monkey() {
    let pit = project();
    let ran = pit.run("run 'my clock' --headless --for 2500ms").expect(0, &["3 frames"]);
    assert_eq!(ran.err, "");
    pit.run("monkey 'my clock' --events 300").expect(0, &["distinct screens"]);
    pit.run("pack 'my clock'").expect(0, &["my-clock.aee"]);
    pit.run("export 'my clock'").expect(0, &["my-clock.html"]);
    let packed = Package::from_bytes(&pit.read("my-clock.aee")).unwrap();
    let bundle = crate::export::bundle(&pit, "my-clock.html");
    assert!(bundle.config().unwrap().packages[0].is_same_as(&packed));

    pit.write("my clock/src/more/bad.c", "\nint x = ;");
    pit.run("pack 'my clock'").expect(2, &["src/more/bad.c:2:9"]);
    pit.write("my clock/src/more/bad.c", "int lost(void); int AEEMod_Load() { return lost(); }");
    pit.run("pack 'my clock'").expect(2, &["undefined symbol: lost"]);
}

#[test]
#[ignore = "needs clang and lld"]
fn the_stopwatch_counts_waits_for_a_call_and_resets_as_arm_and_as_thumb_code() {
    let pit = project();
    let settings = String::from_utf8(pit.read("my clock/aee.toml")).unwrap();
    let thumb = settings.replace("# flags = [", "flags = [\"-Werror\", ");
    let [arm, thumb] = [settings, thumb].map(|settings| {
        pit.write("my clock/aee.toml", settings).run("pack 'my clock'").expect(0, &[]);
        aee_test::load(pit.path("my-clock.aee"))
    });
    assert_ne!(arm.arm(), thumb.arm());
    let screens = [arm, thumb].map(|package| {
        let mut phone = Phone::start(&package, Profile::BASIC);
        let first = phone.screen().clone();
        assert!(first.pixels().any(|pixel| pixel == Color::WHITE), "the hint is drawn");
        let later = phone.wait(Millis(2500)).screen().clone();
        assert!(later != first);
        assert!(*phone.call().wait(Millis(3000)).hang_up().wait(Millis(100)).screen() == later);
        assert!(*phone.tap(Key::Select).screen() == first);
        phone.assert_within_budget();
        assert!(!phone.tap(Key::Clr).is_open());
        later
    });
    assert!(screens[0] == screens[1]);
}

#[test]
#[ignore = "needs clang and lld"]
fn its_zip_has_a_phones_layout_with_a_mif_and_a_bar_made_from_the_settings() {
    let pit = project();
    let png = Picture::from_fn(Size::new(26, 26), |_| Color::WHITE).to_png().unwrap();
    let settings = "name = 'my-clock'\nicon = 'icon.png'\nversion = '2.1'\nauthor = 'Me'
        [[applet]]\ntitle = '秒表'
        [brew]\ncopyright = 'Mine'
        strings.IDS_HINT = { id = 7, text = 'Café 你好' }
        images.IDI_LOGO = { id = 7, file = 'logo.png' }";
    pit.write("my clock/aee.toml", settings).write("my clock/logo.png", &png);
    pit.write("my clock/resources/icon.png", &png);
    pit.write("my clock/src/my-clock.bid", "#define AEECLSID_MY_CLOCK 0x01234567");
    pit.run("pack 'my clock' -o phone.zip").expect(0, &["phone.zip"]);

    let mut files = aee_formats::archive::entries(&pit.read("phone.zip"), "", 1 << 20).unwrap();
    files.sort_by_key(|file| file.name.clone());
    let names: Vec<&str> = files.iter().map(|file| &*file.name).collect();
    let wanted = "my-clock.mif my-clock/icon.png my-clock/my-clock.bar my-clock/my-clock.mod";
    assert_eq!(names.join(" "), wanted);

    let mif = Mif::read(&files[0].content).unwrap();
    assert_eq!([mif.author, mif.copyright, mif.version], ["Me", "Mine", "2.1"]);
    let applet = &mif.applets[0];
    assert_eq!((applet.class, &*applet.name), (ClassId(0x0123_4567), "秒表"));
    assert_eq!(applet.icon.as_ref(), Some(&png));

    let bar = &files[2].content;
    let item = |item_type| &bar[Index::read(bar, bar.len()).unwrap().find(item_type, 7).unwrap()];
    assert_eq!(container::text_of(item(ItemType::STRING)), "Café 你好");
    assert_eq!(container::file_of(item(ItemType::IMAGE)), Some(&png[..]));

    let hashes = ["phone.zip", "'my clock'"].map(|applet| {
        pit.run(&format!("run {applet} --headless --for 2s --report r.json")).expect(0, &[]);
        pit.json("r.json")["frames_hash"].clone()
    });
    assert_eq!(hashes[0], hashes[1]);
}

#[test]
#[ignore = "needs Xvfb, clang and lld"]
fn watch_restarts_it_on_save_and_shows_a_compile_error_without_closing() {
    let desktop = Desktop::new();
    desktop.pit.run("new --lang brew watched").expect(0, &[]);
    let source = String::from_utf8(desktop.pit.read("watched/src/applet.c")).unwrap();
    let mut desktop = desktop.open("run watched --watch");

    desktop.pit.write("watched/src/applet.c", source.replace("0x14, 0x28, 0x4B", "REDD, 0, 0"));
    eventually("the error is shown", || desktop.count_near([0xF7, 0x55, 0x4A]) > 100);
    desktop.pit.write("watched/src/applet.c", source.replace("0x14, 0x28, 0x4B", "255, 0, 0"));
    eventually("the new build runs", || desktop.count(|pixel| pixel == RED) > 100_000);

    desktop.close().0.expect(0, &["REDD"]);
}
