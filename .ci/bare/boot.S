// A boot sector that loads the rest of its disk, enters long mode with AVX-512 on, and calls `check`.

    .set PAGE_TABLES, 0x1000
    .set STACK_TOP, 0x2000000
    .set CONSOLE_PORT, 0xe9
    .set SHUTDOWN_PORT, 0x8900

    .section .boot, "ax"
    .code16
    .globl boot
boot:
    xor %ax, %ax
    mov %ax, %ds
    mov %ax, %ss
    mov $0x7c00, %sp
1:  mov $request, %si           // Read 32 KB at a time, up to 512 KB.
    mov $0x42, %ah
    int $0x13
    addw $64, sector
    addw $0x800, segment
    cmpw $0x87e0, segment
    jne 1b

    cli
    mov $2, %al                 // Open the A20 gate.
    out %al, $0x92
    xor %ax, %ax                // Map the first gigabyte to itself, in 2 MB pages.
    mov %ax, %es
    mov $PAGE_TABLES, %di
    mov $0x3000, %cx
    rep stosb
    movw $PAGE_TABLES + 0x1003, PAGE_TABLES
    movw $PAGE_TABLES + 0x2003, PAGE_TABLES + 0x1000
    mov $PAGE_TABLES + 0x2000, %di
    mov $0x83, %eax
2:  mov %eax, (%di)
    add $0x200000, %eax
    add $8, %di
    cmp $PAGE_TABLES + 0x3000, %di
    jne 2b
    mov $PAGE_TABLES, %eax
    mov %eax, %cr3
    mov $0x40620, %eax          // PAE, SSE and XSAVE.
    mov %eax, %cr4
    mov $0xc0000080, %ecx       // Long mode.
    rdmsr
    or $0x100, %eax
    wrmsr
    lgdt descriptors
    mov $0x80000013, %eax       // Paging and protection.
    mov %eax, %cr0
    ljmp $8, $long_mode

    .code64
long_mode:
    mov $STACK_TOP, %esp
    xor %ecx, %ecx              // The x87, SSE, AVX and AVX-512 registers.
    xor %edx, %edx
    mov $0xe7, %eax
    xsetbv
    call check

    .globl halt, _Unwind_Resume, rust_eh_personality
halt:
_Unwind_Resume:
rust_eh_personality:
    mov $shutdown, %esi
    mov $8, %ecx
    mov $SHUTDOWN_PORT, %dx
    rep outsb
    hlt

shutdown:
    .ascii "Shutdown"
request:
    .word 16, 64, 0
segment:
    .word 0x7e0
sector:
    .quad 1
table:
    .quad 0, 0x00209a0000000000
descriptors:
    .word 15
    .long table
    .org 510
    .word 0xaa55

    .text
    .globl put_byte, bcmp, memcpy, memset
put_byte:
    mov %edi, %eax
    out %al, $CONSOLE_PORT
    ret

bcmp:
    xor %eax, %eax
    mov %rdx, %rcx
    repe cmpsb
    setne %al
    ret

memcpy:
    mov %rdi, %rax
    mov %rdx, %rcx
    rep movsb
    ret

memset:
    mov %rdi, %r8
    mov %esi, %eax
    mov %rdx, %rcx
    rep stosb
    mov %r8, %rax
    ret

    .section .note.GNU-stack, "", @progbits
