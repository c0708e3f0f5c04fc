//! Demos and purchases, as the handset enforces them and an applet sees them.

use std::cell::Cell;
use std::rc::Rc;

use aee_end_to_end::{Errand, MODULE, guest, panic_message};
use aee_runtime::{AppletEntry, Demo, Manifest, Resources, Terms};
use aee_test::{ClassId, Key, Licence, Millis, Package, Phone, PhoneBuilder, Profile};

/// A limit of zero is none.
fn demo(uses: u16, days: u16) -> Option<Demo> {
    let mut demo = Demo::default();
    (demo.uses, demo.days) = (uses.try_into().ok(), days.try_into().ok());
    Some(demo)
}

fn manifest(demo: Option<Demo>) -> Manifest {
    let mut manifest = Manifest::new("Game");
    let terms = manifest.terms.insert(Terms::new("https://example.org/games/the-best-one/buy"));
    terms.demo = demo;
    manifest
}

fn linked(demo: Option<Demo>) -> PhoneBuilder {
    Phone::with(&Package::linked(manifest(demo), Resources::new(), MODULE).unwrap())
        .profile(Profile::BASIC)
}

/// By way of its file.
fn sandboxed(manifest: Manifest, module: Package) -> PhoneBuilder {
    let package = Package::sandboxed(manifest, Resources::new(), module.wasm().unwrap().into());
    Phone::with(&Package::from_bytes(&package.unwrap().to_bytes().unwrap()).unwrap())
}

/// What the applet is told, if it started.
fn licence(phone: &mut Phone) -> Option<Licence> {
    let told = Rc::new(Cell::new(None));
    let teller = told.clone();
    if phone.is_open() {
        Errand::run(phone, move |shell| teller.set(Some(shell.licence())));
    }
    told.get()
}

fn trying(uses_left: Option<u32>, days_left: Option<u32>) -> Option<Licence> {
    Some(Licence::Demo { uses_left, days_left })
}

#[test]
fn a_phone_can_start_in_each_state() {
    let bought = |days_left| Some(Licence::Purchased { days_left });
    let cases = [
        (Errand::phone(|_| {}), Some(Licence::Free)),
        (linked(None), None),
        (linked(None).purchased(), bought(None)),
        (linked(None).purchased_for(1).seed(9), bought(Some(1))),
        (linked(None).purchased_for(0), None),
        (linked(demo(0, 0)).demo_used(900, 900), trying(None, None)),
        (linked(demo(3, 7)), trying(Some(2), Some(7))),
        (linked(demo(3, 7)).demo_used(2, 6), trying(Some(0), Some(1))),
        (linked(demo(3, 7)).demo_used(3, 0), None),
        (linked(demo(3, 7)).demo_used(1, 7), None),
        (linked(demo(3, 7)).demo_used(3, 7).purchased(), bought(None)),
        (linked(demo(3, 0)).purchased_for(0), trying(Some(2), None)),
    ];
    for (number, (builder, expected)) in cases.into_iter().enumerate() {
        assert_eq!(licence(&mut builder.start()), expected, "case {number}");
    }
}

#[test]
fn a_demo_ends_on_a_screen_with_the_link_and_keeps_its_saves() {
    for language in ["en", "zh"] {
        let mut phone = linked(demo(2, 0)).language(language).file("save", b"level 3").start();
        assert!(phone.restart().is_open() && !phone.restart().is_open());
        phone.assert_screen(format!("screens/demo-ended-{language}.png"));
        assert_eq!(phone.file("save").unwrap(), b"level 3");
    }
}

#[test]
fn days_count_from_the_first_launch_and_a_running_applet_is_not_cut_off() {
    let mut phone = linked(demo(0, 2)).start();
    assert_eq!(licence(phone.restart_after_days(1)), trying(None, Some(1)));
    assert_eq!(licence(phone.wait(Millis::seconds(2 * 24 * 3600))), Some(Licence::Expired));
    assert_eq!(licence(phone.restart_after_days(0)), None);
}

#[test]
fn neither_a_call_nor_its_own_second_applet_takes_a_use() {
    let mut manifest = manifest(demo(1, 0));
    manifest.applets = [501, 502].map(|class| AppletEntry::new(ClassId(class), "Game")).into();
    // It declines to be suspended, and so is started afresh after the call.
    let module = aee_end_to_end::package_of(
        r#"(module (import "aee" "start_applet" (func $start (param i32 i32 i32) (result i64)))
        (func (export "aee_main") (param i32 i32 i32 i32 i32) (result i32)
            (if (i32.eq (local.get 2) (i32.const 0x100))
                (then (drop (call $start (i32.const 502) (i32.const 0) (i32.const 0)))))
            (i32.ne (local.get 2) (i32.const 2))))"#,
    );
    let mut phone = sandboxed(manifest, module).start();
    phone.call().hang_up().tap(Key::Up).wait(Millis(5));
    assert_eq!(phone.handset().stack().collect::<Vec<_>>(), [ClassId(501), ClassId(502)]);
}

#[test]
fn a_state_brings_back_no_uses_and_is_no_way_past_the_end() {
    let mut phone = sandboxed(manifest(demo(2, 0)), guest("", "")).launcher().start();
    let state = phone.save_state();
    // While it is open, going back is not another launch.
    phone.restore(&state).restore(&state).tap(Key::End);
    assert!(phone.restore(&state).is_open());
    assert!(!phone.tap(Key::End).tap(Key::Select).wait(Millis(5)).is_open());
    let message = panic_message(|| _ = phone.restore(&state));
    assert!(message.starts_with("Game did not start. The demo has ended."), "{message}");
}

#[test]
fn terms_that_make_no_sense_are_refused() {
    let refusal = |edit: fn(&mut Manifest)| {
        let mut manifest = manifest(None);
        edit(&mut manifest);
        Package::sandboxed(manifest, Resources::new(), Vec::new()).unwrap_err().to_string()
    };
    assert!(
        refusal(|it| it.terms = Some(Terms::new("javascript:alert(1)")))
            .contains("must be an https://")
    );
    assert!(
        refusal(|it| (it.applets, it.classes) = (vec![], vec![ClassId(500)]))
            .contains("it has none")
    );
    assert!(refusal(|it| it.description = Some("a".repeat(1001))).contains("limit of 1000 bytes"));
    assert!(refusal(|it| it.author = Some("a\nb".into())).contains("not one line"));
    assert!(refusal(|it| it.needs = vec!["../a".into()]).contains("not a package's name"));
}
