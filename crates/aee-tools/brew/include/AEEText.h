/* ITextCtl: text that the user types. */
#pragma once

#include "AEEMenu.h"

typedef struct ITextCtl ITextCtl;
typedef int AEETextInputMode;
enum { AEE_TM_NONE, AEE_TM_CURRENT, AEE_TM_LETTERS = 3, AEE_TM_RAPID, AEE_TM_NUMBERS };
enum {
    TP_FRAME = 0x10000, TP_MULTILINE = 0x20000, TP_RAPID_MODE = 0x80000, TP_NODRAW = 0x100000,
    TP_NOUPDATE = 0x200000, TP_PASSWORD = 0x400000, TP_T9_MODE = TP_RAPID_MODE
};

#define AEE_THIS ITextCtl, ITEXTCTL
AEE_CONTROL_METHODS
AEE_METHOD(11, boolean, SetTitle, const char *res, uint16 id, const AECHAR *text)
AEE_METHOD(12, boolean, SetText, const AECHAR *text, int length)
AEE_METHOD(13, boolean, GetText, AECHAR *out, int length)
AEE_METHOD(14, AECHAR *, GetTextPtr)
AEE_METHOD(15, void, EnableCommand, boolean on, uint16 command)
AEE_METHOD(16, void, SetMaxSize, uint16 length)
AEE_METHOD(17, void, SetSoftKeyMenu, IMenuCtl *menu)
AEE_METHOD(18, AEETextInputMode, SetInputMode, AEETextInputMode mode)
AEE_METHOD(19, int32, GetCursorPos)
AEE_METHOD(20, void, SetCursorPos, int32 position)
AEE_METHOD(21, AEETextInputMode, GetInputMode, ...)
AEE_METHOD(22, void, EnumModeInit, ...)
AEE_METHOD(23, AEETextInputMode, EnumNextMode, ...)
AEE_METHOD(24, int, SetSelection, ...)
AEE_METHOD(25, uint32, GetSelection, ...)
AEE_METHOD(26, int, SetPropertiesEx, ...)
AEE_METHOD(27, int, GetPropertiesEx, ...)
#undef AEE_THIS
