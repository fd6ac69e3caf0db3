/* Writes the lines before and after the body of a part. */
#ifndef CGPROF_OUTPUT_HEADER_H
#define CGPROF_OUTPUT_HEADER_H

#include "runtime/state/parts.h"

void header_write_file_start(void);
/* A part that `continues` a file need not repeat what the earlier ones say. */
void header_write_part_start(const Part *part, UInt thread, Bool continues, const ULong *totals,
                             const Bool *has_self_cost);
void header_write_part_end(const ULong *totals);
/* In place of all those: the lines of cachegrind's format up to `cmd:`. */
void header_write_for_cachegrind(const Part *part, UInt thread, const ULong *totals,
                                 const Bool *has_self_cost);

#endif
