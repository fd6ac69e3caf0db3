#include "determinism/scheduler/tasks.h"

#include "base/memory.h"
#include "determinism/pins/random.h"
#include "options/options.h"

static Task *by_tid, *oldest, *queue;
static UInt count, queued_count;
static ULong choices;

void tasks_init(void)
{
    by_tid = memory_new(VG_N_THREADS * sizeof *by_tid);
    choices = hash_mix(options.seed, options.inherited.random);
}

static void time_out(Deadline *deadline)
{
    _Static_assert(offsetof(Task, deadline) == 0, "a task starts with its deadline");
    tasks_wake((Task *)deadline, WAIT_TIMED_OUT);
}

Task *tasks_add(ThreadId tid)
{
    tl_assert(task_of(tid) == NULL);
    Task **link = &oldest;
    while (*link != NULL)
        link = &(*link)->next;
    by_tid[tid] = (Task){.tid = tid, .deadline.expire = time_out};
    count++;
    return *link = &by_tid[tid];
}

void tasks_unqueue(Task *task)
{
    if (!task->is_queued)
        return;
    Task **link = &queue;
    while (*link != task)
        link = &(*link)->next_queued;
    *link = task->next_queued;
    task->is_queued = False;
    queued_count--;
}

void tasks_remove(Task *task)
{
    deadline_cancel(&task->deadline);
    tasks_unqueue(task);
    Task **link = &oldest;
    while (*link != task)
        link = &(*link)->next;
    *link = task->next;
    task->tid = VG_INVALID_THREADID;
    count--;
}

Task *task_of(ThreadId tid)
{
    return by_tid[tid].tid != VG_INVALID_THREADID ? &by_tid[tid] : NULL;
}

Task *task_of_system_id(Int system_id)
{
    Task *task = oldest;
    while (task != NULL && task->system_id != system_id)
        task = task->next;
    return task;
}

Task *tasks_first(void)
{
    return oldest;
}

UInt tasks_count(void)
{
    return count;
}

ULong tasks_choose(ULong limit)
{
    return options.seed != 0 ? random_draw(&choices) % limit : limit - 1;
}

static void enqueue_at(Task *task, ULong place)
{
    if (task->is_queued)
        return;
    Task **link = &queue;
    for (; place > 0; place--)
        link = &(*link)->next_queued;
    task->next_queued = *link;
    task->is_queued = True;
    *link = task;
    queued_count++;
}

void tasks_enqueue(Task *task)
{
    enqueue_at(task, queued_count);
}

void tasks_enqueue_woken(Task *task)
{
    enqueue_at(task, tasks_choose(queued_count + 1));
}

Task *tasks_dequeue(void)
{
    Task *first = queue;
    if (first != NULL)
        tasks_unqueue(first);
    return first;
}

Task *tasks_first_queued(void)
{
    return queue;
}

UInt tasks_queued_count(void)
{
    return queued_count;
}

void tasks_wake(Task *task, WaitEnd end)
{
    if (task->state != TASK_WAITING)
        return;
    deadline_cancel(&task->deadline);
    task->state = TASK_READY;
    task->wait_end = end;
    tasks_enqueue_woken(task);
}
