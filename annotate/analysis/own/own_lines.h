/* The cost of a run by own line: the innermost frame of a cost's stack, inlined frames included,
 * whose source is the user's. The lines and the remainder add up to the totals, for every event.
 *
 * Most of it is exact from the profile's rows alone: an own frame has its self costs, and its calls
 * of functions that never call back into own code. What is left is the library code of functions
 * that hold or reach own code, such as a sort with the user's comparison. That is shared out among
 * the own lines above it by the calling contexts, and is an estimate where those cannot tell. */
#ifndef ANNOTATE_ANALYSIS_OWN_OWN_LINES_H
#define ANNOTATE_ANALYSIS_OWN_OWN_LINES_H

#include "analysis/summary/summary.h"

/* What a line spends in malloc, free and their kin, by whichever function it gets there. */
#define ALLOCATION_NAME "allocation"

typedef struct {
    StringId file;
    uint32_t line;
} OwnLine;

typedef struct {
    StringId function; /* the shortest name of those that have it, so not a lambda's */
    bool estimated;
} OwnLineFacts;

typedef struct {
    uint32_t line; /* a row of `lines` */
    uint32_t name; /* a StringId of `names`; 0 for the line's own instructions */
} Spending;

typedef struct {
    /* False without own source, for a profile that lacks places, and under --focus or --ignore for
     * one that lacks contexts. All else is then empty. */
    bool known;
    Table lines;               /* OwnLine -> costs; a row can be all 0 */
    ARRAY(OwnLineFacts) facts; /* by row of `lines` */
    Table spending;            /* Spending -> costs */
    Interner names;            /* the short names of what lines spend on */
    Cost remainder[MAX_EVENTS];
    Cost unplaced[MAX_EVENTS]; /* of the remainder: what may have an own line that no context tells
                                */
} OwnLines;

/* Needs DETAIL_OWN_LINES. Call own_lines_free even after an error. */
bool own_lines_build(OwnLines *own, const Summary *summary, Error *error);
void own_lines_free(OwnLines *own);

/* A flag by StringId for each own file that has code, or NULL if there is none or the profile lacks
 * places. The caller frees the flags. */
bool *own_lines_files(const Summary *summary);

#endif
