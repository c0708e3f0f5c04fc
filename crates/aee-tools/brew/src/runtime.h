/* What the run-time support shares. */
#pragma once

#include "AEELibC.h"
#include "AEEStdLib.h"

/* A module may have its own version of any of these functions. They are ARM code even in a Thumb
 * build, where long shifts and products would compile to calls of themselves. */
#define SUPPORT __attribute__((weak, target("arm")))
#define PRIVATE static __attribute__((target("arm")))
