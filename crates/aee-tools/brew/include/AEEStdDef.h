/* Basic types, and the macros that every other header is written with. */
#pragma once

#include <stdarg.h>
#include <stddef.h>

typedef unsigned char boolean, byte, uint8;
typedef unsigned short uint16, word, AECHAR;
typedef unsigned long uint32, dword;
typedef unsigned long long uint64;
typedef signed char int8;
typedef short int16;
typedef long int32;
typedef long long int64;
typedef uint32 AEECLSID, AEEIID;
typedef uint16 AEEEvent;
typedef int AEEResult;

#ifndef TRUE
#define TRUE 1
#define FALSE 0
#endif
#define PACKED
#define MAX_UINT8 0xFF
#define MAX_UINT16 0xFFFF
#define MAX_UINT32 0xFFFFFFFFu
#define MAX_INT16 0x7FFF
#define MAX_INT32 0x7FFFFFFF

#ifndef MIN
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#endif
#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif
#ifndef ABS
#define ABS(a) ((a) < 0 ? -(a) : (a))
#endif
#ifndef ARRAY_SIZE
#define ARRAY_SIZE(array) ((int)(sizeof(array) / sizeof((array)[0])))
#endif
#define ARR_SIZE(array) ARRAY_SIZE(array)

#ifdef __cplusplus
#define AEE_EXTERN extern "C"
#else
#define AEE_EXTERN extern
#endif
#define AEE_INLINE static __inline__ __attribute__((unused))
#define AEE_SIZE(Type, bytes) _Static_assert(sizeof(Type) == bytes, "the size of " #Type);

/* Declares the function in a slot of the helper table. start.S has the jump for each slot. */
#define AEE_HELPER(slot, Result, name, ...) \
    AEE_EXTERN Result name(__VA_ARGS__) __asm__("aee_helper_" #slot);

/* Declares a method of the interface that AEE_THIS names. Where that is `IShell, ISHELL`,
 *     AEE_METHOD(22, boolean, Beep, int type, boolean loud)
 * declares ISHELL_Beep(IShell *, int, boolean) and IShell_Beep, which both call slot 22.
 * `...` stands for arguments that no public source describes. */
#define AEE_METHOD(...) AEE_APPLY(AEE_METHOD_OF, AEE_THIS, __VA_ARGS__)
#define AEE_METHOD_OF(Type, TYPE, slot, Result, name, ...)                            \
    AEE_EXTERN Result TYPE##_##name(Type *, ##__VA_ARGS__) __asm__("aee_slot_" #slot); \
    AEE_EXTERN Result Type##_##name(Type *, ##__VA_ARGS__) __asm__("aee_slot_" #slot);

/* Defines, in both spellings, a method that has no slot. The body calls the object `self`. */
#define AEE_SHORTHAND(Result, name, parameters, ...) \
    AEE_APPLY(AEE_SHORTHAND_OF, AEE_THIS, Result, name, parameters, __VA_ARGS__)
#define AEE_SHORTHAND_OF(Type, TYPE, Result, name, parameters, ...)                       \
    AEE_INLINE Result TYPE##_##name(Type *self AEE_AFTER_SELF parameters) { __VA_ARGS__; } \
    AEE_INLINE Result Type##_##name(Type *self AEE_AFTER_SELF parameters) { __VA_ARGS__; }
#define AEE_AFTER_SELF(...) __VA_OPT__(, ) __VA_ARGS__
#define AEE_APPLY(macro, ...) macro(__VA_ARGS__)

#define AEE_BASE_METHODS          \
    AEE_METHOD(0, uint32, AddRef) \
    AEE_METHOD(1, uint32, Release)
