/* What the analysis makes of the profile under one filter. Each part is worked out when a view
 * first needs it, and then kept, so that going back or to another view repeats nothing. */
#ifndef ANNOTATE_BROWSE_SHEET_FIGURES_H
#define ANNOTATE_BROWSE_SHEET_FIGURES_H

#include "analysis/compare/diff.h"
#include "analysis/data/data.h"
#include "analysis/heap/heap.h"
#include "analysis/names/labels.h"
#include "analysis/trees/call_paths.h"
#include "analysis/trees/start_up.h"
#include "read/source.h"

/* What the command line gave. It outlives all figures and sheets. */
typedef struct {
    const Summary *whole, *base; /* under the command line's filter; `base` can be NULL */
    SourceCache sources;
    NameLabel *labels; /* by FunctionId, or NULL */
} Session;

typedef struct Figures {
    Session *session;
    const Summary *summary;
    Interner warnings; /* all that casts doubt on the summary */

    /* The rest is private. */
    unsigned users;
    struct Figures *source;  /* what these were refined from, or NULL */
    Summary filtered[SIDES]; /* zeroed where the session's own summary serves */
    OwnLines *own;
    CallPaths *paths;
    WithoutStartUp *without_start_up;
    HeapSummary *heap;
    DataTyping *typing;
    DataSummary *data;
    Diff *diff;
} Figures;

/* Under the command line's filter. */
Figures *figures_make(Session *session);

/* Under another, whose strings must last as long as the session. It builds on the work of the
 * earlier figures where it can. NULL after an error. */
Figures *figures_filter(Figures *earlier, const Filter *filter, Error *error);

/* Figures are freed when they have been released once more than they were shared. */
Figures *figures_share(Figures *figures);
void figures_release(Figures *figures);

/* Each of these is NULL after an error. */
const OwnLines *figures_own_lines(Figures *figures, Error *error);
const ContextTree *figures_tree(Figures *figures, bool with_start_up, Error *error);
const HeapSummary *figures_heap(Figures *figures, Error *error);
const DataSummary *figures_data(Figures *figures, Error *error);
const Diff *figures_diff(Figures *figures, Error *error); /* not ranked; needs a base */

#endif
