/* AEE has no IWeb, but many sources include this without using it. */
#pragma once

#include "AEE.h"

typedef struct IWeb IWeb;
