/* Adjacency lists, and Tarjan's strongly connected components without recursion. */
#include "analysis/summary/call_graph.h"

#include <stdlib.h>

static uint32_t function_of_row(const Table *table, uint32_t row, size_t key_offset)
{
    return ((const FunctionId *)((const char *)table_key(table, row) + key_offset))->index;
}

FunctionRows function_rows(uint32_t function_count, const Table *table, size_t key_offset)
{
    const FunctionRows groups = {memory_zeroed(function_count + 1, sizeof(uint32_t)),
                                 memory_zeroed(table->count, sizeof(uint32_t))};
    for (uint32_t row = 0; row < table->count; row++)
        groups.first[function_of_row(table, row, key_offset)]++;
    for (uint32_t i = 0; i < function_count; i++)
        groups.first[i + 1] += groups.first[i];
    for (uint32_t row = table->count; row-- > 0;)
        groups.rows[--groups.first[function_of_row(table, row, key_offset)]] = row;
    return groups;
}

void function_rows_free(FunctionRows *groups)
{
    free(groups->first);
    free(groups->rows);
}

bool call_graph_spread(bool *marks, uint32_t function_count, const Table *table, size_t from,
                       size_t to)
{
    FunctionRows groups = function_rows(function_count, table, from);
    uint32_t *queue = memory_zeroed(function_count, sizeof *queue), end = 0;
    for (uint32_t i = 0; i < function_count; i++)
        if (marks[i])
            queue[end++] = i;
    for (uint32_t at = 0; at < end; at++) {
        for (uint32_t i = groups.first[queue[at]]; i < groups.first[queue[at] + 1]; i++) {
            const uint32_t next = function_of_row(table, groups.rows[i], to);
            if (!marks[next])
                queue[end++] = next;
            marks[next] = true;
        }
    }
    free(queue);
    function_rows_free(&groups);
    return end > 0;
}

typedef struct {
    uint32_t order; /* of the first visit, from 1 */
    uint32_t low;   /* the earliest unassigned function that it reaches */
    uint32_t next_edge, parent;
    bool assigned;
} Visit;

typedef struct {
    const Table *edges;
    FunctionRows callees;
    Visit *visits;
    uint32_t *unassigned, *component;
    uint32_t unassigned_count, visit_count;
} Search;

static void enter(Search *search, uint32_t function, uint32_t parent)
{
    const uint32_t order = ++search->visit_count;
    search->visits[function] =
        (Visit){order, order, search->callees.first[function], parent, false};
    search->unassigned[search->unassigned_count++] = function;
}

static void assign_component(Search *search, uint32_t root)
{
    uint32_t member = 0;
    do {
        member = search->unassigned[--search->unassigned_count];
        search->component[member] = root;
        search->visits[member].assigned = true;
    } while (member != root);
}

static void search_from(Search *search, uint32_t start)
{
    enter(search, start, TABLE_NO_ROW);
    for (uint32_t at = start; at != TABLE_NO_ROW;) {
        Visit *visit = &search->visits[at];
        if (visit->next_edge == search->callees.first[at + 1]) {
            if (visit->low == visit->order)
                assign_component(search, at);
            at = visit->parent;
            continue;
        }
        const Edge *edge = table_key(search->edges, search->callees.rows[visit->next_edge]);
        const Visit *callee = &search->visits[edge->callee.index];
        if (callee->order == 0) { /* this edge comes up again once the callee is done */
            enter(search, edge->callee.index, at);
            at = edge->callee.index;
            continue;
        }
        if (!callee->assigned && callee->low < visit->low)
            visit->low = callee->low;
        visit->next_edge++;
    }
}

uint32_t *call_graph_components(uint32_t function_count, const Table *edges)
{
    Search search = {
        .edges = edges,
        .callees = function_rows(function_count, edges, offsetof(Edge, caller)),
        .visits = memory_zeroed(function_count, sizeof(Visit)),
        .unassigned = memory_zeroed(function_count, sizeof(uint32_t)),
        .component = memory_zeroed(function_count, sizeof(uint32_t)),
    };
    for (uint32_t function = 0; function < function_count; function++)
        if (search.visits[function].order == 0)
            search_from(&search, function);
    function_rows_free(&search.callees);
    free(search.visits);
    free(search.unassigned);
    return search.component;
}

uint32_t *call_graph_profile_components(const Profile *profile)
{
    Table edges = table_make(sizeof(Edge), 0);
    for (uint32_t row = 0; row < profile->calls.count; row++) {
        const Call *call = table_key(&profile->calls, row);
        table_add(&edges, &(Edge){call->site.function, call->callee});
    }
    uint32_t *components = call_graph_components(profile->functions.count, &edges);
    table_free(&edges);
    return components;
}
