/* The comparison of two profiles, for people and for programs. */
#ifndef ANNOTATE_RENDER_DIFF_REPORT_H
#define ANNOTATE_RENDER_DIFF_REPORT_H

#include "analysis/compare/diff.h"

#include <stdio.h>

typedef struct {
    const Diff *diff; /* ranked */
    const char *paths[SIDES];
    MetricList shown;
    size_t max_rows; /* in each list */
} DiffReport;

/* A benchmark of two baselines. */
typedef struct {
    const char *name;
    bool is_in[SIDES];
    DiffReport report; /* if it is in both */
} BenchmarkDiff;

typedef void BenchmarksRenderer(FILE *out, const BenchmarkDiff *benchmarks, size_t count);

BenchmarksRenderer render_benchmarks_text, render_benchmarks_markdown, render_benchmarks_json;

/* "new", "removed", or NULL for one that is in both. */
static inline const char *benchmark_diff_status(const BenchmarkDiff *benchmark)
{
    return !benchmark->is_in[SIDE_OLD] ? "new" : !benchmark->is_in[SIDE_NEW] ? "removed" : NULL;
}

/* In a table, the first metric has these columns. Each other has only its change. */
enum {
    COLUMN_OLD,
    COLUMN_NEW,
    COLUMN_CHANGE,
    COLUMN_PERCENT,
    FIRST_COLUMNS
};

typedef struct {
    char text[40];
} DiffCell;

DiffCell diff_cell(const Diff *diff, const Change *change, const Metric *metrics, size_t column);

void render_diff_text(FILE *out, const DiffReport *report);
void render_diff_markdown(FILE *out, const DiffReport *report);
void render_diff_json(FILE *out, const DiffReport *report);

#endif
