/* C's strings, over the helper table. */
#pragma once

#include "AEELibC.h"

AEE_LIBC void *memcpy(void *to, const void *from, size_t size);
AEE_LIBC void *memmove(void *to, const void *from, size_t size);
AEE_LIBC void *memset(void *to, int value, size_t size);
AEE_LIBC int memcmp(const void *a, const void *b, size_t size);
AEE_LIBC void *memchr(const void *block, int value, size_t size);
AEE_LIBC size_t strlen(const char *text);
AEE_LIBC char *strcpy(char *to, const char *from);
AEE_LIBC char *strncpy(char *to, const char *from, size_t length);
AEE_LIBC char *strcat(char *to, const char *from);
AEE_LIBC char *strncat(char *to, const char *from, size_t length);
AEE_LIBC int strcmp(const char *a, const char *b);
AEE_LIBC int strncmp(const char *a, const char *b, size_t length);
AEE_LIBC int strcasecmp(const char *a, const char *b);
AEE_LIBC int strncasecmp(const char *a, const char *b, size_t length);
AEE_LIBC char *strchr(const char *text, int character);
AEE_LIBC char *strrchr(const char *text, int character);
AEE_LIBC char *strstr(const char *text, const char *part);
AEE_LIBC char *strdup(const char *text);
