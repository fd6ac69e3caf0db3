        .arch armv8.2-a+sve
        .text
        .globl _start
_start: nop
        eor z0.d, z0.d, z0.d
        udf #0

// Valgrind 3.19 reads no symbols from a file without a writable segment.
        .data
        .byte 0
