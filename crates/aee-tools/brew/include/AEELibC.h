/* What the C library's headers share. It leaves BREW's names free for portable code. */
#pragma once

#include <stddef.h>

#ifdef __cplusplus
#define AEE_LIBC extern "C"
#else
#define AEE_LIBC extern
#endif

/* Logs `reason`, and ends the module as a crash. */
AEE_LIBC __attribute__((noreturn)) void aee_abort(const char *reason);
