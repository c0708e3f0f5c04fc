/* C's memory, numbers and sorting, over the helper table. */
#pragma once

#include "AEELibC.h"

#define RAND_MAX 0x7FFFFFFF

AEE_LIBC void *malloc(size_t size);
AEE_LIBC void *calloc(size_t count, size_t size);
AEE_LIBC void *realloc(void *block, size_t size);
AEE_LIBC void free(void *block);
AEE_LIBC int atoi(const char *text);
AEE_LIBC double atof(const char *text);
AEE_LIBC unsigned long strtoul(const char *text, char **end, int base);
AEE_LIBC double strtod(const char *text, char **end);
AEE_LIBC int abs(int value);
AEE_LIBC long labs(long value);
AEE_LIBC int rand(void);
AEE_LIBC void srand(unsigned seed);
AEE_LIBC void qsort(void *items, size_t count, size_t size, int (*)(const void *, const void *));
AEE_LIBC __attribute__((noreturn)) void abort(void);
