/* Registers the tool's callbacks with Valgrind's core. */
#include "backend/choice.h"
#include "base/wraps.h"
#include "cgprof_config.h"
#include "determinism/determinism.h"
#include "determinism/time/steering.h"
#include "instrument/legalize.h"
#include "instrument/superblock.h"
#include "model/code/perf_map.h"
#include "model/counts/heap_sites.h"
#include "monitor/commands.h"
#include "options/options.h"
#include "options/usage.h"
#include "output/profile.h"
#include "runtime/calls/google_benchmark.h"
#include "runtime/calls/retranslation.h"
#include "runtime/data/data.h"
#include "runtime/process/instrumentation.h"
#include "runtime/process/process.h"
#include "runtime/process/requests.h"
#include "runtime/process/threads.h"

enum {
    AVERAGE_TRANSLATION_BYTES = 400
};

static void follow_contexts(const ContextId *new_ids)
{
    heap_sites_follow_contexts(new_ids);
    data_follow_contexts(new_ids);
}

static void after_options(void)
{
    options_finish();
    events_init();
    objects_init();
    sources_init();
    perf_map_init();
    contexts_init(follow_contexts);
    data_init();
    live_init();
    threads_init();
    backend_init();
    instrumentation_init();
    determinism_init();
    profile_init();
    parts_init(profile_write);
    process_init(profile_take_back_exec);
}

static void before_syscall(ThreadId tid, UInt number, UWord *arguments, UInt count)
{
    (void)count;
    backend_before_syscall(number, arguments);
    process_before_syscall(tid, arch_syscall(number), arguments);
    determinism_before_syscall(arch_syscall(number));
}

static void after_syscall(ThreadId tid, UInt number, UWord *arguments, UInt count, SysRes result)
{
    (void)count;
    process_after_syscall(tid, arch_syscall(number));
    determinism_after_syscall(tid, number, arguments, result);
}

static Bool on_request(ThreadId tid, UWord *arguments, UWord *result)
{
    if (arguments[0] != VG_USERREQ__GDB_MONITOR_COMMAND)
        return requests_handle(tid, arguments, result);
    *result = monitor_run(tid, (const HChar *)arguments[1]);
    return *result != 0;
}

static void on_thread_create(ThreadId parent, ThreadId child)
{
    threads_on_create(parent, child);
    determinism_on_create(parent, child);
}

static void on_first_instruction(ThreadId tid)
{
    threads_on_first_instruction(tid);
    determinism_on_first_instruction(tid);
}

static void on_start(ThreadId tid, ULong blocks)
{
    backend_on_start();
    determinism_on_start(tid);
    steering_watch_deadlines();
    if (google_benchmark_is_over() || steering_probe_is_over())
        process_end_early();
    threads_on_start(tid, blocks);
}

static void on_signal(ThreadId tid, Int signal, Bool on_alternate_stack)
{
    (void)on_alternate_stack;
    threads_on_stop(tid); /* a fault is delivered from inside translated code */
    determinism_on_signal(tid, signal);
    threads_on_signal(tid);
}

static void on_thread_exit(ThreadId tid)
{
    threads_on_exit(tid);
    determinism_on_thread_exit(tid);
}

static void on_exit(Int exit_code)
{
    determinism_on_process_exit();
    process_on_exit(exit_code);
}

static IRSB *instrument(VgCallbackClosure *closure, IRSB *in, const VexGuestLayout *layout,
                        const VexGuestExtents *extents, const VexArchInfo *host, IRType guest_word,
                        IRType host_word)
{
    (void)layout, (void)extents, (void)host, (void)guest_word, (void)host_word;
    wraps_verify();
    return legalize(superblock_instrument(backend_choose(), closure, in));
}

static void on_stop(ThreadId tid, ULong blocks)
{
    threads_on_stop(tid);
    retranslation_discard_requested();
    instrumentation_note_progress(blocks);
}

static void before_options(void)
{
    VG_(details_name)("cgprof");
    VG_(details_version)(PACKAGE_VERSION);
    VG_(details_description)("an exact profiler of instructions, caches and allocations");
    VG_(details_copyright_author)("Free software under the GNU GPL, version 2 or later.");
    VG_(details_bug_reports_to)("the cgprof project");
    VG_(details_avg_translation_sizeB)(AVERAGE_TRANSLATION_BYTES);

    VG_(basic_tool_funcs)(after_options, instrument, on_exit);
    VG_(needs_command_line_options)(options_parse, usage_print, usage_print_debug);
    VG_(needs_client_requests)(on_request);
    VG_(needs_superblock_discards)(backend_on_discard);
    VG_(needs_syscall_wrapper)(before_syscall, after_syscall);

    VG_(track_new_mem_startup)(process_on_startup_mapping);
    VG_(track_copy_mem_remap)(process_on_remap);
    VG_(track_new_mem_mmap)(process_on_mmap);
    VG_(track_die_mem_munmap)(process_on_munmap);
    VG_(track_new_mem_brk)(process_on_brk);
    VG_(track_pre_thread_ll_create)(on_thread_create);
    VG_(track_pre_thread_first_insn)(on_first_instruction);
    VG_(track_pre_thread_ll_exit)(on_thread_exit);
    VG_(track_start_client_code)(on_start);
    VG_(track_stop_client_code)(on_stop);
    VG_(track_pre_deliver_signal)(on_signal);
    VG_(track_post_deliver_signal)(threads_on_sigreturn);
}

VG_DETERMINE_INTERFACE_VERSION(before_options)
