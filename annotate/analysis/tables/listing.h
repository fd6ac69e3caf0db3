/* The costs and calls of each source line, in the order in which a listing shows them. */
#ifndef ANNOTATE_ANALYSIS_TABLES_LISTING_H
#define ANNOTATE_ANALYSIS_TABLES_LISTING_H

#include "analysis/own/own_lines.h"
#include "analysis/summary/metric.h"

typedef struct {
    StringId file;
    uint32_t line;
    uint32_t callee_after; /* the callee's FunctionId plus one; 0 in the row of the line itself */
    StringId inlined;      /* in place of a callee: the name of a function that is inlined here */
} ListingKey;

typedef struct {
    Table rows;      /* ListingKey -> CALL_COUNT, CALL_COSTS; a line's own row has its self costs */
    uint32_t *order; /* by file and line; a line's own row, then its calls, hottest first */
    bool *estimated; /* by row */
} Listing;

/* The files that the functions have lines in, as a flag for each StringId. The caller frees it. */
bool *listing_files(const Summary *summary, const FunctionId *functions, size_t count);

/* With the costs of all functions in the files, which are in the order of their names. If `own` is
 * given and known, the files with the most of its first key come first, and lines also have rows
 * for their inlined code. Call listing_free even after an error. */
bool listing_build_files(Listing *listing, const Summary *summary, const bool *files,
                         const OwnLines *own, const Metric *key, Error *error);

void listing_free(Listing *listing);

static inline const ListingKey *listing_key(const Listing *listing, uint32_t position)
{
    return table_key(&listing->rows, listing->order[position]);
}

static inline const Cost *listing_values(const Listing *listing, uint32_t position)
{
    return table_values(&listing->rows, listing->order[position]);
}

#endif
