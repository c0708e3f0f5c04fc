/* The helper table: strings, memory, time and doubles. MALLOC clears its block. */
#pragma once

#include "AEE.h"

typedef int (*PFNQSORTCOMPARE)(const void *, const void *);
typedef int TChType;
enum { SC_UNKNOWN, SC_ALPHA, SC_DIGIT, SC_WHITESPACE };
enum {
    FO_ADD, FO_SUB, FO_MUL, FO_DIV, FO_CMP_L, FO_CMP_LE, FO_CMP_E, FO_CMP_G, FO_CMP_GE, FO_POW,
    FCALC_FLOOR, FCALC_CEIL, FCALC_SQRT, FGET_HUGE_VAL, FGET_FLT_MAX, FGET_FLT_MIN, FCALC_SIN,
    FCALC_COS, FCALC_ABS, FCALC_TAN
};
/* Add this to a size for a block that need not be cleared. */
#define ALLOC_NO_ZMEM 0x80000000u

/* `size` counts bytes, with the terminator, even of wide strings; `length` counts characters. */
AEE_HELPER(0, void *, MEMMOVE, void *to, const void *from, size_t size)
AEE_HELPER(1, void *, MEMSET, void *to, int value, size_t size)
AEE_HELPER(2, char *, STRCPY, char *to, const char *from)
AEE_HELPER(3, char *, STRCAT, char *to, const char *from)
AEE_HELPER(4, int, STRCMP, const char *a, const char *b)
AEE_HELPER(5, size_t, STRLEN, const char *text)
AEE_HELPER(6, char *, STRCHR, const char *text, int character)
AEE_HELPER(7, char *, STRRCHR, const char *text, int character)
AEE_HELPER(8, int, SPRINTF, char *to, const char *format, ...)
AEE_HELPER(9, AECHAR *, WSTRCPY, AECHAR *to, const AECHAR *from)
AEE_HELPER(10, AECHAR *, WSTRCAT, AECHAR *to, const AECHAR *from)
AEE_HELPER(11, int, WSTRCMP, const AECHAR *a, const AECHAR *b)
AEE_HELPER(12, int, WSTRLEN, const AECHAR *text)
AEE_HELPER(13, AECHAR *, WSTRCHR, const AECHAR *text, AECHAR character)
AEE_HELPER(14, AECHAR *, WSTRRCHR, const AECHAR *text, AECHAR character)
AEE_HELPER(15, void, WSPRINTF, AECHAR *to, int size, const AECHAR *format, ...)
AEE_HELPER(16, AECHAR *, STRTOWSTR, const char *from, AECHAR *to, int size)
AEE_HELPER(17, char *, WSTRTOSTR, const AECHAR *from, char *to, int size)
AEE_HELPER(18, double, WSTRTOFLOAT, const AECHAR *text)
AEE_HELPER(19, boolean, FLOATTOWSTR, double value, AECHAR *to, int size)
AEE_HELPER(20, boolean, UTF8TOWSTR, const byte *from, int bytes, AECHAR *to, int size)
AEE_HELPER(21, boolean, WSTRTOUTF8, const AECHAR *from, int length, byte *to, int size)
AEE_HELPER(22, void, WSTRLOWER, AECHAR *text)
AEE_HELPER(23, void, WSTRUPPER, AECHAR *text)
AEE_HELPER(24, TChType, GETCHTYPE, AECHAR character)
AEE_HELPER(25, void *, SETUPNATIVEIMAGE, AEECLSID cls, void *data, AEEImageInfo *info,
    boolean *allocated)
AEE_HELPER(26, void *, MALLOC, uint32 size)
AEE_HELPER(27, void, FREE, void *block)
AEE_HELPER(28, AECHAR *, WSTRDUP, const AECHAR *text)
AEE_HELPER(29, void *, REALLOC, void *block, uint32 size)
AEE_HELPER(30, AECHAR *, WWRITELONGEX, AECHAR *to, long value, int width, int *room)
AEE_HELPER(31, int, WSTRSIZE, const AECHAR *text)
AEE_HELPER(32, int, WSTRNCOPYN, AECHAR *to, int room, const AECHAR *from, int length)
AEE_HELPER(33, int, OEMSTRLEN, const void *text)
AEE_HELPER(34, int, OEMSTRSIZE, const void *text)
AEE_HELPER(35, uint32, GETAEEVERSION, byte *to, int size, uint16 flags)
AEE_HELPER(36, int, ATOI, const char *text)
AEE_HELPER(37, double, F_OP, double a, double b, int operation)
AEE_HELPER(38, boolean, F_CMP, double a, double b, int operation)
AEE_HELPER(39, void, DBGPRINTF, const char *format, ...)
AEE_HELPER(40, void, WSTRCOMPRESS, const AECHAR *from, int length, byte *to, int size)
AEE_HELPER(41, int32, LOCALTIMEOFFSET, boolean *daylightSaving)
AEE_HELPER(42, void, GETRAND, void *to, int size)
AEE_HELPER(43, uint32, GETTIMEMS, void)
AEE_HELPER(44, uint32, GETUPTIMEMS, void)
AEE_HELPER(45, uint32, GETTIMESECONDS, void)
AEE_HELPER(46, void, GETJULIANDATE, uint32 seconds, JulianType *out)
AEE_HELPER(47, void, SYSFREE, void *block)
AEE_HELPER(48, IApplet *, GETAPPINSTANCE, void)
AEE_HELPER(49, uint32, STRTOUL, const char *text, char **end, int base)
AEE_HELPER(50, char *, STRNCPY, char *to, const char *from, size_t length)
AEE_HELPER(51, int, STRNCMP, const char *a, const char *b, size_t length)
AEE_HELPER(52, int, STRICMP, const char *a, const char *b)
AEE_HELPER(53, int, STRNICMP, const char *a, const char *b, size_t length)
AEE_HELPER(54, char *, STRSTR, const char *text, const char *part)
AEE_HELPER(55, int, MEMCMP, const void *a, const void *b, size_t size)
AEE_HELPER(56, void *, MEMCHR, const void *block, int value, size_t size)
AEE_HELPER(57, void, STREXPAND, const byte *from, int bytes, AECHAR *to, int size)
AEE_HELPER(58, char *, STRISTR, const char *text, const char *part)
AEE_HELPER(59, char *, MEMSTR, const char *block, const char *part, size_t size)
AEE_HELPER(60, int, WSTRNCMP, const AECHAR *a, const AECHAR *b, size_t length)
AEE_HELPER(61, char *, STRDUP, const char *text)
AEE_HELPER(62, boolean, STRBEGINS, const char *prefix, const char *text)
AEE_HELPER(63, boolean, STRENDS, const char *suffix, const char *text)
AEE_HELPER(64, char *, STRCHREND, const char *text, char character)
AEE_HELPER(65, char *, STRCHRSEND, const char *text, const char *characters)
AEE_HELPER(66, char *, MEMRCHR, const void *block, int value, size_t size)
AEE_HELPER(67, char *, MEMCHREND, const void *block, int value, size_t size)
AEE_HELPER(68, char *, MEMRCHRBEGIN, const void *block, int value, size_t size)
AEE_HELPER(69, char *, STRLOWER, char *text)
AEE_HELPER(70, char *, STRUPPER, char *text)
AEE_HELPER(71, int, WSTRICMP, const AECHAR *a, const AECHAR *b)
AEE_HELPER(72, int, WSTRNICMP, const AECHAR *a, const AECHAR *b, size_t length)
AEE_HELPER(73, boolean, INET_ATON, const char *text, uint32 *address)
AEE_HELPER(74, boolean, INET_NTOA, uint32 address, char *to, int size)
AEE_HELPER(75, uint32, SWAPL, uint32 value)
AEE_HELPER(76, uint16, SWAPS, uint16 value)
AEE_HELPER(77, uint32, GETFSFREE, uint32 *total)
AEE_HELPER(78, uint32, GETRAMFREE, uint32 *total, uint32 *largest)
AEE_HELPER(79, int, aee_vsprintf, char *to, const char *format, va_list *arguments)
AEE_HELPER(80, int, aee_vsnprintf, char *to, uint32 size, const char *format, va_list *arguments)
AEE_HELPER(81, int, SNPRINTF, char *to, uint32 size, const char *format, ...)
AEE_HELPER(82, uint32, JULIANTOSECONDS, const JulianType *date)
AEE_HELPER(83, size_t, STRLCPY, char *to, const char *from, size_t size)
AEE_HELPER(84, size_t, STRLCAT, char *to, const char *from, size_t size)
AEE_HELPER(85, size_t, WSTRLCPY, AECHAR *to, const AECHAR *from, size_t length)
AEE_HELPER(86, size_t, WSTRLCAT, AECHAR *to, const AECHAR *from, size_t length)
AEE_HELPER(87, void *, SETSTATICPTR, int which, ...)
AEE_HELPER(88, double, FASSIGN_STR, const char *text)
AEE_HELPER(89, double, FASSIGN_INT, int32 value)
AEE_HELPER(90, AECHAR *, WWRITELONG, AECHAR *to, long value)
AEE_HELPER(91, void *, DBGHEAPMARK, void *block, ...)
AEE_HELPER(92, boolean, LOCKMEM, void *handle)
AEE_HELPER(93, boolean, UNLOCKMEM, void *handle)
AEE_HELPER(94, void, DUMPHEAP, void)
AEE_HELPER(95, double, STRTOD, const char *text, char **end)
AEE_HELPER(96, double, F_CALC, double value, int operation)
AEE_HELPER(97, void, MSLEEP, uint32 ms)
AEE_HELPER(98, int, GETLASTERROR, void)
AEE_HELPER(99, double, WGS84_TO_DEGREES, int32 angle)
AEE_HELPER(100, void, DBGEVENT, AEEEvent event, ...)
AEE_HELPER(101, boolean, ISBADPTR, int access, ...)
AEE_HELPER(102, char *, BASENAME, const char *path)
AEE_HELPER(103, int, MAKEPATH, const char *directory, const char *file, char *to, int *size)
AEE_HELPER(104, char *, SPLITPATH, const char *path, const char *directory)
AEE_HELPER(105, boolean, STRIBEGINS, const char *prefix, const char *text)
AEE_HELPER(106, uint32, GETUTCSECONDS, void)
AEE_HELPER(107, int32, FLTTOINT, double value)
AEE_HELPER(108, double, F_GET, int which)
AEE_HELPER(109, void, QSORT, void *items, size_t count, size_t size, PFNQSORTCOMPARE compare)
AEE_HELPER(110, int32, TRUNC, double value)
AEE_HELPER(111, uint32, UTRUNC, double value)
AEE_HELPER(112, int, aee_err_realloc, uint32 size, void **block)
AEE_HELPER(113, int, ERR_STRDUP, const char *text, char **out)
AEE_HELPER(114, int, INET_PTON, int family, ...)
AEE_HELPER(115, int, INET_NTOP, int family, ...)
AEE_HELPER(116, void *, GETALSCONTEXT, void)

AEE_INLINE int VSPRINTF(char *to, const char *format, va_list arguments) {
    return aee_vsprintf(to, format, &arguments);
}
AEE_INLINE int VSNPRINTF(char *to, uint32 size, const char *format, va_list arguments) {
    return aee_vsnprintf(to, size, format, &arguments);
}

#define MEMCPY MEMMOVE
#define ZEROAT(pointer) MEMSET(pointer, 0, sizeof *(pointer))
#define MALLOCREC(Type) ((Type *)MALLOC(sizeof(Type)))
#define MALLOCREC_EX(Type, extra) ((Type *)MALLOC(sizeof(Type) + (extra)))
#define ERR_REALLOC(size, block) aee_err_realloc(size, (void **)(block))
#define ERR_MALLOC(size, block) (*(void **)(block) = NULL, ERR_REALLOC(size, block))
#define FREEIF(block) do { if (block) { FREE((void *)(block)); (block) = 0; } } while (0)
#define RELEASEIF(object) do { if (object) { IBASE_Release((IBase *)(object)); (object) = 0; } } while (0)
#define CONVERTBMP(file, info, allocated) SETUPNATIVEIMAGE(AEECLSID_WINBMP, file, info, allocated)
#define HTONL SWAPL
#define NTOHL SWAPL
#define HTONS SWAPS
#define NTOHS SWAPS

#define FADD(a, b) F_OP(a, b, FO_ADD)
#define FSUB(a, b) F_OP(a, b, FO_SUB)
#define FMUL(a, b) F_OP(a, b, FO_MUL)
#define FDIV(a, b) F_OP(a, b, FO_DIV)
#define FPOW(a, b) F_OP(a, b, FO_POW)
#define FCMP_L(a, b) F_CMP(a, b, FO_CMP_L)
#define FCMP_LE(a, b) F_CMP(a, b, FO_CMP_LE)
#define FCMP_E(a, b) F_CMP(a, b, FO_CMP_E)
#define FCMP_G(a, b) F_CMP(a, b, FO_CMP_G)
#define FCMP_GE(a, b) F_CMP(a, b, FO_CMP_GE)
#define FFLOOR(value) F_CALC(value, FCALC_FLOOR)
#define FCEIL(value) F_CALC(value, FCALC_CEIL)
#define FSQRT(value) F_CALC(value, FCALC_SQRT)
#define FSIN(value) F_CALC(value, FCALC_SIN)
#define FCOS(value) F_CALC(value, FCALC_COS)
#define FTAN(value) F_CALC(value, FCALC_TAN)
#define FABS(value) F_CALC(value, FCALC_ABS)
#define FGETHUGE_VAL() F_GET(FGET_HUGE_VAL)
#define FGETFLT_MAX() F_GET(FGET_FLT_MAX)
#define FGETFLT_MIN() F_GET(FGET_FLT_MIN)

/* Earlier spellings. */
#define STR_TO_WSTR STRTOWSTR
#define WSTR_TO_STR WSTRTOSTR
#define WSTR_TO_FLOAT WSTRTOFLOAT
#define FLOAT_TO_WSTR FLOATTOWSTR
#define UTF8_TO_WSTR UTF8TOWSTR
#define WSTR_TO_UTF8 WSTRTOUTF8
#define GET_RAND GETRAND
#define GET_TIMEMS GETTIMEMS
#define GET_UPTIMEMS GETUPTIMEMS
#define GET_SECONDS GETTIMESECONDS
#define GET_JULIANDATE GETJULIANDATE
#define GET_APP_INSTANCE GETAPPINSTANCE
