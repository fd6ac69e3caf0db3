/* Columns and names as callgrind_annotate lays them out. */
#ifndef ANNOTATE_RENDER_STOCK_COLUMNS_H
#define ANNOTATE_RENDER_STOCK_COLUMNS_H

#include "render/text/report.h"

#define STOCK_DASHES "----------------------------------------"
#define STOCK_RULE STOCK_DASHES STOCK_DASHES "\n"

typedef struct {
    const TextReport *report;
    int widths[MAX_EVENTS];
} StockColumns;

StockColumns stock_columns_make(const TextReport *report);
void stock_columns_fit(StockColumns *columns, const Cost *costs);
void stock_write_titles(FILE *out, const StockColumns *columns);

/* Dots if `costs` is NULL. */
void stock_write_costs(FILE *out, const StockColumns *columns, const Cost *costs);

/* A table of one row. */
void stock_write_total(FILE *out, const TextReport *report, const Cost *costs, const char *label);

/* Relative to the current folder, if it is in there. */
void stock_write_path(FILE *out, const char *path);

/* FILE:NAME, and then the number of calls unless that is NULL. */
void stock_write_name(FILE *out, const Profile *profile, const Function *function,
                      const Cost *calls);

#endif
