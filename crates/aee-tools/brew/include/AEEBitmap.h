/* Colours, IBitmap and IDIB. */
#pragma once

#include "AEE.h"

/* Red is in bits 8 to 15, green above it, and blue on top. */
typedef uint32 RGBVAL;
typedef uint32 NativeColor;
#define MAKE_RGB(r, g, b) (((RGBVAL)(r) << 8) | ((RGBVAL)(g) << 16) | ((RGBVAL)(b) << 24))
#define MAKE_RGBA(r, g, b, a) (MAKE_RGB(r, g, b) | (RGBVAL)(a))
#define RGB_BLACK MAKE_RGB(0, 0, 0)
#define RGB_WHITE MAKE_RGB(255, 255, 255)
#define RGB_MASK_COLOR MAKE_RGB(255, 0, 255)
/* "The current colour", not "no colour". */
#define RGB_NONE ((RGBVAL)0xFFFFFFFF)

typedef int AEERasterOp;
enum {
    AEE_RO_OR, AEE_RO_XOR, AEE_RO_COPY, AEE_RO_NOT, AEE_RO_OLDMASK, AEE_RO_MERGENOT, AEE_RO_ANDNOT,
    AEE_RO_TRANSPARENT, AEE_RO_AND, AEE_RO_BLEND, AEE_RO_MASK = AEE_RO_TRANSPARENT
};

typedef struct AEEBitmapInfo { uint32 cx, cy, nDepth; } AEEBitmapInfo;
AEE_SIZE(AEEBitmapInfo, 12)

enum {
    IDIB_COLORSCHEME_NONE = 0, IDIB_COLORSCHEME_332 = 8, IDIB_COLORSCHEME_444 = 12,
    IDIB_COLORSCHEME_555 = 15, IDIB_COLORSCHEME_565 = 16, IDIB_COLORSCHEME_666 = 18,
    IDIB_COLORSCHEME_888 = 24
};

/* A bitmap whose pixels and palette may be written directly. */
typedef struct IDIB {
    void *pvt;
    IBase *pPaletteMap;
    byte *pBmp;
    uint32 *pRGB;
    NativeColor ncTransparent;
    uint16 cx, cy;
    int16 nPitch;
    uint16 cntRGB;
    uint8 nDepth, nColorScheme, reserved[6];
} IDIB;
AEE_SIZE(IDIB, 36)
#define IDIB_TO_IBITMAP(dib) ((IBitmap *)(dib))

#define AEE_THIS IBitmap, IBITMAP
AEE_BASE_METHODS
AEE_METHOD(2, int, QueryInterface, AEECLSID id, void **out)
AEE_METHOD(3, NativeColor, RGBToNative, RGBVAL color)
AEE_METHOD(4, RGBVAL, NativeToRGB, NativeColor color)
AEE_METHOD(5, int, DrawPixel, unsigned x, unsigned y, NativeColor color, AEERasterOp op)
AEE_METHOD(6, int, GetPixel, unsigned x, unsigned y, NativeColor *out)
AEE_METHOD(7, int, SetPixels, unsigned count, const AEEPoint *points, NativeColor color,
    AEERasterOp op)
AEE_METHOD(8, int, DrawHScanline, unsigned y, unsigned first, unsigned last, NativeColor color,
    AEERasterOp op)
AEE_METHOD(9, int, FillRect, const AEERect *rect, NativeColor color, AEERasterOp op)
AEE_METHOD(10, int, BltIn, int x, int y, int dx, int dy, IBitmap *source, int sourceX, int sourceY,
    AEERasterOp op)
AEE_METHOD(11, int, BltOut, int x, int y, int dx, int dy, IBitmap *destination, int sourceX,
    int sourceY, AEERasterOp op)
AEE_METHOD(12, int, GetInfo, AEEBitmapInfo *out, int size)
AEE_METHOD(13, int, CreateCompatibleBitmap, IBitmap **out, uint16 width, uint16 height)
AEE_METHOD(14, int, SetTransparencyColor, NativeColor color)
AEE_METHOD(15, int, GetTransparencyColor, NativeColor *out)
#undef AEE_THIS

#define AEE_THIS IDIB, IDIB
AEE_BASE_METHODS
AEE_METHOD(2, int, QueryInterface, AEECLSID id, void **out)
#undef AEE_THIS

AEE_INLINE void IDIB_FlushPalette(IDIB *dib) {
    if (dib->pPaletteMap) IBASE_Release(dib->pPaletteMap);
    dib->pPaletteMap = NULL;
}
