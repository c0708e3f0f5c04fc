/* The applet object. */

#include "AEEAppGen.h"
#include "AEEStdLib.h"

static uint32 add_ref(IApplet *self) {
    return ++((AEEApplet *)self)->m_nRefs;
}

static uint32 release(IApplet *self) {
    AEEApplet *applet = (AEEApplet *)self;
    if (--applet->m_nRefs) return applet->m_nRefs;
    if (applet->pFreeAppData) applet->pFreeAppData(self);
    if (applet->m_pIDisplay) IDISPLAY_Release(applet->m_pIDisplay);
    ISHELL_Release(applet->m_pIShell);
    IModule *module = applet->m_pIModule;
    FREE(applet);
    IMODULE_Release(module);
    return 0;
}

static boolean handle_event(IApplet *self, AEEEvent event, uint16 wParam, uint32 dwParam) {
    AEEHANDLER handler = ((AEEApplet *)self)->pAppHandleEvent;
    return handler && handler(self, event, wParam, dwParam);
}

static IAppletVtbl methods = {add_ref, release, handle_event};

boolean AEEApplet_New(size_t size, AEECLSID cls, IShell *shell, IModule *module, IApplet **out,
    AEEHANDLER handler, PFNFREEAPPDATA free_data) {
    if (!shell || !module || !out) return FALSE;
    AEEApplet *applet = MALLOC(MAX(size, sizeof(AEEApplet)));
    *out = (IApplet *)applet;
    if (!applet) return FALSE;
    *applet = (AEEApplet){{&methods}, cls, 1, shell, module, NULL, handler, NULL};
    ISHELL_AddRef(shell);
    IMODULE_AddRef(module);
    if (ISHELL_CreateInstance(shell, AEECLSID_DISPLAY, (void **)&applet->m_pIDisplay) != SUCCESS) {
        release(*out);
        *out = NULL;
        return FALSE;
    }
    applet->pFreeAppData = free_data;
    return TRUE;
}
