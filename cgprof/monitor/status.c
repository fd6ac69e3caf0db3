#include "monitor/status.h"

#include "base/memory.h"
#include "cgprof_monitor.h"
#include "output/profile.h"
#include "output/rows.h"
#include "runtime/process/threads.h"
#include "runtime/state/tracking.h"

static void print_key(const HChar *key)
{
    const Int key_width = 17;
    VG_(gdb_printf)("%s:%*s", key, VG_MAX(key_width - (Int)VG_(strlen)(key), 1), " ");
}

static void print_count(const HChar *key, ULong count)
{
    print_key(key);
    VG_(gdb_printf)("%'llu\n", count);
}

void status_print(const Part *part)
{
    print_key(CGPROF_STATUS_INSTRUMENTATION);
    VG_(gdb_printf)("%s\n", tracking_is_on() ? "on" : "off");
    print_count("Threads", threads_alive());
    print_count(CGPROF_STATUS_RESETS, parts_reset_count());
    ULong totals[EVENT_LIMIT] = {0}, columns[EVENT_LIMIT];
    VG_(free)(rows_add_part_totals(part->thread, totals));
    events_to_columns(totals, columns);
    for (UInt i = 0; i < events.column_count; i++)
        print_count(event_name(events.columns[i]), columns[i]);
    HChar *path = profile_final_path();
    print_key("Profile");
    VG_(gdb_printf)("%s\n", path);
    VG_(free)(path);
}

/* Of one thread, or of all for 0. */
static ULong count_in_banks(Slot slot, UInt thread)
{
    ULong count = 0;
    FOR_EACH_BANK (bank, thread)
        count += bank_counts(bank)[slot];
    return count;
}

static void print_code_statistics(void)
{
    ULong blocks = 0, executions = 0, edges = 0, calls = 0, functions = 0;
    for (UInt id = 1; id < functions_end(); id++) {
        const Function *function = function_get(id);
        functions += function->blocks != NULL;
        for (const Block *block = function->blocks; block != NULL; block = block->next, blocks++)
            executions += count_in_banks(block->slot, 0);
        for (const Site *site = function->sites; site != NULL; site = site->next) {
            for (const Edge *edge = site->edges; edge != NULL; edge = edge->next, edges++)
                calls += count_in_banks(edge->slot, 0);
        }
    }
    VG_(gdb_printf)("executed-bbs: %llu\ndistinct-bbs: %llu\n", executions, blocks);
    VG_(gdb_printf)("executed-calls: %llu\ndistinct-calls: %llu\n", calls, edges);
    VG_(gdb_printf)("distinct-functions: %llu\n", functions);
    VG_(gdb_printf)("distinct-contexts: %u\n", contexts_end() - 1);
}

static void print_costs(const ULong *costs)
{
    ULong columns[EVENT_LIMIT];
    events_to_columns(costs, columns);
    for (UInt i = 0; i < events.column_count; i++)
        VG_(gdb_printf)(" %llu", columns[i]);
    VG_(gdb_printf)("\n");
}

/* The count and cost of the calls along an edge stand after the caller, under its index. */
static void print_calls(const Edge *edge, UInt thread, UInt index)
{
    ULong cost[EVENT_LIMIT] = {0};
    FOR_EACH_BANK (bank, thread)
        rows_add_edge_cost(edge, bank_counts(bank), cost);
    VG_(gdb_printf)("calls-%u-%u: %llu\n", thread, index, count_in_banks(edge->slot, thread));
    VG_(gdb_printf)("events-%u-%u:", thread, index);
    print_costs(cost);
}

static void print_thread(const Thread *thread)
{
    if (collection_has_own_bank(thread)) {
        ULong totals[EVENT_LIMIT] = {0};
        VG_(free)(rows_add_part_totals(thread->number, totals));
        VG_(gdb_printf)("events-%u:", thread->number);
        print_costs(totals);
    }
    const Stack *stack = thread->stack;
    UInt index = 0;
    for (const Frame *frame = stack->frames + 1; frame <= stack_top(stack); frame++) {
        if (frame->edge->callee->is_skipped)
            continue;
        if (index > 0)
            print_calls(frame->edge, thread->number, index - 1);
        const HChar *name = frame->edge->callee->name->text;
        VG_(gdb_printf)("function-%u-%u: %s\n", thread->number, index++, name);
    }
}

void status_print_for_callgrind_control(const Part *part)
{
    (void)part;
    VG_(gdb_printf)("instrumentation: %s\n", tracking_is_on() ? "on" : "off");
    print_code_statistics();
    VG_(gdb_printf)("events:");
    for (UInt i = 0; i < events.column_count; i++)
        VG_(gdb_printf)(" %s", event_name(events.columns[i]));
    VG_(gdb_printf)("\nthreads:");
    for (ThreadId tid = 1; tid < VG_N_THREADS; tid++) {
        if (threads_is_alive(tid))
            VG_(gdb_printf)(" %u", threads_number_of(tid));
    }
    VG_(gdb_printf)("\n");
    for (ThreadId tid = 1; tid < VG_N_THREADS; tid++) {
        if (threads_is_alive(tid))
            print_thread(thread_get(threads_number_of(tid)));
    }
}
