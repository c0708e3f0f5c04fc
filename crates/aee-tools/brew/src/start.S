/* The start of a .mod: its header, the code that relocates it, and the jumps to the handset. */

    .syntax unified
    .arm

    .section .header, "ax"
    .global aee_header
aee_header:
    b       aee_start
    b       aee_start
    .ascii  "BREW"
    .word   1, aee_start - aee_header, 0x101
    /* module.ld adds the five words that give the file's layout, and pads to 0x40. */

/* Called as AEEMod_Load is, wherever the file has been put. It was linked for address 0. */
    .section .header.start, "ax"
    .global aee_start
aee_start:
    push    {r0-r2, r4-r7, lr}
    adr     r4, aee_start
    sub     r4, r4, #0x40
    ldr     r5, [r4, #0x18]
    ldr     r0, [r4, #0x1C]
    ldr     r1, [r4, #0x20]
    ldr     r6, [r4, #0x28]
    add     r5, r5, r0
    add     r5, r5, r1
    add     r5, r5, r4
    add     r6, r6, r5

    /* Each relocation is the offset of an address, then a type, which is always "relative".
     * The address is adjusted by bytes, because in a packed struct it is not aligned. */
1:  cmp     r5, r6
    bhs     3f
    ldr     r0, [r5], #8
    add     r0, r0, r4
    add     r3, r0, #4
    mov     r1, r4
2:  ldrb    r2, [r0]
    add     r1, r1, r2
    strb    r1, [r0], #1
    lsr     r1, r1, #8
    cmp     r0, r3
    bne     2b
    b       1b

3:  ldr     r0, [r4, #-4]
    ldr     r1, =aee_helpers
    str     r0, [r1]

    mov     r0, r6
    mov     r1, #0
    ldr     r2, [r4, #0x24]
    bl      aee_helper_1

    ldr     r5, =__init_array_start
    ldr     r6, =__init_array_end
4:  cmp     r5, r6
    bhs     5f
    ldr     r0, [r5], #4
    blx     r0
    b       4b

5:  ldm     sp, {r0-r2}
    bl      AEEMod_Load
    add     sp, sp, #12
    pop     {r4-r7, pc}
    .ltorg

    .data
    .balign 4
aee_helpers:
    .word   0

/* Each has a section to itself, so that the linker can drop it. */
    .macro  function name
    .section .text.\name, "ax"
    .balign 4
    .global \name
    .type   \name, %function
\name:
    .endm

    .macro  method_jump slot
    function aee_slot_\slot
    ldr     ip, [r0]
    ldr     pc, [ip, #4 * \slot]
    .endm

    .macro  helper_jump slot
    function aee_helper_\slot
    ldr     ip, =aee_helpers
    ldr     ip, [ip]
    ldr     pc, [ip, #4 * \slot]
    .ltorg
    .endm

    .irp    tens, , 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11
    .irp    units, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9
    method_jump \tens\units
    helper_jump \tens\units
    .endr
    .endr

/* Logs the reason, then exits by semihosting, as ARM's own C library did. */
    function aee_abort
    mov     r1, r0
    adr     r0, 2f
    bl      aee_helper_39
1:  mov     r0, #0x18
    svc     0x123456
    b       1b
2:  .asciz  "aborted: %s"

/* C functions that are helpers under another name. They are weak, so a module may have its own. */
    .macro  alias name, slot
    .weak   \name
    .type   \name, %function
    .set    \name, aee_helper_\slot
    .endm

    alias   memcpy, 0
    alias   memmove, 0
    alias   memset, 1
    alias   strcpy, 2
    alias   strcat, 3
    alias   strcmp, 4
    alias   strlen, 5
    alias   strchr, 6
    alias   strrchr, 7
    alias   sprintf, 8
    alias   malloc, 26
    alias   free, 27
    alias   realloc, 29
    alias   atoi, 36
    alias   strtoul, 49
    alias   strncpy, 50
    alias   strncmp, 51
    alias   strcasecmp, 52
    alias   strncasecmp, 53
    alias   strstr, 54
    alias   memcmp, 55
    alias   memchr, 56
    alias   strdup, 61
    alias   snprintf, 81
    alias   atof, 88
    alias   strtod, 95
    alias   qsort, 109

    .irp    alignment, , 4, 8
    alias   __aeabi_memcpy\alignment, 0
    alias   __aeabi_memmove\alignment, 0
    .endr

/* C++'s new, new[], delete and delete[], the last two also with a size. */
    alias   _Znwj, 26
    alias   _Znaj, 26
    alias   _ZdlPv, 27
    alias   _ZdaPv, 27
    alias   _ZdlPvj, 27
    alias   _ZdaPvj, 27
