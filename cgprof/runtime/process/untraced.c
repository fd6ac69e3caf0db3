#include "runtime/process/untraced.h"

#include "base/memory.h"
#include "options/options.h"

#define ADVICE "not profiled. Add --trace-children=yes"

enum {
    PATH_SIZE = 256
};

/* In a page that the first process shares with all that descend from it. */
typedef struct {
    UInt count;
    HChar latest[PATH_SIZE];
} StartedPrograms;

static StartedPrograms *started;
static HChar successor[PATH_SIZE]; /* of this process, while its exec is under way */
static Bool is_in_exec;

/* A user who has said yes or no knows. */
static Bool is_wanted(void)
{
    return !VG_(clo_trace_children) && !options_mention("--trace-children=");
}

void untraced_before_fork(void)
{
    if (started == NULL && is_wanted())
        started = memory_shared_page();
}

void untraced_before_exec(const HChar *program, Bool is_first_process)
{
    is_in_exec = is_wanted();
    VG_(strncpy)(successor, program[0] != '\0' ? program : "another program", PATH_SIZE - 1);
    if (started != NULL && !is_first_process) {
        __atomic_add_fetch(&started->count, 1, __ATOMIC_RELAXED);
        VG_(memcpy)(started->latest, successor, PATH_SIZE);
    }
}

void untraced_after_failed_exec(Bool is_first_process)
{
    is_in_exec = False;
    if (started != NULL && !is_first_process)
        __atomic_sub_fetch(&started->count, 1, __ATOMIC_RELAXED);
}

void untraced_warn(Bool is_first_process, void (*report)(const HChar *warning))
{
    const UInt count = started != NULL && is_first_process ? started->count : 0;
    if (!is_in_exec && count == 0)
        return;
    HChar *warning =
        is_in_exec
            ? memory_format("%s went on as %s, which is " ADVICE, VG_(args_the_exename), successor)
        : count == 1 ? memory_format("%s started %s, which is " ADVICE, VG_(args_the_exename),
                                     started->latest)
                     : memory_format("%s started %u programs, such as %s, which are " ADVICE,
                                     VG_(args_the_exename), count, started->latest);
    report(warning);
    VG_(free)(warning);
}
