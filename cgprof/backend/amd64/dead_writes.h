/* Drops writes to the registers that VEX keeps although nothing can read them. They are two or
 * three of the ten in a typical block, and the longest instructions there. */
#ifndef CGPROF_BACKEND_AMD64_DEAD_WRITES_H
#define CGPROF_BACKEND_AMD64_DEAD_WRITES_H

#include "base/valgrind.h"

/* Takes flat IR. */
Bool statement_may_fault(const IRStmt *statement);
void dead_writes_drop(IRSB *superblock);

#endif
