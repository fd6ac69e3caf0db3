/* The filters by name, as steps of query_run. Each makes one summary from another, and needs a
 * tree: for a profile without one it is estimated first, and the results are marked as estimates.
 *
 * 1. Narrowing (--focus, --ignore) keeps the paths that pass through a focused function, if any is
 *    named, and through no ignored one. The totals become those of the kept paths, so --focus=P and
 *    --ignore=P add up to the whole tree.
 * 2. Regrouping (--hide, --fold, --short-names) moves costs between rows. The totals stay.
 *
 * After either, the self costs of the functions add up to the totals. What a pattern matched but
 * the tree does not hold, because it was pruned or cut short, is in Summary.unplaced for a warning.
 */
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

/* Does the steps of the filter that `from` has not been through, of which there must be some. False
 * on overflow; free `to` in either case. */
bool reshape(Summary *to, const Summary *from, const Filter *filter, const Selection *selection);

#endif
