#include "determinism/determinism.h"

#include "base/memory.h"
#include "base/wraps.h"
#include "determinism/base/shared_memory.h"
#include "determinism/base/unpinned.h"
#include "determinism/pins/files.h"
#include "determinism/pins/ids.h"
#include "determinism/pins/initial_stack.h"
#include "determinism/pins/processor.h"
#include "determinism/pins/random.h"
#include "determinism/scheduler/checkpoints.h"
#include "determinism/scheduler/placement.h"
#include "determinism/scheduler/scheduler.h"
#include "determinism/scheduler/signals.h"
#include "determinism/system_calls.h"
#include "determinism/time/children.h"
#include "determinism/time/outside.h"
#include "determinism/waits/descriptors.h"
#include "determinism/waits/futex_queue.h"
#include "determinism/waits/kernel_waits.h"
#include "determinism/waits/signal_calls.h"
#include "determinism/waits/thread_ends.h"
#include "determinism/waits/timers.h"
#include "options/options.h"

static Bool has_started;
static Bool *enters_handler; /* by thread id: the core has just made a frame for one */

static void before_fork(ThreadId tid)
{
    (void)tid;
    children_before_fork();
    ids_before_fork();
    outside_on_fork();
    descriptors_share_all();
    shared_memory_on_fork();
}

static void on_fork_in_parent(ThreadId tid)
{
    random_next(tid); /* the child has branched off with this number */
    children_on_fork_in_parent();
    futex_queue_on_fork_in_parent();
}

static void on_fork_in_child(ThreadId tid)
{
    random_start_thread(tid, tid);
    children_on_fork_in_child();
    ids_on_fork_in_child();
    scheduler_on_fork_in_child(task_of(tid));
    futex_queue_on_fork_in_child();
    thread_ends_on_fork_in_child();
    timers_on_fork_in_child();
}

void determinism_init(void)
{
    processor_init();
    if (!options.deterministic)
        return;
    enters_handler = memory_new(VG_N_THREADS * sizeof *enters_handler);
    clocks_init();
    outside_init();
    files_init();
    ids_init();
    tasks_init();
    placement_init();
    if (options.systime != SYSTIME_NO)
        unpinned_note(UNPINNED_REAL_CLOCK);
    /* Of the core's two locks, this one needs no system call while it is free. */
    if (!options_mention("--fair-sched="))
        VG_(clo_fair_sched) = VALGRIND_FAIR_SCHEDULING;
    VG_(atfork)(before_fork, on_fork_in_parent, on_fork_in_child);
    if (options.inherited.execs == 0)
        VG_(umsg)
    ("cgprof: --deterministic=yes makes randomness predictable. Make no keys in this mode.\n");
}

void determinism_on_create(ThreadId parent, ThreadId child)
{
    if (!options.deterministic)
        return;
    /* The id may have been that of a thread which a fork has left behind. */
    call_forget(child);
    kernel_waits_forget(child);
    enters_handler[child] = False;
    random_start_thread(parent, child);
    scheduler_on_create(child);
}

void determinism_on_first_instruction(ThreadId tid)
{
    if (!options.deterministic || has_started)
        return;
    has_started = True;
    initial_stack_pin(tid);
    timers_init();
}

UInt __wrap_vgPlain_scheduler(ThreadId tid)
{
    wraps_note_reached(WRAP_THREAD);
    if (options.deterministic && task_of(tid) != NULL)
        scheduler_on_thread_start(task_of(tid));
    return __real_vgPlain_scheduler(tid);
}

void __wrap_vgPlain_client_syscall(ThreadId tid, UInt trap)
{
    wraps_note_reached(WRAP_SYSCALL);
    if (!options.deterministic) {
        __real_vgPlain_client_syscall(tid, trap);
    } else if (checkpoints_have_stopped(tid)) {
        scheduler_on_checkpoint(task_of(tid));
    } else {
        system_calls_answer(tid);
        scheduler_after_call(task_of(tid));
    }
}

void determinism_before_syscall(Syscall syscall)
{
    if (options.deterministic && syscall_is_exec(syscall))
        timers_lend_for_exec();
}

void determinism_after_syscall(ThreadId tid, UWord number, const UWord *arguments, SysRes result)
{
    if (!options.deterministic)
        return;
    if (!wraps_is_reached(WRAP_THREAD))
        options_refuse("--deterministic=yes", WRAPS_MISSED("scheduler"));
    if (!wraps_is_reached(WRAP_SYSCALL))
        options_refuse("--deterministic=yes", WRAPS_MISSED("client_syscall"));
    Call call = {.tid = tid, .syscall = arch_syscall(number), .number = number};
    VG_(memcpy)(call.arguments, arguments, sizeof call.arguments);
    system_calls_after(&call, sr_isError(result) ? -(Word)sr_Err(result) : (Word)sr_Res(result));
}

/* After a signal the core does not return to the tool's wrapper. It comes to one of the two
 * functions below instead. */
static void settle(ThreadId tid)
{
    call_restore_arguments(tid);
    kernel_waits_abandon(tid);
    if (enters_handler[tid])
        signal_calls_pin_info(arch_register(tid, ARCH_SIGNAL_INFO_OFFSET));
    enters_handler[tid] = False;
}

void determinism_on_signal(ThreadId tid, Int signal)
{
    if (!options.deterministic)
        return;
    settle(tid);
    signals_before_handler(task_of(tid), signal);
    enters_handler[tid] = True;
}

void determinism_on_start(ThreadId tid)
{
    if (!options.deterministic)
        return;
    settle(tid);
    scheduler_on_resume(task_of(tid));
}

void determinism_on_thread_exit(ThreadId tid)
{
    if (!options.deterministic)
        return;
    /* When a clone fails, the parent reports the end of a thread that never was. */
    if (tid == VG_(get_running_tid)()) {
        settle(tid);
        thread_ends_announce(task_of(tid));
        /* All the others block in the kernel, and may be waiting for a timer's signal. */
        if (tasks_count() > 1 && !scheduler_runs_without(task_of(tid)))
            timers_lend(0);
    }
    scheduler_on_exit(task_of(tid));
}

void determinism_on_process_exit(void)
{
    if (options.deterministic)
        children_report_to_parent();
}

void determinism_pin_superblock(IRSB *block)
{
    if (!options.deterministic && options.cpu == CPU_HOST)
        return;
    for (Int i = 0; i < block->stmts_used; i++) {
        if (block->stmts[i]->tag == Ist_Dirty)
            processor_pin_call(block->stmts[i]->Ist.Dirty.details);
    }
}
