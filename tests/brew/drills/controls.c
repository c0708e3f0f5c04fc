/* The controls and prompts, which the tests then work with keys. */
#include "AEEText.h"
#include "drills.h"

static IMenuCtl *fill_menu(AEECLSID cls) {
    IMenuCtl *menu = create(cls);
    IMENUCTL_SetTitle(menu, BAR, IDS_HELLO, NULL);
    for (int id = 1; id <= 20; id++) {
        AECHAR text[16];
        WSPRINTF(text, sizeof text, L"Item %d", id);
        IMENUCTL_AddItemEx(menu, &(CtlAddItem){text, .pszResImage = BAR, .wImage = IDI_BMP, .wItemID = id, .dwData = 100 + id});
    }
    focus = (IControl *)menu;
    return menu;
}

void drill_menu(void) {
    uint32 room = GETRAMFREE(NULL, NULL), data;
    IMENUCTL_Release(fill_menu(AEECLSID_MENUCTL));
    CHECK(GETRAMFREE(NULL, NULL) == room);
    IMenuCtl *menu = fill_menu(AEECLSID_MENUCTL);
    CtlAddItem item;
    CHECK(!IMENUCTL_AddItem(menu, NULL, 0, 3, L"Again", 0) && IMENUCTL_DeleteItem(menu, 2));
    CHECK(IMENUCTL_GetItemCount(menu) == 19 && IMENUCTL_GetItemID(menu, 1) == 3);
    IMENUCTL_SetItemText(menu, 3, BAR, IDS_YES, NULL);
    CHECK(IMENUCTL_GetItemData(menu, 3, &data) && data == 103 && IMENUCTL_GetItem(menu, 3, &item));
    SAME_WIDE(item.pText, L"Yes");
    IMENUCTL_SetColors(menu, &(AEEMenuColors){MC_SEL_BACK, .cSelBack = MAKE_RGB(255, 255, 0)});
    IMENUCTL_SetProperties(menu, MP_WRAPSCROLL);
    IMENUCTL_SetActive(menu, TRUE);
}

void drill_icons(void) { IMENUCTL_SetActive(fill_menu(AEECLSID_ICONVIEWCTL), TRUE); }

void drill_static(void) {
    static AECHAR text[600];
    IStatic *page = create(AEECLSID_STATIC);
    ISTATIC_SetText(page, L"Title", L"Short", AEE_FONT_BOLD, AEE_FONT_NORMAL);
    CHECK(!ISTATIC_IsScrollable(page));
    for (int word = 0; word < 60; word++) WSPRINTF(text + WSTRLEN(text), 20, L"word%d ", word);
    ISTATIC_SetText(page, L"Title", text, AEE_FONT_BOLD, AEE_FONT_NORMAL);
    CHECK(ISTATIC_IsScrollable(page) && ISTATIC_Redraw(page));
    focus = (IControl *)page;
}

static void say_text(void *entry) {
    char text[32];
    DBGPRINTF("typed [%s]", WSTRTOSTR(ITEXTCTL_GetTextPtr(entry), text, sizeof text));
}

void drill_entry(void) {
    ITextCtl *entry = create(AEECLSID_TEXTCTL);
    IMenuCtl *keys = create(AEECLSID_SOFTKEYCTL);
    IMENUCTL_AddItem(keys, BAR, IDS_YES, 7, NULL, 0);
    IMENUCTL_AddItem(keys, BAR, IDS_NO, 8, NULL, 0);
    ITEXTCTL_SetTitle(entry, NULL, 0, L"Name");
    ITEXTCTL_SetProperties(entry, TP_FRAME | TP_MULTILINE);
    ITEXTCTL_SetSoftKeyMenu(entry, keys);
    ITEXTCTL_SetMaxSize(entry, 8);
    CHECK(ITEXTCTL_SetText(entry, L"Hi there", 2) && ITEXTCTL_GetCursorPos(entry) == 2);
    ITEXTCTL_SetActive(entry, TRUE);
    ISHELL_SetTimer(shell, 10000, say_text, entry);
    focus = (IControl *)entry;
}

void drill_prompt(void) {
    CHECK(ISHELL_MessageBoxText(shell, L"First", L"It ends at once.") && ISHELL_EndDialog(shell) == SUCCESS);
    IDISPLAY_FillRect(display, NULL, MAKE_RGB(255, 0, 0));
    uint16 buttons[] = {IDS_YES, IDS_NO, 0};
    CHECK(ISHELL_Prompt(shell, &(AEEPromptInfo){BAR, .pText = L"Go on?", .wTitleID = IDS_HELLO, .wDefBtn = IDS_NO, .pBtnIDs = buttons}));
}

void drill_copyright(void) { CHECK(ISHELL_ShowCopyright(shell)); }
