/* IMedia: MIDI and WAV files. */
#pragma once

#include "AEE.h"

typedef struct IMedia IMedia;
enum { MMD_FILE_NAME, MMD_BUFFER };
enum { MM_PARM_MEDIA_DATA = 1, MM_PARM_VOLUME = 4, MM_PARM_PLAY_REPEAT = 11, MM_PARM_CHANNEL_SHARE = 16 };
enum { MM_CMD_PLAY = 4 };
enum { MM_STATUS_START = 1, MM_STATUS_DONE, MM_STATUS_ABORT };
enum { MM_STATE_IDLE = 1, MM_STATE_READY, MM_STATE_PLAY, MM_STATE_PLAY_PAUSE = 5 };

typedef struct AEEMediaData {
    AEECLSID clsData;
    void *pData;
    uint32 dwSize;
} AEEMediaData;
AEE_SIZE(AEEMediaData, 12)

typedef struct AEEMediaCmdNotify {
    AEECLSID clsMedia;
    IMedia *pIMedia;
    int nCmd, nSubCmd, nStatus;
    void *pCmdData;
    uint32 dwSize;
} AEEMediaCmdNotify;
AEE_SIZE(AEEMediaCmdNotify, 28)

typedef void (*PFNMEDIANOTIFY)(void *data, AEEMediaCmdNotify *notice);

#define AEE_THIS IMedia, IMEDIA
AEE_BASE_METHODS
AEE_METHOD(2, int, QueryInterface, AEECLSID id, void **out)
AEE_METHOD(3, int, RegisterNotify, PFNMEDIANOTIFY function, void *data)
AEE_METHOD(4, int, SetMediaParm, int parameter, int32 first, int32 second)
AEE_METHOD(5, int, GetMediaParm, int parameter, int32 *first, int32 *second)
AEE_METHOD(6, int, Play)
AEE_METHOD(7, int, Record)
AEE_METHOD(8, int, Stop)
AEE_METHOD(9, int, Seek, ...)
AEE_METHOD(10, int, Pause)
AEE_METHOD(11, int, Resume)
AEE_METHOD(12, int, GetTotalTime)
AEE_METHOD(13, int, GetState, boolean *changing)

AEE_SHORTHAND(int, SetMediaData, (const AEEMediaData *data),
    return IMEDIA_SetMediaParm(self, MM_PARM_MEDIA_DATA, (int32)data, 0))
AEE_SHORTHAND(int, SetVolume, (uint16 volume),
    return IMEDIA_SetMediaParm(self, MM_PARM_VOLUME, volume, 0))
AEE_SHORTHAND(int, GetVolume, (uint16 *out),
    return IMEDIA_GetMediaParm(self, MM_PARM_VOLUME, (int32 *)out, NULL))
AEE_SHORTHAND(int, EnableChannelShare, (boolean on),
    return IMEDIA_SetMediaParm(self, MM_PARM_CHANNEL_SHARE, on, 0))
#undef AEE_THIS
