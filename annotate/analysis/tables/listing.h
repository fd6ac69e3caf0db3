/* The costs and calls of each source line, in the order in which a listing shows them. */
#ifndef ANNOTATE_ANALYSIS_TABLES_LISTING_H
#define ANNOTATE_ANALYSIS_TABLES_LISTING_H

#include "analysis/summary/summary.h"

typedef struct {
    StringId file;
    uint32_t line;
    uint32_t callee_after; /* the callee's FunctionId plus one; 0 in the row of the line itself */
} ListingKey;

typedef struct {
    Table rows;      /* ListingKey -> CALL_COUNT, CALL_COSTS; a line's own row has its self costs */
    uint32_t *order; /* by file name and line; a line's own row, then its calls, hottest first */
    bool *estimated; /* by row */
} Listing;

/* The files that the functions have lines in, as a flag for each StringId. The caller frees it. */
bool *listing_files(const Summary *summary, const FunctionId *functions, size_t count);

/* With the costs of all functions in the files. False on overflow; call listing_free anyway. */
bool listing_build_files(Listing *listing, const Summary *summary, const bool *files);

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
