/* What is known of the blocks that one call allocates in one calling context, and of the heap as a
 * whole over time. Time is the Ir clock. */
#ifndef CGPROF_MODEL_COUNTS_HEAP_SITES_H
#define CGPROF_MODEL_COUNTS_HEAP_SITES_H

#include "cgprof_format.h"
#include "model/counts/contexts.h"
#include "model/counts/sites.h"

/* From 1. A block that was allocated while nothing was collected has 0. */
typedef UInt HeapSiteId;

typedef struct {
    ULong blocks, bytes;
} HeapAmount;

/* Lives to the end of the run. Once there are many, new ones have a tree's root for a context. */
typedef struct HeapSite {
    VgHashNode node;
    const Site *site;
    ContextId context;
    HeapSiteId id;
    ULong peak_number; /* `at_peak` holds for this peak; for a later one it is `live` */
    HeapAmount live, at_peak;
    HeapAmount written; /* `live` as the latest part left it */
    struct {            /* in this part */
        HeapAmount allocated;
        ULong freed, temporary, lifetime;
        ULong allocating, freeing; /* instructions in the allocator */
        ULong reallocations, growth;
        ULong sizes[CGPROF_HEAP_SIZE_CLASSES];
    } counts;
} HeapSite;

enum {
    HEAP_TIMELINE_STEPS = 1024
};

typedef struct {
    ULong start, peak_time;
    UInt step_bits, last_step;
    ULong bytes[HEAP_TIMELINE_STEPS]; /* the most that were live in each step */
} HeapTimeline;

HeapSite *heap_site_for(Site *site, const Context *context);
/* Ids run from 1 up to heap_sites_end(). */
HeapSite *heap_site_get(HeapSiteId id);
HeapSiteId heap_sites_end(void);

void heap_site_allocate(HeapSite *site, ULong size, ULong now);
void heap_site_free(HeapSite *site, ULong size, ULong now);
/* Makes a block live that is no allocation. It marks no peak unless that is a higher one. */
void heap_site_hold(HeapSite *site, ULong size, ULong now);
/* Takes an allocation out of this part's counts. The block stays live. */
void heap_site_strike_out(HeapSite *site, ULong size);

HeapAmount heap_site_at_peak(const HeapSite *site);
const HeapTimeline *heap_timeline(ULong now);

/* For contexts_init. */
void heap_sites_follow_contexts(const ContextId *new_ids);
/* Starts a new part for one thread's sites, or for all with 0. Live blocks stay live. */
void heap_sites_zero(UInt thread, ULong now);

#endif
