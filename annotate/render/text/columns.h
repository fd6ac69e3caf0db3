/* Right-aligned columns of costs, each as wide as what it has to hold. */
#ifndef ANNOTATE_RENDER_TEXT_COLUMNS_H
#define ANNOTATE_RENDER_TEXT_COLUMNS_H

#include "analysis/summary/metric.h"
#include "render/text/terminal.h"

#include <stdio.h>

typedef struct {
    const char *title;
    Cost total;           /* what its shares are of; 0 to show none */
    int width;            /* of the count */
    const Metric *metric; /* says how to write the values; NULL for plain counts */
    bool share_only;
} Column;

Column column_make(const char *title, Cost total);

/* A narrow one, without the counts. The title has at most seven characters. */
Column column_of_shares(const char *title, Cost total, const Metric *metric);

/* The characters that it takes, with its gap. */
int column_span(const Column *column);

/* Call this for every value before writing any. */
void column_fit(Column *column, Cost value);

/* Each of these ends with a gap. A value of 0 is a dot, and an estimate starts with a tilde. */
void column_write_title(FILE *out, const Column *column);
void column_write(FILE *out, const Column *column, Cost value, bool estimated);
void column_write_blank(FILE *out, const Column *column);

/* A cell of any text, `width` wide before its gap. */
void column_write_text(FILE *out, int width, Ink ink, const char *text);

/* One column for each metric, of which the first also shows shares of the total. */
typedef struct {
    const MetricList *metrics;
    Column items[MAX_EVENTS];
} CostColumns;

void cost_columns_init(CostColumns *columns, const MetricList *metrics, const Cost *totals);
void cost_columns_fit(CostColumns *columns, const Cost *costs);
void cost_columns_write_titles(FILE *out, const CostColumns *columns);

/* Blank if `costs` is NULL. */
void cost_columns_write(FILE *out, const CostColumns *columns, const Cost *costs, bool estimated);

#endif
