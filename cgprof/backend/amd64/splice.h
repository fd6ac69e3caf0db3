/* Puts the code of native.h into VEX's translations, since IR cannot express it as briefly.
 *
 * Each step is a placeholder in the IR: a statement that holds the step's number. VEX makes a known
 * instruction of it, which also tells the register of the step's value. VEX's code does not depend
 * on its position and never jumps over a statement, so other code can take that place. */
#ifndef CGPROF_BACKEND_AMD64_SPLICE_H
#define CGPROF_BACKEND_AMD64_SPLICE_H

#include "backend/amd64/machine_code.h"

/* Call before the superblock's first step. Steps are added in the order of their statements. */
void splice_start(const IRSB *out);
/* False where the core needs to get control back after this superblock, as in a function wrapper.
 */
Bool splice_may_chain(void);

/* No load moves past this one. */
IRStmt *splice_step(const Step *step);
IRStmt *splice_step_with_value(const Step *step, IRTemp value);
/* A STEP_CALL, whose value is the stack pointer. */
void splice_add_call(IRSB *out, Addr return_address);

#endif
