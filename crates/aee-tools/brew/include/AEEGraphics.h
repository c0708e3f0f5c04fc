/* IGraphics: shapes. */
#pragma once

#include "AEEDisp.h"

typedef struct IGraphics IGraphics;
typedef struct AEELine { int16 sx, sy, ex, ey; } AEELine;
typedef struct AEECircle { int16 cx, cy, r; } AEECircle;
typedef struct AEEEllipse { int16 cx, cy, wx, wy; } AEEEllipse;
typedef struct AEEArc { int16 cx, cy, r, startAngle, arcAngle; } AEEArc;
typedef struct AEEPie { int16 cx, cy, r, startAngle, arcAngle; } AEEPie;
typedef struct AEETriangle { int16 x0, y0, x1, y1, x2, y2; } AEETriangle;
typedef struct AEEPolygon { int16 len; AEEPoint *points; } AEEPolygon;
typedef struct AEEPolyline { int16 len; AEEPoint *points; } AEEPolyline;
AEE_SIZE(AEELine, 8)
AEE_SIZE(AEECircle, 6)
AEE_SIZE(AEEEllipse, 8)
AEE_SIZE(AEEArc, 10)
AEE_SIZE(AEEPie, 10)
AEE_SIZE(AEETriangle, 12)
AEE_SIZE(AEEPolygon, 8)
AEE_SIZE(AEEPolyline, 8)

typedef int AEEClipShape, AEEPaintMode, AEEStrokeStyle, AEEAlgorithmHint;
enum {
    CLIPPING_NONE, CLIPPING_RECT, CLIPPING_CIRCLE, CLIPPING_ELLIPSE, CLIPPING_PIE,
    CLIPPING_TRIANGLE, CLIPPING_POLYGON
};
enum { AEE_PAINT_COPY, AEE_PAINT_XOR };
enum { STROKE_SOLID, STROKE_DOTTED };
enum { AEE_GRAPHICS_NONE = 0, AEE_GRAPHICS_FRAME = 2, AEE_GRAPHICS_CLEAR = 4, AEE_GRAPHICS_FILL = 8 };

typedef struct AEEClip {
    AEEClipShape type;
    union {
        AEERect rect;
        AEECircle circle;
        AEEEllipse ellipse;
        AEEPie pie;
        AEETriangle triangle;
        AEEPolygon polygon;
    } shape;
} AEEClip;
AEE_SIZE(AEEClip, 16)

#define AEE_THIS IGraphics, IGRAPHICS
AEE_BASE_METHODS
AEE_METHOD(2, RGBVAL, SetBackground, uint8 r, uint8 g, uint8 b)
AEE_METHOD(3, void, GetBackground, uint8 *r, uint8 *g, uint8 *b)
AEE_METHOD(4, RGBVAL, SetColor, uint8 r, uint8 g, uint8 b, uint8 alpha)
AEE_METHOD(5, void, GetColor, uint8 *r, uint8 *g, uint8 *b, uint8 *alpha)
AEE_METHOD(6, boolean, SetFillMode, boolean fill)
AEE_METHOD(7, boolean, GetFillMode)
AEE_METHOD(8, RGBVAL, SetFillColor, uint8 r, uint8 g, uint8 b, uint8 alpha)
AEE_METHOD(9, void, GetFillColor, uint8 *r, uint8 *g, uint8 *b, uint8 *alpha)
AEE_METHOD(10, uint8, SetPointSize, uint8 size)
AEE_METHOD(11, uint8, GetPointSize)
AEE_METHOD(12, boolean, SetClip, const AEEClip *clip, uint8 flags)
AEE_METHOD(13, boolean, GetClip, AEEClip *out)
AEE_METHOD(14, boolean, SetViewport, const AEERect *rect, uint8 flags)
AEE_METHOD(15, boolean, GetViewport, AEERect *out, boolean *framed)
AEE_METHOD(16, void, ClearViewport)
AEE_METHOD(17, AEEPaintMode, SetPaintMode, AEEPaintMode mode)
AEE_METHOD(18, AEEPaintMode, GetPaintMode)
AEE_METHOD(19, uint8, GetColorDepth)
AEE_METHOD(20, int, DrawPoint, const AEEPoint *point)
AEE_METHOD(21, int, DrawLine, const AEELine *line)
AEE_METHOD(22, int, DrawRect, const AEERect *rect)
AEE_METHOD(23, int, DrawCircle, const AEECircle *circle)
AEE_METHOD(24, int, DrawArc, const AEEArc *arc)
AEE_METHOD(25, int, DrawPie, const AEEPie *pie)
AEE_METHOD(26, int, DrawEllipse, const AEEEllipse *ellipse)
AEE_METHOD(27, int, DrawTriangle, const AEETriangle *triangle)
AEE_METHOD(28, int, DrawPolygon, const AEEPolygon *polygon)
AEE_METHOD(29, int, DrawPolyline, const AEEPolyline *polyline)
AEE_METHOD(30, int, ClearRect, const AEERect *rect)
AEE_METHOD(31, boolean, EnableDoubleBuffer, boolean on)
AEE_METHOD(32, void, Update)
AEE_METHOD(33, void, Translate, int16 x, int16 y)
AEE_METHOD(34, void, Pan, int16 x, int16 y)
AEE_METHOD(35, void, StretchBlt, int16 x, int16 y, int16 dx, int16 dy, const void *source,
    AEERasterOp op)
AEE_METHOD(36, AEEAlgorithmHint, SetAlgorithmHint, AEEAlgorithmHint hint)
AEE_METHOD(37, AEEAlgorithmHint, GetAlgorithmHint)
AEE_METHOD(38, int, SetDestination, IBitmap *bitmap)
AEE_METHOD(39, IBitmap *, GetDestination)
AEE_METHOD(40, AEEStrokeStyle, SetStrokeStyle, AEEStrokeStyle style)
AEE_METHOD(41, AEEStrokeStyle, GetStrokeStyle)
AEE_METHOD(42, int, DrawEllipticalArc, const AEERect *rect, int16 start, int16 sweep)
AEE_METHOD(43, int, DrawRoundRectangle, const AEERect *rect, int16 arcWidth, int16 arcHeight)
#undef AEE_THIS
