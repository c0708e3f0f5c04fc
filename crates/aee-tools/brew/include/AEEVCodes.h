/* Key codes, which come in the wParam of a key event. */
#pragma once

#include "AEEStdDef.h"

typedef uint16 AVKType;
enum {
    AVK_UNDEFINED = 0xE010, AVK_FIRST = 0xE020,
    AVK_0, AVK_1, AVK_2, AVK_3, AVK_4, AVK_5, AVK_6, AVK_7, AVK_8, AVK_9, AVK_STAR, AVK_POUND,
    AVK_POWER, AVK_END, AVK_SEND, AVK_CLR, AVK_UP, AVK_DOWN, AVK_LEFT, AVK_RIGHT, AVK_SELECT,
    AVK_SOFT1, AVK_SOFT2
};

/* In dwParam. */
enum { KB_AUTOREPEAT = 0x40 };
