/* The counts of the data profile: a *use* for each probe, object and calling context.
 *
 * The table is bounded. When it is full, the lightest uses are folded into *remainders*: one for
 * the reads and one for the writes of each object in each tree. No count is lost by that. Uses move
 * when they are folded, when the table grows and when contexts move, so no pointer or id lasts
 * through a call of this file, except those in probes and in the cache's ways.
 *
 * A function such as memcpy runs in very many contexts. Once a probe has met many, its hits count
 * in the root of their tree. */
#ifndef CGPROF_RUNTIME_DATA_USES_H
#define CGPROF_RUNTIME_DATA_USES_H

#include "runtime/data/objects.h"
#include "runtime/data/probes.h"
#include "sim/data/patterns.h"
#include "sim/data/residency.h"

/* Dense, from 1. */
typedef UInt UseId;

typedef struct {
    ULong by_cause[CAUSE_COUNT];
    ULong last_level;
    ULong fetched, used; /* bytes */
    ULong stalled;       /* cycles */
    Steps steps;
} Misses;

typedef struct Use {
    DataObjectId object;
    ContextId context;
    Probe *probe;
    ULong accesses;
    Offsets offsets;
    Misses *misses; /* NULL until it has one */
} Use;

/* What a probe points to while it has no use. It matches no object. */
extern Use no_use;
/* The number of contexts from which a probe has many. It drops once the table has been full. */
extern UChar many_contexts;
/* For reads and for writes. They always have many contexts. */
extern Probe remainder_probes[2];
/* D1. The owner of a way is the use that fetched its line. */
extern Residency data_cache;

void uses_init(void);
/* Whether the table has been full. */
Bool uses_are_crowded(void);

/* Also makes it the probe's current one. A new use starts with this offset. */
Use *use_for(Probe *probe, DataObjectId object, ContextId context, ULong offset);
Use *use_remainder(DataObjectId object, ContextId context, Bool writes);
Misses *use_misses(Use *use);
ULong use_first_level_misses(const Use *use);

UseId use_id(const Use *use);
Use *use_get(UseId id);
UseId uses_end(void);

/* A line that this use fetched has left the cache. Does nothing for 0. */
void uses_settle_line(UseId owner, ULong used_bytes_mask);
/* The same for every line in the cache, which then has no owner. */
void uses_settle_cache(void);

/* Folds until at most `limit` are left, besides the remainders. */
void uses_fold(UInt limit);
void uses_follow_contexts(const ContextId *new_ids);
/* Drops those of one thread, or all for 0. */
void uses_zero(UInt thread);

#endif
