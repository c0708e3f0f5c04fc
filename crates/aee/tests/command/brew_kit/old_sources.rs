//! What sources that were written for other tools rely on.

use super::applet;
use crate::sandpit::Sandpit;

const CPP: &str = r#"
    #include "aeeshell.H"
    #include "GAME.bid"
    #include "Shapes.h"
    extern "C" int twice(int), from_c(void);
    struct Square : Shape {
        Square() { DBGPRINTF("made"); }
        ~Square() { DBGPRINTF("destroyed"); }
        int sides() override { return SIDES; }
    };
    static Square square;
    static Shape *volatile shape = &square;
    static boolean handle_event(AEEApplet *applet, AEEEvent event, uint16, uint32) {
        if (event != EVT_APP_START) return TRUE;
        int *volatile numbers = new int[3]{shape->sides(), twice(21), from_c()};
        DBGPRINTF("%d %d %d %d", numbers[0], numbers[1], numbers[2], applet->clsID == AEECLSID_GAME);
        delete[] numbers;
        return TRUE;
    }"#;

const C: &str = r#"
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    static int zeroed[5000];
    static int seven = 7;
    struct __attribute__((packed)) { char tag; int *unaligned; } packed = {1, &seven};
    static int order(const void *a, const void *b) { return *(char *)a - *(char *)b; }
    int from_c(void) {
        char *word = strdup("crate");
        qsort(word, strlen(word), 1, order);
        printf("%s %d %.2f %lld\n", word, atoi("-12"), atof("2.5"), 1ll << 40);
        free(word);
        for (int index = 0; index < 5000; index++) seven += ((volatile int *)zeroed)[index];
        return *packed.unaligned;
    }"#;

const SONG: &str = r#"
    #include "AEELicense.h"
    #include "AEEMedia.h"
    static void on_status(void *data, AEEMediaCmdNotify *notice) {
        if (notice->nCmd != MM_CMD_PLAY || notice->nStatus != MM_STATUS_DONE) return;
        DBGPRINTF("done %d", IMEDIA_GetState(notice->pIMedia, NULL) == MM_STATE_READY);
    }
    static boolean handle_event(AEEApplet *applet, AEEEvent event, uint16 word, uint32 data) {
        if (event != EVT_APP_START) return TRUE;
        IMedia *media;
        ILicense *licence;
        AEELicenseType type = LT_DATE;
        ISHELL_CreateInstance(applet->m_pIShell, AEECLSID_LICENSE, (void **)&licence);
        AEEPriceType price = ILICENSE_GetPurchaseInfo(licence, &type, NULL, NULL);
        DBGPRINTF("unlimited %d", price == PT_PURCHASE && type == LT_NONE);
        ISHELL_CreateInstance(applet->m_pIShell, AEECLSID_MEDIAMIDI, (void **)&media);
        IMEDIA_SetMediaData(media, &(AEEMediaData){MMD_FILE_NAME, "song.mid"});
        IMEDIA_RegisterNotify(media, on_status, NULL);
        IMEDIA_Play(media);
        DBGPRINTF("playing %d", IMEDIA_GetState(media, NULL) == MM_STATE_PLAY);
        return TRUE;
    }"#;

/// Middle C for half a second.
const MIDI: &[u8] = b"MThd\0\0\0\x06\0\0\0\x01\0\x60\
    MTrk\0\0\0\x0C\0\x90\x3C\x64\x60\x80\x3C\0\0\xFF\x2F\0";

/// It counts on `.arm` to pad to a word.
const ASSEMBLY: &str = "
    .global twice
    .thumb
    .thumb_func
twice:
    bx pc
    .arm
    add r0, r0, r0
    bx lr";

#[test]
#[ignore = "needs clang and lld"]
fn a_flat_folder_of_cpp_c_and_assembly_builds_whatever_the_case_of_its_includes() {
    let pit = Sandpit::new();
    pit.write("game/aee.toml", "[brew]\ndefines = ['SIDES=4']\ninclude = ['../common']")
        .write("common/SHAPES.H", "struct Shape { virtual int sides() = 0; };")
        .write(
            "game/Game.bid",
            "#ifndef BID\r\n#define BID\r\n#define AEECLSID_GAME 0x1234567\r\n#endif",
        )
        .write("game/AEEAppGen.c", "#error the kit has its own")
        .write("game/Game.CPP", applet(CPP))
        .write("game/plain.c", C)
        .write("game/twice.S", ASSEMBLY);
    let ran = pit.run("run game --headless --for 1s").expect(0, &[]);
    let places = ["made", "acert -12 2.50 1099511627776", "4 42 7 1", "destroyed"]
        .map(|text| ran.err.find(text));
    assert!(places[0].is_some() && places.is_sorted(), "{}", ran.err);
}

#[test]
#[ignore = "needs clang and lld"]
fn a_division_by_zero_and_a_failed_assertion_are_crashes_that_say_so() {
    let pit = Sandpit::new();
    pit.write("game/aee.toml", "[brew]");
    for (statement, cause) in [
        ("return 7 / zero", "aborted: division by zero"),
        ("assert(zero > 0)", "aborted: assertion failed: zero > 0"),
    ] {
        let code = format!(
            "#include <assert.h>
            volatile int zero;
            static boolean handle_event() {{ {statement}; return TRUE; }}"
        );
        pit.write("game/game.c", applet(&code)).run("run game --headless").expect(1, &[cause]);
    }
}

#[test]
#[ignore = "needs clang and lld"]
fn the_numbers_for_songs_and_licences_are_the_engines() {
    let pit = Sandpit::new();
    pit.write("game/aee.toml", "[brew]\nfiles = ['Song.MID']").write("game/Song.MID", MIDI);
    pit.write("game/game.c", applet(SONG));
    pit.run("run game --headless --for 2s").expect(0, &["unlimited 1", "playing 1", "done 1"]);
}
