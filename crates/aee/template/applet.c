#include "aee.h"

enum { TICK };

static uint32_t seconds;

static void paint(void) {
    char digits[10];
    char *first = digits + sizeof digits;
    for (uint32_t rest = seconds; rest > 0 || first == digits + sizeof digits; rest /= 10) {
        *--first = '0' + rest % 10;
    }
    aee_fill_rect(0, 0, INT32_MAX, INT32_MAX, AEE_RGB(0x14, 0x28, 0x4B));
    aee_draw_text(8, 8, AEE_FONT_LARGE, AEE_RGB(255, 255, 0), first, digits + sizeof digits - first);
    aee_draw_text(8, 36, AEE_FONT_NORMAL, AEE_RGB(255, 255, 255), AEE_TEXT("SELECT resets"));
    aee_update_screen();
}

bool aee_handle_event(uint32_t event, uint32_t word, uint32_t data) {
    (void)data;
    if (event == EVT_TIMER) {
        seconds++;
    } else if (event == EVT_KEY && word == AVK_SELECT) {
        seconds = 0;
    } else if (event != EVT_APP_START && event != EVT_APP_RESUME) {
        return event == EVT_APP_SUSPEND;
    }
    aee_set_timer(TICK, 1000);
    paint();
    return true;
}
