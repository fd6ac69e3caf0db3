/* Source lines for clang's DWARF 5 under Valgrind 3.19.
 *
 * That core misreads the first entry of such a compilation unit, and ends the run if there are
 * several. All it wants from the entry is the place of the line table and the compiler's folder,
 * and a version 5 line table says both itself. So the core's reader is given made-up units
 * that it can read. */
#ifndef CGPROF_MODEL_CODE_OLD_DWARF_H
#define CGPROF_MODEL_CODE_OLD_DWARF_H

#include "base/valgrind.h"

LineReader old_dwarf_read_lines;

#endif
