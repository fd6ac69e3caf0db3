#include "determinism/system_calls.h"

#include "determinism/base/shared_memory.h"
#include "determinism/pins/cores.h"
#include "determinism/pins/files.h"
#include "determinism/pins/ids.h"
#include "determinism/pins/random.h"
#include "determinism/pins/readings.h"
#include "determinism/scheduler/placement.h"
#include "determinism/scheduler/scheduler.h"
#include "determinism/scheduler/signals.h"
#include "determinism/scheduler/spinning.h"
#include "determinism/waits/descriptors.h"
#include "determinism/waits/futexes.h"
#include "determinism/waits/kernel_waits.h"
#include "determinism/waits/polls.h"
#include "determinism/waits/signal_calls.h"
#include "determinism/waits/sleeps.h"
#include "determinism/waits/sockets.h"
#include "determinism/waits/thread_ends.h"
#include "determinism/waits/timer_calls.h"
#include "determinism/waits/transfers.h"
#include "options/options.h"
#include "runtime/process/systime.h"

/* About what one takes natively. */
#define SYSCALL_TIME_TAKEN MICROSECOND

static Word (*const answerers[])(const Call *) = {
    futexes_answer,      transfers_answer,   polls_answer, sleeps_answer,
    signal_calls_answer, timer_calls_answer, cores_answer};

static void prepare(Call *call)
{
    spinning_note_syscall(call->syscall);
    deadlines_approach(SYSCALL_TIME_TAKEN);
    ids_before_call(call);
    if (call->syscall == SYSCALL_CLONE)
        thread_ends_await();
    if (call->syscall == SYSCALL_CLONE || call->syscall == SYSCALL_FORK ||
        call->syscall == SYSCALL_VFORK || syscall_is_exec(call->syscall))
        placement_release(task_of(call->tid));
    if (syscall_is_exec(call->syscall)) {
        clocks_before_exec();
        timers_before_exec();
        options.inherited.random = random_next(call->tid);
    }
}

void system_calls_answer(ThreadId tid)
{
    Call call = call_read(tid);
    prepare(&call);
    if (options.systime != SYSTIME_NO)
        systime_start(tid);
    Word result = CALL_UNANSWERED;
    for (UInt i = 0; result == CALL_UNANSWERED && i < COUNT_OF(answerers); i++)
        result = answerers[i](&call);
    if (result == CALL_UNANSWERED)
        result = kernel_waits_answer(&call);
    if (result != CALL_ANSWERED) {
        call_set_result(tid, result);
        system_calls_after(&call, result);
    }
    if (options.systime != SYSTIME_NO)
        systime_stop(tid);
}

static void after_clone(const Call *call, UWord result)
{
    Task *newest = task_of_system_id(0);
    /* The new thread has not yet run, and told its own id. */
    if (call->syscall == SYSCALL_CLONE && result != 0 && newest != NULL) {
        newest->system_id = (Int)result;
        scheduler_after_clone();
    }
}

void system_calls_after(const Call *call, Word result)
{
    if (result >= 0) {
        after_clone(call, result);
        thread_ends_after_call(call, result);
        shared_memory_after_call(call, result);
        random_after_call(call, result);
        readings_after_call(call, result);
        cores_after_call(call, result);
        timer_calls_after_call(call, result);
        transfers_after_call(call, result);
    } else if (result == -VKI_EPIPE) {
        signals_expect(task_of(call->tid), VKI_SIGPIPE);
    }
    descriptors_after_call(call, result);
    sockets_after_call(call, result);
    files_after_call(call, result);
    kernel_waits_after_call(call, result);
    /* These come last, since the others need real ids. */
    if (result >= 0)
        signal_calls_after_call(call, result);
    ids_after_call(call, result);
}
