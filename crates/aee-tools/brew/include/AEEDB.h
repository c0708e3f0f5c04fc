/* AEE has no IDBMgr, but many sources include this without using it. */
#pragma once

#include "AEE.h"

typedef struct IDBMgr IDBMgr;
