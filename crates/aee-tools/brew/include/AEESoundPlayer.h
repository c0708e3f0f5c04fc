/* AEE has no ISoundPlayer, but many sources include this without using it. */
#pragma once

#include "AEE.h"

typedef struct ISoundPlayer ISoundPlayer;
