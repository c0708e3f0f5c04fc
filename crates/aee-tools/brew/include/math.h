/* The part of C's mathematics that the helper table has. */
#pragma once

#include "AEELibC.h"

#define M_PI 3.14159265358979323846
#define HUGE_VAL __builtin_huge_val()

AEE_LIBC double floor(double value);
AEE_LIBC float floorf(float value);
AEE_LIBC double ceil(double value);
AEE_LIBC float ceilf(float value);
AEE_LIBC double sqrt(double value);
AEE_LIBC float sqrtf(float value);
AEE_LIBC double sin(double value);
AEE_LIBC float sinf(float value);
AEE_LIBC double cos(double value);
AEE_LIBC float cosf(float value);
AEE_LIBC double tan(double value);
AEE_LIBC float tanf(float value);
AEE_LIBC double fabs(double value);
AEE_LIBC float fabsf(float value);
AEE_LIBC double pow(double base, double exponent);
AEE_LIBC float powf(float base, float exponent);
