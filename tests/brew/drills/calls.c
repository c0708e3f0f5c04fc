/* Makes whatever calls a file describes, one at each key. */
#include "AEEFile.h"
#include "drills.h"

enum { ARGUMENTS = 9, SCRATCH_BYTES = 64, OBJECTS = 20 };
typedef struct Call {
    uint8 object, slot, kinds[ARGUMENTS], unused;
    uint32 values[ARGUMENTS];
    byte scratch[SCRATCH_BYTES];
} Call;
typedef uint32 Function(uint32, uint32, uint32, uint32, uint32, uint32, uint32, uint32, uint32);

static IFile *script;
/* The first stands for the helper table. */
static void *objects[OBJECTS];
static void *helpers;
static byte scratch[4096];

static int do_nothing(void) { return 1; }

void drill_calls(void) {
    static const AEECLSID classes[] = {
        AEECLSID_SHELL, AEECLSID_DISPLAY, AEECLSID_GRAPHICS, AEECLSID_MENUCTL, AEECLSID_ICONVIEWCTL,
        AEECLSID_SOFTKEYCTL, AEECLSID_STATIC, AEECLSID_TEXTCTL, AEECLSID_FILEMGR, AEECLSID_MEMASTREAM,
        AEECLSID_SOUND, AEECLSID_HEAP, AEECLSID_MEDIAMIDI, AEECLSID_LICENSE, AEECLSID_LISTCTL,
    };
    for (int place = 0; place < 15; place++) objects[1 + place] = create(classes[place]);
    objects[16] = IFILEMGR_OpenFile(objects[9], "note.txt", _OFM_READWRITE);
    objects[17] = ISHELL_LoadResImage(shell, BAR, IDI_PNG);
    objects[18] = ISHELL_LoadResBitmap(shell, BAR, IDI_BMP);
    IDISPLAY_CreateDIBitmap(display, (IDIB **)&objects[19], 4, 30, 20);
    /* The helper table is the one before the shell's, with the callbacks' between. */
    helpers = *(void ***)shell - 2 * 128;
    objects[0] = &helpers;
    script = IFILEMGR_OpenFile(objects[9], "calls", _OFM_READ);
}

static uint32 argument(uint8 kind, uint32 value) {
    static const char *const names[] = {BAR, "note.txt", "hum.wav", "", "a/b", "%s%d%.9f%n%*c"};
    switch (kind % 16) {
    case 0: return value;
    case 1: return (int16)value;
    case 2: case 3: case 4: return value % 24;
    case 5: case 6: return 0;
    case 7: return (uint32)objects[value % OBJECTS];
    case 8: return (uint32)do_nothing;
    case 9: return (uint32)names[value % 6];
    default: return (uint32)scratch + value % SCRATCH_BYTES / 4 * 4;
    }
}

void make_next_call(boolean skips) {
    Call call;
    uint32 a[ARGUMENTS];
    if (!script || IFILE_Read(script, &call, sizeof call) != sizeof call || skips) return;
    MEMCPY(scratch, call.scratch, SCRATCH_BYTES);
    for (int place = 0; place < ARGUMENTS; place++) a[place] = argument(call.kinds[place], call.values[place]);
    void *object = objects[call.object % OBJECTS];
    if (object != &helpers) a[0] = (uint32)object;
    (*(Function ***)object)[call.slot % 128](a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8]);
}
