/* What a viewer needs to find the own lines of any focus by itself: the calling contexts with the
 * own line above each, and the shares of own lines in their functions' self costs. by_paths.c has
 * the rules for putting them together. */
#ifndef ANNOTATE_ANALYSIS_OWN_OWN_PATHS_H
#define ANNOTATE_ANALYSIS_OWN_OWN_PATHS_H

#include "analysis/own/own_lines.h"

typedef struct {
    uint32_t parent; /* an index into `paths` plus one, or 0 */
    FunctionId function;
    uint32_t spending; /* of the own line above: a row of OwnLines.spending plus one, or 0 */
    uint32_t contexts; /* that the function has in all scopes; 0 unless it leads to own code */
    bool is_unplaced;  /* it is pruned callees, which may hold own code */
    bool is_doubtful;  /* recursion may have mixed it with other own lines */
    const Cost *self;  /* NULL if the summary's filter drops it */
} OwnPath;

typedef struct {
    FunctionId function;
    uint32_t spending; /* as in OwnPath; 0 for the function's lines that are not own */
} OwnWeight;

typedef struct {
    OwnLines own;         /* has the keys that the others refer to, and no costs */
    ARRAY(OwnPath) paths; /* parents first; empty if a focus can have no own lines */
    Table weights;        /* OwnWeight -> self costs, for the functions that have own lines */
} OwnPaths;

/* Needs DETAIL_OWN_LINES. Call own_paths_free even after an error. */
bool own_paths_build(OwnPaths *paths, const Summary *summary, Error *error);
void own_paths_free(OwnPaths *paths);

#endif
