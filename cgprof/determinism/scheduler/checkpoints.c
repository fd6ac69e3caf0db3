#include "determinism/scheduler/checkpoints.h"

#include "runtime/process/instrumentation.h"
#include "runtime/state/live.h"

static Bool are_on;
static ULong progress_at_zero; /* when the budget gets there */

void checkpoints_start(void)
{
    if (!are_on)
        valgrind_discard(ALL_CODE_START, ALL_CODE_SIZE);
    are_on = True;
}

Bool checkpoints_are_on(void)
{
    return are_on;
}

Bool checkpoints_have_stopped(ThreadId tid)
{
    return are_on && LIVE_EXCHANGE(tid, asks_kernel, 0) == 0;
}

ULong checkpoints_progress(void)
{
    return progress_at_zero - live->shared.budget;
}

void checkpoints_allow(Long instructions)
{
    progress_at_zero = checkpoints_progress() + instructions;
    live->shared.budget = instructions;
}

void checkpoints_stop_at_next(void)
{
    checkpoints_allow(-1);
}
