/* A stopwatch. kit/include has a copy of the headers, to read. */

#include "AEEAppGen.h"
#include "AEEShell.h"
#include "AEEStdLib.h"

#include "{name}.bid"
#include "{name}.brh"

#define NIGHT MAKE_RGB(0x14, 0x28, 0x4B)
#define YELLOW MAKE_RGB(0xFF, 0xD8, 0x40)

typedef struct {
    AEEApplet applet; /* Must come first. */
    AEEDeviceInfo device;
    AECHAR hint[32];
    int seconds;
} Stopwatch;

static void Draw(Stopwatch *me) {
    IDisplay *display = me->applet.m_pIDisplay;
    AECHAR time[16];
    AEERect bar;

    WSPRINTF(time, sizeof time, L"%d:%02d", me->seconds / 60, me->seconds % 60);
    SETAEERECT(&bar, 0, 0, me->device.cxScreen * (me->seconds % 60) / 59, 4);

    IDISPLAY_SetColor(display, CLR_USER_BACKGROUND, NIGHT);
    IDISPLAY_ClearScreen(display);
    IDISPLAY_FillRect(display, &bar, YELLOW);
    IDISPLAY_SetColor(display, CLR_USER_TEXT, YELLOW);
    IDISPLAY_DrawText(display, AEE_FONT_LARGE, time, -1, 0, 0, NULL,
        IDF_ALIGN_CENTER | IDF_ALIGN_MIDDLE);
    IDISPLAY_SetColor(display, CLR_USER_TEXT, RGB_WHITE);
    IDISPLAY_DrawText(display, AEE_FONT_NORMAL, me->hint, -1, 0, me->device.cyScreen - 24, NULL,
        IDF_ALIGN_CENTER);
    IDISPLAY_Update(display);
}

static void Tick(void *data);

/* A timer fires once. Setting it again replaces one that is waiting. */
static void Run(Stopwatch *me) {
    ISHELL_SetTimer(me->applet.m_pIShell, 1000, Tick, me);
    Draw(me);
}

static void Tick(void *data) {
    Stopwatch *me = data;
    me->seconds++;
    Run(me);
}

static boolean HandleEvent(Stopwatch *me, AEEEvent event, uint16 wParam, uint32 dwParam) {
    switch (event) {
    case EVT_APP_START:
    case EVT_APP_RESUME:
        Run(me);
        return TRUE;

    /* A call has the screen, and timers would go on firing. */
    case EVT_APP_SUSPEND:
    case EVT_APP_STOP:
        ISHELL_CancelTimer(me->applet.m_pIShell, Tick, me);
        return TRUE;

    /* Leaving AVK_CLR unhandled closes the applet. */
    case EVT_KEY:
        if (wParam != AVK_SELECT) return FALSE;
        me->seconds = 0;
        Run(me);
        return TRUE;

    default:
        return FALSE;
    }
}

int AEEClsCreateInstance(AEECLSID cls, IShell *shell, IModule *module, void **out) {
    Stopwatch *me;

    if (cls != AEECLSID_{macro}) return ECLASSNOTSUPPORT;
    if (!AEEApplet_New(sizeof(Stopwatch), cls, shell, module, (IApplet **)out,
            (AEEHANDLER)HandleEvent, NULL))
        return ENOMEMORY;

    me = *out;
    me->device.wStructSize = sizeof me->device;
    ISHELL_GetDeviceInfo(shell, &me->device);
    ISHELL_LoadResString(shell, {macro}_RES_FILE, IDS_HINT, me->hint, sizeof me->hint);
    return SUCCESS;
}
