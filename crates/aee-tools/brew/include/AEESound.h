/* ISound: tones and the vibrator. */
#pragma once

#include "AEE.h"

typedef struct ISound ISound;
typedef int8 AEESoundTone, AEESoundCmd, AEESoundStatus;
enum {
    AEE_TONE_0 = 1, AEE_TONE_1, AEE_TONE_2, AEE_TONE_3, AEE_TONE_4, AEE_TONE_5, AEE_TONE_6,
    AEE_TONE_7, AEE_TONE_8, AEE_TONE_9, AEE_TONE_A, AEE_TONE_B, AEE_TONE_C, AEE_TONE_D,
    AEE_TONE_POUND, AEE_TONE_STAR, AEE_TONE_CTRL, AEE_TONE_2ND, AEE_TONE_WARN, AEE_TONE_ERR,
    AEE_TONE_TIME, AEE_TONE_RING_A, AEE_TONE_RING_B, AEE_TONE_RING_C, AEE_TONE_RING_D,
    /* Semitones from 440 Hz. The octave's number goes up at each A. */
    AEE_TONE_RING_A4, AEE_TONE_RING_AS4, AEE_TONE_RING_B4, AEE_TONE_RING_C4, AEE_TONE_RING_CS4,
    AEE_TONE_RING_D4, AEE_TONE_RING_DS4, AEE_TONE_RING_E4, AEE_TONE_RING_F4, AEE_TONE_RING_FS4,
    AEE_TONE_RING_G4, AEE_TONE_RING_GS4, AEE_TONE_RING_A5, AEE_TONE_RING_AS5, AEE_TONE_RING_B5,
    AEE_TONE_RING_C5, AEE_TONE_RING_CS5, AEE_TONE_RING_D5, AEE_TONE_RING_DS5, AEE_TONE_RING_E5,
    AEE_TONE_RING_F5, AEE_TONE_RING_FS5, AEE_TONE_RING_G5, AEE_TONE_RING_GS5, AEE_TONE_RING_A6,
    AEE_TONE_RING_AS6, AEE_TONE_RING_B6, AEE_TONE_RING_C6, AEE_TONE_RING_CS6, AEE_TONE_RING_D6,
    AEE_TONE_RING_DS6, AEE_TONE_RING_E6, AEE_TONE_RING_F6, AEE_TONE_RING_FS6, AEE_TONE_RING_G6,
    AEE_TONE_RING_GS6,
    AEE_TONE_RING_A7, AEE_TONE_RBACK, AEE_TONE_BUSY, AEE_TONE_PWRUP = 0x44, AEE_TONE_SILENCE = 0x59
};
_Static_assert(AEE_TONE_RING_A4 == 0x1A && AEE_TONE_RBACK == 0x3F, "the tones' numbers");
enum { AEE_SOUND_STATUS_CB, AEE_SOUND_VOLUME_CB };
enum { AEE_SOUND_UNKNOWN, AEE_SOUND_SUCCESS, AEE_SOUND_PLAY_DONE, AEE_SOUND_FAILURE };
enum { AEE_MAX_VOLUME = 100 };

typedef struct AEESoundToneData { AEESoundTone eTone; uint16 wDuration; } AEESoundToneData;
typedef struct AEESoundInfo { int8 eDevice, eMethod, eAPath, eEarMuteCtl, eMicMuteCtl; } AEESoundInfo;
AEE_SIZE(AEESoundToneData, 4)
AEE_SIZE(AEESoundInfo, 5)

/* After ISOUND_GetVolume, `value` is the volume itself. */
typedef void (*PFNSOUNDSTATUS)(void *data, AEESoundCmd kind, AEESoundStatus status, uint32 value);

#define AEE_THIS ISound, ISOUND
AEE_BASE_METHODS
AEE_METHOD(2, void, RegisterNotify, PFNSOUNDSTATUS function, const void *data)
AEE_METHOD(3, int, Set, const AEESoundInfo *info)
AEE_METHOD(4, void, Get, AEESoundInfo *out)
AEE_METHOD(5, void, SetDevice)
AEE_METHOD(6, void, PlayTone, AEESoundToneData tone)
AEE_METHOD(7, void, PlayToneList, const AEESoundToneData *tones, uint16 count)
AEE_METHOD(8, void, PlayFreqTone, uint16 highHertz, uint16 lowHertz, uint16 ms)
AEE_METHOD(9, void, StopTone)
AEE_METHOD(10, void, Vibrate, uint16 ms)
AEE_METHOD(11, void, StopVibrate)
AEE_METHOD(12, void, SetVolume, uint16 volume)
AEE_METHOD(13, void, GetVolume)
AEE_METHOD(14, int, GetResourceCtl, ...)
#undef AEE_THIS
