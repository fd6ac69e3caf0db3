/* The figures that every report shows: totals, and costs by function, call edge and line. */
#ifndef ANNOTATE_ANALYSIS_SUMMARY_SUMMARY_H
#define ANNOTATE_ANALYSIS_SUMMARY_SUMMARY_H

#include "analysis/summary/context_tree.h"
#include "analysis/summary/selection.h"

typedef struct {
    Cost *self, *inclusive; /* by event */
    Cost calls;
    bool present;   /* in the rows that the filter took */
    bool estimated; /* the file cannot give the exact inclusive cost */
} FunctionSummary;

typedef struct {
    FunctionId caller, callee;
} Edge;

typedef struct {
    FunctionId function;
    StringId file;
    uint32_t line;
} Line;

typedef struct {
    Line line;
    FunctionId callee;
} LineCall;

typedef struct {
    StringId region;
    FunctionId function;
} RegionFunction;

typedef struct {
    const Profile *profile; /* must outlive the summary */
    Filter filter;
    Cost totals[MAX_EVENTS];
    uint32_t function_count;
    FunctionSummary *functions; /* by FunctionId */
    Cost *function_costs;       /* what those point into */
    Table edges;                /* Edge -> CALL_COUNT, CALL_COSTS */
    Table lines;                /* Line -> self costs; empty without DETAIL_LINES */
    Table line_calls;           /* LineCall -> CALL_COUNT, CALL_COSTS; likewise */
    Table regions;          /* the StringId of a name -> costs with nested regions, then without */
    Table region_functions; /* RegionFunction -> self costs, with nested regions */
    Table threads;          /* uint32_t number -> costs; empty if the profile cannot tell */
    ContextTree tree;       /* of all that the filter took; only a root without DETAIL_CONTEXTS */
    bool from_contexts;     /* the figures are the tree's: no lines, and no call counts */
    bool from_baseline;     /* there are inclusive costs, though no calls */
    /* By the number of the profile's context: whether --focus and --ignore kept it. NULL without
     * those, or if the profile lacks contexts. */
    bool *kept_contexts;
    Cost unplaced; /* of the first event: what the filters matched, but the tree does not hold */
} Summary;

/* What to tell the user if from_contexts is set. */
#define FROM_CONTEXTS_TEXT                                                                         \
    "these threads' costs come from their calling contexts. Those can give own lines, but leave "  \
    "functions without lines or call counts. For exact rows, profile with --separate-threads=yes."

/* An empty summary, with room for the profile's functions and events. */
void summary_init(Summary *summary, const Profile *profile, const Filter *filter);

/* Adds a function's self costs to the scope's thread and regions. False on overflow. */
bool summary_add_to_scope(Summary *summary, const Selection *selection, ScopeId scope_id,
                          FunctionId id, const Cost *costs);

/* Adds the selected rows to an empty summary. Reports call query_run, which also applies the
 * filters by name. False on overflow. */
bool summary_build(Summary *summary, const Selection *selection);
void summary_free(Summary *summary);

/* By file name, then line number. */
int summary_compare_lines(const Summary *summary, const Line *a, const Line *b);

/* Whether the cost of a call to the callee can count some work twice. */
bool summary_call_is_estimated(const Summary *summary, FunctionId caller, FunctionId callee);

/* For a loop that adds each row of a profile's calls to the edges, which can outgrow any cache. */
void summary_prefetch_edge(const Summary *summary, const Table *calls, uint32_t row);

#endif
