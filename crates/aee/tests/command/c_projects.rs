//! Projects in C and C++.

use crate::sandpit::Sandpit;

const CPP: &str = r#"
    #include "aee.h"
    struct Greeter {
        virtual void greet() { aee_write_log(AEE_LOG_INFO, AEE_TEXT(greeting)); }
        virtual ~Greeter() = default;
        const char *greeting = "made once";
    };
    static int made;
    static Greeter *greeter = (made++, new Greeter);
    bool aee_handle_event(uint32_t event, uint32_t, uint32_t) {
        if (event == EVT_APP_STOP && made == 1) greeter->greet();
        // Far more than the handset has, unless freed blocks are used again.
        for (int round = 0; round < 50; round++) {
            char *volatile block = new char[100000];
            delete[] block;
        }
        void *volatile huge = malloc(1 << 20);
        return huge == nullptr;
    }"#;

const GREEDY: &str = r#"
    #include "aee.h"
    bool aee_handle_event(uint32_t event, uint32_t word, uint32_t data) {
        char page[100000];
        *(volatile char *)page = 1;
        return aee_read_language(page, sizeof page) > 0;
    }"#;

fn project() -> Sandpit {
    let pit = Sandpit::new();
    pit.run("new --lang C 'my clock'").expect(0, &["aee run"]);
    pit
}

#[test]
fn without_clang_the_error_says_what_to_install() {
    let pit = project();
    let ran = pit.command("run 'my clock' --headless").env("AEE_CLANG", "no-such-clang").spawn();
    crate::sandpit::Ran::of(ran.unwrap()).expect(2, &["needs clang and lld"]);
    let header = String::from_utf8(pit.read("my clock/src/aee.h")).unwrap();
    assert_eq!(header.matches("int64_t aee_").count(), aee_sdk::abi::Call::ALL.len());
}

#[test]
#[ignore = "needs clang and lld"]
fn a_new_project_runs_and_packs_without_a_warning() {
    let pit = project();
    let ran = pit.run("run 'my clock' --headless --for 2s").expect(0, &["3 frames"]);
    assert_eq!(ran.err, "");
    std::fs::remove_file(pit.path("my clock/src/aee.h")).unwrap();
    pit.run("pack 'my clock'").expect(0, &["my-clock.aee"]);
    pit.write("my clock/resources/Tune.MID", "ID3");
    pit.run("pack 'my clock'").expect(2, &["Tune.MID", "neither a WAV nor"]);
    pit.write("my clock/src/more/bad.c", "\nint x = ;");
    pit.run("pack 'my clock'").expect(2, &["src/more/bad.c:2:9"]);
}

#[test]
#[ignore = "needs clang and lld"]
fn constructors_run_once_and_the_heap_works() {
    let pit = project();
    std::fs::remove_file(pit.path("my clock/src/applet.c")).unwrap();
    pit.write("my clock/src/applet.CPP", CPP);
    pit.run("run 'my clock' --headless --device basic").expect(0, &["made once"]);
}

#[test]
#[ignore = "needs clang and lld"]
fn the_remedy_for_a_stack_overflow_works() {
    let pit = project();
    pit.write("my clock/src/applet.c", GREEDY);
    pit.run("run 'my clock' --headless").expect(1, &["limit is 64 KiB", "`stack_kib = 128`"]);
    pit.write("my clock/aee.toml", "name = 'clock'\nstack_kib = 128");
    pit.run("run 'my clock' --headless").expect(0, &[]);
}
