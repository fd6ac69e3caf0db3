/* Folds clones together. Their inclusive costs overlap when one calls another, so a row of several
 * costs its own code plus its calls to other rows. In a cycle with others that is only a ceiling.
 */
#include "analysis/compare/side.h"

#include "analysis/names/spellings.h"
#include "analysis/summary/cycles.h"

#include <stdlib.h>

typedef struct {
    Summary *folded;
    const Summary *source;
    const FunctionId *row_of;
    size_t events, source_event[MAX_EVENTS];
    uint32_t *members; /* by row */
    bool ok;
} Folder;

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

static void fold_edges(Folder *folder)
{
    const Table *edges = &folder->source->edges;
    for (uint32_t row = 0; row < edges->count; row++) {
        const Edge *edge = table_key(edges, row);
        const Edge key = {folder->row_of[edge->caller.index], folder->row_of[edge->callee.index]};
        if (key.caller.index == key.callee.index && edge->caller.index != edge->callee.index &&
            name_is_fragment(profile_function_name(folder->source->profile, edge->callee)))
            continue;
        Cost *values = table_add_values(&folder->folded->edges, &key);
        folder->ok &= costs_add(values + CALL_COUNT, table_values(edges, row) + CALL_COUNT, 1);
        add(folder, values + CALL_COSTS, table_values(edges, row) + CALL_COSTS);
    }
}

static void remove_overlap(Folder *folder)
{
    const Summary *folded = folder->folded;
    /* A cycle among the clones alone is gone now, but what a tree lacks is still lacking. */
    const bool from_tree = folder->source->from_contexts || filter_reshapes(&folded->filter);
    Cycles cycles;
    folder->ok &= cycles_find(&cycles, folded->functions, folded->function_count, &folded->edges);
    for (uint32_t i = 0; i < folded->function_count; i++) {
        FunctionSummary *row = &folded->functions[i];
        const Cost *ceiling = cycles_ceiling(&cycles, i);
        if (folder->members[i] < 2)
            continue;
        row->estimated = cycles.in_cycle[i] || (row->estimated && from_tree);
        for (size_t event = 0; event < folder->events; event++)
            if (!cycles.in_cycle[i] || row->inclusive[event] > ceiling[event])
                row->inclusive[event] = ceiling[event];
    }
    cycles_free(&cycles);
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
            profile_find_event(source->profile, profile_event_name(rows, event));
    add(&folder, folded->totals, source->totals);
    fold_functions(&folder);
    fold_edges(&folder);
    remove_overlap(&folder);
    fold_lines(&folder, match->file_of[side]);
    free(folder.members);
    return folder.ok;
}
