/* Start-up code for the plain form of .mod, in place of the kit's. Nothing relocates such a file,
 * so it has no globals, and its tables of methods are filled in on the heap. */

#include "AEEAppGen.h"
#include "AEEStdLib.h"

/* The jumps that the kit's headers call. The helper table's address is in the word before the file. */
__asm__(
    ".arm\n"
    ".irp tens, , 1, 2, 3, 4\n"
    ".irp units, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9\n"
    ".section .text.slot\\tens\\units, \"ax\"\n"
    ".balign 4\n"
    ".global aee_slot_\\tens\\units\n"
    ".type aee_slot_\\tens\\units, %function\n"
    "aee_slot_\\tens\\units:\n"
    "    ldr ip, [r0]\n"
    "    ldr pc, [ip, #4 * \\tens\\units]\n"
    ".section .text.helper\\tens\\units, \"ax\"\n"
    ".balign 4\n"
    ".global aee_helper_\\tens\\units\n"
    ".type aee_helper_\\tens\\units, %function\n"
    "aee_helper_\\tens\\units:\n"
    "    ldr ip, 2f\n"
    "1:  ldr ip, [pc, ip]\n"
    "    ldr pc, [ip, #4 * \\tens\\units]\n"
    "2:  .word AEEMod_Load - 4 - (1b + 8)\n"
    ".endr\n"
    ".endr\n");

typedef struct Module {
    AEEMod base;
    IModuleVtbl methods;
} Module;

static uint32 add_module(IModule *self) {
    return ++((AEEMod *)self)->m_nRefs;
}

static uint32 release_module(IModule *self) {
    uint32 count = --((AEEMod *)self)->m_nRefs;
    if (!count) FREE(self);
    return count;
}

static int create_instance(IModule *self, IShell *shell, AEECLSID cls, void **out) {
    *out = NULL;
    return AEEClsCreateInstance(cls, shell, self, out);
}

static void free_resources(IModule *self, IHeap *heap, IFileMgr *files) {}

int AEEMod_Load(IShell *shell, void *helpers, IModule **out) {
    Module *module = MALLOC(sizeof(Module));
    *out = (IModule *)module;
    if (!module) return ENOMEMORY;
    module->methods.AddRef = add_module;
    module->methods.Release = release_module;
    module->methods.CreateInstance = create_instance;
    module->methods.FreeResources = free_resources;
    *(IModuleVtbl **)module = &module->methods;
    module->base.m_nRefs = 1;
    return SUCCESS;
}

static uint32 add_applet(IApplet *self) {
    return ++((AEEApplet *)self)->m_nRefs;
}

static uint32 release_applet(IApplet *self) {
    AEEApplet *applet = (AEEApplet *)self;
    if (--applet->m_nRefs) return applet->m_nRefs;
    applet->pFreeAppData(self);
    IDISPLAY_Release(applet->m_pIDisplay);
    FREE(applet);
    return 0;
}

boolean AEEApplet_New(size_t size, AEECLSID cls, IShell *shell, IModule *module, IApplet **out,
    AEEHANDLER handler, PFNFREEAPPDATA release) {
    AEEApplet *applet = MALLOC(size + sizeof(IAppletVtbl));
    *out = (IApplet *)applet;
    if (!applet) return FALSE;
    IAppletVtbl *methods = (IAppletVtbl *)((byte *)applet + size);
    methods->AddRef = add_applet;
    methods->Release = release_applet;
    methods->HandleEvent = (void *)handler;
    *(IAppletVtbl **)applet = methods;
    applet->m_nRefs = 1;
    applet->m_pIShell = shell;
    applet->pFreeAppData = release;
    return ISHELL_CreateInstance(shell, AEECLSID_DISPLAY, (void **)&applet->m_pIDisplay) == SUCCESS;
}
