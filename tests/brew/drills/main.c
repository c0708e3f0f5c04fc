#include "drills.h"

IShell *shell;
IDisplay *display;
IControl *focus;
static int checks;

void check(boolean holds, const char *file, int line) {
    checks++;
    if (!holds) DBGPRINTF("FAILED %s:%d", file, line);
}

void *create(AEECLSID cls) {
    void *object = NULL;
    CHECK(ISHELL_CreateInstance(shell, cls, &object) == SUCCESS);
    return object;
}

static void drill_null(void) { *(volatile int *)(GETUPTIMEMS() & 4) = 1; }
static void drill_pointer(void) { ISHELL_GetDeviceInfo(shell, (AEEDeviceInfo *)0x7000); }
static void drill_instruction(void) { __asm__ volatile(".word 0xE7F000F0"); }
static void drill_endless(void) { for (;;) GETUPTIMEMS(); }
static void drill_recursion(void) { ISHELL_SendEvent(shell, 0, EVT_USER + 9, 0, 0); }

#define DRILL(name) {#name, drill_##name}
static const struct { const char *name; void (*run)(void); } drills[] = {
    DRILL(strings), DRILL(numbers), DRILL(memory), DRILL(time), DRILL(timers), DRILL(resources),
    DRILL(missing), DRILL(licence), DRILL(files), DRILL(full_storage), DRILL(streams), DRILL(display),
    DRILL(text), DRILL(bitmaps), DRILL(graphics), DRILL(images), DRILL(menu), DRILL(icons),
    DRILL(static), DRILL(entry), DRILL(prompt), DRILL(copyright), DRILL(tones), DRILL(media),
    DRILL(calls), DRILL(null), DRILL(pointer), DRILL(instruction), DRILL(endless), DRILL(recursion),
    DRILL(limits), DRILL(deep), DRILL(overflow),
};

static boolean handle_event(void *applet, AEEEvent event, uint16 wParam, uint32 dwParam) {
    if (focus && ICONTROL_HandleEvent(focus, event, wParam, dwParam)) return TRUE;
    if (event == EVT_APP_START) {
        for (unsigned place = 0; place < sizeof drills / sizeof *drills; place++) {
            if (STRCMP(((AEEAppStart *)dwParam)->pszArgs, drills[place].name) == 0) drills[place].run();
        }
        DBGPRINTF("%d checks", checks);
    } else if (event == EVT_KEY && (wParam == AVK_SEND || wParam == AVK_SOFT1)) {
        make_next_call(wParam == AVK_SOFT1);
    } else if (event == EVT_USER + 9) {
        drill_recursion();
    } else if (event >= EVT_COMMAND && event != EVT_CTL_TAB) {
        DBGPRINTF("event %x %d %d", event, wParam, dwParam);
    }
    return event != EVT_KEY;
}

int AEEClsCreateInstance(AEECLSID cls, IShell *given, IModule *module, void **out) {
    if (cls != DRILLS_CLASS) return ECLASSNOTSUPPORT;
    if (!AEEApplet_New(sizeof(AEEApplet), cls, given, module, (IApplet **)out, handle_event, NULL)) return ENOMEMORY;
    shell = given;
    display = ((AEEApplet *)*out)->m_pIDisplay;
    CHECK((void *)GETAPPINSTANCE() == *out);
    return SUCCESS;
}
