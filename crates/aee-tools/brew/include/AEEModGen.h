/* The module object, which makes applets. */
#pragma once

#include "AEEShell.h"

typedef int (*PFNMODCREATEINST)(AEECLSID cls, IShell *shell, IModule *module, void **out);
typedef void (*PFNFREEMODDATA)(IModule *module);

typedef struct AEEMod {
    IModule vtIModule;
    uint32 m_nRefs;
    IShell *m_pIShell;
    PFNMODCREATEINST pfnModCrInst;
    PFNFREEMODDATA pfnModFreeData;
} AEEMod;
AEE_SIZE(AEEMod, 20)

/* You write this: make the object of class `cls`, as a rule with AEEApplet_New. */
AEE_EXTERN int AEEClsCreateInstance(AEECLSID cls, IShell *shell, IModule *module, void **out);

AEE_EXTERN int AEEMod_Load(IShell *shell, void *helpers, IModule **out);
AEE_EXTERN int AEEStaticMod_New(int16 size, IShell *shell, void *helpers, IModule **out,
    PFNMODCREATEINST create, PFNFREEMODDATA release);
