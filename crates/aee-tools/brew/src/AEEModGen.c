/* The module object. */

#include "AEEModGen.h"
#include "AEEStdLib.h"

typedef struct Destructor {
    struct Destructor *next;
    PFNNOTIFY destroy;
    void *object;
} Destructor;

/* Those of C++'s static objects, the last made first. */
static Destructor *destructors;
void *__dso_handle;

int __cxa_atexit(PFNNOTIFY destroy, void *object, void *library) {
    Destructor *added = MALLOCREC(Destructor);
    if (!added) return ENOMEMORY;
    *added = (Destructor){destructors, destroy, object};
    destructors = added;
    return SUCCESS;
}

static void destroy_static_objects(void) {
    while (destructors) {
        Destructor first = *destructors;
        FREE(destructors);
        destructors = first.next;
        first.destroy(first.object);
    }
}

static uint32 add_ref(IModule *self) {
    return ++((AEEMod *)self)->m_nRefs;
}

static uint32 release(IModule *self) {
    AEEMod *module = (AEEMod *)self;
    if (--module->m_nRefs) return module->m_nRefs;
    if (module->pfnModFreeData) module->pfnModFreeData(self);
    destroy_static_objects();
    ISHELL_Release(module->m_pIShell);
    FREE(module);
    return 0;
}

static int create_instance(IModule *self, IShell *shell, AEECLSID cls, void **out) {
    PFNMODCREATEINST create = ((AEEMod *)self)->pfnModCrInst;
    *out = NULL;
    return (create ? create : AEEClsCreateInstance)(cls, shell, self, out);
}

static void free_resources(IModule *self, IHeap *heap, IFileMgr *files) {}

static IModuleVtbl methods = {add_ref, release, create_instance, free_resources};

int AEEStaticMod_New(int16 size, IShell *shell, void *helpers, IModule **out,
    PFNMODCREATEINST create, PFNFREEMODDATA free_data) {
    if (!shell || !out) return EFAILED;
    AEEMod *module = MALLOC(MAX(size, (int16)sizeof(AEEMod)));
    *out = (IModule *)module;
    if (!module) return ENOMEMORY;
    *module = (AEEMod){{&methods}, 1, shell, create, free_data};
    ISHELL_AddRef(shell);
    return SUCCESS;
}

__attribute__((weak)) int AEEMod_Load(IShell *shell, void *helpers, IModule **out) {
    return AEEStaticMod_New(sizeof(AEEMod), shell, helpers, out, NULL, NULL);
}
