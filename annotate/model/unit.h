/* What the costs of a measurement are of. They are whole numbers in either unit. */
#ifndef ANNOTATE_MODEL_UNIT_H
#define ANNOTATE_MODEL_UNIT_H

#include "base/text.h"
#include "model/cost.h"

enum {
    ITERATION_PARTS = 1000
};

typedef enum {
    UNIT_PER_RUN,
    UNIT_PER_ITERATION /* in thousandths, so that a rare event still counts */
} Unit;

/* The cost that stands for one event. */
static inline Cost unit_one(Unit unit)
{
    return unit == UNIT_PER_ITERATION ? ITERATION_PARTS : 1;
}

/* Such as "1,234.5", and for programs "1234.5". */
NumberText unit_text(Unit unit, Cost cost);
NumberText unit_digits(Unit unit, Cost cost);

/* What follows a quantity's name in a report: " per iteration", or nothing. */
const char *unit_suffix(Unit unit, const char *quantity);

#endif
