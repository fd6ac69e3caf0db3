/* The data profile of --data=yes, as the rest of the tool sees it: what it has to be told. Without
 * the option, all of these do nothing.
 *
 * observer.h follows the accesses, layout.h says which of objects.h each one touches, and uses.h
 * and sharing.h keep the counts. */
#ifndef CGPROF_RUNTIME_DATA_DATA_H
#define CGPROF_RUNTIME_DATA_DATA_H

#include "options/options.h"
#include "runtime/data/layout.h"

void data_init(void);
void data_empty_cache(void);
void data_follow_contexts(const ContextId *new_ids);

/* Also for a range that is mapped anew. */
void data_on_unmap(Range range);
void data_on_allocator_memory(Range range);

/* Threads go by their numbers. */
void data_on_thread_create(UInt parent, UInt thread);
void data_on_thread_start(ThreadId tid, UInt thread);
void data_on_thread_exit(ThreadId tid, UInt thread);
void data_on_fork_child(void);
/* Before the last part: what has not been read by now never will be. */
void data_on_exit(void);

static inline void data_end_block(Addr address, ULong size, BlockEnd how)
{
    if (UNLIKELY(options.data))
        layout_end_blocks((Range){address, address + size}, how);
}

#endif
