/* IFileMgr, IFile and IMemAStream. */
#pragma once

#include "AEE.h"

typedef struct IFile IFile;
typedef struct IMemAStream IMemAStream;
typedef int OpenFileMode, FileSeekType;
enum { _OFM_READ = 1, _OFM_READWRITE = 2, _OFM_CREATE = 4, _OFM_APPEND = 8 };
enum { _SEEK_START, _SEEK_END, _SEEK_CURRENT };
enum { _FA_NORMAL = 0, _FA_HIDDEN = 1, _FA_DIR = 2, _FA_READONLY = 4, _FA_SYSTEM = 8 };

#define MAX_FILE_NAME 64
#define AEE_MAX_FILE_NAME MAX_FILE_NAME
#define DIRECTORY_CHAR '/'
#define DIRECTORY_STR "/"
#define AEEFS_ROOT_DIR "fs:/"
#define AEEFS_HOME_DIR "fs:/~/"
#define AEEFS_SHARED_DIR "fs:/shared/"
#define AEEFS_CARD0_DIR "fs:/card0/"

typedef struct FileInfo {
    char attrib;
    uint32 dwCreationDate, dwSize;
    char szName[MAX_FILE_NAME];
} FileInfo, AEEFileInfo;
AEE_SIZE(FileInfo, 76)

#define AEE_THIS IFileMgr, IFILEMGR
AEE_BASE_METHODS
AEE_METHOD(2, IFile *, OpenFile, const char *name, OpenFileMode mode)
AEE_METHOD(3, int, GetInfo, const char *name, FileInfo *out)
AEE_METHOD(4, int, Remove, const char *name)
AEE_METHOD(5, int, MkDir, const char *name)
AEE_METHOD(6, int, RmDir, const char *name)
/* Answers SUCCESS, which is 0, when the file exists. */
AEE_METHOD(7, int, Test, const char *name)
AEE_METHOD(8, uint32, GetFreeSpace, uint32 *total)
AEE_METHOD(9, int, GetLastError)
AEE_METHOD(10, int, EnumInit, const char *directory, boolean directories)
AEE_METHOD(11, boolean, EnumNext, FileInfo *out)
AEE_METHOD(12, int, Rename, const char *from, const char *to)
AEE_METHOD(13, boolean, EnumNextEx, ...)
AEE_METHOD(14, int, SetDescription, ...)
AEE_METHOD(15, int, GetInfoEx, ...)
AEE_METHOD(16, int, Use, ...)
AEE_METHOD(17, int, GetFileUseInfo, ...)
AEE_METHOD(18, int, ResolvePath, ...)
AEE_METHOD(19, int, CheckPathAccess, ...)
AEE_METHOD(20, int, GetFreeSpaceEx, const char *path, uint32 *total, uint32 *available)
#undef AEE_THIS

#define AEE_THIS IFile, IFILE
AEE_STREAM_METHODS
AEE_METHOD(5, uint32, Write, const void *buffer, uint32 size)
AEE_METHOD(6, int, GetInfo, FileInfo *out)
/* Answers an error code, except that (_SEEK_CURRENT, 0) answers the position. */
AEE_METHOD(7, int32, Seek, FileSeekType origin, int32 distance)
AEE_METHOD(8, int, Truncate, uint32 length)
AEE_METHOD(9, int, GetInfoEx, ...)
AEE_METHOD(10, int32, SetCacheSize, int size)
AEE_METHOD(11, void *, Map, ...)
#undef AEE_THIS

#define AEE_THIS IMemAStream, IMEMASTREAM
AEE_STREAM_METHODS
AEE_METHOD(5, void, Set, byte *buffer, uint32 size, uint32 offset, boolean systemMemory)
AEE_METHOD(6, void, SetEx, byte *buffer, uint32 size, uint32 offset, PFNNOTIFY release, void *data)
#undef AEE_THIS
