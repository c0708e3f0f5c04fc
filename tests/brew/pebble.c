/* A pebble falls, and the arrows move it. Select plays a tone, and is counted in a file.
 * It has no globals, so that it builds in both forms of .mod. */

#include "AEEAppGen.h"
#include "AEEFile.h"
#include "AEESound.h"
#include "AEEStdLib.h"

enum { PEBBLE_CLASS = 0x0AEE0001, TICK_MS = 100, SIDE = 8 };

typedef struct Pebble {
    AEEApplet applet;
    IFileMgr *files;
    ISound *sound;
    AEERect place;
    RGBVAL color;
    uint32 count;
} Pebble;

static void draw(Pebble *pebble) {
    IDisplay *display = pebble->applet.m_pIDisplay;
    AECHAR text[16];
    WSPRINTF(text, sizeof text, L"%d", pebble->count);
    IDISPLAY_ClearScreen(display);
    IDISPLAY_DrawText(display, AEE_FONT_NORMAL, text, -1, 90, 0, NULL, IDF_TEXT_TRANSPARENT);
    IDISPLAY_FillRect(display, &pebble->place, pebble->color);
    IDISPLAY_Update(display);
}

static void tick(void *data) {
    Pebble *pebble = data;
    pebble->place.y = (pebble->place.y + 1) & 63;
    draw(pebble);
    ISHELL_SetTimer(pebble->applet.m_pIShell, TICK_MS, tick, pebble);
}

static void read_file(Pebble *pebble, const char *name, void *to, uint32 size) {
    IFile *file = IFILEMGR_OpenFile(pebble->files, name, _OFM_READ);
    if (!file) return;
    IFILE_Read(file, to, size);
    IFILE_Release(file);
}

static void save(Pebble *pebble) {
    boolean is_there = IFILEMGR_Test(pebble->files, "count.dat") == SUCCESS;
    IFile *file = IFILEMGR_OpenFile(pebble->files, "count.dat", is_there ? _OFM_READWRITE : _OFM_CREATE);
    if (!file) return;
    IFILE_Write(file, &pebble->count, sizeof pebble->count);
    IFILE_Release(file);
}

static void start(Pebble *pebble) {
    char greeting[16];
    STRCPY(greeting, "nothing");
    read_file(pebble, "words/greeting.txt", greeting, 7);
    read_file(pebble, "count.dat", &pebble->count, sizeof pebble->count);
    DBGPRINTF("start %d %s", pebble->count, greeting);
    SETAEERECT(&pebble->place, 0, 0, SIDE, SIDE);
    pebble->color = MAKE_RGB(255, 0, 0);
    tick(pebble);
}

static boolean press(Pebble *pebble, uint16 key) {
    if (key == AVK_LEFT || key == AVK_RIGHT) {
        pebble->place.x = (pebble->place.x + (key == AVK_LEFT ? -SIDE : SIDE)) & 63;
    } else if (key == AVK_SELECT) {
        GETRAND(&pebble->color, sizeof pebble->color);
        pebble->color &= 0x7F7F7F00;
        pebble->count++;
        ISOUND_PlayTone(pebble->sound, (AEESoundToneData){AEE_TONE_RING_A4, 300});
        save(pebble);
    } else {
        return FALSE;
    }
    draw(pebble);
    return TRUE;
}

static boolean handle_event(Pebble *pebble, AEEEvent event, uint16 wParam, uint32 dwParam) {
    if (event == EVT_KEY) return press(pebble, wParam);
    if (event == EVT_APP_START) {
        start(pebble);
    } else if (event == EVT_APP_SUSPEND) {
        DBGPRINTF("suspend at %d", pebble->place.y);
        ISHELL_CancelTimer(pebble->applet.m_pIShell, tick, pebble);
    } else if (event == EVT_APP_RESUME) {
        DBGPRINTF("resume at %d", pebble->place.y);
        tick(pebble);
    } else if (event == EVT_APP_STOP) {
        DBGPRINTF("stop %d", pebble->count);
        ISHELL_CancelTimer(pebble->applet.m_pIShell, tick, pebble);
    } else {
        return FALSE;
    }
    return TRUE;
}

static void release(IApplet *applet) {
    Pebble *pebble = (Pebble *)applet;
    if (pebble->files) IFILEMGR_Release(pebble->files);
    if (pebble->sound) ISOUND_Release(pebble->sound);
}

int AEEClsCreateInstance(AEECLSID cls, IShell *shell, IModule *module, void **out) {
    if (cls != PEBBLE_CLASS) return ECLASSNOTSUPPORT;
    if (!AEEApplet_New(sizeof(Pebble), cls, shell, module, (IApplet **)out, (AEEHANDLER)handle_event, release)) {
        return ENOMEMORY;
    }
    Pebble *pebble = *out;
    int error = ISHELL_CreateInstance(shell, AEECLSID_FILEMGR, (void **)&pebble->files);
    return error ? error : ISHELL_CreateInstance(shell, AEECLSID_SOUND, (void **)&pebble->sound);
}
