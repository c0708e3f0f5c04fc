/* IDisplay, IBitmap, IGraphics and IImage. Each reads back what it has drawn. */
#include "AEEFile.h"
#include "AEEGraphics.h"
#include "drills.h"

enum { BLACK = 0, RED = 0xF800, GREEN = 0x07E0, BLUE = 0x001F, WHITE = 0xFFFF };
#define RECT(...) (&(AEERect){__VA_ARGS__})

static IDIB *screen(void) {
    IBitmap *bitmap;
    IDIB *dib;
    IDISPLAY_GetDeviceBitmap(display, &bitmap);
    IBITMAP_QueryInterface(bitmap, AEECLSID_DIB, (void **)&dib);
    return dib;
}

static uint16 at(int x, int y) { return ((uint16 *)(screen()->pBmp + y * screen()->nPitch))[x]; }

static int count(uint16 color, AEERect *area) {
    IDIB *dib = screen();
    int found = 0;
    for (int y = area->y; y < area->y + area->dy; y++) {
        for (int x = area->x; x < area->x + area->dx; x++) found += ((uint16 *)(dib->pBmp + y * dib->nPitch))[x] == color;
    }
    return found;
}

void drill_display(void) {
    AEERect *all = RECT(0, 0, 120, 160), *inner = RECT(40, 40, 20, 20);
    CHECK(count(WHITE, all) == 120 * 160);
    IDISPLAY_DrawRect(display, RECT(-2, 10, 12, 5), MAKE_RGB(255, 0, 0), MAKE_RGB(0, 0, 255), IDF_RECT_FRAME | IDF_RECT_FILL);
    CHECK(count(RED, all) == 23 && count(BLUE, all) == 27);
    IDISPLAY_InvertRect(display, RECT(0, 10, 1, 1));
    CHECK(at(0, 10) == (GREEN | BLUE));
    IDISPLAY_SetClipRect(display, RECT(100, 150, 50, 50));
    CHECK(IDISPLAY_SetColor(display, CLR_USER_BACKGROUND, MAKE_RGB(0, 255, 0)) == RGB_WHITE);
    IDISPLAY_ClearScreen(display);
    IDISPLAY_SetClipRect(display, NULL);
    CHECK(count(GREEN, all) == 200);
    CHECK(IDISPLAY_DrawFrame(display, inner, AEE_FT_BOX, RGB_NONE) == 1 && inner->dx == 18 && count(BLACK, all) == 76);
    ((uint16 *)screen()->pBmp)[5] = RED;
    IDISPLAY_Update(display);
}

void drill_text(void) {
    AEERect *box = RECT(10, 100, 100, 40);
    int fits, width = IDISPLAY_MeasureText(display, AEE_FONT_NORMAL, L"abc");
    CHECK(IDISPLAY_MeasureTextEx(display, AEE_FONT_NORMAL, L"abcdef", -1, width + 1, &fits) == width && fits == 3);
    CHECK(IDISPLAY_MeasureText(display, AEE_FONT_BOLD, L"abc") > width);
    IDISPLAY_DrawText(display, AEE_FONT_NORMAL, L"caf\xE9", -1, 0, 0, NULL, 0);
    IDISPLAY_DrawText(display, AEE_FONT_NORMAL, L"\x4E2D\x6587", -1, 0, 20, NULL, 0);
    IDISPLAY_DrawText(display, AEE_FONT_NORMAL, (AECHAR *)"\xD6\xD0\xCE\xC4", -1, 0, 40, NULL, IDF_TEXT_FORMAT_OEM);
    AECHAR wide[8];
    STREXPAND((const byte *)"\xD6\xD0\xCE\xC4", 4, wide, sizeof wide);
    IDISPLAY_DrawText(display, AEE_FONT_NORMAL, wide, -1, 0, 60, NULL, 0);
    IDISPLAY_SetColor(display, CLR_USER_BACKGROUND, MAKE_RGB(0, 255, 0));
    IDISPLAY_DrawText(display, AEE_FONT_NORMAL, L"abcdef", 3, 0, 0, box, IDF_ALIGN_RIGHT | IDF_ALIGN_BOTTOM);
    CHECK(count(WHITE, RECT(110 - width, 126, width, 14)) == 0 && count(WHITE, box) == 4000 - 14 * width);
    IDISPLAY_Update(display);
}

void drill_bitmaps(void) {
    static uint32 palette[] = {0xFF0000, 0x0000FF};
    for (int depth = 1; depth <= 8; depth *= 2) {
        IDIB *dib;
        CHECK(IDISPLAY_CreateDIBitmap(display, &dib, depth, 9, 2) == SUCCESS && dib->nPitch == (9 * depth + 31) / 32 * 4);
        dib->pRGB = palette;
        dib->cntRGB = 2;
        dib->pBmp[dib->nPitch] = 1 << (8 - depth);
        IDISPLAY_BitBlt(display, 0, 4 * depth, 20, 20, dib, 0, 0, AEE_RO_COPY);
        CHECK(at(0, 4 * depth + 1) == BLUE && count(RED, RECT(0, 4 * depth, 20, 4)) == 17);
        CHECK(IDIB_Release(dib) == 0);
    }
    IDIB *deep;
    IDISPLAY_CreateDIBitmap(display, &deep, 24, 1, 1);
    deep->pBmp[2] = 255;
    IDISPLAY_BitBlt(display, 50, 0, 1, 1, deep, 0, 0, AEE_RO_COPY);
    CHECK(at(50, 0) == RED);

    IBitmap *sprite, *shown = IDIB_TO_IBITMAP(screen());
    NativeColor pixel;
    IBITMAP_CreateCompatibleBitmap(shown, &sprite, 4, 1);
    IDISPLAY_SetDestination(display, sprite);
    IDISPLAY_FillRect(display, NULL, RGB_MASK_COLOR);
    IDISPLAY_SetDestination(display, NULL);
    IBITMAP_DrawHScanline(sprite, 0, 1, 2, IBITMAP_RGBToNative(sprite, MAKE_RGB(0, 255, 0)), AEE_RO_COPY);
    CHECK(IBITMAP_GetPixel(sprite, 2, 0, &pixel) == SUCCESS && IBITMAP_NativeToRGB(sprite, pixel) == MAKE_RGB(0, 255, 0));
    IBITMAP_BltIn(shown, 0, 100, 4, 1, sprite, 0, 0, AEE_RO_TRANSPARENT);
    IBITMAP_BltOut(sprite, 0, 101, 4, 1, shown, 0, 0, AEE_RO_XOR);
    CHECK(at(0, 100) == WHITE && at(1, 100) == GREEN && at(0, 101) == GREEN && at(1, 101) == (RED | BLUE));
    /* Scrolling in place. */
    IBITMAP_BltIn(shown, 1, 101, 4, 3, shown, 0, 100, AEE_RO_COPY);
    CHECK(at(2, 101) == GREEN && at(2, 102) == (RED | BLUE) && at(3, 103) == WHITE);
    IDISPLAY_Update(display);
}

void drill_graphics(void) {
    IGraphics *pen = create(AEECLSID_GRAPHICS);
    IGRAPHICS_SetColor(pen, 255, 0, 0, 0);
    IGRAPHICS_SetFillColor(pen, 0, 0, 255, 0);
    IGRAPHICS_DrawLine(pen, &(AEELine){0, 0, 9, 9});
    IGRAPHICS_DrawRect(pen, RECT(20, 0, 10, 10));
    CHECK(count(RED, RECT(0, 0, 10, 10)) == 10 && count(RED, RECT(20, 0, 20, 20)) == 36 && at(25, 5) == WHITE);
    IGRAPHICS_DrawArc(pen, &(AEEArc){50, 10, 9, 0, 90});
    CHECK(at(59, 10) == RED && at(50, 1) == RED && at(41, 10) == WHITE && at(50, 19) == WHITE);
    IGRAPHICS_DrawPolyline(pen, &(AEEPolyline){3, (AEEPoint[]){{70, 0}, {79, 0}, {79, 9}}});
    CHECK(count(RED, RECT(70, 0, 10, 10)) == 19);
    CHECK(!IGRAPHICS_SetFillMode(pen, TRUE));
    IGRAPHICS_DrawCircle(pen, &(AEECircle){15, 40, 10});
    CHECK(at(5, 40) == RED && at(25, 40) == RED && at(15, 30) == RED && at(15, 40) == BLUE && at(6, 31) == WHITE);
    IGRAPHICS_DrawEllipse(pen, &(AEEEllipse){45, 40, 12, 5});
    CHECK(at(33, 40) == RED && at(45, 35) == RED && at(45, 34) == WHITE);
    IGRAPHICS_DrawPie(pen, &(AEEPie){75, 40, 10, 90, 270});
    CHECK(at(79, 36) == WHITE && at(71, 36) == BLUE && at(79, 44) == BLUE);
    IGRAPHICS_DrawTriangle(pen, &(AEETriangle){90, 30, 110, 30, 90, 50});
    CHECK(at(95, 35) == BLUE && at(100, 40) == RED && at(105, 45) == WHITE);
    IGRAPHICS_DrawRoundRectangle(pen, RECT(0, 60, 30, 20), 12, 12);
    CHECK(at(0, 60) == WHITE && at(15, 60) == RED && at(29, 70) == RED && at(15, 70) == BLUE);

    IGRAPHICS_SetPaintMode(pen, AEE_PAINT_XOR);
    for (int times = 0; times < 2; times++) IGRAPHICS_DrawCircle(pen, &(AEECircle){50, 70, 9});
    CHECK(count(WHITE, RECT(40, 60, 21, 21)) == 441);
    IGRAPHICS_SetPaintMode(pen, AEE_PAINT_COPY);
    IGRAPHICS_SetClip(pen, &(AEEClip){CLIPPING_CIRCLE, {.circle = {85, 70, 9}}}, 0);
    IGRAPHICS_DrawRect(pen, RECT(0, 0, 120, 160));
    CHECK(at(85, 70) == BLUE && at(77, 62) == WHITE);
    IGRAPHICS_SetClip(pen, NULL, 0);
    IGRAPHICS_SetViewport(pen, RECT(10, 100, 20, 20), 0);
    IGRAPHICS_DrawRect(pen, RECT(15, 15, 30, 30));
    CHECK(at(25, 115) == RED && count(WHITE, RECT(0, 90, 60, 60)) == 3600 - 25);
    IGRAPHICS_Update(pen);
}

static void hear_image(void *data, IImage *image, AEEImageInfo *info, int error) {
    DBGPRINTF("decoded %dx%d, error %d", info->cx, info->cy, error);
    IIMAGE_SetFrameCount(image, 2);
    IIMAGE_SetAnimationRate(image, 100);
    IIMAGE_Start(image, 100, 100);
}

/* The BMP is red, green above blue, magenta. The PNG is red, half-opaque black, and clear. */
void drill_images(void) {
    IImage *bmp = ISHELL_LoadResImage(shell, BAR, IDI_BMP), *png = ISHELL_LoadResImage(shell, BAR, IDI_PNG);
    IIMAGE_Draw(bmp, 0, 0);
    CHECK(at(0, 0) == RED && at(1, 0) == GREEN && at(0, 1) == BLUE && at(1, 1) == (RED | BLUE));
    IIMAGE_SetParm(bmp, IPARM_ROP, AEE_RO_TRANSPARENT, 0);
    IIMAGE_SetOffset(bmp, 1, 0);
    IIMAGE_Draw(bmp, 10, 0);
    CHECK(at(9, 0) == WHITE && at(10, 0) == GREEN && at(10, 1) == WHITE);
    IIMAGE_Draw(png, 20, 0);
    CHECK(at(20, 0) == RED && at(21, 0) == 0x7BEF && at(22, 0) == WHITE);

    uint32 size;
    AEEImageInfo info;
    boolean is_allocated;
    byte *item = ISHELL_LoadResDataEx(shell, BAR, IDI_BMP, RESTYPE_IMAGE, NULL, &size);
    void *native = CONVERTBMP(item + *item, &info, &is_allocated);
    IDISPLAY_BitBlt(display, 30, 0, info.cx, info.cy, native, 0, 0, AEE_RO_COPY);
    SYSFREE(native);
    IGRAPHICS_StretchBlt(create(AEECLSID_GRAPHICS), 40, 0, 8, 8, ISHELL_LoadResBitmap(shell, BAR, IDI_BMP), AEE_RO_COPY);
    CHECK(is_allocated && at(30, 1) == BLUE && count(GREEN, RECT(44, 0, 4, 4)) == 16);

    IMemAStream *stream = create(AEECLSID_MEMASTREAM);
    IImage *streamed = create(AEECLSID_WINBMP);
    IMEMASTREAM_Set(stream, item, size, *item, FALSE);
    IIMAGE_Notify(streamed, hear_image, NULL);
    IIMAGE_SetStream(streamed, (IAStream *)stream);
}
