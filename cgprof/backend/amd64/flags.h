/* Leaves the flags unwritten where the next superblock overwrites them.
 *
 * VEX keeps the flags as an operation and its operands, and writes them in most superblocks. Here
 * the last of those writes are moved behind the final exits, after a PATCH_FLAGS. chaining.h then
 * leads an exit past them if its target has no use for them.
 *
 * A fault's handler finds the flags as VEX would have left them. That of another signal may not,
 * but only where the program is about to overwrite them. */
#ifndef CGPROF_BACKEND_AMD64_FLAGS_H
#define CGPROF_BACKEND_AMD64_FLAGS_H

#include "base/valgrind.h"

/* Takes the superblock before it is instrumented. */
void flags_start_superblock(const IRSB *in);
/* Whether it replaces the flags before it can leave, and does not read them. */
Bool flags_are_overwritten(void);
/* Takes VEX's final IR. */
void flags_defer_writes(IRSB *superblock);
/* A fault is a way to leave once the program has a handler. All is then translated again. */
void flags_before_syscall(UInt number, const UWord *arguments);

#endif
