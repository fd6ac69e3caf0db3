/* The source line of an address, as the core reads it from DWARF.
 *
 * Reading libc's would be half of a short run. So the core's answers for a system library are kept
 * in $XDG_CACHE_HOME/cgprof/lines, by build id, and from then on the core is spared that library.
 * A file that is missing, damaged or cannot be written only costs time.
 *
 * The core is also spared a file with very many lines. inlines.h has those of the code that runs.
 */
#ifndef CGPROF_MODEL_CODE_LINES_H
#define CGPROF_MODEL_CODE_LINES_H

#include "model/code/objects.h"

/* Before the core reads any object. */
void lines_init(void);
/* Returns the path, or NULL if the address has no line. */
const Name *line_at(const Mapping *mapping, Addr address, UInt *line);

#endif
