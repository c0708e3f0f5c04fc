/* The helper table, and IHeap. */
#include "AEEHeap.h"
#include "drills.h"

static int print(char *to, int size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = VSNPRINTF(to, size, format, arguments);
    va_end(arguments);
    return length;
}

void drill_strings(void) {
    char text[64];
    AECHAR wide[32];
    SAME(STRCAT(STRCPY(text, "one "), "two"), "one two");
    CHECK(STRCMP("a", "b") < 0 && STRCMP("b", "a") > 0 && STRLEN(text) == 7);
    CHECK(STRCHR(text, 'o') == text && STRRCHR(text, 'o') == text + 6 && !STRCHR(text, 'z'));
    CHECK(STRSTR(text, "tw") == text + 4 && STRISTR(text, "TW") == text + 4 && !STRSTR(text, "TW"));
    CHECK(!STRICMP("ABC", "abc") && !STRNCMP("abx", "aby", 2) && STRNICMP("ABx", "aby", 3) < 0);
    CHECK(STRBEGINS("one", text) && STRENDS("two", text) && !STRENDS("one", text));
    CHECK(STRCHREND(text, 'z') == text + 7 && STRCHRSEND(text, "wt") == text + 4);
    SAME(STRUPPER(text), "ONE TWO");
    CHECK(STRLCPY(text, "abcdef", 4) == 6 && STRLCAT(text, "xyz", 6) == 6);
    SAME(text, "abcxy");
    MEMMOVE(text + 1, text, 4);
    SAME(text, "aabcx");
    CHECK(MEMCHR(text, 'a', 5) == text && MEMRCHR(text, 'a', 5) == text + 1 && MEMCMP("a\0b", "a\0c", 3) < 0);
    SAME(BASENAME("a/b/c.txt"), "c.txt");

    CHECK(SPRINTF(text, "%d|%5u|%-3x|%04X|%c|%.2s|%%", -7, 42, 10, 255, 'q', "xyz") == 24);
    SAME(text, "-7|   42|a  |00FF|q|xy|%");
    SPRINTF(text, "%+d|%*d|%ld", 5, 4, 9, 2147483647L);
    SAME(text, "+5|   9|2147483647");
    print(text, 6, "%s-%d", "abc", 1234);
    SAME(text, "abc-1");
    WSPRINTF(wide, sizeof wide, L"%s=%03d", L"\x4E2D", 7);
    SAME_WIDE(wide, L"\x4E2D=007");
    SAME_WIDE(STRTOWSTR("caf\xE9s", wide, 10), L"caf\xE9");
    SAME(WSTRTOSTR(wide, text, sizeof text), "caf\xE9");
    CHECK(WSTRTOUTF8(wide, 4, (byte *)text, sizeof text) && MEMCMP(text, "caf\xC3\xA9", 5) == 0);
    CHECK(UTF8TOWSTR((const byte *)"\xE4\xB8\xADz", 4, wide, sizeof wide));
    SAME_WIDE(WSTRCAT(wide, L"!"), L"\x4E2Dz!");
    CHECK(WSTRLEN(wide) == 3 && WSTRSIZE(wide) == 8 && WSTRCHR(wide, '!') == wide + 2);
    CHECK(GETCHTYPE('a') == SC_ALPHA && GETCHTYPE('4') == SC_DIGIT && GETCHTYPE(' ') == SC_WHITESPACE);
}

static int compare(const void *a, const void *b) { return *(const int16 *)a - *(const int16 *)b; }

void drill_numbers(void) {
    char text[32], *end;
    CHECK(ATOI("  -12x") == -12 && STRTOUL("0x1Fz", &end, 0) == 31 && *end == 'z');
    CHECK(STRTOD("2.5e1x", &end) == 25.0 && *end == 'x' && WSTRTOFLOAT(L"-0.75") == -0.75);
    CHECK(FADD(1.5, 2) == 3.5 && FSUB(1, 3) == -2 && FMUL(1.5, 4) == 6 && FDIV(1, 4) == 0.25);
    CHECK(FPOW(2, 10) == 1024 && FSQRT(81) == 9 && FFLOOR(-1.5) == -2 && FCEIL(1.25) == 2 && FCOS(0) == 1);
    CHECK(FCMP_L(1, 2) && !FCMP_G(1, 2) && FCMP_GE(2, 2) && FLTTOINT(-3.9) == -3 && FASSIGN_INT(-4) == -4);
    SPRINTF(text, "%d %.2f", 1, 3.14159);
    SAME(text, "1 3.14");
    CHECK(SWAPL(0x01020304) == 0x04030201 && SWAPS(0x0102) == 0x0201);
    int16 items[] = {5, -1, 9, 3, 3, 0, 7};
    QSORT(items, 7, sizeof *items, compare);
    CHECK(MEMCMP(items, (int16[]){-1, 0, 3, 3, 5, 7, 9}, sizeof items) == 0);
}

void drill_memory(void) {
    IHeap *heap = create(AEECLSID_HEAP);
    uint32 total, largest, before = GETRAMFREE(&total, &largest), used = IHEAP_GetMemStats(heap);
    CHECK(total == 512 * 1024 && used + before == total);
    char *block = MALLOC(1000);
    CHECK(((uint32)block & 7) == 0 && IHEAP_GetMemStats(heap) >= used + 1000);
    MEMSET(block, 'x', 1000);
    block = REALLOC(block, 2000);
    CHECK(block[999] == 'x' && block[1000] == 0);
    /* As on a phone, a stray write after the last block is no crash. */
    ((volatile char *)block)[0xFFFF] = 1;
    FREE(block);
    block = IHEAP_Malloc(heap, 1000);
    CHECK(block[0] == 0 && block[999] == 0);
    IHEAP_Free(heap, block);
    CHECK(GETRAMFREE(NULL, NULL) == before && !MALLOC(total) && !IHEAP_CheckAvail(heap, largest + 8));
    CHECK(IHEAP_CheckAvail(heap, largest) && MALLOC(largest) && !MALLOC(1000));
}

void drill_time(void) {
    JulianType date;
    GETJULIANDATE(86400 * 55 + 3723, &date);
    CHECK(date.wYear == 1980 && date.wMonth == 3 && date.wDay == 1 && date.wWeekDay == 5);
    CHECK(date.wHour == 1 && date.wMinute == 2 && date.wSecond == 3 && JULIANTOSECONDS(&date) == 86400 * 55 + 3723);
    uint32 start = GETUPTIMEMS(), seconds = GETTIMESECONDS();
    MSLEEP(2000);
    CHECK(GETUPTIMEMS() - start - 2000 <= 1 && GETTIMESECONDS() == seconds + 2);
    /* Waiting in a loop must come to an end. */
    for (start = GETUPTIMEMS(); GETUPTIMEMS() < start + 3;) {}
}
