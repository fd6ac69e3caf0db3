/* Adds up the profile's rows for one binary. Valgrind runs a rep instruction as a loop that jumps
 * to itself, so its executions are its Ir less those jumps. Under --skip-plt=yes a call's Ir holds
 * its stub's too, so its executions are the times that control left it. */
#include "analysis/binary/executions.h"

#include "analysis/binary/stub_calls.h"

#include <stdlib.h>

#define RECORD_HINT "Record it with 'cgprof run --feedback'."

typedef struct {
    uint64_t from, to;
} Edge;

/* A jump to another function can be in the profile both ways. */
enum {
    EDGE_JUMPS,
    EDGE_CALLS,
    EDGE_VALUES
};

typedef struct {
    const Profile *profile;
    const Binary *binary;
    const bool *objects, *scopes;
    Table counts; /* address -> count */
    Table edges;  /* Edge -> EDGE_VALUES */
    bool fits;    /* in 64 bits */
} Sums;

static bool is_in_binary(const Sums *sums, FunctionId id)
{
    return sums->objects[profile_function(sums->profile, id)->object.index];
}

static bool takes(const Sums *sums, const Site *site)
{
    return site->address != 0 && sums->scopes[site->scope.index] &&
           is_in_binary(sums, site->function);
}

/* A lazily bound call is recorded twice, to the loader's binder and to its target. Take the second.
 */
static bool takes_call(const Sums *sums, const Call *call)
{
    return takes(sums, &call->site) && !stub_calls_is_binder(sums->profile, call->callee);
}

/* Where a direct call or jump goes if that is a stub, which has no symbol, and otherwise 0. */
static uint64_t stub_reached_from(const Binary *binary, uint64_t address)
{
    const uint64_t target = binary->machine->direct_target(binary_code_at(binary, address));
    return binary_function_at(binary, target) == NULL ? target : 0;
}

static void add_instructions(Sums *sums, size_t event)
{
    const Table *costs = &sums->profile->costs;
    for (uint32_t row = 0; row < costs->count; row++) {
        const Site *site = table_key(costs, row);
        const Cost *count = &table_values(costs, row)[event];
        if (!takes(sums, site) || *count <= 0)
            continue;
        sums->fits &= costs_add(table_add_values(&sums->counts, &site->address), count, 1);
    }
}

static void add_jumps(Sums *sums)
{
    const Table *jumps = &sums->profile->jumps;
    for (uint32_t row = 0; row < jumps->count; row++) {
        const Jump *jump = table_key(jumps, row);
        const Edge edge = {jump->site.address, jump->target_address};
        const Cost taken = table_values(jumps, row)[JUMP_TAKEN];
        if (!takes(sums, &jump->site) || binary_code_at(sums->binary, edge.to).size == 0)
            continue;
        if (edge.from == edge.to &&
            sums->binary->machine->repeats(binary_code_at(sums->binary, edge.from)))
            sums->fits &=
                costs_add(table_add_values(&sums->counts, &edge.from), &(Cost){-taken}, 1);
        else
            sums->fits &= costs_add(table_add_values(&sums->edges, &edge) + EDGE_JUMPS, &taken, 1);
    }
}

static bool jumps_somewhere(const Table *sources, uint64_t address)
{
    return table_find(sources, &address) != TABLE_NO_ROW;
}

/* 0 outside the binary. The row of a call through a skipped stub names what lies beyond that. */
static uint64_t target_of(const Sums *sums, const Call *call)
{
    const uint64_t stub = stub_reached_from(sums->binary, call->site.address);
    return stub != 0 ? stub : is_in_binary(sums, call->callee) ? call->callee_address : 0;
}

/* A call row names the callee's entry, which is its target unless a jump row says otherwise. */
static void add_calls(Sums *sums)
{
    Table sources = table_make(sizeof(uint64_t), 0);
    for (uint32_t row = 0; row < sums->edges.count; row++)
        table_add(&sources, &((const Edge *)table_key(&sums->edges, row))->from);
    const Table *calls = &sums->profile->calls;
    for (uint32_t row = 0; row < calls->count; row++) {
        const Call *call = table_key(calls, row);
        const Edge edge = {call->site.address, target_of(sums, call)};
        if (takes_call(sums, call) && edge.to != 0 &&
            (!jumps_somewhere(&sources, edge.from) ||
             table_find(&sums->edges, &edge) != TABLE_NO_ROW))
            sums->fits &= costs_add(table_add_values(&sums->edges, &edge) + EDGE_CALLS,
                                    &table_values(calls, row)[CALL_COUNT], 1);
    }
    table_free(&sources);
}

/* How often control left an instruction. A branch's row counts its calls too. */
enum {
    LEFT_BY_TRANSFER,
    LEFT_AS_BRANCH,
    LEFT_VALUES
};

/* Of the instructions that call. A return is a call only when it does not go back to its caller. */
static Table count_departures(Sums *sums)
{
    Table left = table_make(sizeof(uint64_t), LEFT_VALUES);
    const Table *calls = &sums->profile->calls, *jumps = &sums->profile->jumps;
    for (uint32_t row = 0; row < calls->count; row++) {
        const Call *call = table_key(calls, row);
        const Code code = binary_code_at(sums->binary, call->site.address);
        if (takes_call(sums, call) && code.size > 0 && !sums->binary->machine->is_return(code))
            sums->fits &= costs_add(table_add_values(&left, &call->site.address) + LEFT_BY_TRANSFER,
                                    &table_values(calls, row)[CALL_COUNT], 1);
    }
    for (uint32_t row = 0; row < jumps->count; row++) {
        const Jump *jump = table_key(jumps, row);
        const uint32_t at = table_find(&left, &jump->site.address);
        const size_t way = jump->conditional ? LEFT_AS_BRANCH : LEFT_BY_TRANSFER;
        if (at != TABLE_NO_ROW && takes(sums, &jump->site))
            sums->fits &= costs_add(table_values(&left, at) + way,
                                    &table_values(jumps, row)[JUMP_EXECUTED], 1);
    }
    return left;
}

static void take_out_stubs(Sums *sums)
{
    Table left = count_departures(sums);
    for (uint32_t row = 0; row < left.count; row++) {
        const Cost *ways = table_values(&left, row);
        const Cost times = ways[ways[LEFT_AS_BRANCH] > 0 ? LEFT_AS_BRANCH : LEFT_BY_TRANSFER];
        Cost *count = table_add_values(&sums->counts, table_key(&left, row));
        if (times > 0 && times < *count)
            *count = times;
    }
    table_free(&left);
}

/* For keys of addresses alone. */
static int compare_keys(const void *a, const void *b, void *context)
{
    const Table *table = context;
    const uint64_t *left = table_key(table, *(const uint32_t *)a),
                   *right = table_key(table, *(const uint32_t *)b);
    const size_t at = left[0] == right[0] && table->key_size == sizeof(Edge);
    return COMPARE(left[at], right[at]);
}

static void list_sums(Executions *executions, const Sums *sums)
{
    uint32_t *order = table_sorted_rows(&sums->counts, compare_keys, &sums->counts);
    for (uint32_t i = 0; i < sums->counts.count; i++) {
        const Execution execution = {*(const uint64_t *)table_key(&sums->counts, order[i]),
                                     *table_values(&sums->counts, order[i])};
        if (execution.count > 0)
            ARRAY_PUSH(executions->instructions, execution);
    }
    free(order);
    order = table_sorted_rows(&sums->edges, compare_keys, &sums->edges);
    for (uint32_t i = 0; i < sums->edges.count; i++) {
        const Edge *edge = table_key(&sums->edges, order[i]);
        const Cost *counts = table_values(&sums->edges, order[i]);
        const Transfer transfer = {edge->from, edge->to,
                                   counts[counts[EDGE_JUMPS] > 0 ? EDGE_JUMPS : EDGE_CALLS],
                                   counts[EDGE_CALLS] > 0, counts[EDGE_JUMPS] > 0};
        if (transfer.count > 0)
            ARRAY_PUSH(executions->transfers, transfer);
    }
    free(order);
}

/* Files without addresses or jumps can be among several that were read. */
static bool check_records(const Profile *profile, const bool *objects, size_t event, Error *error)
{
    for (uint32_t row = 0; row < profile->costs.count; row++) {
        const Site *site = table_key(&profile->costs, row);
        if (site->address == 0 && table_values(&profile->costs, row)[event] != 0 &&
            objects[profile_function(profile, site->function)->object.index])
            return FAIL(error, "the profile has costs without addresses. " RECORD_HINT);
    }
    if (profile->jumps.count == 0)
        return FAIL(error, "the profile has no jumps. " RECORD_HINT);
    return same_string(profile->without_jumps, UNKNOWN_NAME) ||
           FAIL(error, "%s holds a run without jumps, whose branches would be missed. " RECORD_HINT,
                profile_text(profile, profile->without_jumps));
}

/* Skipped code is charged to a call. Only a stub's share can be taken out again, and only if every
 * call was counted, which one that switches collection off is not. */
static bool check_skipping(const Profile *profile, Error *error)
{
    if (profile_describes(profile, " --fn-skip="))
        return FAIL(error, "a profile made with --fn-skip does not say how often each instruction "
                           "ran. Record it without that option.");
    if (profile_describes(profile, SKIPPED_STUBS_OPTION) &&
        profile_describes(profile, " --toggle-collect="))
        return FAIL(error, "a profile made with --toggle-collect and " SKIPPED_STUBS_OPTION
                           " does not say how often each instruction ran. " RECORD_HINT);
    return true;
}

static bool add_rows(Executions *executions, Sums sums, size_t event, Error *error)
{
    sums.counts = table_make(sizeof(uint64_t), 1);
    sums.edges = table_make(sizeof(Edge), EDGE_VALUES);
    sums.fits = true;
    add_instructions(&sums, event);
    add_jumps(&sums);
    add_calls(&sums);
    if (profile_describes(sums.profile, SKIPPED_STUBS_OPTION))
        take_out_stubs(&sums);
    list_sums(executions, &sums);
    table_free(&sums.counts);
    table_free(&sums.edges);
    return sums.fits || FAIL(error, COST_OVERFLOW_TEXT);
}

bool executions_check_filter(const Filter *filter, Error *error)
{
    return !(filter_reshapes(filter) || filter->inlines) ||
           FAIL(error, "counts of instructions cannot follow filters that drop, merge or split "
                       "functions");
}

bool executions_build(Executions *executions, const Profile *profile, const Filter *filter,
                      const Binary *binary, Error *error)
{
    *executions = (Executions){0};
    if (!executions_check_filter(filter, error))
        return false;
    const size_t event = profile_find_event(profile, "Ir");
    if (event == NO_EVENT)
        return FAIL(error, "the profile does not count instructions. " RECORD_HINT);
    const bool *objects = executions->objects = binary_find_objects(binary, profile, error);
    if (objects == NULL || !check_records(profile, objects, event, error) ||
        !check_skipping(profile, error))
        return false;
    Selection selection;
    const bool ok =
        filter_select(filter, profile, &selection, error) &&
        (!selection.from_contexts ||
         FAIL(error, "the profile does not tell its threads' instructions apart")) &&
        add_rows(executions,
                 (Sums){profile, binary, .objects = objects, .scopes = selection.scopes}, event,
                 error);
    selection_free(&selection);
    return ok;
}

void executions_free(Executions *executions)
{
    free(executions->instructions.items);
    free(executions->transfers.items);
    free(executions->objects);
}

size_t executions_from(const Executions *executions, uint64_t address)
{
    return address == 0 ? 0 : COUNT_UP_TO(executions->instructions, address - 1);
}

Cost executions_at(const Executions *executions, uint64_t address)
{
    return executions_most(executions, address, address + 1);
}

Cost executions_most(const Executions *executions, uint64_t address, uint64_t end)
{
    const Execution *items = executions->instructions.items;
    Cost most = 0;
    for (size_t i = executions_from(executions, address);
         i < executions->instructions.count && items[i].address < end; i++)
        most = items[i].count > most ? items[i].count : most;
    return most;
}
