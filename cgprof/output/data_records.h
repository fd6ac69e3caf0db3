/* Writes the data profile of one part: of one thread, or of all for 0. */
#ifndef CGPROF_OUTPUT_DATA_RECORDS_H
#define CGPROF_OUTPUT_DATA_RECORDS_H

#include "base/valgrind.h"

/* Gives ids to the functions and lines that the records will name, and marks their contexts in
 * `is_needed`. Call it before the trees are written. */
void data_records_prepare(UInt thread, Bool *is_needed);
/* `ordinals` has each context's place among the part's records. */
void data_records_write(UInt thread, const UInt *ordinals);

#endif
