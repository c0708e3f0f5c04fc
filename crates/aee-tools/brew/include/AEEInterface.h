/* For a module that declares or implements an interface of its own. */
#pragma once

#include "AEEStdDef.h"

#define AEEVTBL(Type) Type##Vtbl
#define AEEGETPVTBL(object, Type) (*(AEEVTBL(Type) **)(void *)(object))
#define AEEINTERFACE(Type)                       \
    typedef struct AEEVTBL(Type) AEEVTBL(Type); \
    struct AEEVTBL(Type)
#define QINTERFACE(Type)              \
    struct _##Type {                  \
        struct AEEVTBL(Type) *pvt;    \
    };                                \
    AEEINTERFACE(Type)
#define VTBL(Type) AEEVTBL(Type)
#define GET_PVTBL(object, Type) AEEGETPVTBL(object, Type)
#define DECLARE_VTBL(Type) struct { AEEVTBL(Type) *pvt; } vt##Type;
#define INIT_VTBL(object, Type, table) (AEEGETPVTBL(object, Type) = (AEEVTBL(Type) *)&(table))

#define INHERIT_IBase(Type)   \
    uint32 (*AddRef)(Type *); \
    uint32 (*Release)(Type *)
#define DECLARE_IBASE(Type) INHERIT_IBase(Type);
#define INHERIT_IQI(Type) \
    INHERIT_IBase(Type);  \
    int (*QueryInterface)(Type *, AEECLSID, void **)
#define INHERIT_IQueryInterface(Type) INHERIT_IQI(Type)
