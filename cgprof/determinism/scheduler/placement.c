#include "determinism/scheduler/placement.h"

#include "determinism/base/kernel.h"

enum {
    MOST_CORES = 1024,
    WORD_BITS = 8 * sizeof(UWord),
    /* The kernel chooses now and then, so that a busy core is left in time. */
    WAKINGS_PER_CHOICE = 256
};

typedef struct {
    UWord words[MOST_CORES / WORD_BITS];
} Cores;

static Cores allowed;
static Bool is_possible;

void placement_init(void)
{
    is_possible = KERNEL(sched_getaffinity, 0, sizeof allowed, (UWord)&allowed) > 0;
}

void placement_release(Task *task)
{
    if (task->is_bound)
        KERNEL(sched_setaffinity, task->system_id, sizeof allowed, (UWord)&allowed);
    task->is_bound = False;
}

void placement_follow(Task *task)
{
    static UInt wakings;
    UInt core = 0;
    if (!is_possible || ++wakings % WAKINGS_PER_CHOICE == 0) {
        placement_release(task);
        return;
    }
    KERNEL(getcpu, (UWord)&core);
    if (task->is_bound && task->core == core)
        return;
    Cores one = {{0}};
    one.words[core / WORD_BITS] = 1UL << core % WORD_BITS;
    KERNEL(sched_setaffinity, task->system_id, sizeof one, (UWord)&one);
    task->is_bound = True;
    task->core = core;
}
