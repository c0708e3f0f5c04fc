/* IFileMgr, IFile and IMemAStream. */
#include "AEEFile.h"
#include "drills.h"

static const char *listing(IFileMgr *files, const char *folder, boolean folders) {
    static char names[200];
    FileInfo info;
    names[0] = 0;
    IFILEMGR_EnumInit(files, folder, folders);
    while (IFILEMGR_EnumNext(files, &info)) STRCAT(STRCAT(names, info.szName), " ");
    return names;
}

void drill_files(void) {
    IFileMgr *files = create(AEECLSID_FILEMGR);
    char text[16] = "";
    FileInfo info;
    CHECK(!IFILEMGR_OpenFile(files, "new.txt", _OFM_READ) && IFILEMGR_GetLastError(files) == EFILENOEXISTS);
    IFile *file = IFILEMGR_OpenFile(files, "New.txt", _OFM_CREATE);
    CHECK(IFILE_Write(file, "abcdef", 6) == 6 && IFILE_Seek(file, _SEEK_CURRENT, 0) == 6);
    CHECK(IFILE_Seek(file, _SEEK_END, -4) == SUCCESS && IFILE_Write(file, "X", 1) == 1);
    CHECK(IFILE_Truncate(file, 5) == SUCCESS && IFILE_Seek(file, _SEEK_START, -1) != SUCCESS);
    CHECK(IFILE_Release(file) == 0);
    CHECK(!IFILEMGR_OpenFile(files, "new.txt", _OFM_CREATE) && IFILEMGR_GetLastError(files) == EFILEEXISTS);
    IFILE_Write(IFILEMGR_OpenFile(files, "fs:/~/NEW.TXT", _OFM_APPEND), "!", 1);
    file = IFILEMGR_OpenFile(files, "new.txt", _OFM_READ);
    CHECK(IFILE_Read(file, text, 15) == 6 && IFILE_Read(file, text, 15) == 0 && IFILE_Write(file, "no", 2) == 0);
    SAME(text, "abXde!");

    CHECK(IFILEMGR_MkDir(files, "saves") == SUCCESS && IFILEMGR_Rename(files, "new.txt", "saves/one") == SUCCESS);
    CHECK(IFILEMGR_Test(files, "new.txt") != SUCCESS && IFILEMGR_Test(files, "saves\\one") == SUCCESS);
    CHECK(IFILEMGR_GetInfo(files, "saves/one", &info) == SUCCESS && info.dwSize == 6 && info.attrib == _FA_NORMAL);
    CHECK(IFILEMGR_RmDir(files, "saves") != SUCCESS && IFILEMGR_GetLastError(files) == EDIRNOTEMPTY);
    SAME(listing(files, "", TRUE), "saves ");
    SAME(listing(files, "saves", FALSE), "saves/one ");
    CHECK(IFILEMGR_Remove(files, "saves/one") == SUCCESS && IFILEMGR_RmDir(files, "saves") == SUCCESS);

    /* The package's own files can be changed and removed. */
    CHECK(IFILE_Write(IFILEMGR_OpenFile(files, "note.txt", _OFM_READWRITE), "N", 1) == 1);
    CHECK(IFILEMGR_Remove(files, "hum.wav") == SUCCESS);
    SAME(listing(files, "", FALSE), "drills.bar drills.mif note.txt ");

    const char *outside[] = {"../other/file", "a/../../b", "fs:/mod/other/file", "fs:/sys/x", "c:\\x"};
    for (int place = 0; place < 5; place++) {
        CHECK(!IFILEMGR_OpenFile(files, outside[place], _OFM_CREATE) && IFILEMGR_GetLastError(files) == EBADFILENAME);
    }
    CHECK(!IFILEMGR_OpenFile(files, "fs:/shared/file", _OFM_CREATE));
}

void drill_full_storage(void) {
    IFileMgr *files = create(AEECLSID_FILEMGR);
    IFile *file = IFILEMGR_OpenFile(files, "big", _OFM_CREATE);
    uint32 total, room = IFILEMGR_GetFreeSpace(files, &total), written = 0, count;
    void *block = MALLOC(50000);
    while ((count = IFILE_Write(file, block, 50000))) written += count;
    CHECK(total == 256 * 1024 && written == room && IFILEMGR_GetLastError(files) == EFSFULL);
    DBGPRINTF("wrote %d", written);
}

static void count_call(void *calls) { ++*(int *)calls; }

void drill_streams(void) {
    char text[8] = "";
    int calls = 0;
    IMemAStream *stream = create(AEECLSID_MEMASTREAM);
    IMEMASTREAM_SetEx(stream, (byte *)"abcdef", 6, 2, count_call, &calls);
    CHECK(IMEMASTREAM_Read(stream, text, 3) == 3 && IMEMASTREAM_Read(stream, text + 3, 3) == 1);
    SAME(text, "cdef");
    uint32 room = GETRAMFREE(NULL, NULL);
    IMEMASTREAM_Set(stream, MALLOC(500), 500, 0, FALSE);
    CHECK(calls == 1 && IMEMASTREAM_Release(stream) == 0 && GETRAMFREE(NULL, NULL) > room);
}
