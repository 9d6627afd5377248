/* The disk holds the code and the data. Zeroed statics go above the BIOS, where Bochs starts with zeros. */
ENTRY(boot)
SECTIONS {
    .image 0x7c00 : { KEEP(*(.boot)) *(.text*) *(.rodata*) *(.data*) *(.got*) }
    ASSERT(. <= 0x87e00, "the boot sector loads only 512 KB")
    .bss 0x100000 (NOLOAD) : { *(.bss*) }
    /DISCARD/ : { *(.eh_frame*) *(.gcc_except_table*) *(.note*) }
}
