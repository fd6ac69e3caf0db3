/* Puts machine code of the tool's own into VEX's translations, since IR cannot express it as
 * briefly.
 *
 * The back end asks for a *patch* (machine_code.h) and gets a *placeholder*: an IR statement that
 * holds the patch's number. VEX turns that into one known instruction, which also shows in which
 * host register the patch's value is. When VEX is done, the splicer finds these instructions in
 * order and copies the translation with each one replaced by its patch. The code for failed hit
 * tests goes after the end.
 *
 * That is sound because VEX's code does not depend on its position, and never jumps over a
 * statement.
 *
 * The contract:
 * - Placeholders go into the superblock in the order in which they were asked for.
 * - VEX may drop them only as it drops everything after a side exit that is always taken. Every one
 *   that is in its final IR must be found in its code.
 * - A translation that breaks this is never run. If it is the first, splice_has_failed() says so
 * and the superblock is instrumented again. Later it ends the run, since the caches cannot change
 * hands.
 * - A translation that grows too large is made again from half as many instructions.
 *
 * The cost is one pass over the translation's bytes. */
#ifndef CGPROF_BACKEND_AMD64_SPLICE_H
#define CGPROF_BACKEND_AMD64_SPLICE_H

#include "backend/amd64/machine_code.h"

/* Call before the superblock's first patch. */
void splice_start(const IRSB *out);
Bool splice_has_failed(void);
/* False where the core needs to get control back after this superblock, as in a function wrapper.
 */
Bool splice_may_chain(void);

/* No load moves past this one. */
IRStmt *splice_patch(const Patch *patch);
IRStmt *splice_patch_with_value(const Patch *patch, IRTemp value);
/* A PATCH_CALL, whose value is the stack pointer. */
void splice_add_call(IRSB *out, Addr return_address);

#endif
