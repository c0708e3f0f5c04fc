/* Floating point, under the names in ARM's run-time ABI. The helper table does the arithmetic.
 * A double has over twice a float's digits, so a float's result, rounded twice, is still exact. */

#include "runtime.h"

#define SIGN (1ull << 63)
#define HIDDEN_BIT (1ull << 52)
#define INFINITE (0x7FFull << 52)
#define FLOAT_INFINITE 0x7F800000u
/* A double's exponent is biased by this much more than a float's. */
#define REBIAS (1023 - 127)

PRIVATE uint64 bits_of(double value) { return __builtin_bit_cast(uint64, value); }
PRIVATE double double_of(uint64 bits) { return __builtin_bit_cast(double, bits); }

SUPPORT double __aeabi_f2d(float value) {
    uint32 bits = __builtin_bit_cast(uint32, value), magnitude = bits & 0x7FFFFFFF;
    uint64 sign = (uint64)(bits >> 31) << 63;
    if (!magnitude) return double_of(sign);
    if (magnitude >= FLOAT_INFINITE) return double_of(sign | INFINITE | (uint64)magnitude << 29);
    int shift = magnitude >> 23 ? 0 : __builtin_clz(magnitude) - 8;
    return double_of(sign | (((uint64)(magnitude << shift) << 29) + ((uint64)(REBIAS - shift) << 52)));
}

PRIVATE uint32 narrowed(uint64 magnitude) {
    if (magnitude > INFINITE) return FLOAT_INFINITE | 1 << 22;
    int exponent = (int)(magnitude >> 52) - REBIAS;
    if (exponent >= 255) return FLOAT_INFINITE;
    if (exponent < -24) return 0;
    int dropped = exponent > 0 ? 29 : 30 - exponent;
    uint64 digits = (magnitude & (HIDDEN_BIT - 1)) | HIDDEN_BIT;
    /* To the nearest, and a tie to even. A carry runs on into the exponent, as it should. */
    digits += (1ull << (dropped - 1)) - 1 + (digits >> dropped & 1);
    return (exponent > 0 ? (exponent - 1) << 23 : 0) + (uint32)(digits >> dropped);
}

SUPPORT float __aeabi_d2f(double value) {
    uint64 bits = bits_of(value);
    return __builtin_bit_cast(float, (uint32)(bits >> 63) << 31 | narrowed(bits & ~SIGN));
}

#define ARITHMETIC(name, operation)                                                     \
    SUPPORT double __aeabi_d##name(double a, double b) { return F_OP(a, b, operation); } \
    SUPPORT float __aeabi_f##name(float a, float b) { return F_OP(a, b, operation); }
ARITHMETIC(add, FO_ADD)
ARITHMETIC(sub, FO_SUB)
ARITHMETIC(mul, FO_MUL)
ARITHMETIC(div, FO_DIV)

PRIVATE boolean is_nan(double value) { return (bits_of(value) & ~SIGN) > INFINITE; }

/* An integer that sorts as the number does. */
PRIVATE int64 rank(double value) {
    uint64 bits = bits_of(value);
    return bits & SIGN ? -(bits & ~SIGN) : bits;
}

SUPPORT int __aeabi_dcmpun(double a, double b) { return is_nan(a) || is_nan(b); }
SUPPORT int __aeabi_fcmpun(float a, float b) { return __aeabi_dcmpun(a, b); }

#define COMPARISON(name, operator)                                \
    SUPPORT int __aeabi_dcmp##name(double a, double b) {          \
        return !__aeabi_dcmpun(a, b) && rank(a) operator rank(b); \
    }                                                             \
    SUPPORT int __aeabi_fcmp##name(float a, float b) { return __aeabi_dcmp##name(a, b); }
COMPARISON(eq, ==)
COMPARISON(lt, <)
COMPARISON(le, <=)
COMPARISON(gt, >)
COMPARISON(ge, >=)

/* Rounds toward zero. A number out of range gives the nearest end of it, as on ARM's hardware. */
PRIVATE uint64 truncated(double value, uint64 most, uint64 most_negative) {
    uint64 bits = bits_of(value), digits = (bits & (HIDDEN_BIT - 1)) | HIDDEN_BIT;
    int exponent = (int)(bits >> 52 & 0x7FF) - 1023;
    if (exponent < 0 || is_nan(value)) return 0;
    uint64 magnitude = exponent > 63 ? ~0ull : digits << 11 >> (63 - exponent);
    return bits & SIGN ? -MIN(magnitude, most_negative) : MIN(magnitude, most);
}

#define TRUNCATION(name, Integer, most, most_negative)                                          \
    SUPPORT Integer __aeabi_d2##name(double value) { return truncated(value, most, most_negative); } \
    SUPPORT Integer __aeabi_f2##name(float value) { return truncated(value, most, most_negative); }
TRUNCATION(iz, int32, 0x7FFFFFFF, 0x80000000)
TRUNCATION(uiz, uint32, 0xFFFFFFFF, 0)
TRUNCATION(lz, int64, SIGN - 1, SIGN)
TRUNCATION(ulz, uint64, ~0ull, 0)

SUPPORT double __aeabi_ui2d(uint32 value) {
    if (!value) return 0;
    int shift = __builtin_clz(value);
    return double_of(((uint64)(value << shift) << 21) + ((uint64)(1022 + 31 - shift) << 52));
}

SUPPORT double __aeabi_i2d(int32 value) {
    return value < 0 ? -__aeabi_ui2d(-(uint32)value) : __aeabi_ui2d(value);
}

SUPPORT double __aeabi_ul2d(uint64 value) {
    return FADD(FMUL(__aeabi_ui2d(value >> 32), 0x1p32), __aeabi_ui2d(value));
}

SUPPORT float __aeabi_ul2f(uint64 value) {
    /* Digits that a double would round away are kept as one, so that only the float rounds. */
    if (value >> 53 && value & 0x7FF) value = (value & ~0x7FFull) | 0x800;
    return __aeabi_ul2d(value);
}

SUPPORT double __aeabi_l2d(int64 v) { return v < 0 ? -__aeabi_ul2d(-(uint64)v) : __aeabi_ul2d(v); }
SUPPORT float __aeabi_l2f(int64 v) { return v < 0 ? -__aeabi_ul2f(-(uint64)v) : __aeabi_ul2f(v); }
SUPPORT float __aeabi_i2f(int32 value) { return __aeabi_i2d(value); }
SUPPORT float __aeabi_ui2f(uint32 value) { return __aeabi_ui2d(value); }
