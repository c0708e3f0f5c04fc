/* C's calendar time. */
#pragma once

#include "AEELibC.h"

typedef unsigned long time_t;

AEE_LIBC time_t time(time_t *out);
