#include "determinism/pins/ids.h"

#include "base/memory.h"
#include "determinism/base/kernel.h"
#include "determinism/base/unpinned.h"
#include "determinism/pins/files.h"
#include "options/options.h"

enum {
    LOWEST_ID = 10000000,
    ID_COUNT = 90000000,
    FIRST_PARENT = LOWEST_ID,
    FIRST_PROCESS = LOWEST_ID + 1,
    ID_DIGITS = 8,
    CPU_CLOCK_SHIFT = 3, /* such a clock has the complement of an id above its kind */
    LONGEST_PATH = 128
};

typedef enum {
    FIRST_ARGUMENT = 1,
    SECOND_ARGUMENT = 2,
    RESULT = 4
} IdPlace;

static const UChar places[] = {
    [SYSCALL_CLONE] = RESULT,
    [SYSCALL_FORK] = RESULT,
    [SYSCALL_GET_ROBUST_LIST] = FIRST_ARGUMENT,
    [SYSCALL_GETPGID] = FIRST_ARGUMENT | RESULT,
    [SYSCALL_GETPGRP] = RESULT,
    [SYSCALL_GETPID] = RESULT,
    [SYSCALL_GETPPID] = RESULT,
    [SYSCALL_GETPRIORITY] = SECOND_ARGUMENT,
    [SYSCALL_GETSID] = FIRST_ARGUMENT | RESULT,
    [SYSCALL_GETTID] = RESULT,
    [SYSCALL_KILL] = FIRST_ARGUMENT,
    [SYSCALL_PIDFD_OPEN] = FIRST_ARGUMENT,
    [SYSCALL_PRLIMIT64] = FIRST_ARGUMENT,
    [SYSCALL_PROCESS_VM_READV] = FIRST_ARGUMENT,
    [SYSCALL_PROCESS_VM_WRITEV] = FIRST_ARGUMENT,
    [SYSCALL_RT_SIGQUEUEINFO] = FIRST_ARGUMENT,
    [SYSCALL_RT_TGSIGQUEUEINFO] = FIRST_ARGUMENT | SECOND_ARGUMENT,
    [SYSCALL_SCHED_GETAFFINITY] = FIRST_ARGUMENT,
    [SYSCALL_SCHED_GETATTR] = FIRST_ARGUMENT,
    [SYSCALL_SCHED_GETPARAM] = FIRST_ARGUMENT,
    [SYSCALL_SCHED_GETSCHEDULER] = FIRST_ARGUMENT,
    [SYSCALL_SCHED_SETATTR] = FIRST_ARGUMENT,
    [SYSCALL_SCHED_SETPARAM] = FIRST_ARGUMENT,
    [SYSCALL_SCHED_SETSCHEDULER] = FIRST_ARGUMENT,
    [SYSCALL_SET_TID_ADDRESS] = RESULT,
    [SYSCALL_SETPGID] = FIRST_ARGUMENT | SECOND_ARGUMENT,
    [SYSCALL_SETPRIORITY] = SECOND_ARGUMENT,
    [SYSCALL_SETSID] = RESULT,
    [SYSCALL_TGKILL] = FIRST_ARGUMENT | SECOND_ARGUMENT,
    [SYSCALL_TKILL] = FIRST_ARGUMENT,
    [SYSCALL_VFORK] = RESULT,
    [SYSCALL_WAIT4] = FIRST_ARGUMENT | RESULT,
    [SYSCALL_WAITID] = SECOND_ARGUMENT,
};

/* A path of the program's that has real ids while a call is under way. */
typedef struct {
    Addr address;
    HChar original[LONGEST_PATH];
} BorrowedPath;

static WordFM *visible_by_real, *real_by_visible;
static BorrowedPath *borrowed; /* by thread id */
static Int forked_id;

static Int look_up(WordFM *map, Int id)
{
    const Word magnitude = id < 0 ? -(Word)id : id; /* a negative one is a process group */
    UWord found;
    if (map == NULL || !VG_(lookupFM)(map, NULL, &found, magnitude))
        return id;
    return id < 0 ? -(Int)found : (Int)found;
}

Int ids_visible(Int real)
{
    return look_up(visible_by_real, real);
}

Int ids_real(Int visible)
{
    return look_up(real_by_visible, visible);
}

static void bind(Int real, ULong visible)
{
    if (real == 0) /* a parent in another namespace */
        return;
    VG_(addToFM)(visible_by_real, real, visible);
    VG_(addToFM)(real_by_visible, visible, real);
}

static Int next_id(void)
{
    Int id;
    do {
        const UWord hash =
            hash_mix(hash_mix(0, options.inherited.id), ++options.inherited.ids_made);
        id = LOWEST_ID + (Int)(hash % ID_COUNT);
    } while (ids_real(id) != id);
    return id;
}

void ids_init(void)
{
    if (!options.pin_pid)
        return;
    visible_by_real = VG_(newFM)(VG_(malloc), "cgprof.ids", VG_(free), NULL);
    real_by_visible = VG_(newFM)(VG_(malloc), "cgprof.ids", VG_(free), NULL);
    borrowed = memory_new(VG_N_THREADS * sizeof *borrowed);
    if (options.inherited.id == 0) {
        options.inherited.id = FIRST_PROCESS;
        options.inherited.parent_id = FIRST_PARENT;
    }
    bind(VG_(getpid)(), options.inherited.id);
    bind(VG_(getppid)(), options.inherited.parent_id);
}

void ids_before_fork(void)
{
    if (options.pin_pid)
        forked_id = next_id();
}

void ids_on_fork_in_child(void)
{
    if (!options.pin_pid)
        return;
    options.inherited.parent_id = options.inherited.id;
    options.inherited.id = forked_id;
    bind(VG_(getpid)(), forked_id);
}

/* No real id is longer than a pinned one, so the path is changed where it lies. */
static void borrow_path(BorrowedPath *path, Addr address)
{
    HChar real[LONGEST_PATH], *to = real;
    client_copy_string(path->original, sizeof path->original, address);
    const SizeT size = VG_(strlen)(path->original) + 1;
    if (!VG_(string_match)("/proc/*", path->original) || size == sizeof path->original)
        return;
    for (HChar *from = path->original, *end; *from != '\0';) {
        const Long number = VG_(isdigit)(*from) ? VG_(strtoll10)(from, &end) : 0;
        if (number >= LOWEST_ID && end == from + ID_DIGITS && from[-1] == '/') {
            to += VG_(sprintf)(to, "%d", ids_real((Int)number));
            from = end;
        } else {
            *to++ = *from++;
        }
    }
    *to++ = '\0';
    path->address = address;
    client_store(address, real, to - real);
}

static UInt places_of(Syscall syscall)
{
    return syscall < COUNT_OF(places) ? places[syscall] : 0;
}

static Int real_clock(Int clock)
{
    const UInt kind = clock & ((1U << CPU_CLOCK_SHIFT) - 1);
    return clock >= 0
               ? clock
               : (Int)(~(UInt)ids_real(~(clock >> CPU_CLOCK_SHIFT)) << CPU_CLOCK_SHIFT | kind);
}

void ids_before_call(Call *call)
{
    if (!options.pin_pid)
        return;
    for (UInt i = 0; i < 2; i++) {
        if (places_of(call->syscall) & FIRST_ARGUMENT << i)
            call->arguments[i] = ids_real((Int)call->arguments[i]);
    }
    if (call->syscall == SYSCALL_FCNTL && (Int)call->arguments[1] == VKI_F_SETOWN)
        call->arguments[2] = ids_real((Int)call->arguments[2]);
    if (call->syscall == SYSCALL_CLOCK_GETTIME || call->syscall == SYSCALL_CLOCK_GETRES ||
        call->syscall == SYSCALL_TIMER_CREATE)
        call->arguments[0] = real_clock((Int)call->arguments[0]);
    const Int path = files_path_argument(call->syscall);
    if (path >= 0)
        borrow_path(&borrowed[call->tid], call->arguments[path]);
}

static void name_new_task(const Call *call, Int result)
{
    const UWord flags = call->syscall == SYSCALL_CLONE ? call->arguments[0] : 0;
    const Bool is_thread = (flags & VKI_CLONE_VM) && !(flags & VKI_CLONE_VFORK);
    const Int id = is_thread ? next_id() : forked_id;
    bind(result, id);
    if (result != 0 && (flags & VKI_CLONE_PARENT_SETTID))
        client_store(call->arguments[2], &id, sizeof id);
    if (result == 0 && (flags & VKI_CLONE_CHILD_SETTID))
        client_store(call->arguments[ARCH_CLONE_CHILD_ID_ARGUMENT], &id, sizeof id);
}

static void pin_result(const Call *call, Int result)
{
    const Bool makes_task = call->syscall == SYSCALL_CLONE || call->syscall == SYSCALL_FORK ||
                            call->syscall == SYSCALL_VFORK;
    /* libc keeps the id of each thread, and the program learns it only by asking again. */
    const Bool is_hidden =
        call->syscall == SYSCALL_SET_TID_ADDRESS ||
        (call->syscall == SYSCALL_CLONE && (call->arguments[0] & VKI_CLONE_THREAD));
    if (options.pin_pid && makes_task)
        name_new_task(call, result);
    if (ids_visible(result) != result)
        call_set_result(call->tid, ids_visible(result));
    else if (result != 0 && !is_hidden)
        unpinned_note(UNPINNED_PROCESS_ID);
}

/* Where the call has stored an id, or 0. */
static Addr stored_id(const Call *call)
{
    const UWord *arguments = call->arguments;
    if (call->syscall == SYSCALL_FCNTL && (Int)arguments[1] == VKI_F_GETOWN_EX)
        return arguments[2] + offsetof(struct vki_f_owner_ex, pid);
    const Bool asks_for_peer = call->syscall == SYSCALL_GETSOCKOPT &&
                               (Int)arguments[1] == VKI_SOL_SOCKET &&
                               (Int)arguments[2] == LINUX_SO_PEERCRED;
    return asks_for_peer && *(const UInt *)arguments[4] >= sizeof(Int) ? arguments[3] : 0;
}

static void pin_stored_id(const Call *call)
{
    Int *id = (Int *)stored_id(call);
    if (id == NULL || *id == 0)
        return;
    if (ids_visible(*id) == *id)
        unpinned_note(UNPINNED_PROCESS_ID);
    *id = ids_visible(*id);
}

/* These links lead to folders that are named by real ids. */
static Bool reads_own_link(const Call *call)
{
    HChar path[LONGEST_PATH];
    if (call->syscall != SYSCALL_READLINK && call->syscall != SYSCALL_READLINKAT)
        return False;
    client_copy_string(path, sizeof path, call->arguments[files_path_argument(call->syscall)]);
    return VG_STREQ(path, "/proc/self") || VG_STREQ(path, "/proc/thread-self");
}

void ids_after_call(const Call *call, Word result)
{
    BorrowedPath *path = options.pin_pid ? &borrowed[call->tid] : NULL;
    if (path != NULL && path->address != 0) {
        client_store(path->address, path->original, VG_(strlen)(path->original) + 1);
        path->address = 0;
    }
    if (result < 0)
        return;
    if (places_of(call->syscall) & RESULT)
        pin_result(call, (Int)result);
    pin_stored_id(call);
    if (reads_own_link(call))
        unpinned_note(UNPINNED_PROCESS_ID);
}
