/* An applet that drills BREW's interfaces. Its argument names the drill. */
#pragma once

#include "AEEAppGen.h"
#include "AEEStdLib.h"

extern IShell *shell;
extern IDisplay *display;
/* It gets each event first. */
extern IControl *focus;

void check(boolean holds, const char *file, int line);
#define CHECK(condition) check(!!(condition), __FILE_NAME__, __LINE__)
#define SAME(a, b) CHECK(STRCMP(a, b) == 0)
#define SAME_WIDE(a, b) CHECK(WSTRCMP(a, b) == 0)
#define BAR "drills.bar"
enum { DRILLS_CLASS = 0x0AEE0002, IDS_HELLO = 1, IDS_YES, IDS_NO, IDI_BMP = 10, IDI_PNG, IDB_SOUND = 20 };

void *create(AEECLSID cls);

void drill_strings(void), drill_numbers(void), drill_memory(void), drill_time(void);
void drill_timers(void), drill_resources(void), drill_missing(void), drill_licence(void);
void drill_limits(void), drill_deep(void), drill_overflow(void);
void drill_files(void), drill_full_storage(void), drill_streams(void);
void drill_display(void), drill_text(void), drill_bitmaps(void), drill_graphics(void), drill_images(void);
void drill_menu(void), drill_icons(void), drill_static(void), drill_entry(void), drill_prompt(void);
void drill_copyright(void), drill_tones(void), drill_media(void), drill_calls(void), make_next_call(boolean skips);
