#include "runtime/process/process.h"

#include "base/memory.h"
#include "base/warnings.h"
#include "options/options.h"
#include "runtime/calls/google_benchmark.h"
#include "runtime/data/data.h"
#include "runtime/heap/heap.h"
#include "runtime/heap/pools.h"
#include "runtime/heap/unseen.h"
#include "runtime/memory/cycles.h"
#include "runtime/process/systime.h"
#include "runtime/process/threads.h"
#include "runtime/process/untraced.h"
#include "runtime/state/parts.h"

static void (*take_back_exec_part)(void);
static Bool exec_is_under_way, has_forked, has_made_syscall;
static Int exit_status = -1;

static void before_fork(ThreadId tid)
{
    (void)tid;
    has_forked = True;
    untraced_before_fork();
}

static void on_fork_child(ThreadId tid)
{
    options.inherited.execs = options.inherited.parts = 0;
    google_benchmark_on_fork_child();
    threads_on_fork_child(tid);
}

void process_init(void (*on_failed_exec)(void))
{
    take_back_exec_part = on_failed_exec;
    VG_(atfork)(before_fork, NULL, on_fork_child);
}

Bool process_is_first(void)
{
    return (ULong)VG_(getpid)() == options.inherited.first_pid;
}

Int process_exit_status(void)
{
    return exit_status;
}

void process_each_warning(PartKind kind, void (*report)(const HChar *warning))
{
    if (!part_ends_program(kind))
        return;
    untraced_warn(process_is_first(), report);
    patterns_each_unmatched(kind == PART_BEFORE_EXEC            ? " before the exec"
                            : has_forked || !process_is_first() ? " in this process"
                                                                : "",
                            report);
}

/* A child stays silent: what it did not run, its parent may have yet to run. */
static void print_warning(const HChar *warning)
{
    if (process_is_first())
        warning_print(warning);
}

static void before_exec(ThreadId tid, Syscall syscall, const UWord *arguments)
{
    HChar path[VKI_PATH_MAX];
    struct vg_stat status;
    client_copy_string(path, sizeof path, arguments[syscall == SYSCALL_EXECVEAT]);
    /* A search of PATH tries many files that do not exist. They are not worth a profile each. */
    if (syscall == SYSCALL_EXECVE && sr_isError(VG_(stat)(path, &status)))
        return;
    threads_select(tid);
    options.inherited.execs++;
    untraced_before_exec(path, process_is_first());
    if (!VG_(clo_trace_children))
        process_each_warning(PART_BEFORE_EXEC, print_warning);
    parts_write(PART_BEFORE_EXEC, "Exec", False);
    const ULong was_measured = options.inherited.is_measured; /* the exec may fail */
    options.inherited.is_measured = collection_is_in_benchmark();
    options_pass_on_inherited();
    options.inherited.is_measured = was_measured;
    exec_is_under_way = True;
}

static Bool is_anonymous(Addr address)
{
    const NSegment *segment = VG_(am_find_nsegment)(address);
    return segment != NULL && segment->kind == SkAnonC;
}

void process_before_syscall(ThreadId tid, Syscall syscall, const UWord *arguments)
{
    has_made_syscall = True;
    if (syscall == SYSCALL_EXIT_GROUP || (syscall == SYSCALL_EXIT && threads_alive() == 1))
        exit_status = (UChar)arguments[0];
    if (syscall == SYSCALL_MADVISE && arguments[2] == VALGRIND_MADV_DONTNEED &&
        is_anonymous(arguments[0]))
        cycles_set_fresh(
            arguments[0],
            VG_MIN(arguments[1], VG_(am_find_nsegment)(arguments[0])->end + 1 - arguments[0]),
            True);
    if (syscall_is_exec(syscall))
        before_exec(tid, syscall, arguments);
    if (options.systime != SYSTIME_NO)
        systime_start(tid);
}

void process_after_syscall(ThreadId tid, Syscall syscall)
{
    if (exec_is_under_way && syscall_is_exec(syscall)) {
        take_back_exec_part();
        untraced_after_failed_exec(process_is_first());
        options.inherited.execs--;
        exec_is_under_way = False;
    }
    if (options.systime != SYSTIME_NO)
        systime_stop(tid);
}

void process_on_munmap(Addr start, SizeT size)
{
    const Range range = {start, start + size};
    if (size > 0 && mappings_forget(range))
        edges_forget_targets(range);
    pools_forget(range);
    data_on_unmap(range);
}

static void note_if_for_allocator(Range range)
{
    if (running.stack != NULL && heap_is_in_allocator())
        data_on_allocator_memory(range);
}

void process_on_startup_mapping(Addr start, SizeT size, Bool readable, Bool writable,
                                Bool executable, ULong debug_info)
{
    (void)readable, (void)writable, (void)executable, (void)debug_info;
    cycles_set_fresh(start, size, is_anonymous(start));
}

void process_on_remap(Addr from, Addr to, SizeT size)
{
    (void)from;
    cycles_set_fresh(to, size, False);
    data_on_unmap((Range){to, to + size});
    note_if_for_allocator((Range){to, to + size});
}

void process_on_mmap(Addr start, SizeT size, Bool readable, Bool writable, Bool executable,
                     ULong debug_info)
{
    process_on_munmap(start, size);
    note_if_for_allocator((Range){start, start + size});
    process_on_startup_mapping(start, size, readable, writable, executable, debug_info);
    if (writable && is_anonymous(start))
        unseen_note_new_memory();
}

void process_on_brk(Addr start, SizeT size, ThreadId tid)
{
    (void)tid;
    cycles_set_fresh(start, VG_PGROUNDUP(start + size) - start, True);
    data_on_allocator_memory((Range){start, start + size});
    /* At start-up the core reports the break's first page, which the program did not ask for. */
    if (size > 0 && has_made_syscall)
        unseen_note_new_memory();
}

void process_end_early(void)
{
    exit_status = 0;
    process_on_exit(exit_status);
    VG_(exit)(exit_status);
}

void process_on_exit(Int exit_code)
{
    (void)exit_code;
    threads_unwind_all();
    data_on_exit();
    process_each_warning(PART_LAST, print_warning);
    parts_write(PART_LAST, "Program termination", False);
}
