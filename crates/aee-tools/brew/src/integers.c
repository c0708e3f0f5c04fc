/* The integer arithmetic that ARMv5 lacks, under the names in ARM's run-time ABI. */

#include "runtime.h"

/* A quotient and a remainder. As a vector they are returned in r0 to r3. */
typedef uint64 LongDivision __attribute__((vector_size(16)));

#define MAGNITUDE(Unsigned, value) ((value) < 0 ? -(Unsigned)(value) : (Unsigned)(value))

/* The quotient is the low word, and the remainder the high. */
SUPPORT uint64 __aeabi_uidivmod(uint32 rest, uint32 divisor) {
    if (!divisor) aee_abort("division by zero");
    uint32 quotient = 0;
    if (rest >= divisor) {
        for (int bit = __builtin_clz(divisor) - __builtin_clz(rest); bit >= 0; bit--) {
            quotient <<= 1;
            if (rest >= divisor << bit) rest -= divisor << bit, quotient++;
        }
    }
    return (uint64)rest << 32 | quotient;
}

SUPPORT uint64 __aeabi_idivmod(int32 dividend, int32 divisor) {
    uint64 both = __aeabi_uidivmod(MAGNITUDE(uint32, dividend), MAGNITUDE(uint32, divisor));
    uint32 quotient = both, rest = both >> 32;
    return (uint64)(dividend < 0 ? -rest : rest) << 32
        | ((dividend ^ divisor) < 0 ? -quotient : quotient);
}

SUPPORT uint32 __aeabi_uidiv(uint32 a, uint32 b) { return __aeabi_uidivmod(a, b); }
SUPPORT int32 __aeabi_idiv(int32 a, int32 b) { return __aeabi_idivmod(a, b); }

SUPPORT LongDivision __aeabi_uldivmod(uint64 rest, uint64 divisor) {
    if (!divisor) aee_abort("division by zero");
    uint64 quotient = 0;
    if (rest >= divisor) {
        int bit = __builtin_clzll(divisor) - __builtin_clzll(rest);
        for (divisor <<= bit; bit >= 0; bit--, divisor >>= 1) {
            quotient <<= 1;
            if (rest >= divisor) rest -= divisor, quotient++;
        }
    }
    return (LongDivision){quotient, rest};
}

SUPPORT LongDivision __aeabi_ldivmod(int64 dividend, int64 divisor) {
    LongDivision both = __aeabi_uldivmod(MAGNITUDE(uint64, dividend), MAGNITUDE(uint64, divisor));
    return (LongDivision){
        (dividend ^ divisor) < 0 ? -both[0] : both[0],
        dividend < 0 ? -both[1] : both[1],
    };
}

/* Thumb code calls these. */
SUPPORT uint64 __aeabi_lmul(uint64 a, uint64 b) { return a * b; }
SUPPORT int __clzsi2(uint32 value) { return __builtin_clz(value); }

/* These go by words, since at -Oz even ARM code calls them for a long shift. */
SUPPORT uint64 __aeabi_llsl(uint64 value, int bits) {
    uint32 low = value, high = value >> 32;
    if (bits >= 32) return (uint64)(low << (bits - 32)) << 32;
    return (uint64)(high << bits | low >> 1 >> (31 - bits)) << 32 | low << bits;
}

SUPPORT uint64 __aeabi_llsr(uint64 value, int bits) {
    uint32 low = value, high = value >> 32;
    if (bits >= 32) return high >> (bits - 32);
    return (uint64)(high >> bits) << 32 | low >> bits | high << 1 << (31 - bits);
}

SUPPORT int64 __aeabi_lasr(int64 value, int bits) {
    return value < 0 ? ~__aeabi_llsr(~value, bits) : __aeabi_llsr(value, bits);
}
