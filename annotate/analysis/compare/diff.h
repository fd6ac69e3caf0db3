/* What changed between two profiles. */
#ifndef ANNOTATE_ANALYSIS_COMPARE_DIFF_H
#define ANNOTATE_ANALYSIS_COMPARE_DIFF_H

#include "analysis/compare/cycle_changes.h"
#include "analysis/compare/side.h"
#include "analysis/own/own_lines.h"
#include "analysis/summary/metric.h"
#include "model/unit.h"

typedef enum {
    CHANGES_OWN_LINES, /* their function is a stand-in with only a file */
    CHANGES_SELF,
    CHANGES_INCLUSIVE,
    CHANGES_LINES,
    CHANGES_CALLS, /* their costs are one number: the count */
    CHANGES_DATA,  /* of diff_data_metrics; their function has only a file, or an object's name */
    CHANGE_KINDS
} ChangeKind;

/* Names are those of the paired rows. */
typedef struct {
    FunctionId function, callee;
    StringId file;            /* of a line */
    uint32_t lines[SIDES];    /* 0 where there is none */
    const Cost *costs[SIDES]; /* NULL on a side that lacks it */
    bool estimated;
} Change;

typedef ARRAY(Change) ChangeList;

typedef struct {
    Pairing pairing; /* its rows have the events that both sides have */
    Summary sides[SIDES];
    Table own_lines[SIDES]; /* Line -> costs, then whether they are an estimate */
    Table data[SIDES];      /* Line -> diff_data_metrics */
    bool has_data;          /* both sides have */
    TextList lone_events[SIDES], lone_settings[SIDES]; /* what only that side has */
    TextList warnings[SIDES];
    Unit unit;           /* per run, but for some benchmarks of baselines */
    CycleColumns cycles; /* of the paired rows */
    Change totals;
    ChangeList changes[CHANGE_KINDS];
} Diff;

/* The summaries must outlive the diff, which must not move. Call diff_free even after an error. */
bool diff_build(Diff *diff, const Summary summaries[SIDES], const Renaming *renaming, Error *error);

/* Adds the changes of own lines, if both sides know theirs. The summaries are diff_build's, of
 * profiles read with DETAIL_OWN_LINES. */
bool diff_add_own_lines(Diff *diff, const Summary summaries[SIDES], Error *error);

/* Likewise, with own lines from elsewhere. */
bool diff_add_given_lines(Diff *diff, const Summary summaries[SIDES], const OwnLines own[SIDES],
                          Error *error);

/* Adds the changes of data objects, if both sides have some. They were read with DATA_DETAIL. */
bool diff_add_data(Diff *diff, const Summary summaries[SIDES], Error *error);
extern const MetricList diff_data_metrics;

/* Adds a change for each pair of rows of two tables, whose keys are Lines. */
void diff_list_lines(ChangeList *changes, const Table *const tables[SIDES]);

void diff_free(Diff *diff);

/* Keeps what changed in some key or shown metric, largest change first. */
void diff_rank(Diff *diff, const MetricList *keys, const MetricList *shown);

/* The metrics that apply to a kind of change. */
const MetricList *diff_metrics(ChangeKind kind, const MetricList *of_costs);

Cost change_value(const Change *change, const Metric *metric, Side side);

/* New less old. Saturates rather than overflows. */
Cost change_delta(const Change *change, const Metric *metric);

/* Of the totals: cycle_change_against_ir. */
CycleRemark diff_cycles_against_ir(const Diff *diff);

/* "new", "removed" or "changed". */
const char *change_status(const Change *change);

#endif
