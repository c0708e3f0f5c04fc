/* compile.flags puts this before every source. */
#pragma once

#ifdef __ASSEMBLER__
/* GNU's assembler pads to a word when Thumb code gives way to ARM code, and clang 14 does not. */
    .macro  .arm
    .balign 2
    .balignw 4, 0
    .code   32
    .endm
#endif
