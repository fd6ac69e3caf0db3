/* The filters by name, as steps of query_run. Each makes one summary from another. */
#ifndef ANNOTATE_ANALYSIS_FILTER_RESHAPE_H
#define ANNOTATE_ANALYSIS_FILTER_RESHAPE_H

#include "analysis/filter/frames.h"
#include "analysis/summary/summary.h"

/* `to` is empty, and `from` has a tree, if only an estimated one. False on overflow. */
typedef bool Reshaper(Summary *to, const Summary *from, const Frame *frames,
                      const Selection *selection);

Reshaper reshape_narrow;  /* narrow.c: --focus and --ignore */
Reshaper reshape_regroup; /* regroup.c: --hide, --fold and --short-names */

/* For each function, its self costs in the tree and then its inclusive ones, which count a path
 * once however often the function is on it. The caller frees them. */
Cost *reshape_tree_costs(const Summary *summary);

/* Replaces a summary by what its filter leaves of it. False on overflow. */
bool reshape(Summary *summary, const Selection *selection);

#endif
