/* ILicense: the terms on which the user has the module. */
#pragma once

#include "AEE.h"

typedef struct ILicense ILicense;
typedef int8 AEELicenseType, AEEPriceType;
enum { LT_NONE, LT_USES, LT_DATE };
enum { PT_NONE, PT_DEMO, PT_PURCHASE };

/* `limit` is the uses that are left, or the last second as GETTIMESECONDS counts. */
#define AEE_THIS ILicense, ILICENSE
AEE_BASE_METHODS
AEE_METHOD(2, boolean, IsExpired)
AEE_METHOD(3, AEELicenseType, GetInfo, uint32 *limit)
AEE_METHOD(4, int, SetUsesRemaining, uint32 uses)
AEE_METHOD(5, AEEPriceType, GetPurchaseInfo, AEELicenseType *type, uint32 *limit, uint32 *sequence)
#undef AEE_THIS
