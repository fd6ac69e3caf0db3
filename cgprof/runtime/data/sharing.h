/* Finds the lines that several threads write, in no order that sim/data/thread_order.h knows of.
 * Threads take turns here, so this is about who writes where, and not about invalidations.
 *
 * While one thread writes a line, the line keeps only a summary. When another one does, the line
 * becomes *shared*, and has a Writer for each thread and instruction until a join, or the end of a
 * block in it. If it is shared again later, that is another SharedLine. When there are many, those
 * with the fewest writes are dropped.
 *
 * A thread counts as joined by the first one that writes to its descriptor's page after its end, or
 * unmaps that page, as pthread_join does. */
#ifndef CGPROF_RUNTIME_DATA_SHARING_H
#define CGPROF_RUNTIME_DATA_SHARING_H

#include "runtime/data/pages.h"
#include "runtime/data/probes.h"
#include "sim/data/thread_order.h"

typedef struct Writer {
    struct Writer *next;
    const Probe *probe;
    UInt thread;
    ContextId context;
    DataObjectId object;
    Long line_offset; /* of the line's start within the block or global */
    ULong bytes;      /* a bit for each one of the line */
    ULong writes;
} Writer;

typedef struct {
    VgHashNode node; /* the key counts them from 1 */
    UInt thread;     /* that made it shared: the line is written in that one's part */
    Moment rival;    /* the latest write that was not the latest writer's */
    Writer *writers;
    ULong writes;
} SharedLine;

/* Whether more than one thread has not been joined. */
extern Bool sharing_is_possible;

void sharing_init(void);

/* Threads go by their numbers. The first has parent 0. */
void sharing_on_create(UInt parent, UInt thread);
void sharing_on_exit(UInt thread, Page *descriptor);
void sharing_on_unmap(Page *page);
/* Only the current thread lives on. */
void sharing_on_fork_child(void);

/* For the current thread's write of these bytes of the address's line. */
void sharing_note_write(Page *page, Addr address, ULong bytes, const Probe *probe);
/* A block begins or ends in this part of the page. */
void sharing_forget(Page *page, Range part);

/* Drops lines until at most `limit` are left. */
void sharing_prune(UInt limit);
/* In the order in which they became shared. The caller deletes the array of pointers. */
XArray *sharing_lines(UInt thread);
void sharing_follow_contexts(const ContextId *new_ids);
void sharing_zero(UInt thread);

#endif
