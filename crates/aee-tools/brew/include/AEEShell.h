/* IShell: classes, timers, events, resources and preferences. */
#pragma once

#include "AEEDisp.h"
#include "AEEImage.h"
#include "AEEStatic.h"

typedef struct AEEDeviceInfo {
    uint16 cxScreen, cyScreen, cxAltScreen, cyAltScreen, cxScrollBar;
    uint16 wEncoding, wMenuTextScroll, nColorDepth;
    uint32 unused, wMenuImageDelay, dwRAM;
    unsigned bAltDisplay : 1, bFlip : 1, bVibrator : 1, bExtSpeaker : 1, bVR : 1, bPosLoc : 1;
    unsigned bMIDI : 1, bCMX : 1, bPen : 1;
    uint32 dwPromptProps;
    uint16 wKeyCloseApp, wKeyCloseAllApps;
    uint32 dwLang;
    /* Set this to the size of the struct before the call, to get the fields after it. */
    uint16 wStructSize;
    uint32 dwNetLinger, dwSleepDefer;
    uint16 wMaxPath;
    uint32 dwPlatformID;
} AEEDeviceInfo;
AEE_SIZE(AEEDeviceInfo, 64)

/* What the dwParam of EVT_APP_START and EVT_APP_RESUME points at. */
typedef struct AEEAppStart {
    int error;
    AEECLSID clsApp;
    IDisplay *pDisplay;
    AEERect rc;
    const char *pszArgs;
} AEEAppStart;
AEE_SIZE(AEEAppStart, 24)

typedef struct AEEAppInfo {
    AEECLSID cls;
    char *pszMIF;
    uint16 wIDBase, wAppType, wHostLow, wHostHigh, wPrivSetID, wFlags;
} AEEAppInfo;
AEE_SIZE(AEEAppInfo, 20)

typedef struct AEEItemStyle {
    AEEFrameType ft;
    uint16 xOffset, yOffset;
    AEERasterOp roImage;
} AEEItemStyle;
AEE_SIZE(AEEItemStyle, 12)

typedef struct AEEPromptInfo {
    const char *pszRes;
    const AECHAR *pTitle, *pText;
    uint16 wTitleID, wTextID, wDefBtn;
    const uint16 *pBtnIDs;
    uint32 dwProps;
    AEEFont fntTitle, fntText;
    uint32 dwTimeout;
} AEEPromptInfo;
AEE_SIZE(AEEPromptInfo, 40)

typedef struct DialogInfo DialogInfo;
typedef int ResType, BeepType, AEEItemType;
enum {
    RESTYPE_STRING = 1, RESTYPE_IMAGE = 6, RESTYPE_DIALOG = 0x2000, RESTYPE_CONTROL,
    RESTYPE_LISTITEM, RESTYPE_BINARY = 0x5000
};
enum {
    AEE_ENC_UTF8 = 2, AEE_ENC_ISOLATIN1, AEE_ENC_EUC_CN = 0xFC, AEE_ENC_S_JIS, AEE_ENC_EUC_KR,
    AEE_ENC_UNICODE
};
enum {
    PL_FILE = 1, PL_NETWORK = 2, PL_TAPI = 4, PL_WEB = 8, PL_DOWNLOAD = 0x20, PL_SHARED_WRITE = 0x40,
    PL_POS_LOCATION = 0x80, PL_RINGER_WRITE = 0x100, PL_ADDRBOOK = 0x200, PL_SYSTEM = 0xFFFF
};
enum { AFLAG_HIDDEN = 1, AFLAG_GAME = 0x10, AFLAG_SCREENSAVER = 0x100, AFLAG_POPUP = 0x1000 };
/* These numbers are unconfirmed. */
enum { BEEP_OFF, BEEP_ALERT, BEEP_REMINDER, BEEP_MSG, BEEP_ERROR };

/* `res` is the name of a .bar file, and `size` counts bytes, even of wide strings. */
#define AEE_THIS IShell, ISHELL
AEE_BASE_METHODS
AEE_METHOD(2, int, CreateInstance, AEECLSID cls, void **out)
AEE_METHOD(3, boolean, QueryClass, AEECLSID cls, AEEAppInfo *out)
AEE_METHOD(4, void, GetDeviceInfo, AEEDeviceInfo *out)
AEE_METHOD(5, int, StartAppletEx, AEECLSID cls, uint16 flags, const char *arguments)
AEE_METHOD(6, int, CloseApplet, boolean toIdle)
AEE_METHOD(7, boolean, CanStartApplet, AEECLSID cls)
AEE_METHOD(8, AEECLSID, ActiveApplet)
AEE_METHOD(9, void, EnumAppletInit)
AEE_METHOD(10, AEECLSID, EnumNextApplet, AEEAppInfo *out)
AEE_METHOD(11, int, SetTimer, int32 ms, PFNNOTIFY function, void *data)
AEE_METHOD(12, int, CancelTimer, PFNNOTIFY function, void *data)
AEE_METHOD(13, uint32, GetTimerExpiration, PFNNOTIFY function, void *data)
AEE_METHOD(14, int, CreateDialog, const char *res, uint16 id, DialogInfo *info)
AEE_METHOD(15, IDialog *, GetActiveDialog)
AEE_METHOD(16, int, EndDialog)
AEE_METHOD(17, int, LoadResString, const char *res, uint16 id, AECHAR *out, int size)
AEE_METHOD(18, void *, LoadResData, const char *res, uint16 id, ResType type)
AEE_METHOD(19, IBase *, LoadResObject, const char *res, uint16 id, AEECLSID cls)
AEE_METHOD(20, void, FreeResData, void *data)
AEE_METHOD(21, boolean, SendEventEx, uint16 flags, AEECLSID cls, AEEEvent event, uint16 wParam,
    uint32 dwParam)
AEE_METHOD(22, boolean, Beep, BeepType type, boolean loud)
AEE_METHOD(23, int, GetPrefs, AEECLSID cls, uint16 version, void *out, uint16 size)
AEE_METHOD(24, int, SetPrefs, AEECLSID cls, uint16 version, const void *prefs, uint16 size)
AEE_METHOD(25, void, GetItemStyle, AEEItemType type, AEEItemStyle *normal, AEEItemStyle *selected)
AEE_METHOD(26, boolean, Prompt, AEEPromptInfo *info)
AEE_METHOD(27, boolean, MessageBox, const char *res, uint16 title, uint16 text)
AEE_METHOD(28, boolean, MessageBoxText, const AECHAR *title, const AECHAR *text)
AEE_METHOD(29, int, SetAlarm, AEECLSID cls, uint16 code, uint32 minutes)
AEE_METHOD(30, int, CancelAlarm, AEECLSID cls, uint16 code)
AEE_METHOD(31, boolean, AlarmsActive)
AEE_METHOD(32, AEECLSID, GetHandler, AEECLSID base, const char *mimeType)
AEE_METHOD(33, int, RegisterHandler, ...)
AEE_METHOD(34, int, RegisterNotify, AEECLSID own, AEECLSID notifier, uint32 mask)
AEE_METHOD(35, int, Notify, ...)
AEE_METHOD(36, void, Resume, AEECallback *callback)
AEE_METHOD(37, boolean, ForceExit)
AEE_METHOD(38, int, GetPosition, ...)
AEE_METHOD(39, boolean, CheckPrivLevel, AEECLSID privilege, boolean queryOnly)
AEE_METHOD(40, boolean, IsValidResource, const char *res, uint16 id, ResType type, AEECLSID cls)
AEE_METHOD(41, void *, LoadResDataEx, const char *res, uint16 id, ResType type, void *buffer,
    uint32 *size)
AEE_METHOD(42, void, RegisterSystemCallback, AEECallback *callback, int type)
AEE_METHOD(43, int, DetectType, const void *data, uint32 *size, const char *name,
    const char **mimeType)
AEE_METHOD(44, int, GetDeviceInfoEx, int item, void *buffer, int *size)
AEE_METHOD(45, uint32, GetClassItemID, ...)
AEE_METHOD(46, int, Obsolete, ...)
AEE_METHOD(47, int, GetProperty, ...)
AEE_METHOD(48, int, SetProperty, ...)
AEE_METHOD(49, int, RegisterEvent, ...)
AEE_METHOD(50, int, Reset, ...)
AEE_METHOD(51, int, AppIsInGroup, ...)

AEE_SHORTHAND(int, StartApplet, (AEECLSID cls), return ISHELL_StartAppletEx(self, cls, 0, NULL))
AEE_SHORTHAND(int, StartAppletArgs, (AEECLSID cls, const char *arguments),
    return ISHELL_StartAppletEx(self, cls, 0, arguments))
AEE_SHORTHAND(boolean, SendEvent, (AEECLSID cls, AEEEvent event, uint16 w, uint32 dw),
    return ISHELL_SendEventEx(self, 0, cls, event, w, dw))
AEE_SHORTHAND(boolean, PostEvent, (AEECLSID cls, AEEEvent event, uint16 w, uint32 dw),
    return ISHELL_SendEventEx(self, EVTFLG_ASYNC, cls, event, w, dw))
AEE_SHORTHAND(boolean, PostEventEx, (uint16 flags, AEECLSID cls, AEEEvent e, uint16 w, uint32 dw),
    return ISHELL_SendEventEx(self, flags | EVTFLG_ASYNC, cls, e, w, dw))
AEE_SHORTHAND(int, SetTimerEx, (int32 ms, AEECallback *callback),
    return ISHELL_SetTimer(self, ms, (PFNNOTIFY)callback, callback))
AEE_SHORTHAND(IImage *, LoadResImage, (const char *res, uint16 id),
    return (IImage *)ISHELL_LoadResObject(self, res, id, 0))
AEE_SHORTHAND(IImage *, LoadImage, (const char *file), return ISHELL_LoadResImage(self, file, 0))
AEE_SHORTHAND(IBitmap *, LoadResBitmap, (const char *res, uint16 id),
    return (IBitmap *)ISHELL_LoadResObject(self, res, id, AEECLSID_BITMAP))
AEE_SHORTHAND(IBitmap *, LoadBitmap, (const char *file),
    return ISHELL_LoadResBitmap(self, file, 0))
AEE_SHORTHAND(void *, GetResSize, (const char *res, uint16 id, ResType type, uint32 *size),
    return ISHELL_LoadResDataEx(self, res, id, type, (void *)-1, size))
AEE_SHORTHAND(boolean, ShowCopyright, (), return ISHELL_Prompt(self, NULL))
#undef AEE_THIS
