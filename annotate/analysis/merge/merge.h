/* The weighted sum of profiles. It is exact until merge_finish rounds it, and takes the memory of
 * the result however many profiles are added. */
#ifndef ANNOTATE_ANALYSIS_MERGE_MERGE_H
#define ANNOTATE_ANALYSIS_MERGE_MERGE_H

#include "analysis/merge/weight.h"
#include "model/profile.h"

typedef struct {
    Profile result; /* has no counts before merge_finish */

    /* Each has the keys of the result's table of that name, and an Exact for each of its values. */
    Table costs, calls, jumps, contexts, heap_sites, data[DATA_TABLES];
    Exact totals[MAX_EVENTS], heap_totals[HEAP_FIELDS];
    HeapTimeline timeline; /* of the profile with the highest weighted peak */
    Exact timeline_peak;

    Interner file_names; /* for messages */
    Table builds;        /* an object's path -> the StringId of the file that first had it */
    StringId first_file, with_addresses, without_addresses; /* 0 until there is such a file */
    bool some_have_jumps, some_lack_jumps, some_have_trees, some_lack_heap, some_lack_data;
    uint32_t commands;
} Merge;

/* `detail` is what each profile is read with. It has no DETAIL_PARTS. */
void merge_init(Merge *merge, unsigned detail);
void merge_free(Merge *merge);

/* Errors name the file. After one, the merge is good only for merge_free. */
bool merge_add(Merge *merge, const Profile *profile, const char *file, Exact weight, Error *error);

/* Fills in the result's counts. What the user should know is in its NOTE_DOUBTs. */
void merge_finish(Merge *merge);

static inline Exact *merge_sums(const Table *table, uint32_t row)
{
    return (Exact *)table_values(table, row);
}

#endif
