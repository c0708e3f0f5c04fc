/* A plain .mod is its code alone, and is entered at its first byte. */

ENTRY(AEEMod_Load)

SECTIONS {
    .text 0 : { *(.text.AEEMod_Load) *(.text .text.* .rodata .rodata.*) }
    .data : { *(.data .data.* .bss .bss.* COMMON) }
    /DISCARD/ : { *(.ARM.exidx* .ARM.extab*) }
}

ASSERT(SIZEOF(.data) == 0, "a plain module can have no globals")
