/* The machine code that counts a block and tests its accesses for hits.
 *
 * VEX never allocates rax, rcx, rdx and r11, so between two statements they and the flags are free.
 * A failed test jumps to code after the end of the translation, and comes back. */
#ifndef CGPROF_BACKEND_AMD64_MACHINE_CODE_H
#define CGPROF_BACKEND_AMD64_MACHINE_CODE_H

#include "arch.h"
#include "backend/amd64/host/assembler.h"
#include "model/counts/blocks.h"

enum {
    LONGEST_PATCH = 128 /* bytes that any of the functions below needs */
};

typedef enum {
    PATCH_MARK,  /* says that the block is running */
    PATCH_COUNT, /* takes the mark back, if it has one */
    PATCH_TEST,
    PATCH_CLOCKS, /* loads them again, after a helper that has moved them */
    PATCH_CALL,   /* see backend/amd64/host/landings.h; `offset` is the return address */
    PATCH_RETURN, /* to the value */
    PATCH_FLAGS   /* see backend/amd64/flags.h */
} PatchKind;

typedef struct {
    PatchKind kind;
    const Block *block;
    Bool is_marked;
    Bool includes_side_exit; /* the flags are for the exit before it too */

    /* A test is of the bytes from value + offset to value + offset + span. */
    Word offset;
    UInt span;
    UInt access;       /* the first of those that the test stands for */
    Word run_offset;   /* of the address that their offsets count from */
    Bool is_only_test; /* of those accesses */
    UInt tick;         /* see TICKS_PER_INSTRUCTION */

    HostRegister value; /* HOST_NONE for 0 */
    UChar *jump_end, *resumption;
} Patch;

void patch_write_mark(Assembler *code, UInt mark);
void patch_write_count(Assembler *code, const Patch *patch);
/* `previous` is the patch whose code ends where this one's starts, or NULL. */
void patch_write_test(Assembler *code, Patch *patch, const Patch *previous, Bool keeps_vectors);
/* Takes the landing's address off the host's stack. */
void patch_write_call(Assembler *code, const Patch *patch);
void patch_write_return(Assembler *code, const Patch *patch);
/* Call after the rest of the translation. */
void patch_write_miss(Assembler *code, const Patch *patch, Bool keeps_vectors);

#endif
