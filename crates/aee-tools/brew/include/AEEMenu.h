/* IMenuCtl: a menu, a list, a soft-key bar or a grid of icons. */
#pragma once

#include "AEEShell.h"

typedef struct CtlAddItem {
    const AECHAR *pText;
    IImage *pImage;
    const char *pszResImage, *pszResText;
    uint16 wText, wFont, wImage, wItemID;
    uint32 dwData;
} CtlAddItem;
AEE_SIZE(CtlAddItem, 28)

typedef struct AEEMenuColors {
    uint16 wMask;
    RGBVAL cBack, cText, cSelBack, cSelText, cFrame, cScrollbar, cScrollbarFill, cTitle, cTitleText;
} AEEMenuColors;
AEE_SIZE(AEEMenuColors, 40)

enum {
    MC_BACK = 1, MC_TEXT = 2, MC_SEL_BACK = 4, MC_SEL_TEXT = 8, MC_FRAME = 0x10, MC_SCROLLBAR = 0x40,
    MC_SCROLLBAR_FILL = 0x80, MC_TITLE = 0x100, MC_TITLE_TEXT = 0x200
};
enum {
    MP_WRAPSCROLL = 0x10000, MP_NO_ARROWS = 0x20000, MP_ALLOW_DUPE_IDS = 0x40000,
    MP_NO_REDRAW = 0x80000, MP_UNDERLINE_TITLE = 0x4000000
};
#define MP_MULTI_SEL 0x80000000u
enum { MSIF_TEXT = 1, MSIF_IMAGE = 2, MSIF_DATA = 4, MSIF_FONT = 8 };

/* Where a call takes a resource and a text, a null text means the resource. */
#define AEE_THIS IMenuCtl, IMENUCTL
AEE_CONTROL_METHODS
AEE_METHOD(11, boolean, SetTitle, const char *res, uint16 id, const AECHAR *text)
AEE_METHOD(12, boolean, AddItem, const char *res, uint16 id, uint16 item, const AECHAR *text,
    uint32 data)
AEE_METHOD(13, boolean, AddItemEx, CtlAddItem *item)
AEE_METHOD(14, boolean, GetItemData, uint16 item, uint32 *out)
AEE_METHOD(15, boolean, DeleteItem, uint16 item)
AEE_METHOD(16, boolean, DeleteAll)
AEE_METHOD(17, void, SetSel, uint16 item)
AEE_METHOD(18, uint16, GetSel)
AEE_METHOD(19, void, EnableCommand, boolean on)
AEE_METHOD(20, void, SetItemText, uint16 item, const char *res, uint16 id, const AECHAR *text)
AEE_METHOD(21, void, SetItemTime, ...)
AEE_METHOD(22, int, GetItemTime, ...)
AEE_METHOD(23, void, SetStyle, AEEItemStyle *normal, AEEItemStyle *selected)
AEE_METHOD(24, void, SetColors, AEEMenuColors *colors)
AEE_METHOD(25, void, MoveItem, uint16 item, int direction)
AEE_METHOD(26, int, GetItemCount)
AEE_METHOD(27, uint16, GetItemID, int index)
AEE_METHOD(28, boolean, GetItem, uint16 item, CtlAddItem *out)
AEE_METHOD(29, boolean, SetItem, uint16 item, uint16 mask, CtlAddItem *changes)
AEE_METHOD(30, void, Sort, ...)
AEE_METHOD(31, void, SetSelEx, ...)
AEE_METHOD(32, int, EnumSelInit, ...)
AEE_METHOD(33, uint16, EnumNextSel, ...)
AEE_METHOD(34, void, GetStyle, AEEItemStyle *normal, AEEItemStyle *selected)
AEE_METHOD(35, void, GetColors, AEEMenuColors *out)
AEE_METHOD(36, boolean, GetItemRect, uint16 item, AEERect *out)
AEE_METHOD(37, void, SetOwnerDrawCB, ...)
#undef AEE_THIS
