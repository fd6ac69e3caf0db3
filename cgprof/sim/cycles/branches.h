/* The cycle model's branch prediction, after Seznec and Michaud's TAGE.
 *
 * A branch's *outcome* is whether it is taken, or a hash of its target if it is indirect, so one
 * mechanism serves both kinds. The branch's own record has a first guess. Once that has failed,
 * tagged tables also guess, each by the address and a longer path of taken branches. The longest
 * path whose guess has been right before wins, and a wrong guess starts an entry for a longer one.
 * Returns are predicted by a stack.
 *
 * The target buffer knows the branches that were taken lately. It is a queue, and needs no memory:
 * a record has the branch's number in it. One that is taken in the older half joins the queue
 * again. */
#ifndef CGPROF_SIM_CYCLES_BRANCHES_H
#define CGPROF_SIM_CYCLES_BRANCHES_H

#include <stdbool.h>
#include <stdint.h>

enum {
    BRANCH_TAGGED_BITS = 12,
    BRANCH_PATHS = 4,
    BRANCH_RETURNS = 32,
    GUESS_SURE = 3
};

typedef struct {
    uint16_t outcome;
    uint16_t tag : 14; /* in a first guess: whether it has been wrong */
    uint16_t confidence : 2;
} Guess;

typedef struct {
    Guess first;
    uint64_t number; /* in the target buffer's queue */
} BranchRecord;

typedef struct {
    uint64_t paths[BRANCH_PATHS];
    uint64_t queued, capacity; /* of the target buffer */
    uint64_t failures;
    unsigned depth;
    uint64_t returns[BRANCH_RETURNS];
    Guess tagged[BRANCH_PATHS][1 << BRANCH_TAGGED_BITS];
} BranchPredictor;

/* Takes a zeroed predictor. It knows none of the records that had a number up to `queued`. */
static inline void branches_init(BranchPredictor *predictor, uint64_t capacity, uint64_t queued)
{
    predictor->capacity = capacity;
    predictor->queued = queued + capacity;
}

/* Comes before any prediction. A branch that is not known has lost its first guess as well. */
static inline bool branches_know(BranchPredictor *predictor, BranchRecord *record, bool is_taken)
{
    const uint64_t age = predictor->queued - record->number;
    if (__builtin_expect(age < predictor->capacity / 2, 1))
        return true;
    if (is_taken)
        record->number = ++predictor->queued;
    if (age >= predictor->capacity)
        record->first = (Guess){.confidence = !is_taken * GUESS_SURE};
    return age < predictor->capacity;
}

static inline uint64_t branch_hash(uint64_t value)
{
    return value * 0x9e3779b97f4a7c15U;
}

/* Never the outcome of a conditional branch. */
static inline uint16_t branch_outcome_of_target(uint64_t target)
{
    return (uint16_t)(branch_hash(target) >> 48 | 2);
}

static inline void branches_note_taken(BranchPredictor *predictor, uint64_t from, uint64_t to)
{
    /* Old branches drop out at the top, so the paths are 4, 11, 32 and 64 branches long. */
    static const unsigned shifts[BRANCH_PATHS] = {16, 6, 2, 1};
    const uint64_t step = branch_hash(from + (to << 20)) >> 24;
#pragma GCC unroll 4
    for (unsigned i = 0; i < BRANCH_PATHS; i++)
        predictor->paths[i] = predictor->paths[i] << shifts[i] ^ step;
}

static inline void branches_note_call(BranchPredictor *predictor, uint64_t return_address)
{
    predictor->returns[predictor->depth++ % BRANCH_RETURNS] = return_address;
}

static inline bool branches_miss_return(BranchPredictor *predictor, uint64_t target)
{
    return predictor->returns[--predictor->depth % BRANCH_RETURNS] != target;
}

bool branches_miss_by_path(BranchPredictor *predictor, Guess *first, uint64_t address,
                           uint16_t outcome);

/* Predicts, and then learns. */
static inline bool branches_miss(BranchPredictor *predictor, Guess *first, uint64_t address,
                                 uint16_t outcome)
{
    /* Most branches always go one way. */
    if (first->outcome == outcome && first->tag == 0 && first->confidence == GUESS_SURE)
        return false;
    return branches_miss_by_path(predictor, first, address, outcome);
}

#endif
