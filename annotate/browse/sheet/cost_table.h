/* The cells of a sheet whose rows have costs by event. */
#ifndef ANNOTATE_BROWSE_SHEET_COST_TABLE_H
#define ANNOTATE_BROWSE_SHEET_COST_TABLE_H

#include "browse/sheet/sheet.h"

typedef struct {
    const char *label_title;
    const Cost *totals; /* what shares are of; NULL for the summary's */
    bool has_calls;
} CostTable;

/* For a sheet that has all its rows, and its kinds of cost. Sets its heading, write_cells and
 * context. The cells are the metric, its share of the other kind, rates, calls and other events. */
void cost_table_start(Sheet *sheet, CostTable table);

/* The row's text if it has one, and otherwise the name of its function. */
RowWriter cost_table_write_name;

#endif
