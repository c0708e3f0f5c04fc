/* C's assertions. */
#pragma once

#include "AEELibC.h"

#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
#define assert(condition) ((condition) ? (void)0 : aee_abort("assertion failed: " #condition))
#endif
