/* IImage: a picture, or an animation whose frames lie side by side. */
#pragma once

#include "AEEBitmap.h"

typedef IImage IViewer;
typedef void (*PFNIMAGEINFO)(void *data, IImage *image, AEEImageInfo *info, int error);
enum {
    IPARM_SIZE, IPARM_OFFSET, IPARM_CXFRAME, IPARM_ROP, IPARM_NFRAMES, IPARM_RATE, IPARM_OFFSCREEN,
    IPARM_REDRAW, IPARM_DISPLAY, IPARM_GETROP, IPARM_GETBITMAP, IPARM_DECODER, IPARM_SCALE
};

#define AEE_THIS IImage, IIMAGE
AEE_BASE_METHODS
AEE_METHOD(2, void, Draw, int x, int y)
AEE_METHOD(3, void, DrawFrame, int frame, int x, int y)
AEE_METHOD(4, void, GetInfo, AEEImageInfo *out)
AEE_METHOD(5, void, SetParm, int parameter, int first, int second)
AEE_METHOD(6, void, Start, int x, int y)
AEE_METHOD(7, void, Stop)
AEE_METHOD(8, void, SetStream, IAStream *stream)
AEE_METHOD(9, boolean, HandleEvent, AEEEvent event, uint16 wParam, uint32 dwParam)
AEE_METHOD(10, void, Notify, PFNIMAGEINFO function, void *data)

AEE_SHORTHAND(void, SetDrawSize, (int dx, int dy), IIMAGE_SetParm(self, IPARM_SIZE, dx, dy))
AEE_SHORTHAND(void, SetOffset, (int x, int y), IIMAGE_SetParm(self, IPARM_OFFSET, x, y))
AEE_SHORTHAND(void, SetFrameSize, (int dx), IIMAGE_SetParm(self, IPARM_CXFRAME, dx, 0))
AEE_SHORTHAND(void, SetFrameCount, (int count), IIMAGE_SetParm(self, IPARM_NFRAMES, count, 0))
AEE_SHORTHAND(void, SetAnimationRate, (int ms), IIMAGE_SetParm(self, IPARM_RATE, ms, 0))
AEE_SHORTHAND(void, SetDisplay, (IDisplay *display),
    IIMAGE_SetParm(self, IPARM_DISPLAY, (int)display, 0))
#undef AEE_THIS
