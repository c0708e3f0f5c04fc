/* IHeap. */
#pragma once

#include "AEE.h"

#define AEE_THIS IHeap, IHEAP
AEE_BASE_METHODS
AEE_METHOD(2, void *, Malloc, uint32 size)
AEE_METHOD(3, void *, Realloc, void *block, uint32 size)
AEE_METHOD(4, void, Free, void *block)
AEE_METHOD(5, AECHAR *, StrDup, const AECHAR *text)
AEE_METHOD(6, boolean, CheckAvail, uint32 size)
AEE_METHOD(7, uint32, GetMemStats)
AEE_METHOD(8, int, GetModuleMemStats, AEECLSID cls, uint32 *most, uint32 *now)
#undef AEE_THIS
#define IHEAP_MallocRec(heap, Type) ((Type *)IHEAP_Malloc(heap, sizeof(Type)))
