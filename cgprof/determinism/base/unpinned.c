#include "determinism/base/unpinned.h"

enum {
    LONGEST_NAME = 40
};

static const HChar names[UNPINNED_COUNT][LONGEST_NAME] = {
    [UNPINNED_THREADS] = "threads that block in the kernel",
    [UNPINNED_PROCESS_ID] = "the process id",
    [UNPINNED_INPUT] = "input",
    [UNPINNED_CHILDREN] = "when children end",
    [UNPINNED_SIGNALS] = "signals from outside",
    [UNPINNED_REAL_CLOCK] = "the real clock",
    [UNPINNED_DATE] = "the date",
    [UNPINNED_SHARED_MEMORY] = "shared memory",
    [UNPINNED_ASYNCHRONOUS_IO] = "asynchronous I/O",
    [UNPINNED_SYSTEM_FILES] = "the state of the system",
    [UNPINNED_FILE_TIMES] = "the times of files",
    [UNPINNED_TAKEN_NAME] = "a file name that was taken",
    [UNPINNED_PORTS] = "port numbers",
    [UNPINNED_TCP] = "the timing of TCP",
    [UNPINNED_COMMANDS] = "commands from outside",
};

static Bool is_noted[UNPINNED_COUNT];

void unpinned_note(Unpinned cause)
{
    is_noted[cause] = True;
}

const HChar *unpinned_list(void)
{
    static HChar list[UNPINNED_COUNT * (LONGEST_NAME + sizeof ", ")];
    HChar *end = list;
    *end = '\0';
    for (Unpinned cause = 0; cause < UNPINNED_COUNT; cause++) {
        if (is_noted[cause])
            end += VG_(sprintf)(end, "%s%s", end > list ? ", " : "", names[cause]);
    }
    return list;
}
