/* The limited figures of a suite over a run of commits, and the steps in them.
 *
 * A step is a change from one measured commit to the next that would exceed the figure's limit,
 * forwards or backwards. Only each benchmark's latest measurement is kept, so memory grows with the
 * number of commits by one count for each figure. */
#ifndef ANNOTATE_ANALYSIS_GATE_HISTORY_H
#define ANNOTATE_ANALYSIS_GATE_HISTORY_H

#include "analysis/gate/gate.h"

#define NO_COUNT ((Cost)-1)

typedef struct {
    const char *id, *date, *subject;
    TextList problems; /* why it, or one of its benchmarks, was not measured */
} Commit;

typedef struct {
    size_t from, to; /* commits; those between them were not measured */
    Changes lines, functions;
    Notes notes; /* what else differs, such as compiler flags */
} Step;

typedef struct {
    const char *benchmark, *quantity;
    const char *function; /* NULL for the total */
    Unit unit;
    Cost *counts; /* by commit, or NO_COUNT */
    ARRAY(Step) steps;
} Series;

/* Start with a zeroed one, and add all commits, oldest first, before any results. */
typedef struct {
    Interner strings; /* every string but the notes */
    ARRAY(Commit) commits;
    ARRAY(Series) series;
    /* The rest is private. */
    Table rows;      /* the StringIds of a figure -> nothing; the row is that of its series */
    Baseline latest; /* of each benchmark */
    ARRAY(size_t) latest_commits;
} History;

void history_add_commit(History *history, const char *id, const char *date, const char *subject);
void history_add_problem(History *history, size_t commit, const char *text);

/* Takes over the measurement. `benchmark` has the limits. */
void history_add_result(History *history, size_t commit, const Benchmark *benchmark,
                        Measurement *result);

/* The first and the last commit that have a count. */
void series_span(const History *history, const Series *series, size_t *first, size_t *last);

void history_free(History *history);

#endif
