//! Files, sound, classes and privileges, as applets use them.

use aee_end_to_end::{Errand, errand};
use aee_runtime::{Input, Manifest, Package, Privileges, Resources};
use aee_sdk::{Class, ClassId, Error, Interface, Key, Millis, Note, Shell, UserEvent, Voice};
use aee_test::Phone;

#[test]
fn files_are_written_read_listed_and_removed() {
    errand(|shell| {
        let mut files = shell.files();
        assert_eq!(files.read("存档"), Err(Error::FileNotFound));
        for (name, bytes) in [("存档", &b"first"[..]), ("存档", b"second"), ("a.txt", b"")] {
            files.write(name, bytes).unwrap();
        }
        let mut end = [0; 9];
        assert_eq!((files.read_at("存档", 3, &mut end), &end[..4]), (Ok(6), &b"ond\0"[..]));
        assert_eq!(files.list().unwrap(), ["a.txt", "存档"]);
        assert_eq!(
            [files.remove("a.txt"), files.remove("a.txt")],
            [Ok(()), Err(Error::FileNotFound)]
        );
        assert_eq!(shell.shared_files().read("存档"), Err(Error::FileNotFound));
    });
}

#[test]
fn no_name_leads_out_of_the_folder() {
    errand(|shell| {
        for name in [
            "",
            ".",
            "..",
            "../x",
            "a/b",
            "a\\b",
            "/etc/passwd",
            "C:x",
            "NUL",
            "a\0",
            ".hidden",
            &"x".repeat(65),
        ] {
            assert_eq!(shell.files().write(name, b"x"), Err(Error::BadFileName), "{name:?}");
            assert_eq!(shell.files().read(name), Err(Error::BadFileName), "{name:?}");
        }
    });
}

#[test]
fn two_names_may_not_differ_only_in_letter_case() {
    errand(|shell| {
        let written = ["Été", "éTÉ", "Été"].map(|name| shell.files().write(name, b"x"));
        assert_eq!(written, [Ok(()), Err(Error::BadFileName), Ok(())]);
    });
}

#[test]
fn a_write_past_the_quota_fails_and_leaves_the_old_file() {
    errand(|shell| {
        let mut files = shell.files();
        files.write("big", &vec![1; 256 * 1024 - 10]).unwrap();
        files.write("small", b"old").unwrap();
        assert_eq!(files.free_space(), Ok(7));
        assert_eq!(files.write("small", b"eleven long"), Err(Error::StorageFull));
        assert_eq!(files.read("small").unwrap(), b"old");
        assert_eq!(files.write("small", b"ten length"), Ok(()));
        assert_eq!(
            (0..300).filter(|number| files.write(&number.to_string(), b"").is_ok()).count(),
            254
        );
    });
}

#[test]
fn full_storage_and_tight_memory_are_errors_that_the_applet_sees() {
    let mut phone = Errand::phone(|_| {}).start();
    phone.fill_storage().input(Input::MemoryTight);
    Errand::run(&mut phone, |shell| {
        assert_eq!(shell.files().write("x", b""), Err(Error::StorageFull));
        assert_eq!(shell.display().create_bitmap(aee_sdk::Size::new(1, 1)), Err(Error::NoMemory));
    });
}

#[test]
fn preferences_survive_a_restart_and_know_their_version() {
    let mut phone = errand(|shell| shell.save_prefs("best", 2, &(7u32, "Zoë")).unwrap());
    assert_eq!(phone.file("best.prefs").unwrap(), b"\x02\x00\x07\x04Zo\xC3\xAB");
    Errand::run(phone.restart(), |shell| {
        assert_eq!(shell.load_prefs("best", 2), Ok((7u32, String::from("Zoë"))));
        assert_eq!(shell.load_prefs::<u32>("best", 3), Err(Error::VersionNotSupported));
        assert_eq!(shell.load_prefs::<u32>("best", 2), Err(Error::InvalidFormat));
    });
}

#[test]
fn privileges_are_enforced() {
    let other = aee_end_to_end::guest("", "");
    let class = other.manifest().applets[0].class;
    for (privileges, expected) in
        [(Privileges::empty(), Err(Error::Privilege)), (Privileges::all(), Ok(()))]
    {
        let mut manifest = Manifest::new("errand");
        manifest.privileges = privileges;
        let package = Package::linked(manifest, Resources::new(), aee_end_to_end::MODULE).unwrap();
        let mut phone = Phone::with(&package).install(&other).start();
        Errand::run(&mut phone, move |shell| {
            assert_eq!(shell.shared_files().write("x", b""), expected);
            assert_eq!(shell.start_applet(class, &[]), expected);
            assert_eq!(
                shell.post_to(class, UserEvent::new(0, 0)),
                expected.and(Err(Error::BadState))
            );
            assert_eq!(shell.start_applet(ClassId(0x999), &[]), Err(Error::ClassNotSupported));
        });
        assert_eq!(phone.wait(Millis(1)).handset().stack().last() == Some(class), expected.is_ok());
    }
}

const PEAK: i16 = 8191;

#[test]
fn tones_are_exact_square_waves_and_voices_add_up() {
    let mut phone = errand(|shell| {
        shell
            .sound()
            .play(Voice::Music, &[Note::new(441, 10), Note::rest(10), Note::new(11_025, 10)]);
        shell.sound().play(Voice::Bass, &[Note::new(1, 10)]);
    });
    let heard = phone.listen(Millis(40));
    assert_eq!(heard[..100], [[2 * PEAK; 50], [0; 50]].concat());
    assert_eq!(heard[441..882], [0; 441]);
    assert_eq!(heard[882..886], [PEAK, PEAK, -PEAK, -PEAK]);
    assert_eq!(heard[1323..], [0; 441]);
    assert_eq!([69, 60, 81].map(|number| Note::midi(number, 0).hertz), [440, 262, 880]);
}

#[test]
fn a_sample_is_stretched_to_the_output_rate_at_the_applets_volume() {
    let mut phone = errand(|shell| {
        shell.sound().set_volume(50);
        shell.sound().play_sample(Voice::Effect, &[0, 128, 192], 22_050).unwrap();
    });
    assert_eq!(phone.listen(Millis(1))[..7], [-4095, -4095, 0, 0, 2047, 2047, 0]);
}

#[test]
fn sound_waits_while_suspended_returns_on_resume_and_ends_with_the_applet() {
    let is_heard = |phone: &mut Phone| phone.listen(Millis(50)).iter().any(|&sample| sample != 0);
    let mut phone = Errand::phone(|shell| {
        shell.sound().repeat(Voice::Music, &[Note::new(440, 30)]);
        shell.sound().vibrate(Millis(5000));
    })
    .launcher()
    .start();
    assert!(is_heard(phone.wait(Millis(999))) && phone.is_vibrating());
    // Answering stops the ring.
    assert!(!is_heard(phone.call().tap(Key::Send)) && !phone.is_vibrating());
    assert!(is_heard(phone.hang_up()));
    assert!(!is_heard(phone.tap(Key::End)));
}

/// Adds up. Zero makes it crash, and one makes it try to call its own module.
#[derive(Default)]
struct Tally(u32);

impl Interface for Tally {
    const CLASS: ClassId = ClassId(0x500);
    type Request = u32;
    type Reply = u32;
}

impl Class for Tally {
    type Interface = Self;

    fn call(&mut self, shell: &mut Shell, more: u32) -> u32 {
        assert!(more > 0);
        if more == 1 {
            return shell.create::<Self>().unwrap_err() as u32;
        }
        self.0 += more;
        shell.files().write("own", b"").unwrap();
        self.0
    }
}

const MODULE: aee_sdk::Module =
    aee_sdk::Module::new(|class| (class == Tally::CLASS).then(aee_sdk::abi::class::<Tally>));

fn with_tally() -> Phone {
    let mut manifest = Manifest::new("tally");
    (manifest.applets, manifest.classes) = (Vec::new(), vec![Tally::CLASS]);
    Errand::phone(|_| {})
        .install(&Package::linked(manifest, Resources::new(), MODULE).unwrap())
        .tolerate_faults()
        .start()
}

fn is_tally_loaded(phone: &Phone) -> bool {
    phone.handset().loaded().any(|package| package.manifest().name == "tally")
}

#[test]
fn a_class_loads_on_first_use_keeps_state_per_object_and_unloads_with_its_last() {
    let mut phone = with_tally();
    assert!(!is_tally_loaded(&phone));
    Errand::run(&mut phone, |shell| {
        let [one, other] = [(); 2].map(|()| shell.create::<Tally>().unwrap());
        assert_eq!(
            [one.call(shell, &2), one.call(shell, &3), other.call(shell, &4)],
            [Ok(2), Ok(5), Ok(4)]
        );
        assert_eq!(
            shell.files().read("own"),
            Err(Error::FileNotFound),
            "a class has its own folder"
        );
        one.release(shell);
        other.release(shell);
    });
    assert!(!is_tally_loaded(&phone));
    Errand::run(&mut phone, |shell| assert!(shell.create::<Tally>().is_ok()));
    assert!(is_tally_loaded(&phone));
    assert!(!is_tally_loaded(phone.tap(Key::End)));
}

#[test]
fn re_entry_is_refused_and_a_crash_in_a_class_is_an_error_for_its_caller() {
    let mut phone = with_tally();
    Errand::run(&mut phone, |shell| {
        let tally = shell.create::<Tally>().unwrap();
        assert_eq!(tally.call(shell, &1), Ok(Error::Reentered as u32));
        assert_eq!([tally.call(shell, &0), tally.call(shell, &2)], [Err(Error::Crashed); 2]);
        assert_eq!(
            shell.create::<Tally>().unwrap().call(shell, &2),
            Ok(2),
            "a new object has a fresh module"
        );
    });
    assert!(phone.is_open());
    assert_eq!(&*phone.report().fault.as_ref().unwrap().module, "tally");
    errand(|shell| assert_eq!(shell.create::<Tally>().err(), Some(Error::ClassNotSupported)));
}
