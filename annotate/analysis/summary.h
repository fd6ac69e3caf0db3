/* The figures that every report shows: totals, and costs by function, call edge and line. */
#ifndef ANNOTATE_ANALYSIS_SUMMARY_H
#define ANNOTATE_ANALYSIS_SUMMARY_H

#include "model/profile.h"

/* Which of a profile's rows count. A zeroed Filter takes all. */
typedef struct {
    uint32_t part; /* from 1 */
} Filter;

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
    const Profile *profile; /* must outlive the summary */
    Cost totals[MAX_EVENTS];
    uint32_t function_count;
    FunctionSummary *functions; /* by FunctionId */
    Cost *function_costs;       /* what those point into */
    Table edges;                /* Edge -> CALL_COUNT, CALL_COSTS */
    Table lines;                /* Line -> self costs; empty without DETAIL_LINES */
    Table line_calls;           /* LineCall -> CALL_COUNT, CALL_COSTS; likewise */
} Summary;

/* The Detail that a profile needs for this filter. */
unsigned filter_detail(const Filter *filter);

/* Takes time in proportion to the profile's rows. Call summary_free even after an error. */
bool summary_build(Summary *summary, const Profile *profile, const Filter *filter, Error *error);
void summary_free(Summary *summary);

/* By file name, then line number. */
int summary_compare_lines(const Summary *summary, const Line *a, const Line *b);

/* Whether the cost of a call to the callee can count some work twice. */
bool summary_call_is_estimated(const Summary *summary, FunctionId caller, FunctionId callee);

#endif
