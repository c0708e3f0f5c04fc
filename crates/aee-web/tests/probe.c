/* Logs its events. SELECT counts in a file, and the digits 1 to 6 try the rest of the handset. */

#include <stdint.h>

#define HOST(name) __attribute__((import_module("aee"), import_name(#name))) int64_t name

HOST(write_log)(int32_t level, const char *text, uint32_t length);
HOST(update_screen)(void);
HOST(fill_rect)(int32_t x, int32_t y, int32_t width, int32_t height, int32_t color);
HOST(set_timer)(int32_t timer, int32_t delay_ms);
HOST(read_file)(int32_t folder, int32_t offset, const char *name, uint32_t name_length, void *bytes, uint32_t length);
HOST(write_file)(int32_t folder, uint32_t name_length, const void *name_then_bytes, uint32_t length);
HOST(play_tones)(int32_t voice, int32_t repeats, const uint16_t *notes, uint32_t length);
HOST(vibrate)(int32_t millis);
HOST(set_text_input)(int32_t is_wanted);

enum { VERSION, CREATE, RELEASE, EVENT };
enum { START, STOP, SUSPEND, RESUME, PRESS = 0x101, LIFT, CHAR = 0x104, TIMER = 0x5800 };
enum { AVK_0 = 0xE021, SOUND, BUZZ, LOOP, CRASH, TICK, TEXT, AVK_SELECT = 0xE035 };

static const char *const KEYS[] = {"0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "star", "pound", "", "",
                                   "send", "clr", "up", "down", "left", "right", "select", "soft1", "soft2"};
static const char *const LIFE[] = {"start ", "stop ", "suspend ", "resume "};
static const uint16_t LONG_NOTE[] = {441, 5000};

/* Each byte is the count, so a torn copy would show. */
static struct {
    char name[5];
    uint8_t counts[20000];
} file = {"count"};

static void say(const char *what, const char *detail) {
    char line[32];
    uint32_t length = 0;
    while (*what) line[length++] = *what++;
    while (*detail) line[length++] = *detail++;
    write_log(3, line, length);
}

static void press(uint32_t key) {
    say("press ", KEYS[key - AVK_0]);
    if (key == SOUND) play_tones(0, 0, LONG_NOTE, sizeof LONG_NOTE);
    if (key == BUZZ) vibrate(300);
    if (key == TICK) set_timer(0, 100);
    if (key == TEXT) set_text_input(1);
#ifndef PUBLISHABLE
    if (key == CRASH) __builtin_trap();
    for (volatile int spins = key == LOOP; spins;) {}
#endif
    if (key == AVK_SELECT) {
        __builtin_memset(file.counts, file.counts[0] + 1, sizeof file.counts);
        write_file(0, sizeof file.name, &file, sizeof file);
    }
}

__attribute__((export_name("aee_main")))
uint32_t aee_main(uint32_t operation, uint32_t object, uint32_t code, uint32_t word, uint32_t data) {
    if (operation != EVENT) return operation == VERSION || operation == CREATE;
    if (code == START) read_file(0, 0, file.name, sizeof file.name, file.counts, sizeof file.counts);
    if (code <= RESUME) say(LIFE[code], KEYS[file.counts[0] % 10]);
    if (code == START || code == RESUME) {
        fill_rect(0, 0, INT32_MAX, INT32_MAX, 0x001F);
        fill_rect(1, 1, 1, 1, 0xF800);
        update_screen();
    }
    if (code == PRESS) press(word);
    if (code == LIFT) say("release ", KEYS[word - AVK_0]);
    if (code == CHAR) say("char ", (char[]){data < 0x80 ? data : '?', 0});
    if (code == TIMER) say("tick", ""), set_timer(0, 100);
    return 1;
}
