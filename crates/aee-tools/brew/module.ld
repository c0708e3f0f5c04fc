/* Lays out a .mod: header, code, data, relocations. The zeroed data follows the file. */

ENTRY(aee_header)

SECTIONS {
    .header 0 : {
        KEEP(*(.header))
        LONG(ADDR(.text))
        LONG(ADDR(.data) - ADDR(.text))
        LONG(aee_relocations - ADDR(.data))
        LONG(aee_end - aee_file_end)
        LONG(aee_file_end - aee_relocations)
        QUAD(0) QUAD(0) LONG(0)
        KEEP(*(.header.start))
    }
    ASSERT(aee_start == 0x40, "the header has 16 words")
    .text : { *(.text .text.*) }
    .rodata : { *(.rodata .rodata.*) }
    .data : {
        *(.data .data.* .got .got.*)
        . = ALIGN(4);
        HIDDEN(__init_array_start = .);
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*)))
        KEEP(*(.init_array))
        HIDDEN(__init_array_end = .);
    }
    .rel.dyn : ALIGN(4) {
        HIDDEN(aee_relocations = .);
        *(.rel.dyn)
        HIDDEN(aee_file_end = .);
    }
    .bss : {
        *(.bss .bss.* COMMON)
        HIDDEN(aee_end = .);
    }
    /DISCARD/ : { *(.ARM.exidx* .ARM.extab* .dynsym .dynstr .dynamic .hash .gnu.hash .interp) }
}
