/* ILicense: the terms under which the package runs. */
#pragma once

#include "AEE.h"

typedef struct ILicense ILicense;
typedef int8 AEELicenseType, AEEPriceType;
enum { LT_NONE, LT_USES, LT_DATE, LT_DAYS, LT_MINUTES_OF_USE };
enum { PT_NONE, PT_DEMO, PT_PURCHASE, PT_SUBSCRIPTION, PT_UPGRADE };
#define BV_UNLIMITED 0xFFFFFFFFu

/* `limit` is the uses that are left, or the second at which the licence ends. */
#define AEE_THIS ILicense, ILICENSE
AEE_BASE_METHODS
AEE_METHOD(2, boolean, IsExpired)
AEE_METHOD(3, AEELicenseType, GetInfo, uint32 *limit)
AEE_METHOD(4, int, SetUsesRemaining, uint32 uses)
AEE_METHOD(5, AEEPriceType, GetPurchaseInfo, AEELicenseType *type, uint32 *limit, uint32 *sequence)
#undef AEE_THIS
