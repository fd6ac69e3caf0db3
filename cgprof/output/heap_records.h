/* Writes the heap profile of one part. */
#ifndef CGPROF_OUTPUT_HEAP_RECORDS_H
#define CGPROF_OUTPUT_HEAP_RECORDS_H

#include "model/heap_sites.h"

/* Whether the part of this thread, or of all for 0, has a record for the site. */
Bool heap_records_include(const HeapSite *site, UInt thread);
/* `ordinals` gives each context's place in the file, by id. */
void heap_records_write(UInt thread, const UInt *ordinals);

#endif
