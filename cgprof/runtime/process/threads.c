#include "runtime/process/threads.h"

#include "base/memory.h"
#include "options/options.h"
#include "runtime/calls/calls.h"
#include "runtime/calls/entry.h"
#include "runtime/calls/stacks.h"
#include "runtime/calls/suspended.h"
#include "runtime/data/data.h"
#include "runtime/data/observer.h"
#include "runtime/state/execution.h"
#include "runtime/state/parts.h"
#include "runtime/state/tracking.h"

static Thread **by_tid; /* those that are alive */
static XArray *by_number;
static const Name *default_name;

/* NULL if the system does not say. */
static const Name *system_name(Int system_id)
{
    HChar path[sizeof "/proc/self/task/2147483647/comm"], name[32];
    VG_(sprintf)(path, "/proc/self/task/%d/comm", system_id);
    const Int fd = VG_(fd_open)(path, VKI_O_RDONLY, 0);
    if (fd < 0)
        return NULL;
    const Int length = VG_(read)(fd, name, sizeof name);
    VG_(close)(fd);
    if (length <= 0)
        return NULL;
    name[length - 1] = '\0';
    return name_intern(name);
}

static void update_name(Thread *thread)
{
    const Name *name = thread->stack != NULL ? system_name(thread->system_id) : NULL;
    if (name != NULL && name != default_name)
        thread->name = name;
}

void threads_init(void)
{
    by_tid = memory_new(VG_N_THREADS * sizeof(Thread *));
    by_number = array_new(sizeof(Thread *));
    default_name = system_name(VG_(gettid)());
}

void threads_select(ThreadId tid)
{
    if (current_thread == by_tid[tid])
        return;
    current_thread = by_tid[tid];
    collection_reopen();
}

const Thread *thread_get(UInt number)
{
    Thread *thread = ARRAY_AT(Thread *, by_number, number - 1);
    update_name(thread);
    return thread;
}

UInt threads_end(void)
{
    return VG_(sizeXA)(by_number) + 1;
}

Bool threads_is_alive(ThreadId tid)
{
    return by_tid[tid] != NULL;
}

UInt threads_number_of(ThreadId tid)
{
    return by_tid[tid]->number;
}

UInt threads_alive(void)
{
    UInt count = 0;
    for (ThreadId tid = 1; tid < VG_N_THREADS; tid++)
        count += by_tid[tid] != NULL;
    return count;
}

Bool threads_any_in_region(void)
{
    Bool any = False;
    for (ThreadId tid = 1; tid < VG_N_THREADS; tid++)
        any |= by_tid[tid] != NULL && collection_is_in_region(by_tid[tid]);
    return any;
}

static void unwind(ThreadId tid)
{
    threads_select(tid);
    while (running.stack->interrupted != NULL)
        stacks_leave_handler();
    entry_unwind_to(0);
}

void threads_unwind_all(void)
{
    for (ThreadId tid = 1; tid < VG_N_THREADS; tid++) {
        if (by_tid[tid] != NULL)
            unwind(tid);
    }
    suspended_clear();
}

void threads_on_create(ThreadId parent, ThreadId child)
{
    Thread *thread = memory_permanent(sizeof *thread);
    thread->number = VG_(addToXA)(by_number, &thread) + 1;
    thread->name = name_intern("");
    thread->stack = thread->home = stack_new(ORIGIN_THREAD);
    thread->home->home_link = &thread->home;
    thread->toggle = options.collect_atstart;
    if (parent != VG_INVALID_THREADID) {
        threads_select(parent);
        thread->born_in_region = collection_is_in_region(current_thread);
        thread->region = thread->base_region = current_thread->region;
    }
    by_tid[child] = thread;
    data_on_thread_create(parent != VG_INVALID_THREADID ? current_thread->number : 0,
                          thread->number);
}

void threads_on_first_instruction(ThreadId tid)
{
    by_tid[tid]->system_id = VG_(gettid)();
    data_on_thread_start(tid, by_tid[tid]->number);
}

static void delete_stacks(ThreadId tid)
{
    Thread *thread = by_tid[tid];
    stack_delete(thread->stack);
    thread->stack = NULL;
    if (thread->home != NULL) /* suspended, and left for whoever resumes it */
        thread->home->home_link = NULL;
    by_tid[tid] = NULL;
}

void threads_on_exit(ThreadId tid)
{
    unwind(tid);
    update_name(current_thread);
    data_on_thread_exit(tid, current_thread->number);
    frames_close();
    current_thread = NULL;
    delete_stacks(tid);
}

/* Where a thread or a handler starts is known only once the core has set its registers. */
static void ensure_root(ThreadId tid)
{
    if (tracking_is_on() && frames_depth() == 0)
        entry_enter_root(VG_(get_IP)(tid), VG_(get_SP)(tid));
}

void threads_on_start(ThreadId tid, ULong blocks)
{
    threads_select(tid);
    parts_note_progress(blocks);
    live_counts();
    ensure_root(tid);
    live_start(tid);
}

void threads_on_stop(ThreadId tid)
{
    if (!live_is_running())
        return;
    live_stop(tid);
    const Block *completed = execution_count_interrupted(tid);
    if (completed != NULL && options.data)
        observer_count_unseen(completed);
}

void threads_on_signal(ThreadId tid)
{
    threads_select(tid);
    live_counts();
    ensure_root(tid);
    running.stack->interrupted_ip = VG_(get_IP)(tid);
    stacks_enter_handler(VG_(get_SP)(tid));
}

void threads_on_sigreturn(ThreadId tid, Int signal)
{
    (void)signal;
    threads_select(tid);
    if (running.stack->interrupted == NULL) /* the handler began before calls were followed */
        entry_unwind_to(0);
    stacks_leave_handler();
    if (frames_depth() > 0 && VG_(get_IP)(tid) != running.stack->interrupted_ip)
        calls_redirect(VG_(get_IP)(tid), VG_(get_SP)(tid));
}

void threads_on_fork_child(ThreadId tid)
{
    threads_select(tid);
    current_thread->system_id = VG_(gettid)();
    for (ThreadId other = 1; other < VG_N_THREADS; other++) {
        if (other != tid && by_tid[other] != NULL)
            delete_stacks(other);
    }
    data_on_fork_child();
    parts_zero(False);
}
