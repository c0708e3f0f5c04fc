/* IDisplay. Nothing that is drawn shows until IDISPLAY_Update. */
#pragma once

#include "AEEBitmap.h"

typedef int AEEFont, AEEClrItem, AEEFrameType, AEESymbol;
enum {
    AEE_FONT_NORMAL = 0x8000, AEE_FONT_BOLD, AEE_FONT_LARGE, AEE_FONT_ITALIC, AEE_FONT_BOLD_ITALIC,
    AEE_FONT_LARGE_ITALIC, AEE_FONT_USER_1, AEE_FONT_USER_2
};
enum {
    CLR_USER_TEXT = 1, CLR_USER_BACKGROUND, CLR_USER_LINE, CLR_SYS_TITLE, CLR_SYS_TITLE_TEXT,
    CLR_SYS_ITEM, CLR_SYS_ITEM_TEXT, CLR_SYS_ITEM_SEL, CLR_SYS_ITEM_SEL_TEXT, CLR_SYS_WIN,
    CLR_SYS_FRAME_HI, CLR_SYS_FRAME_LO, CLR_SYS_LT_SHADOW, CLR_SYS_DK_SHADOW, CLR_SYS_SCROLLBAR,
    CLR_SYS_SCROLLBAR_FILL
};
enum {
    AEE_FT_NONE, AEE_FT_EMPTY, AEE_FT_3D_EMPTY, AEE_FT_RAISED, AEE_FT_LOWERED, AEE_FT_BOX,
    AEE_FT_INDENT
};
enum {
    IDF_RECT_NONE = 0, IDF_RECT_FRAME = 1, IDF_RECT_FILL = 2, IDF_RECT_INVERT = 4,
    IDF_ALIGN_NONE = 0,
    IDF_ALIGN_LEFT = 0x10, IDF_ALIGN_CENTER = 0x20, IDF_ALIGN_RIGHT = 0x40, IDF_ALIGN_FILL = 0x80,
    IDF_ALIGN_TOP = 0x100, IDF_ALIGN_MIDDLE = 0x200, IDF_ALIGN_BOTTOM = 0x400,
    IDF_ALIGN_SPREAD = 0x800,
    IDF_TEXT_UNDERLINE = 0x2000, IDF_TEXT_INVERTED = 0x4000, IDF_TEXT_TRANSPARENT = 0x8000,
    IDF_TEXT_FORMAT_OEM = 0x10000
};

#define AEE_THIS IDisplay, IDISPLAY
AEE_BASE_METHODS
AEE_METHOD(2, int, GetFontMetrics, AEEFont font, int *ascent, int *descent)
AEE_METHOD(3, int, MeasureTextEx, AEEFont font, const AECHAR *text, int length, int maxWidth,
    int *fits)
AEE_METHOD(4, int, DrawText, AEEFont font, const AECHAR *text, int length, int x, int y,
    const AEERect *clip, uint32 flags)
AEE_METHOD(5, void, DrawRect, const AEERect *rect, RGBVAL frame, RGBVAL fill, uint32 flags)
AEE_METHOD(6, void, BitBlt, int x, int y, int dx, int dy, const void *source, int sourceX,
    int sourceY, AEERasterOp op)
AEE_METHOD(7, void, UpdateEx, boolean defer)
AEE_METHOD(8, void, SetAnnunciators, uint16 value, uint16 mask)
AEE_METHOD(9, void, Backlight, boolean on)
AEE_METHOD(10, RGBVAL, SetColor, AEEClrItem item, RGBVAL color)
AEE_METHOD(11, AECHAR, GetSymbol, AEESymbol symbol, AEEFont font)
AEE_METHOD(12, int, DrawFrame, AEERect *rect, AEEFrameType type, RGBVAL fill)
AEE_METHOD(13, int, CreateDIBitmap, IDIB **out, uint8 depth, uint16 width, uint16 height)
AEE_METHOD(14, int, SetDestination, IBitmap *bitmap)
AEE_METHOD(15, IBitmap *, GetDestination)
AEE_METHOD(16, int, GetDeviceBitmap, IBitmap **out)
AEE_METHOD(17, IFont *, SetFont, AEEFont font, IFont *replacement)
AEE_METHOD(18, void, SetClipRect, const AEERect *rect)
AEE_METHOD(19, void, GetClipRect, AEERect *out)
AEE_METHOD(20, int, Clone, IDisplay **out)
AEE_METHOD(21, void, MakeDefault)
AEE_METHOD(22, boolean, IsEnabled)
AEE_METHOD(23, int, NotifyEnable, AEECallback *callback)
AEE_METHOD(24, int, CreateDIBitmapEx, IDIB **out, int depth, int height, int width,
    int paletteEntries, int extraBytes)
AEE_METHOD(25, int, SetPrefs, const char *settings, int length)

AEE_SHORTHAND(void, Update, (), IDISPLAY_UpdateEx(self, TRUE))
AEE_SHORTHAND(int, MeasureText, (AEEFont font, const AECHAR *text),
    return IDISPLAY_MeasureTextEx(self, font, text, -1, -1, NULL))
AEE_SHORTHAND(void, FillRect, (const AEERect *rect, RGBVAL fill),
    IDISPLAY_DrawRect(self, rect, RGB_NONE, fill, IDF_RECT_FILL))
AEE_SHORTHAND(void, EraseRect, (const AEERect *rect), IDISPLAY_FillRect(self, rect, RGB_NONE))
AEE_SHORTHAND(void, ClearScreen, (), IDISPLAY_EraseRect(self, NULL))
AEE_SHORTHAND(void, EraseRgn, (int x, int y, int dx, int dy),
    AEERect rect; SETAEERECT(&rect, x, y, dx, dy); IDISPLAY_EraseRect(self, &rect))
AEE_SHORTHAND(void, FrameRect, (const AEERect *rect),
    IDISPLAY_DrawRect(self, rect, RGB_NONE, RGB_NONE, IDF_RECT_FRAME))
AEE_SHORTHAND(void, FrameSolidRect, (const AEERect *rect),
    IDISPLAY_DrawRect(self, rect, RGB_NONE, RGB_NONE, IDF_RECT_FRAME | IDF_RECT_FILL))
AEE_SHORTHAND(void, InvertRect, (const AEERect *rect),
    IDISPLAY_DrawRect(self, rect, RGB_NONE, RGB_NONE, IDF_RECT_INVERT))
AEE_SHORTHAND(void, DrawHLine, (int x, int y, int length),
    AEERect rect; SETAEERECT(&rect, x, y, length, 1); IDISPLAY_FillRect(self, &rect, RGB_BLACK))
AEE_SHORTHAND(void, DrawVLine, (int x, int y, int length),
    AEERect rect; SETAEERECT(&rect, x, y, 1, length); IDISPLAY_FillRect(self, &rect, RGB_BLACK))
#undef AEE_THIS
