/* The C library functions that take more than a jump to a helper. start.S has the others. */

#include "runtime.h"

#define SECONDS_FROM_1970_TO_BREW_EPOCH 315964800

#define FILLS(alignment)                                                                       \
    SUPPORT void __aeabi_memclr##alignment(void *to, size_t size) { MEMSET(to, 0, size); }     \
    SUPPORT void __aeabi_memset##alignment(void *to, size_t size, int v) { MEMSET(to, v, size); }
FILLS()
FILLS(4)
FILLS(8)

SUPPORT void __cxa_pure_virtual(void) { aee_abort("call of a pure virtual function"); }
SUPPORT void abort(void) { aee_abort("call of abort"); }

SUPPORT void *calloc(size_t count, size_t size) {
    uint64 bytes = (uint64)count * size;
    return bytes < ALLOC_NO_ZMEM ? MALLOC(bytes) : NULL;
}

SUPPORT char *strncat(char *to, const char *from, size_t length) {
    char *end = to + STRLEN(to);
    while (length-- && *from) *end++ = *from++;
    *end = 0;
    return to;
}

SUPPORT int vsprintf(char *to, const char *format, va_list arguments) {
    return VSPRINTF(to, format, arguments);
}

SUPPORT int vsnprintf(char *to, size_t size, const char *format, va_list arguments) {
    return VSNPRINTF(to, size, format, arguments);
}

SUPPORT int printf(const char *format, ...) {
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    VSNPRINTF(line, sizeof line, format, arguments);
    va_end(arguments);
    int length = STRLEN(line);
    if (length && line[length - 1] == '\n') line[length - 1] = 0;
    DBGPRINTF("%s", line);
    return length;
}

SUPPORT int abs(int value) { return ABS(value); }
SUPPORT long labs(long value) { return ABS(value); }

static uint64 random_state = 1;

SUPPORT void srand(unsigned seed) { random_state = seed; }

/* A linear congruential generator, with Knuth's 64-bit multiplier. */
SUPPORT int rand(void) {
    random_state = random_state * 6364136223846793005ull + 1;
    return random_state >> 33;
}

SUPPORT uint32 time(uint32 *out) {
    uint32 now = GETUTCSECONDS() + SECONDS_FROM_1970_TO_BREW_EPOCH;
    if (out) *out = now;
    return now;
}

#define MATH(name, HELPER)                                      \
    SUPPORT double name(double value) { return HELPER(value); } \
    SUPPORT float name##f(float value) { return HELPER(value); }
MATH(floor, FFLOOR)
MATH(ceil, FCEIL)
MATH(sqrt, FSQRT)
MATH(sin, FSIN)
MATH(cos, FCOS)
MATH(tan, FTAN)
MATH(fabs, FABS)

SUPPORT double pow(double base, double exponent) { return FPOW(base, exponent); }
SUPPORT float powf(float base, float exponent) { return FPOW(base, exponent); }
