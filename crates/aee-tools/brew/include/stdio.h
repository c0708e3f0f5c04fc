/* C's formatting. printf writes to the log; for files, see AEEFile.h. */
#pragma once

#include <stdarg.h>

#include "AEELibC.h"

AEE_LIBC int printf(const char *format, ...);
AEE_LIBC int sprintf(char *to, const char *format, ...);
AEE_LIBC int snprintf(char *to, size_t size, const char *format, ...);
AEE_LIBC int vsprintf(char *to, const char *format, va_list arguments);
AEE_LIBC int vsnprintf(char *to, size_t size, const char *format, va_list arguments);
