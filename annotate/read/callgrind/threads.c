/* Which thread a part's lines belong to.
 *
 * A part of several threads tells of each twice: in its trees, and in the lines after #:in-thread.
 * The lines can be incomplete, since thread 0 holds those of late threads and of format 1. So what
 * the lines account for is taken out of Profile.tree_costs, and the rest is known from trees alone.
 */
#include "read/callgrind/state.h"

#include <string.h>

/* Wraps around, since with negative costs only the whole sum is known to fit. */
static void add_difference(Cost *sums, const Cost *plus, const Cost *minus, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sums[i] = (Cost)((uint64_t)sums[i] + (uint64_t)plus[i] - (uint64_t)minus[i]);
}

void callgrind_sum_thread(CallgrindReader *reader)
{
    Part *part = &reader->part;
    if (memcmp(part->sums, part->summed, sizeof part->sums) == 0)
        return;
    if (part->scope.thread == 0) {
        part->has_shared_lines = true;
    } else if (part->thread == 0) {
        Scope scope = part->scope;
        scope.inlined = 0;
        const ScopeId id = profile_add_scope(reader->profile, scope);
        add_difference(table_add_values(&reader->thread_sums, &id), part->sums, part->summed,
                       MAX_EVENTS);
    }
    memcpy(part->summed, part->sums, sizeof part->sums);
}

bool callgrind_in_thread(CallgrindReader *reader, const char *fields)
{
    uint32_t thread = 0;
    if (!callgrind_take_number(reader, &fields, "a thread number", &thread))
        return false;
    if (reader->part.thread != 0)
        return FAIL(reader->error, "the part is of thread %u alone, and cannot change threads",
                    reader->part.thread);
    if (!(reader->profile->detail & DETAIL_THREADS))
        return true;
    callgrind_sum_thread(reader);
    if (thread != 0)
        profile_add_thread(reader->profile, thread, UNKNOWN_NAME);
    reader->part.scope.thread = thread;
    callgrind_enter_scope(reader);
    return true;
}

void callgrind_end_threads(CallgrindReader *reader)
{
    static const Cost nothing[MAX_EVENTS];
    Profile *profile = reader->profile;
    Table *sums = &reader->thread_sums;
    callgrind_sum_thread(reader);
    profile->lacks_threads |= reader->part.has_shared_lines && !reader->part.has_tree;
    for (uint32_t row = 0; reader->part.has_tree && row < sums->count; row++)
        add_difference(table_add_values(&profile->tree_costs, table_key(sums, row)), nothing,
                       table_values(sums, row), profile->event_count);
    table_free(sums);
    *sums = table_make(sizeof(ScopeId), MAX_EVENTS);
}
