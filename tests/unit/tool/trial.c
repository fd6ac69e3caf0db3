#include "trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

void run_trials(void (*trial)(void), UInt count)
{
    for (UInt seed = 1; seed <= count; seed++) {
        fflush(NULL);
        const pid_t child = fork();
        if (child == 0) {
            /* Otherwise a failure would go on to the next test in this process too. */
            setenv("CMOCKA_TEST_ABORT", "1", 1);
            srand48(seed);
            trial();
            _exit(0);
        }
        int status = 0;
        assert_true(child > 0 && waitpid(child, &status, 0) == child);
        if (status != 0)
            fail_msg("the trial with seed %u failed", seed);
    }
}

void run_trials_of_state(void **state)
{
    const Trials *trials = *state;
    run_trials(trials->trial, trials->count);
}

void *shared_with_trials(SizeT size)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    assert_true(memory != MAP_FAILED);
    return memory;
}

UInt random_below(UInt limit)
{
    return (UInt)(drand48() * limit);
}
