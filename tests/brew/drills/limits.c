/* The limits that docs/brew.md states. */
#include "AEEMenu.h"
#include "drills.h"

static void do_nothing(void *data) {}

void drill_limits(void) {
    int timers = 0, items = 0, objects = 0;
    while (timers < 1000 && ISHELL_SetTimer(shell, 1000, do_nothing, (void *)timers) == SUCCESS) timers++;
    IMenuCtl *menu = create(AEECLSID_MENUCTL);
    while (items < 2000 && IMENUCTL_AddItem(menu, NULL, 0, items, L"x", 0)) items++;
    void *object;
    while (objects < 5000 && ISHELL_CreateInstance(shell, AEECLSID_HEAP, &object) == SUCCESS) objects++;
    /* The shell, the display, the screen and the menu are objects too. */
    DBGPRINTF("%d timers, %d items, %d objects", timers, items, objects + 4);
}

static void use_stack(int kibibytes) {
    char *block = __builtin_alloca(kibibytes * 1024);
    block[0] = 1;
    /* Handing it over keeps the compiler from making the block smaller. */
    CHECK(MEMCHR(block, 1, kibibytes * 1024) == block);
}

void drill_deep(void) { use_stack(63); }
void drill_overflow(void) { use_stack(64); }
