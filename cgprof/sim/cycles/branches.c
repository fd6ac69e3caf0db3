#include "sim/cycles/branches.h"

enum {
    TAG_MASK = (1 << 14) - 1
};

static inline void train(Guess *guess, uint16_t outcome)
{
    if (guess->outcome == outcome)
        guess->confidence += guess->confidence < GUESS_SURE;
    else if (guess->confidence > 0)
        guess->confidence--;
    else
        guess->outcome = outcome;
}

bool branches_miss_by_path(BranchPredictor *predictor, Guess *first, uint64_t address,
                           uint16_t outcome)
{
    if (first->tag == 0 && first->confidence == 0) { /* it is new */
        *first = (Guess){.outcome = outcome, .confidence = GUESS_SURE};
        return outcome != 0;
    }
    Guess *guesses[BRANCH_PATHS];
    uint16_t tags[BRANCH_PATHS], predicted = first->outcome;
    unsigned matches = 0, winner = 0;
#pragma GCC unroll 4
    for (unsigned i = 0; i < BRANCH_PATHS; i++) {
        const uint64_t hash =
            branch_hash((predictor->paths[i] ^ predictor->paths[i] >> 32) + address);
        guesses[i] = &predictor->tagged[i][hash >> (64 - BRANCH_TAGGED_BITS)];
        tags[i] = (hash >> 32) & TAG_MASK;
        const bool is_match = guesses[i]->tag == tags[i];
        const bool wins = is_match & (guesses[i]->confidence > 0);
        matches |= (unsigned)is_match << i;
        predicted = wins ? guesses[i]->outcome : predicted;
        winner = wins ? i : winner;
    }
    /* Shorter paths than the winner's keep what they know of the other cases. */
    for (unsigned left = matches >> winner << winner; left != 0; left &= left - 1)
        train(guesses[__builtin_ctz(left)], outcome);
    first->tag = 1;
    train(first, outcome);
    if (predicted == outcome)
        return false;

    /* Sometimes a table is passed over, or two new entries could displace each other for ever. */
    unsigned i = matches == 0 ? 0 : 32 - (unsigned)__builtin_clz(matches);
    i += i + 1 < BRANCH_PATHS && branch_hash(++predictor->failures) >> 62 == 0;
    for (; i < BRANCH_PATHS; i++) {
        if (guesses[i]->confidence == 0) {
            *guesses[i] = (Guess){.outcome = outcome, .tag = tags[i]};
            break;
        }
        guesses[i]->confidence--;
    }
    return true;
}
