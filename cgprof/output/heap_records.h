/* Writes the heap profile of one part. A later part of a file gives only what has changed since the
 * one before, or else every dump would repeat every live block's site and calling context. */
#ifndef CGPROF_OUTPUT_HEAP_RECORDS_H
#define CGPROF_OUTPUT_HEAP_RECORDS_H

#include "model/counts/heap_sites.h"

/* The next parts will be read without those written so far. */
void heap_records_forget_parts(void);
/* The number of the part that this thread's next one gives the changes from, or 0 for none. */
ULong heap_records_base(UInt thread);
/* Whether the part of this thread, or of all for 0, has a record for the site. */
Bool heap_records_include(const HeapSite *site, UInt thread, Bool as_changes);
/* `ordinals` gives each context's place in the file, by id. */
void heap_records_write(UInt thread, const UInt *ordinals);
/* After that: the id of a site's line in the same part. Writes its record if it has none yet. */
UWord heap_records_line_id(const Site *site);

#endif
