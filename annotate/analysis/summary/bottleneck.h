/* Why some code takes the cycles that it does: the top-down shares, and a verdict in words.
 *
 * The page repeats bottleneck_judge in page/query/bottleneck.js, and gets the tables and the
 * thresholds from here. */
#ifndef ANNOTATE_ANALYSIS_SUMMARY_BOTTLENECK_H
#define ANNOTATE_ANALYSIS_SUMMARY_BOTTLENECK_H

#include "model/cycle_model.h"

enum {
    /* A cause dominates if it has this share of the cycles, and this many times the next one's. */
    DOMINANT_PERCENT = 50,
    DOMINANT_FACTOR = 2,
    /* All code does work, so that leads only if it is this many times the largest stall. */
    WORK_FACTOR = 3,
    NOTABLE_PERCENT = 1, /* of the cycles */
    CATEGORY_COUNT = 5,
    CAUSE_COUNT = 18
};

/* Useful work, or a kind of stall. They add up to Cycles. */
typedef struct {
    CycleEvent event; /* Cycles stands for useful work */
    const char *name;
} Category;

/* The cycles of an event that none of its parts has. These too add up to Cycles. */
typedef struct {
    CycleEvent event;
    const char *id;   /* for programs */
    const char *noun; /* where it is one of two */
    const char *text; /* where it dominates */
    /* In place of `text` if a rate of mispredictions is known, with it before this; or NULL. */
    const char *after_rate;
} Cause;

extern const Category cycle_categories[CATEGORY_COUNT];
extern const Cause cycle_causes[CAUSE_COUNT];

/* The event of its category. */
CycleEvent cause_category(const Cause *cause);

/* These take the costs of some code by the profile's events. Neither is ever negative. */
Cost category_cycles(const CycleColumns *columns, const Category *category, const Cost *costs);
Cost cause_cycles(const CycleColumns *columns, const Cause *cause, const Cost *costs);

typedef struct {
    const Cause *items[CAUSE_COUNT];
    size_t count;
} CauseList;

/* The notable causes of a kind of stall, largest first. None for useful work or without details. */
CauseList category_causes(const CycleColumns *columns, const Category *category, const Cost *costs);

typedef struct {
    const Cause *cause; /* the largest of the leading category; NULL if there is no verdict */
    bool dominates;     /* otherwise the text names the next largest too */
    char text[96];
} Bottleneck;

/* There is no verdict without the details, or for code without cycles. */
Bottleneck bottleneck_judge(const CycleColumns *columns, const Cost *costs);

#endif
