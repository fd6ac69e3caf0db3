/* The IR statements that stand for patches (machine_code.h) until splice.h puts those in.
 *
 * A placeholder holds its patch's number. VEX turns it into one known instruction, which also shows
 * in which host register the patch's value is.
 *
 * The contract:
 * - Placeholders go into the superblock in the order in which they were asked for.
 * - VEX may drop them only as it drops everything after a side exit that is always taken. Every one
 *   that is in its final IR must be found in its code. */
#ifndef CGPROF_BACKEND_AMD64_PLACEHOLDERS_H
#define CGPROF_BACKEND_AMD64_PLACEHOLDERS_H

#include "backend/amd64/host/instructions.h"
#include "backend/amd64/machine_code.h"

/* Call before each translation. */
void placeholders_start(void);

/* No load moves past this one. */
IRStmt *placeholder_for(const Patch *patch);
IRStmt *placeholder_with_value(const Patch *patch, IRTemp value);
/* A PATCH_CALL, whose value is the stack pointer. An exit to the return address follows it. */
void placeholder_add_call(IRSB *out, Addr return_address);

/* Whether a write to the instruction pointer is a placeholder. */
Bool placeholder_has_number(const IRExpr *written);

/* Show them the superblock when it is instrumented, and again when VEX has optimised it. The second
 * returns whether VEX has kept the contract. */
void placeholders_note_exits(const IRSB *instrumented);
Bool placeholders_keep_those_in(const IRSB *optimised);

UInt placeholders_count(void);
Patch *placeholder_patch(UInt index);
/* If the instruction is that placeholder, gives the patch its value. That may take code. */
Bool placeholder_match(UInt index, HostInstruction instruction, Assembler *code);

#endif
