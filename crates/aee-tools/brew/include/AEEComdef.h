/* The earlier name of AEEStdDef.h. */
#pragma once
#include "AEEStdDef.h"
