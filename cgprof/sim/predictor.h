/* Branch prediction with the parameters of cachegrind's model, so that counts compare.
 *
 * A conditional branch uses a two-bit saturating counter, chosen by the last 7 outcomes and 7 bits
 * of its address. An indirect branch is predicted to go where the last one with the same low 9
 * address bits went. Returns are never mispredicted. Zeroed memory is a fresh predictor. */
#ifndef CGPROF_SIM_PREDICTOR_H
#define CGPROF_SIM_PREDICTOR_H

#include <stdbool.h>
#include <stdint.h>

enum {
    PREDICTOR_HISTORIES = 128,
    PREDICTOR_BRANCHES = 128,
    PREDICTOR_TARGETS = 512,
    PREDICTOR_SURELY_TAKEN = 3
};

typedef struct {
    uint64_t targets[PREDICTOR_TARGETS];
    uint8_t confidence[PREDICTOR_HISTORIES][PREDICTOR_BRANCHES];
    unsigned history;
} Predictor;

static inline bool predictor_misses_outcome(Predictor *predictor, uint64_t address, bool taken)
{
    uint8_t *confidence = &predictor->confidence[predictor->history][address % PREDICTOR_BRANCHES];
    const bool expected = *confidence > PREDICTOR_SURELY_TAKEN / 2;
    if (*confidence != (taken ? PREDICTOR_SURELY_TAKEN : 0))
        *confidence += taken ? 1 : -1;
    predictor->history = (predictor->history * 2 + taken) % PREDICTOR_HISTORIES;
    return expected != taken;
}

static inline bool predictor_misses_target(Predictor *predictor, uint64_t address, uint64_t target)
{
    const uint64_t expected = predictor->targets[address % PREDICTOR_TARGETS];
    predictor->targets[address % PREDICTOR_TARGETS] = target;
    return expected != target;
}

#endif
