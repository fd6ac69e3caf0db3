/* Weights and weighted counts, as whole numbers of 10^-18, so that sums of them are exact. */
#ifndef ANNOTATE_ANALYSIS_MERGE_WEIGHT_H
#define ANNOTATE_ANALYSIS_MERGE_WEIGHT_H

#include "base/error.h"
#include "model/cost.h"

/* Aligned like a Cost, so that two values of a Table can hold one. */
__extension__ typedef __int128 Exact __attribute__((aligned(sizeof(Cost)), may_alias));

#define EXACT_ONE ((Exact)1000000000000000000)
#define EXACT_MAX (INT64_MAX * EXACT_ONE)

typedef struct {
    char text[48];
} WeightText;

/* A whole or decimal number above 0. */
bool weight_parse(const char *text, Exact *weight, Error *error);
WeightText weight_text(Exact weight);

/* Multiplies by to / from, which are both above 0. False if the result is too large. */
bool weight_scale(Exact *weight, Cost to, Cost from);

/* False if the sum no longer rounds to a Cost. */
bool exact_add(Exact *sum, Cost count, Exact weight);

/* To the nearest count, after adding *carry, which becomes what is left over. So a run of values
 * that share a carry adds up to its rounded sum. A whole value stays as it is. */
Cost exact_round(Exact value, Exact *carry);

#endif
