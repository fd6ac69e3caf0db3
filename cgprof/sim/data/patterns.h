/* What a series of accesses looks like, in constant space: at which offsets they are, and how far
 * apart their misses. */
#ifndef CGPROF_SIM_DATA_PATTERNS_H
#define CGPROF_SIM_DATA_PATTERNS_H

#include "sim/geometry.h"

/* Every offset so far is lowest + N * stride, up to highest. */
typedef struct {
    uint64_t lowest, highest, stride;
    uint64_t inverse; /* 2^64 / stride, rounded up: it tests for a multiple without dividing */
} Offsets;

static inline Offsets offsets_of(uint64_t lowest, uint64_t highest, uint64_t stride)
{
    return (Offsets){lowest, highest, stride, stride != 0 ? UINT64_MAX / stride + 1 : 1};
}

static inline uint64_t greatest_common_divisor(uint64_t a, uint64_t b)
{
    while (b != 0) {
        const uint64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

static inline void offsets_merge(Offsets *offsets, const Offsets *other)
{
    const uint64_t lowest = offsets->lowest < other->lowest ? offsets->lowest : other->lowest;
    const uint64_t distance = (offsets->lowest - lowest) + (other->lowest - lowest);
    *offsets = offsets_of(
        lowest, offsets->highest > other->highest ? offsets->highest : other->highest,
        greatest_common_divisor(distance, greatest_common_divisor(offsets->stride, other->stride)));
}

/* Adds the offset if that is quick. If not, it returns false, and offsets_add has to. */
static inline bool offsets_try_add(Offsets *offsets, uint64_t offset)
{
    const uint64_t distance = offset - offsets->lowest;
    if (distance > UINT32_MAX || distance * offsets->inverse > offsets->inverse - 1)
        return false;
    offsets->highest = offset > offsets->highest ? offset : offsets->highest;
    return true;
}

static inline void offsets_add(Offsets *offsets, uint64_t offset)
{
    if (offsets_try_add(offsets, offset))
        return;
    if (offset < offsets->lowest && offsets->lowest - offset == offsets->stride)
        offsets->lowest = offset; /* a walk downwards */
    else
        offsets_merge(offsets, &(Offsets){offset, offset, 0, 0});
}

typedef struct {
    uint64_t last_address; /* 0 at first */
    int64_t last_step;
    int64_t usual; /* the step of the majority, if there is one: Boyer and Moore's vote */
    uint64_t votes;
    uint64_t regular; /* steps that equal the one before */
} Steps;

static inline void steps_vote(Steps *steps, int64_t step, uint64_t votes)
{
    if (step == steps->usual) {
        steps->votes += votes;
    } else if (votes <= steps->votes) {
        steps->votes -= votes;
    } else {
        steps->usual = step;
        steps->votes = votes - steps->votes;
    }
}

static inline void steps_add(Steps *steps, uint64_t address)
{
    if (steps->last_address != 0) {
        const int64_t step = (int64_t)(address - steps->last_address);
        steps->regular += step == steps->last_step;
        steps->last_step = step;
        steps_vote(steps, step, 1);
    }
    steps->last_address = address;
}

static inline void steps_merge(Steps *steps, const Steps *other)
{
    steps->regular += other->regular;
    steps_vote(steps, other->usual, other->votes);
}

#endif
