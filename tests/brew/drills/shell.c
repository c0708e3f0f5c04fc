/* IShell, ISound, IMedia and ILicense. */
#include "AEELicense.h"
#include "AEEMedia.h"
#include "AEESound.h"
#include "drills.h"

static void say(void *word) { DBGPRINTF("%s at %d", word, GETUPTIMEMS() / 10 * 10); }

void drill_timers(void) {
    static AEECallback resumed, cancelled, timed;
    static char late[] = "late", never[] = "never";
    ISHELL_SetTimer(shell, 50, say, late);
    ISHELL_SetTimer(shell, 300, say, late);
    ISHELL_SetTimer(shell, 100, say, "early");
    ISHELL_SetTimer(shell, 200, say, never);
    CHECK(200 - ISHELL_GetTimerExpiration(shell, say, never) <= 1);
    ISHELL_CancelTimer(shell, NULL, never);
    CHECK(ISHELL_GetTimerExpiration(shell, say, never) == 0);
    CALLBACK_Init(&resumed, say, "resumed");
    CALLBACK_Init(&cancelled, say, "cancelled");
    CALLBACK_Init(&timed, say, "timed");
    ISHELL_Resume(shell, &resumed);
    ISHELL_Resume(shell, &cancelled);
    ISHELL_SetTimerEx(shell, 150, &timed);
    CALLBACK_Cancel(&cancelled);
    CHECK(CALLBACK_IsQueued(&resumed) && !CALLBACK_IsQueued(&cancelled));
    CHECK(ISHELL_PostEvent(shell, DRILLS_CLASS, EVT_USER, 1, 2));
    CHECK(ISHELL_SendEvent(shell, DRILLS_CLASS, EVT_USER + 1, 3, 4));
}

void drill_resources(void) {
    AECHAR text[8];
    CHECK(ISHELL_LoadResString(shell, "DRILLS.Bar", IDS_HELLO, text, sizeof text) == 7);
    SAME_WIDE(text, L"H\xE9llo \x4E2D");
    CHECK(ISHELL_LoadResString(shell, BAR, IDS_HELLO, text, 6) == 2 && !text[2]);
    CHECK(ISHELL_LoadResString(shell, BAR, 99, text, sizeof text) == 0 && !ISHELL_LoadResImage(shell, BAR, 99));
    byte *data = ISHELL_LoadResData(shell, BAR, IDI_BMP, RESTYPE_IMAGE);
    CHECK(STRCMP((char *)data + 2, "image/bmp") == 0 && data[data[0]] == 'B');
    ISHELL_FreeResData(shell, data);
    uint32 size = 0;
    CHECK(ISHELL_GetResSize(shell, BAR, IDI_BMP, RESTYPE_IMAGE, &size) && size > 54);
    size = sizeof text;
    CHECK(!ISHELL_LoadResDataEx(shell, BAR, IDI_BMP, RESTYPE_IMAGE, text, &size));

    AEEDeviceInfo info = {.wStructSize = sizeof info};
    ISHELL_GetDeviceInfo(shell, &info);
    CHECK(info.cxScreen == 120 && info.cyScreen == 160 && info.nColorDepth == 16 && info.wMaxPath == 64);
    CHECK(ISHELL_ActiveApplet(shell) == DRILLS_CLASS && ISHELL_QueryClass(shell, AEECLSID_SOUND, NULL));
    CHECK(ISHELL_GetHandler(shell, AEECLSID_VIEW, "image/png") == AEECLSID_PNG);

    uint32 runs = 0;
    ISHELL_GetPrefs(shell, DRILLS_CLASS, 1, &runs, sizeof runs);
    runs++;
    CHECK(ISHELL_SetPrefs(shell, DRILLS_CLASS, 1, &runs, sizeof runs) == SUCCESS);
    CHECK(ISHELL_GetPrefs(shell, DRILLS_CLASS, 2, &size, sizeof size) != SUCCESS);
    DBGPRINTF("run %d", runs);
}

void drill_missing(void) {
    for (int times = 0; times < 3; times++) {
        void *object = &object;
        CHECK(ISHELL_CreateInstance(shell, AEECLSID_NET, &object) == ECLASSNOTSUPPORT && !object);
        CHECK(ISHELL_SetAlarm(shell, DRILLS_CLASS, 1, 1) == EUNSUPPORTED && !ISHELL_AlarmsActive(shell));
    }
}

void drill_licence(void) {
    AEELicenseType type;
    uint32 limit;
    ILicense *licence = create(AEECLSID_LICENSE);
    AEEPriceType price = ILICENSE_GetPurchaseInfo(licence, &type, &limit, NULL);
    CHECK(!ILICENSE_IsExpired(licence) && ILICENSE_GetInfo(licence, NULL) == type);
    DBGPRINTF("price %d, type %d, limit %d", price, type, limit);
}

static void hear_tone(void *data, AEESoundCmd kind, AEESoundStatus status, uint32 value) {
    if (kind == AEE_SOUND_VOLUME_CB) DBGPRINTF("volume %d", value);
    if (status == AEE_SOUND_PLAY_DONE) say("played");
}

void drill_tones(void) {
    ISound *sound = create(AEECLSID_SOUND);
    ISOUND_RegisterNotify(sound, hear_tone, NULL);
    ISOUND_SetVolume(sound, 80);
    ISOUND_GetVolume(sound);
    ISOUND_PlayTone(sound, (AEESoundToneData){AEE_TONE_5, 50});
    ISOUND_PlayToneList(sound, (AEESoundToneData[]){{AEE_TONE_RING_A4, 200}, {AEE_TONE_RING_A5, 200}}, 2);
    ISOUND_Vibrate(sound, 100);
}

static void hear_media(void *data, AEEMediaCmdNotify *news) {
    say((char *[]){"", "started", "done", "aborted"}[news->nStatus]);
}

void drill_media(void) {
    IMedia *first = create(AEECLSID_MEDIAPCM), *second = create(AEECLSID_MEDIAPCM);
    CHECK(IMEDIA_Play(first) != SUCCESS && IMEDIA_GetState(first, NULL) == MM_STATE_IDLE);
    CHECK(IMEDIA_SetMediaData(first, &(AEEMediaData){MMD_BUFFER, "not in any file", 15}) == EUNSUPPORTED);
    CHECK(IMEDIA_SetMediaData(first, &(AEEMediaData){MMD_FILE_NAME, "Hum.WAV"}) == SUCCESS);
    AEEMediaData data = {MMD_BUFFER};
    data.pData = ISHELL_LoadResDataEx(shell, BAR, IDB_SOUND, RESTYPE_BINARY, NULL, &data.dwSize);
    CHECK(IMEDIA_SetMediaData(second, &data) == SUCCESS);
    IMEDIA_SetMediaParm(second, MM_PARM_PLAY_REPEAT, 2, 0);
    IMEDIA_RegisterNotify(first, hear_media, NULL);
    IMEDIA_RegisterNotify(second, hear_media, NULL);
    CHECK(IMEDIA_Play(first) == SUCCESS && IMEDIA_Play(second) == SUCCESS);
    CHECK(IMEDIA_GetState(first, NULL) == MM_STATE_READY && IMEDIA_GetState(second, NULL) == MM_STATE_PLAY);
    CHECK(IMEDIA_Pause(second) == SUCCESS && IMEDIA_GetState(second, NULL) == MM_STATE_PLAY_PAUSE);
    CHECK(IMEDIA_Resume(second) == SUCCESS);
}
