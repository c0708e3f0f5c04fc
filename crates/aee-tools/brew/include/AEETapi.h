/* AEE has no ITAPI, but many sources include this without using it. */
#pragma once

#include "AEE.h"

typedef struct ITAPI ITAPI;
