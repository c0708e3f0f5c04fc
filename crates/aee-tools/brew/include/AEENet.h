/* AEE has no INetMgr, but many sources include this without using it. */
#pragma once

#include "AEE.h"

typedef struct INetMgr INetMgr;
