/* Whether translations are instrumented. While they are not, the program runs as under
 * --tool=none, and neither the stack, the caches nor the heap are followed.
 *
 * With --instr-atstart=no a region switches instrumentation on by itself, and it goes off again
 * once the program has been outside all regions for a while. */
#ifndef CGPROF_RUNTIME_PROCESS_INSTRUMENTATION_H
#define CGPROF_RUNTIME_PROCESS_INSTRUMENTATION_H

#include "base/valgrind.h"

#define ALL_CODE_START VKI_PAGE_SIZE
#define ALL_CODE_SIZE (~(SizeT)0 - VKI_PAGE_SIZE)

void instrumentation_init(void);
/* Only inside a client request or a monitor command, where translations can be discarded. */
void instrumentation_set(Bool on);

/* Inside the client request that has begun a named region. */
void instrumentation_follow_marker(void);
/* While translating. If it returns True, the translation must discard all others. */
Bool instrumentation_starts_in(const IRSB *superblock, Addr address);
/* When translated code has stopped. */
void instrumentation_note_progress(ULong blocks);

#endif
