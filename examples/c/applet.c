/* An applet in C, written from docs/abi.md alone. The arrows move a square. */

#include <stdint.h>

#define HOST(name) __attribute__((import_module("aee"), import_name(#name))) int64_t name

HOST(write_log)(int32_t level, const char *text, uint32_t length);
HOST(update_screen)(void);
HOST(fill_rect)(int32_t x, int32_t y, int32_t width, int32_t height, int32_t color);
HOST(draw_text)(int32_t x, int32_t y, int32_t font, int32_t color, const char *text, uint32_t length);

enum { VERSION, CREATE, RELEASE, EVENT };
enum { EVT_APP_START = 0, EVT_APP_SUSPEND = 2, EVT_APP_RESUME = 3, EVT_KEY = 0x100 };
enum { AVK_UP = 0xE031, AVK_DOWN, AVK_LEFT, AVK_RIGHT };
enum { ABI_VERSION = 1, LOG_INFO = 3, FONT_NORMAL = 1, NAVY = 0x1149, WHITE = 0xFFFF, YELLOW = 0xFFE0 };

struct applet {
    int32_t x, y;
};

static struct applet the_applet;

static uint32_t handle_event(struct applet *applet, uint32_t code, uint32_t word) {
    static const char title[] = "Hello from C";
    if (code == EVT_KEY && word >= AVK_UP && word <= AVK_RIGHT) {
        applet->x += 8 * ((word == AVK_RIGHT) - (word == AVK_LEFT));
        applet->y += 8 * ((word == AVK_DOWN) - (word == AVK_UP));
        write_log(LOG_INFO, "moved", 5);
    } else if (code != EVT_APP_START && code != EVT_APP_RESUME) {
        return code == EVT_APP_SUSPEND;
    }
    fill_rect(0, 0, INT32_MAX, INT32_MAX, NAVY);
    draw_text(8, 8, FONT_NORMAL, WHITE, title, sizeof title - 1);
    fill_rect(applet->x, applet->y, 16, 16, YELLOW);
    update_screen();
    return 1;
}

__attribute__((export_name("aee_main")))
uint32_t aee_main(uint32_t operation, struct applet *object, uint32_t first, uint32_t second,
                  uint32_t third) {
    (void)third;
    switch (operation) {
    case VERSION:
        return ABI_VERSION;
    case CREATE:
        the_applet = (struct applet){.x = 48, .y = 72};
        return (uintptr_t)&the_applet;
    case EVENT:
        return handle_event(object, first, second);
    default:
        return 0;
    }
}
