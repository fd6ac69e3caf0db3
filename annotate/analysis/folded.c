/* Folds clones together. Their inclusive costs overlap when one calls another, so a row of several
 * costs its own code plus its calls to other rows. In a cycle with others that is only a ceiling.
 */
#include "analysis/folded.h"

#include "analysis/call_graph.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Summary *folded;
    const Summary *source;
    const FunctionId *row_of;
    size_t events, source_event[MAX_EVENTS];
    uint32_t *members; /* by row */
    bool ok;
} Folder;

size_t event_by_name(const Profile *profile, const char *name)
{
    for (size_t event = 0; event < profile->event_count; event++)
        if (strcmp(profile_text(profile, profile->events[event]), name) == 0)
            return event;
    return MAX_EVENTS;
}

static void add(Folder *folder, Cost *sums, const Cost *costs)
{
    for (size_t event = 0; event < folder->events; event++)
        folder->ok &= costs_add(&sums[event], &costs[folder->source_event[event]], 1);
}

static void fold_functions(Folder *folder)
{
    for (uint32_t i = 0; i < folder->source->function_count; i++) {
        const FunctionSummary *function = &folder->source->functions[i];
        FunctionSummary *row = &folder->folded->functions[folder->row_of[i].index];
        folder->members[folder->row_of[i].index] += function->present;
        row->present |= function->present;
        row->estimated |= function->estimated;
        add(folder, row->self, function->self);
        add(folder, row->inclusive, function->inclusive);
    }
}

/* Whether the compiler split it off another function. */
static bool is_fragment(const Profile *profile, FunctionId id)
{
    const char *name = profile_text(profile, profile_function(profile, id)->name);
    return strstr(name, ".part.") != NULL || strstr(name, ".cold") != NULL;
}

static void fold_edges(Folder *folder)
{
    const Table *edges = &folder->source->edges;
    for (uint32_t row = 0; row < edges->count; row++) {
        const Edge *edge = table_key(edges, row);
        const Edge key = {folder->row_of[edge->caller.index], folder->row_of[edge->callee.index]};
        if (key.caller.index == key.callee.index && edge->caller.index != edge->callee.index &&
            is_fragment(folder->source->profile, edge->callee))
            continue;
        Cost *values = table_add_values(&folder->folded->edges, &key);
        folder->ok &= costs_add(values + CALL_COUNT, table_values(edges, row) + CALL_COUNT, 1);
        add(folder, values + CALL_COSTS, table_values(edges, row) + CALL_COSTS);
    }
}

static void remove_overlap(Folder *folder)
{
    const Summary *folded = folder->folded;
    const size_t events = folder->events;
    uint32_t *component = call_graph_components(folded);
    uint32_t *sizes = memory_zeroed(folded->function_count, sizeof *sizes);
    Cost *ceilings = memory_zeroed(folded->function_count, events * sizeof *ceilings);
    for (uint32_t i = 0; i < folded->function_count; i++) {
        sizes[component[i]]++;
        folder->ok &=
            costs_add(ceilings + component[i] * events, folded->functions[i].self, events);
    }
    for (uint32_t row = 0; row < folded->edges.count; row++) {
        const Edge *edge = table_key(&folded->edges, row);
        const uint32_t from = component[edge->caller.index];
        if (from != component[edge->callee.index])
            folder->ok &= costs_add(ceilings + from * events,
                                    table_values(&folded->edges, row) + CALL_COSTS, events);
    }
    for (uint32_t i = 0; i < folded->function_count; i++) {
        FunctionSummary *row = &folded->functions[i];
        const Cost *ceiling = ceilings + component[i] * events;
        if (folder->members[i] < 2)
            continue;
        row->estimated = sizes[component[i]] > 1;
        for (size_t event = 0; event < events; event++)
            if (!row->estimated || row->inclusive[event] > ceiling[event])
                row->inclusive[event] = ceiling[event];
    }
    free(ceilings);
    free(sizes);
    free(component);
}

static void fold_lines(Folder *folder, const StringId *file_of)
{
    const Table *lines = &folder->source->lines;
    for (uint32_t row = 0; row < lines->count; row++) {
        const Line *line = table_key(lines, row);
        const Line key = {folder->row_of[line->function.index], file_of[line->file.index],
                          line->line};
        if (line->line != 0)
            add(folder, table_add_values(&folder->folded->lines, &key), table_values(lines, row));
    }
}

bool folded_build(Summary *folded, const Summary *source, const FunctionMatch *match, Side side)
{
    const Profile *rows = &match->rows;
    summary_init(folded, rows, &source->filter);
    Folder folder = {.folded = folded,
                     .source = source,
                     .row_of = match->row_of[side],
                     .events = rows->event_count,
                     .members = memory_zeroed(rows->functions.count, sizeof(uint32_t)),
                     .ok = true};
    for (size_t event = 0; event < rows->event_count; event++)
        folder.source_event[event] =
            event_by_name(source->profile, profile_text(rows, rows->events[event]));
    add(&folder, folded->totals, source->totals);
    fold_functions(&folder);
    fold_edges(&folder);
    remove_overlap(&folder);
    fold_lines(&folder, match->file_of[side]);
    free(folder.members);
    return folder.ok;
}
