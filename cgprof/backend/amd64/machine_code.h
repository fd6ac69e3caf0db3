/* The machine code that counts a block and tests its accesses for hits.
 *
 * VEX never allocates rax, rcx, rdx and r11, so between two statements they and the flags are free.
 * A failed test jumps to code after the end of the translation, and comes back. */
#ifndef CGPROF_BACKEND_AMD64_MACHINE_CODE_H
#define CGPROF_BACKEND_AMD64_MACHINE_CODE_H

#include "backend/amd64/assembler.h"
#include "model/counts/blocks.h"

enum {
    NATIVE_LONGEST_STEP = 128 /* bytes that any of the functions below needs */
};

typedef enum {
    STEP_MARK,  /* says that the block is running */
    STEP_COUNT, /* takes the mark back, if it has one */
    STEP_TEST,
    STEP_CALL,  /* see backend/amd64/landings.h; `offset` is the return address */
    STEP_RETURN /* to the value */
} StepKind;

typedef struct {
    StepKind kind;
    const Block *block;
    Bool is_marked;

    /* A test is of the bytes from value + offset to value + offset + span. */
    Word offset;
    UInt span;
    UInt probe;        /* the first of those that the test stands for */
    Word probe_offset; /* of the address that their offsets count from */
    Bool is_only_test; /* of those probes */
    UInt tick;         /* see CACHES_TICKS */

    HostRegister value; /* HOST_NONE for 0 */
    UChar *jump_end, *resumption;
} Step;

/* `previous` is the step whose code ends where this one's starts, or NULL. */
void native_write(Assembler *code, Step *step, const Step *previous, Bool keeps_vectors);
void native_write_call(Assembler *code, const Step *step, const UChar *landing, UInt size);
/* Call after the rest of the translation. */
void native_write_miss(Assembler *code, const Step *step, Bool keeps_vectors);

#endif
