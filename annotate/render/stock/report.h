/* The report in the layout of Valgrind's callgrind_annotate, for scripts that parse it. */
#ifndef ANNOTATE_RENDER_STOCK_REPORT_H
#define ANNOTATE_RENDER_STOCK_REPORT_H

#include "analysis/tables/file_functions.h"
#include "render/text/report.h"

/* What the head repeats from the command line. */
typedef struct {
    const char *profile;
    const char *const *sources;
    size_t source_count;
    bool automatic;
} StockArguments;

/* report.c: the head, the totals and the table. */
void render_stock_tables(FILE *out, const TextReport *report, const StockArguments *arguments,
                         const FileFunctions *table);

/* source.c. `named` is by StringId: the files that the user asked for. */
void render_stock_sources(FILE *out, const TextReport *report, const Listing *listing,
                          const bool *named);

#endif
