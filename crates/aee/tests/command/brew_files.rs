//! The commands, on a BREW module's own files.

use aee_end_to_end::pebble;
use aee_runtime::Package;

use crate::sandpit::Sandpit;

const KEYS: &str = "250ms tap right\n450ms tap select\n650ms call\n950ms hangup\n1150ms tap select";

fn with_pebble(module: &[u8]) -> Sandpit {
    let pit = Sandpit::new();
    for (path, bytes) in pebble::files(module) {
        pit.write(&format!("phone/{path}"), bytes);
    }
    pit.write("keys", KEYS).write("Pebble.ZIP", pebble::zip(module));
    pit
}

/// The names of the resources that installing this gives the module.
#[track_caller]
fn installed(pit: &Sandpit, path: &str) -> String {
    pit.run(&format!("install {path}")).expect(0, &["Installed pebble 1.2"]);
    let package = Package::from_bytes(&pit.read("home/aee/packages/pebble.aee")).unwrap();
    let names = package.resources().keys().filter(|name| !name.starts_with('.'));
    names.cloned().collect::<Vec<_>>().join(" ")
}

#[test]
fn its_mod_its_mif_its_folders_and_its_zip_all_give_the_same_run() {
    for form in pebble::FORMS {
        let pit = with_pebble(form);
        let ways =
            ["run phone/pebble/pebble.mod", "phone/pebble.mif", "run phone", "phone/pebble/"];
        let reports = ways.into_iter().chain(["Pebble.ZIP"]).map(|words| {
            pit.run(&format!("{words} --headless --script keys --for 2s --report r.json"))
                .expect(0, &["start 0 welcome", "suspend at 7", "resume at 7", "stop 2"]);
            ["frames_hash", "total_cycles"].map(|key| pit.json("r.json")[key].clone())
        });
        let reports: Vec<_> = reports.collect();
        assert!(reports.iter().all(|report| *report == reports[0] && report[1].as_u64() > Some(0)));
    }
}

#[test]
fn a_trace_names_each_call_with_its_cycles() {
    let pit = with_pebble(pebble::PLAIN);
    pit.run("run phone --headless --device basic --for 150ms --trace t.json").expect(0, &[]);
    let trace = pit.json("t.json");
    let entries = trace["traceEvents"].as_array().unwrap().iter();
    let calls: Vec<String> = (entries
        .filter(|entry| entry["cat"] == "call" && entry["ts"] == 100_000))
    .map(|call| format!("{} {}", call["name"].as_str().unwrap(), call["args"]["cycles"]))
    .collect();
    let expected = [
        "AEEStdLib::wsprintf",
        "IDisplay::DrawRect 19250",
        "IDisplay::DrawText",
        "IDisplay::DrawRect 114",
        "IDisplay::Update 50",
        "IShell::SetTimer 50",
    ];
    assert!(
        calls.len() == 6 && calls.iter().zip(expected).all(|(call, start)| call.starts_with(start)),
        "{calls:?}"
    );
}

#[test]
fn each_layout_is_found_from_its_mod_from_its_mif_and_from_above() {
    for (mif, module) in [
        ("PEBBLE.MIF", "Pebble/pebble.MOD"),
        ("MIF/Pebble.mif", "Mod/PEBBLE/pebble.mod"),
        ("mif/pebble.mif", "mod/pebble.mod"),
        ("Pebble.mif", "PEBBLE.mod"),
        ("40213.mif", "40213/pebble.mod"),
        ("mif/40213.mif", "mod/40213/pebble.mod"),
        ("40213.mif", "pebble.mod"),
    ] {
        let pit = Sandpit::new();
        let [mif, module] = [mif, module].map(|path| format!("phone/{path}"));
        pit.write(&mif, pebble::mif().write().unwrap()).write(&module, pebble::PLAIN);
        pit.write(&format!("{}BAR", &module[..module.len() - 3]), "");
        for path in [&module, &mif, "phone"] {
            assert_eq!(installed(&pit, path).to_lowercase(), "pebble.bar pebble.mif", "{path}");
        }
    }
}

#[test]
fn a_module_among_other_things_takes_only_what_it_names() {
    let pit = Sandpit::new();
    let module = [pebble::PLAIN, b"\0level%02d.map\0"].concat();
    pit.write("Downloads/pebble.mod", module);
    pit.write("Downloads/pebble.mif", pebble::mif().write().unwrap());
    for name in "Words/a.txt LEVEL07.map pebble.bar taxes.pdf photos/me.png other.mif".split(' ') {
        pit.write(&format!("Downloads/{name}"), "");
    }
    let film = std::fs::File::create(pit.path("Downloads/film.mkv")).unwrap();
    film.set_len(40 << 20).unwrap();
    let own = "LEVEL07.map Words/a.txt pebble.bar pebble.mif";
    assert_eq!(installed(&pit, "Downloads/pebble.mod"), own);
    pit.run("run Downloads/pebble.mod --headless --for 1s").expect(0, &["open its folder"]);
    pit.run("install Downloads").expect(2, &["film.mkv", "over the limit"]);
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_only_within_the_modules_folder() {
    let pit = with_pebble(pebble::PLAIN);
    pit.write("phone/private.txt", "");
    for (link, target) in
        [("in", "Words/Greeting.TXT"), ("out", "../private.txt"), ("up", ".."), ("lost", "nowhere")]
    {
        std::os::unix::fs::symlink(target, pit.path("phone/pebble").join(link)).unwrap();
    }
    for path in ["phone", "phone/pebble.mif"] {
        assert_eq!(installed(&pit, path), "Words/Greeting.TXT in pebble.mif");
    }
}

#[test]
fn what_cannot_run_is_bad_input_and_says_why() {
    let pit = with_pebble(pebble::PLAIN);
    let mif = pebble::mif().write().unwrap();
    pit.write("phone/second.mif", &mif).write("phone/second/second.mod", pebble::PLAIN);
    pit.write("a/b/lone.mod", pebble::PLAIN).write("elf/game.mod", "\x7FELF");
    pit.write("sim/game.mif", &mif).write("sim/game/game.dll", "MZ");
    pit.write("cut/game.mif", &mif[..20]).write("cut/game.mod", pebble::PLAIN);
    for (path, cause) in [
        ("phone", "several BREW modules"),
        ("a/b/lone.mod", "put lone.mif beside it"),
        ("elf/game.mod", "an ELF file"),
        ("sim/game.mif", "a Windows DLL"),
        ("sim/game/game.dll", "a Windows DLL"),
        ("cut/game.mod", "game.mif is damaged"),
        ("absent.mif", "os error 2"),
    ] {
        pit.run(&format!("run {path} --headless")).expect(2, &[path, cause]);
        pit.run(&format!("install {path}")).expect(2, &[path, cause]);
    }
    pit.run("run Pebble.ZIP --headless --profile stacks").expect(2, &["cannot be profiled"]);
}

#[test]
fn it_is_installed_listed_and_keeps_its_files() {
    for form in pebble::FORMS {
        let pit = with_pebble(form);
        pit.run("install Pebble.ZIP --data-dir data").expect(0, &["Installed pebble 1.2"]);
        pit.run("list --data-dir data").expect(0, &["0x0AEE0001 Falling Pebble"]);
        let run = "run pebble --headless --script keys --for 2s --data-dir data";
        pit.run(run).expect(0, &["stop 2"]);
        pit.run("install phone --data-dir data").expect(0, &["keeping its files"]);
        pit.run(run).expect(0, &["start 2 welcome", "stop 4"]);
    }
}

#[test]
fn a_recording_holds_the_module_and_tells_it_from_another_build() {
    for [form, other] in [pebble::FORMS, [pebble::CONVERTED, pebble::PLAIN]] {
        let pit = with_pebble(form);
        pit.run("run Pebble.ZIP --headless --script keys --for 2s --record r.aeerec")
            .expect(0, &[]);
        std::fs::remove_file(pit.path("Pebble.ZIP")).unwrap();
        let same = pit.run("replay r.aeerec --applet phone").expect(0, &["matches"]);
        assert!(!same.err.contains("not the build"));
        pit.run("replay r.aeerec").expect(0, &["matches", "stop 2"]);
        let ran =
            pit.write("other.zip", pebble::zip(other)).run("replay r.aeerec --applet other.zip");
        assert!(ran.err.contains("not the build that was recorded"));
    }
}

#[test]
fn the_monkey_finds_no_fault_and_it_can_be_published() {
    for form in pebble::FORMS {
        let pit = with_pebble(form);
        pit.run("monkey phone/pebble/pebble.mod --events 500").expect(0, &["distinct screens"]);
        pit.run("publish site Pebble.ZIP --key my.key").expect(0, &["1 title"]);
        pit.run("catalogue add site").expect(0, &[]);
        pit.run("install pebble").expect(0, &["Installed pebble 1.2"]);
        pit.run("run pebble --headless --for 1s").expect(0, &["start 0 welcome"]);
    }
}

#[test]
fn only_a_page_that_may_meet_a_module_has_the_engine() {
    let pit = with_pebble(pebble::PLAIN);
    pit.run("run phone --headless --for 1s --record bug.aeerec").expect(0, &[]);
    let engine = aee_web::page::base91(aee_assets::web::WITH_BREW.module);
    for (applet, has_engine) in
        [("phone", true), ("bug.aeerec", true), ("launcher", true), ("tank", false)]
    {
        pit.run(&format!("export {applet} -o page.html")).expect(0, &[]);
        let page = String::from_utf8(pit.read("page.html")).unwrap();
        assert_eq!(page.contains(&engine), has_engine, "{applet}");
        assert!(has_engine || page.len() <= 2_500_000, "{applet}'s has {} bytes", page.len());
    }
    pit.run("export Pebble.ZIP").expect(0, &["pebble.html"]);
    let bundle = crate::export::bundle(&pit, "pebble.html");
    assert!(bundle.config().unwrap().packages[0].is_same_as(&pebble::package(pebble::PLAIN)));
}
