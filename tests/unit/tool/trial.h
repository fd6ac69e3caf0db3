/* Seeded trials. The tool keeps its state in statics that nothing resets, so each trial runs in a
 * process of its own. Also brings in cmocka. */
#ifndef TESTS_UNIT_TOOL_TRIAL_H
#define TESTS_UNIT_TOOL_TRIAL_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>

#include "base/valgrind.h"

#include <cmocka.h>

/* Runs it once for each seed from 1 to `count`, and fails with the first seed that does. */
void run_trials(void (*trial)(void), UInt count);
/* Zeroed memory in which trials can leave results for the test that runs them. */
void *shared_with_trials(SizeT size);

typedef struct {
    void (*trial)(void);
    UInt count;
} Trials;

void run_trials_of_state(void **state);
/* A cmocka test that is only run_trials(). */
#define TRIALS(trial, count)                                                                       \
    {                                                                                              \
        .name = #trial, .test_func = run_trials_of_state, .initial_state = &(Trials)               \
        {                                                                                          \
            trial, count                                                                           \
        }                                                                                          \
    }

UInt random_below(UInt limit);

static inline Bool one_in(UInt count)
{
    return random_below(count) == 0;
}

#endif
