#include "determinism/base/shared_memory.h"

#include "determinism/base/unpinned.h"

typedef enum {
    SHARING_NONE,
    SHARING_AFTER_FORK,
    SHARING_NOW
} Sharing;

static RangeMap *sharing;
static Bool is_in_use;

static Sharing sharing_at(Addr address)
{
    UWord first, last, value = SHARING_NONE;
    if (sharing != NULL)
        VG_(lookupRangeMap)(&first, &last, &value, sharing, address);
    return value;
}

static void note_use(void)
{
    is_in_use = True;
    unpinned_note(UNPINNED_SHARED_MEMORY);
}

static void bind(Addr start, SizeT size, Sharing value)
{
    if (sharing == NULL && value != SHARING_NONE)
        sharing = VG_(newRangeMap)(VG_(malloc), "cgprof.sharing", VG_(free), SHARING_NONE);
    if (sharing != NULL && size > 0)
        VG_(bindRangeMap)(sharing, start, start + VG_PGROUNDUP(size) - 1, value);
}

void shared_memory_after_call(const Call *call, UWord result)
{
    const UWord *arguments = call->arguments;
    if (call->syscall == SYSCALL_MMAP) {
        const Sharing value = !(arguments[3] & VKI_MAP_SHARED)   ? SHARING_NONE
                              : arguments[3] & VKI_MAP_ANONYMOUS ? SHARING_AFTER_FORK
                                                                 : SHARING_NOW;
        bind(result, arguments[1], value);
        /* A file that is only read is input like any other. */
        if (value == SHARING_NOW && (arguments[2] & VKI_PROT_WRITE))
            note_use();
    } else if (call->syscall == SYSCALL_MREMAP) {
        const Sharing value = sharing_at(arguments[0]);
        bind(arguments[0], arguments[1], SHARING_NONE);
        bind(result, arguments[2], value);
    } else if (call->syscall == SYSCALL_MUNMAP) {
        bind(arguments[0], arguments[1], SHARING_NONE);
    } else if (call->syscall == SYSCALL_SHMAT) {
        bind(result, VG_(am_find_nsegment)(result)->end + 1 - result, SHARING_NOW);
        note_use();
    }
}

void shared_memory_on_fork(void)
{
    UWord first, last = 0, value;
    while (sharing != NULL && last != ~0UL) {
        VG_(lookupRangeMap)(&first, &last, &value, sharing, last + 1);
        if (value != SHARING_AFTER_FORK)
            continue;
        VG_(bindRangeMap)(sharing, first, last, SHARING_NOW);
        note_use();
    }
}

Bool shared_memory_is_at(Addr address)
{
    return sharing_at(address) != SHARING_NONE;
}

Bool shared_memory_reaches_outside(Addr address)
{
    return sharing_at(address) == SHARING_NOW;
}

Bool shared_memory_is_in_use(void)
{
    return is_in_use;
}
