/* Rewrites VEX's machine code for a superblock, instruction by instruction:
 * - A placeholder becomes its patch, which IR cannot express as briefly.
 * - The entry and the exits become those of chaining.h and jump_targets.h.
 * - The clocks are saved where clock_registers.h says.
 * - Writes that only a fault needs go to the table of fault_points.h.
 * The exits' stubs, the code for failed hit tests and that table go after the end.
 *
 * That is sound because VEX's code does not depend on its position, and never jumps from one of its
 * instructions to another. The cost is one pass over them. */
#ifndef CGPROF_BACKEND_AMD64_SPLICE_H
#define CGPROF_BACKEND_AMD64_SPLICE_H

#include "base/valgrind.h"

typedef struct {
    Addr address;     /* at which the program enters it */
    Bool has_vectors; /* VEX may keep values in vector registers */
    Bool
        writes_fault_state; /* the instruction pointer and the mark; else fault_points.h has them */
    Bool overwrites_flags;  /* see flags.h */
    Bool is_debugged; /* GDB checks every exit, so a return must not go straight to its call */
    Bool ends_in_return;
} SpliceFacts;

typedef enum {
    SPLICE_DONE,
    SPLICE_TOO_LARGE,
    SPLICE_UNEXPECTED /* VEX's code is not as placeholders.h or chaining.h say */
} SpliceOutcome;

/* Replaces the code in the arguments' buffer. */
SpliceOutcome splice(const VexTranslateArgs *arguments, VexTranslateResult *result,
                     const SpliceFacts *facts);

#endif
