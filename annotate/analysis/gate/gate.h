/* Judges a benchmark's runs by its limits, and finds the lines and functions that explain the
 * verdict. */
#ifndef ANNOTATE_ANALYSIS_GATE_GATE_H
#define ANNOTATE_ANALYSIS_GATE_GATE_H

#include "analysis/compare/cycle_changes.h"
#include "model/measurement.h"
#include "model/suite.h"

enum {
    MAX_CHANGES = 10,
    LARGE_GAIN_PERCENT = 10
};

/* In rising order of concern. */
typedef enum {
    VERDICT_MEASURED, /* and compared with nothing */
    VERDICT_NEW,      /* the baseline lacks it */
    VERDICT_PASSED,
    VERDICT_REGRESSED,
    VERDICT_BROKEN
} Verdict;

typedef struct {
    const char *name; /* of a function, or of an own line's file */
    Cost before, after;
    const char *remark;   /* such as "new" or "removed", or NULL */
    const char *function; /* of an own line; otherwise NULL */
    uint32_t line;
    uint32_t old_line; /* 0 unless it has moved */
    bool estimated;
    CycleRemark why; /* of a change in Cycles */
} Change;

/* The largest changes in own lines or in the functions' self costs, largest first. */
typedef struct {
    Change items[MAX_CHANGES];
    size_t count, left_out;
    Unit unit;
} Changes;

typedef struct {
    const Limit *limit;
    Cost before, after, allowed;
    Unit unit;
    Changes lines, functions; /* empty unless it is exceeded, or a large gain */
    bool unjudged;            /* a warning casts doubt on the figure; the counts are then 0 */
    bool is_new;              /* there is no count from before, so only a ceiling applies */
} Finding;

typedef ARRAY(char *) Notes;

/* Strings in an outcome belong to its runs, its benchmark or the baseline, unless noted. */
typedef struct {
    const Benchmark *benchmark;
    Measurement *runs; /* owned */
    size_t run_count;
    Verdict verdict;
    Error problem;      /* if broken */
    bool partly_broken; /* only for some limits, so that the others are judged */
    char *log;          /* owned: the end of the output of a broken run, or NULL */
    ARRAY(Finding) findings;
    Notes notes;              /* owned */
    ARRAY(Limit) limits;      /* the benchmark's, with their globs expanded */
    bool is_against_revision; /* so there is no baseline file to update */
    Change spread;            /* the first quantity that varies between runs, from least to most */
    Changes varying;          /* likewise, by function; it owns the names */
} Outcome;

typedef ARRAY(Outcome) Outcomes;

/* Both leave a wholly broken outcome as it is. The first only sees that the limits can be applied.
 * The second comes after it, and adds derived events to the baseline, which can be NULL. */
void gate_examine(Outcome *outcome);
void gate_compare(Outcome *outcome, Measurement *baseline);

/* Follows gate_compare without a baseline. If every benchmark is new, none can pass. */
void gate_explain_new(Outcome *outcome, bool all_are_new);

/* What a baseline keeps of the first run: the small functions and lines are summed. */
Measurement gate_condense(const Outcome *outcome);

/* settle.c: puts the old counts back in each row of `new` in which only a few misses have moved,
 * unless a limit reads such counts. Totals stay exact. */
void gate_settle(const Outcome *outcome, const Measurement *old, Measurement *new);

void outcomes_free(Outcomes *outcomes);
void outcome_free(Outcome *outcome);

static inline bool finding_is_exceeded(const Finding *finding)
{
    return finding->after > finding->allowed;
}

#endif
