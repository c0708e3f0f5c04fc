/* What the interfaces share: rectangles, callbacks, applets, modules, streams and controls. */
#pragma once

#include "AEEClassIDs.h"
#include "AEEError.h"
#include "AEEEvent.h"
#include "AEEInterface.h"
#include "AEEStdDef.h"
#include "AEEVCodes.h"

typedef struct IApplet IApplet;
typedef struct IAStream IAStream;
typedef struct IBase IBase;
typedef struct IBitmap IBitmap;
typedef struct IControl IControl;
typedef struct IDialog IDialog;
typedef struct IDisplay IDisplay;
typedef struct IFileMgr IFileMgr;
typedef struct IFont IFont;
typedef struct IHeap IHeap;
typedef struct IImage IImage;
typedef struct IMenuCtl IMenuCtl;
typedef struct IModule IModule;
typedef struct IShell IShell;

typedef void (*PFNNOTIFY)(void *data);
typedef boolean (*AEEHANDLER)(void *applet, AEEEvent event, uint16 wParam, uint32 dwParam);
typedef AEEHANDLER PFNAEEEVENT;

typedef struct AEERect { int16 x, y, dx, dy; } AEERect;
typedef struct AEEPoint { int16 x, y; } AEEPoint;
typedef struct AEESize { int32 cx, cy; } AEESize;
AEE_SIZE(AEERect, 8)
AEE_SIZE(AEEPoint, 4)
#define SETAEERECT(rect, left, top, width, height)          \
    ((rect)->x = (int16)(left), (rect)->y = (int16)(top), \
     (rect)->dx = (int16)(width), (rect)->dy = (int16)(height))

typedef struct JulianType {
    uint16 wYear, wMonth, wDay, wHour, wMinute, wSecond, wWeekDay;
} JulianType;
AEE_SIZE(JulianType, 14)

typedef struct AEEImageInfo {
    uint16 cx, cy, nColors;
    boolean bAnimated;
    uint16 cxFrame;
} AEEImageInfo;
AEE_SIZE(AEEImageInfo, 10)

typedef struct AEECallback AEECallback;
typedef void (*PFNCBCANCEL)(AEECallback *);
struct AEECallback {
    AEECallback *pNext;
    void *pmc;
    PFNCBCANCEL pfnCancel;
    void *pCancelData;
    PFNNOTIFY pfnNotify;
    void *pNotifyData;
    void *pReserved;
};
AEE_SIZE(AEECallback, 28)
#define CALLBACK_Init(callback, function, data) \
    ((callback)->pfnNotify = (PFNNOTIFY)(function), (callback)->pNotifyData = (void *)(data))
#define CALLBACK_IsQueued(callback) ((callback)->pfnCancel != NULL)
AEE_INLINE void CALLBACK_Cancel(AEECallback *callback) {
    if (CALLBACK_IsQueued(callback)) callback->pfnCancel(callback);
}

#define AEE_THIS IBase, IBASE
AEE_BASE_METHODS
#undef AEE_THIS

AEEINTERFACE(IApplet) {
    INHERIT_IBase(IApplet);
    boolean (*HandleEvent)(IApplet *, AEEEvent, uint16, uint32);
};
struct IApplet { IAppletVtbl *pvt; };
#define AEE_THIS IApplet, IAPPLET
AEE_BASE_METHODS
AEE_METHOD(2, boolean, HandleEvent, AEEEvent event, uint16 wParam, uint32 dwParam)
#undef AEE_THIS

AEEINTERFACE(IModule) {
    INHERIT_IBase(IModule);
    int (*CreateInstance)(IModule *, IShell *, AEECLSID, void **);
    void (*FreeResources)(IModule *, IHeap *, IFileMgr *);
};
struct IModule { IModuleVtbl *pvt; };
#define AEE_THIS IModule, IMODULE
AEE_BASE_METHODS
AEE_METHOD(2, int, CreateInstance, IShell *shell, AEECLSID cls, void **out)
AEE_METHOD(3, void, FreeResources, IHeap *heap, IFileMgr *files)
#undef AEE_THIS

enum { AEE_STREAM_WOULDBLOCK = -2 };
#define AEE_STREAM_METHODS                                         \
    AEE_BASE_METHODS                                               \
    AEE_METHOD(2, void, Readable, PFNNOTIFY function, void *data) \
    AEE_METHOD(3, int32, Read, void *buffer, uint32 size)         \
    AEE_METHOD(4, void, Cancel, PFNNOTIFY function, void *data)
#define AEE_THIS IAStream, IASTREAM
AEE_STREAM_METHODS
#undef AEE_THIS

enum { CP_BORDER = 1, CP_STATIC = 2, CP_3D_BORDER = 4, CP_ICON = 8, CP_USE_DEFAULT = 0x8000 };
#define AEE_CONTROL_METHODS                                                             \
    AEE_BASE_METHODS                                                                    \
    AEE_METHOD(2, boolean, HandleEvent, AEEEvent event, uint16 wParam, uint32 dwParam) \
    AEE_METHOD(3, boolean, Redraw)                                                      \
    AEE_METHOD(4, void, SetActive, boolean active)                                      \
    AEE_METHOD(5, boolean, IsActive)                                                    \
    AEE_METHOD(6, void, SetRect, const AEERect *rect)                                   \
    AEE_METHOD(7, void, GetRect, AEERect *out)                                          \
    AEE_METHOD(8, void, SetProperties, uint32 properties)                               \
    AEE_METHOD(9, uint32, GetProperties)                                                \
    AEE_METHOD(10, void, Reset)
#define AEE_THIS IControl, ICONTROL
AEE_CONTROL_METHODS
#undef AEE_THIS
