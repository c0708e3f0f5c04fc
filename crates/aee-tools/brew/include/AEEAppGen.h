/* The applet object. An applet's own struct begins with an AEEApplet. */
#pragma once

#include "AEEModGen.h"

typedef void (*PFNFREEAPPDATA)(IApplet *applet);

typedef struct AEEApplet {
    IApplet vtIApplet;
    AEECLSID clsID;
    uint32 m_nRefs;
    IShell *m_pIShell;
    IModule *m_pIModule;
    IDisplay *m_pIDisplay;
    AEEHANDLER pAppHandleEvent;
    PFNFREEAPPDATA pFreeAppData;
} AEEApplet;
AEE_SIZE(AEEApplet, 32)

/* Makes an applet of `size` bytes, all zero after the AEEApplet. `release` may be null. */
AEE_EXTERN boolean AEEApplet_New(size_t size, AEECLSID cls, IShell *shell, IModule *module,
    IApplet **out, AEEHANDLER handler, PFNFREEAPPDATA release);
