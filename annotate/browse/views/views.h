/* The views of the browser. Each fills a sheet with rows from the analysis, and computes nothing.
 */
#ifndef ANNOTATE_BROWSE_VIEWS_VIEWS_H
#define ANNOTATE_BROWSE_VIEWS_VIEWS_H

#include "browse/sheet/sheet.h"

extern const View lines_view;                            /* own_lines.c */
extern const View functions_view, calls_view, tree_view; /* functions.c */
extern const View heap_view;                             /* heap.c */
extern const View data_view;                             /* data.c */
extern const View changes_view;                          /* changes.c */
extern const View source_view, disassembly_view;         /* listings.c */
extern const View event_view, thread_view, region_view;  /* choices.c */
extern const View run_view, row_view;                    /* notes.c */

#endif
