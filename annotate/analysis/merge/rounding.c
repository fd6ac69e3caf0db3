/* Rounds a merge's weighted sums to whole counts, so that they still add up.
 *
 * Rounding each row by itself could move a total by half the number of rows. So rows that must add
 * up are rounded in sequence, and each passes its remainder on to the next (exact_round). Then:
 * - Any rows that are adjacent in the sequence are together within 1 of their exact sum. Self costs
 *   are sorted so that the rows of each thread, region and function are adjacent.
 * - Two tables with the same exact total, such as the lines and the contexts, get the same total.
 * - A value that is already whole stays as it is, so whole weights round nothing.
 * - A call or a jump that happened keeps a count of at least 1.
 * - The calls into a function cost at least its self cost, if they did before rounding. */
#include "analysis/merge/rows.h"

#include "model/data.h"

#include <assert.h>
#include <stdlib.h>
#include <sys/param.h>

/* Rows of one group are rounded one after the other. */
typedef struct {
    uint32_t thread, region, function;
} RowGroup;

static int compare_groups(const void *a, const void *b, void *context)
{
    const uint32_t left_row = *(const uint32_t *)a, right_row = *(const uint32_t *)b;
    const RowGroup *groups = context, *left = &groups[left_row], *right = &groups[right_row];
    return left->thread != right->thread   ? COMPARE(left->thread, right->thread)
           : left->region != right->region ? COMPARE(left->region, right->region)
                                           : COMPARE(left->function, right->function);
}

/* Lines and contexts can be grouped alike by thread only if every line has its thread. */
static bool has_shared_lines(const Merge *merge)
{
    for (uint32_t row = 0; row < merge->costs.count; row++) {
        const Site *site = table_key(&merge->costs, row);
        if (profile_scope(&merge->result, site->scope)->thread == 0)
            return true;
    }
    return false;
}

static RowGroup group_of(const Profile *result, ScopeId id, FunctionId function, bool by_thread)
{
    const Scope *scope = profile_scope(result, id);
    return (RowGroup){by_thread ? scope->thread : 0, scope->region, function.index};
}

/* The rows keep their numbers. */
static void copy_keys(Table *to, const Table *sums)
{
    assert(to->count == 0);
    for (uint32_t row = 0; row < sums->count; row++)
        table_add(to, table_key(sums, row));
}

static void round_self_costs(Profile *result, Table *to, const Table *sums, bool by_thread)
{
    copy_keys(to, sums);
    RowGroup *groups = memory_zeroed(sums->count, sizeof *groups);
    for (uint32_t row = 0; row < sums->count; row++) {
        const Site *site = table_key(sums, row);
        const Context *context = table_key(sums, row);
        groups[row] = to == &result->contexts
                          ? group_of(result, context->scope, context->function, by_thread)
                          : group_of(result, site->scope, site->function, by_thread);
    }
    uint32_t *rows = table_sorted_rows(sums, compare_groups, groups);
    Exact carries[MAX_EVENTS] = {0};
    for (uint32_t i = 0; i < sums->count; i++)
        for (size_t event = 0; event < result->event_count; event++)
            table_values(to, rows[i])[event] =
                exact_round(merge_sums(sums, rows[i])[event], &carries[event]);
    free(rows);
    free(groups);
}

/* A call or a jump that happened stays. */
static Cost round_occurrences(Exact count)
{
    return count > 0 && count < EXACT_ONE ? 1 : exact_round(count, &(Exact){0});
}

/* Of one function and event. */
typedef struct {
    Exact carry;           /* of the calls into the function */
    Exact surplus;         /* their exact cost, less the exact self cost */
    Exact shortfall;       /* the rounded self cost, less their rounded cost; in whole counts */
    uint32_t largest_call; /* a row plus one */
} Balance;

static void round_call(Merge *merge, uint32_t row, Balance *balances)
{
    const Exact *sums = merge_sums(&merge->calls, row);
    Cost *values = table_values(&merge->result.calls, row);
    values[CALL_COUNT] = round_occurrences(sums[CALL_COUNT]);
    for (size_t event = 0; event < merge->result.event_count; event++) {
        Balance *balance = &balances[event];
        const size_t column = CALL_COSTS + event;
        values[column] = exact_round(sums[column], &balance->carry);
        /* Recursion in another tool's file can add up to any amount. */
        balance->surplus = MIN(balance->surplus + sums[column], EXACT_MAX);
        balance->shortfall -= values[column];
        if (balance->largest_call == 0 ||
            sums[column] > merge_sums(&merge->calls, balance->largest_call - 1)[column])
            balance->largest_call = row + 1;
    }
}

/* The calls into a function share a carry. If rounding alone has left them below the function's
 * self cost, the largest call gets the difference. */
static void round_calls(Merge *merge)
{
    Profile *result = &merge->result;
    const size_t events = result->event_count, count = result->functions.count * events;
    Balance *balances = memory_zeroed(count, sizeof *balances);
    for (uint32_t row = 0; row < merge->costs.count; row++) {
        const Site *site = table_key(&merge->costs, row);
        for (size_t event = 0; event < events; event++) {
            Balance *balance = &balances[site->function.index * events + event];
            balance->surplus -= merge_sums(&merge->costs, row)[event];
            balance->shortfall += table_values(&result->costs, row)[event];
        }
    }
    copy_keys(&result->calls, &merge->calls);
    for (uint32_t row = 0; row < merge->calls.count; row++) {
        const Call *call = table_key(&merge->calls, row);
        round_call(merge, row, &balances[call->callee.index * events]);
    }
    for (size_t i = 0; i < count; i++)
        if (balances[i].largest_call != 0 && balances[i].surplus >= 0 && balances[i].shortfall > 0)
            table_values(&result->calls, balances[i].largest_call - 1)[CALL_COSTS + i % events] +=
                (Cost)balances[i].shortfall;
    free(balances);
}

static void round_jumps(Merge *merge)
{
    copy_keys(&merge->result.jumps, &merge->jumps);
    for (uint32_t row = 0; row < merge->jumps.count; row++)
        for (size_t i = 0; i < JUMP_VALUES; i++)
            table_values(&merge->result.jumps, row)[i] =
                round_occurrences(merge_sums(&merge->jumps, row)[i]);
}

/* The size classes share a carry, so that a site's add up to its blocks. */
static void round_heap_sites(Merge *merge)
{
    Table *sites = &merge->result.heap.sites;
    Exact carries[HEAP_SIZES + 1] = {0};
    copy_keys(sites, &merge->heap_sites);
    for (uint32_t row = 0; row < sites->count; row++) {
        Cost *values = table_values(sites, row);
        for (HeapField field = 0; field < HEAP_FIELDS; field++)
            values[field] = exact_round(merge_sums(&merge->heap_sites, row)[field],
                                        &carries[MIN(field, HEAP_SIZES)]);
        values[HEAP_TEMPORARY] = MIN(values[HEAP_TEMPORARY], values[HEAP_FREED]);
        values[HEAP_REALLOCATIONS] = MIN(values[HEAP_REALLOCATIONS], values[HEAP_BLOCKS]);
    }
}

static void round_data(Table *to, const Table *sums)
{
    Exact carries[USE_VALUES] = {0};
    assert(to->width <= USE_VALUES);
    copy_keys(to, sums);
    for (uint32_t row = 0; row < to->count; row++)
        for (size_t i = 0; i < to->width; i++)
            table_values(to, row)[i] = exact_round(merge_sums(sums, row)[i], &carries[i]);
}

/* The runs' timelines cannot be lined up. The result has that of the run with the highest peak,
 * scaled so that its peak is the sum of all. */
static void stretch_timeline(Merge *merge)
{
    HeapTimeline timeline = merge->timeline;
    merge->timeline = (HeapTimeline){0};
    const Cost peak = exact_round(merge->heap_totals[HEAP_PEAK_BYTES], &(Exact){0});
    if (timeline.peak_bytes > 0) {
        for (uint32_t i = 0; i < timeline.count; i++)
            timeline.bytes[i] = (Cost)((Exact)timeline.bytes[i] * peak / timeline.peak_bytes);
        timeline.peak_bytes = peak;
    }
    heap_records_add_part(&merge->result.heap,
                          (HeapPart){.part = 1, .number = 1, .timeline = timeline}, 0);
}

void merge_round(Merge *merge)
{
    Profile *result = &merge->result;
    const bool by_thread = !has_shared_lines(merge);
    round_self_costs(result, &result->costs, &merge->costs, by_thread);
    round_self_costs(result, &result->contexts, &merge->contexts, by_thread);
    round_calls(merge);
    round_jumps(merge);
    round_heap_sites(merge);
    for (DataTable i = 0; i < DATA_TABLES; i++)
        round_data(&result->data.tables[i], &merge->data[i]);
    if (merge->timeline.count > 0)
        stretch_timeline(merge);
}
