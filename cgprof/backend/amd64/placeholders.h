/* The IR statements that stand for patches (machine_code.h) until splice.h puts those in.
 *
 * A placeholder holds its patch's number. VEX turns it into one known instruction, which also shows
 * in which host register the patch's value is.
 *
 * Placeholders go into the superblock in the order in which they were asked for, and every one must
 * be found in VEX's code. */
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

UInt placeholders_count(void);
Patch *placeholder_patch(UInt index);
/* If the instruction is that placeholder, gives the patch its value. That may take code. */
Bool placeholder_match(UInt index, HostInstruction instruction, Assembler *code);

#endif
