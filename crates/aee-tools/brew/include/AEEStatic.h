/* IStatic: text to read. */
#pragma once

#include "AEEDisp.h"

typedef struct IStatic IStatic;
enum {
    ST_CENTERTEXT = 0x10000, ST_CENTERTITLE = 0x20000, ST_NOSCROLL = 0x40000,
    ST_TEXTALLOC = 0x80000, ST_TITLEALLOC = 0x100000, ST_MIDDLETEXT = 0x200000,
    ST_UNDERLINE = 0x400000, ST_ASCII = 0x1000000
};

#define AEE_THIS IStatic, ISTATIC
AEE_CONTROL_METHODS
AEE_METHOD(11, boolean, SetText, const AECHAR *title, const AECHAR *text, AEEFont titleFont,
    AEEFont textFont)
AEE_METHOD(12, void, SetFont, AEEFont first, AEEFont second)
AEE_METHOD(13, boolean, SetTextEx, const byte *text, IAStream *stream, boolean append)
AEE_METHOD(14, int, GoToLine, int line)
AEE_METHOD(15, void, SizeToFit, AEERect *rect)
AEE_METHOD(16, boolean, IsScrollable)
#undef AEE_THIS
