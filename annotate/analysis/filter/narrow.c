/* --focus and --ignore: keeps some paths of the tree, and takes every cost from those.
 *
 * The tree has no lines and no call counts, so they cannot be split by path. A function or a call
 * keeps them if all of its cost was kept, and is then called whole here. The others have none. */
#include "analysis/filter/reshape.h"
#include "analysis/summary/inclusive.h"

#include <stdlib.h>
#include <string.h>

static bool same_costs(const Summary *summary, const Cost *a, const Cost *b)
{
    return memcmp(a, b, summary->profile->event_count * sizeof *a) == 0;
}

static PathMatch *follow_paths(const Summary *from, const Frame *frames)
{
    PathMatch *paths = memory_zeroed(from->tree.count, sizeof *paths);
    paths[CONTEXT_ROOT] = path_match_start(&from->filter);
    for (uint32_t i = 1; i < from->tree.count; i++) {
        const ContextNode *node = &from->tree.nodes[i];
        paths[i] = path_match_extend(paths[node->parent], frames[node->function.index]);
    }
    return paths;
}

/* The callers of a kept node stay too, without their own cost. */
static bool copy_tree(Summary *to, const ContextTree *tree, const PathMatch *paths)
{
    uint32_t *copies = memory_zeroed(tree->count, sizeof *copies);
    bool *needed = memory_zeroed(tree->count, sizeof *needed), ok = true;
    for (uint32_t i = tree->count; i-- > 1;) {
        needed[i] |= path_match_keeps(paths[i]);
        needed[tree->nodes[i].parent] |= needed[i];
    }
    for (uint32_t i = 1; i < tree->count; i++) {
        const ContextNode *node = &tree->nodes[i];
        if (needed[i])
            copies[i] = context_tree_child(&to->tree, copies[node->parent], node->function);
        if (path_match_keeps(paths[i]))
            ok &= context_tree_charge(&to->tree, copies[i], node->self);
    }
    free(needed);
    free(copies);
    return context_tree_finish(&to->tree, to->profile) && ok;
}

/* Threads and regions are told apart only in the profile's own trees. */
static bool add_scopes(Summary *to, const Frame *frames, const Selection *selection)
{
    const Table *contexts = &to->profile->contexts;
    PathMatch *paths = memory_zeroed(contexts->count + 1, sizeof *paths);
    paths[0] = path_match_start(&to->filter);
    to->kept_contexts = memory_zeroed(contexts->count + 1, sizeof(bool));
    bool ok = true;
    for (uint32_t row = 0; row < contexts->count; row++) {
        const Context *context = table_key(contexts, row);
        paths[row + 1] = path_match_extend(paths[context->parent], frames[context->function.index]);
        to->kept_contexts[row + 1] =
            selection->scopes[context->scope.index] && path_match_keeps(paths[row + 1]);
        if (to->kept_contexts[row + 1])
            ok &= summary_add_to_scope(to, selection, context->scope, context->function,
                                       table_values(contexts, row));
    }
    free(paths);
    return ok;
}

static bool add_tree_figures(Summary *to)
{
    const size_t events = to->profile->event_count;
    bool ok = costs_add(to->totals, to->tree.nodes[CONTEXT_ROOT].inclusive, events);
    for (uint32_t i = 1; i < to->tree.count; i++) {
        const ContextNode *node = &to->tree.nodes[i];
        FunctionSummary *function = &to->functions[node->function.index];
        function->present = true;
        ok &= costs_add(function->self, node->self, events);
    }
    return ok && inclusive_from_tree(to);
}

/* Whether every run of the function's own code was kept. */
static bool is_whole(const Summary *to, const Summary *from, FunctionId id)
{
    const FunctionSummary *now = &to->functions[id.index], *before = &from->functions[id.index];
    return now->present && same_costs(to, now->self, before->self) &&
           (now->self[0] != 0 || same_costs(to, now->inclusive, before->inclusive));
}

/* The tree has less of a function than its rows do if it pruned small calls or cut a cycle. */
static void judge_functions(Summary *to, const Summary *from, const Frame *frames)
{
    const size_t events = to->profile->event_count;
    Cost *in_tree = reshape_tree_costs(from);
    for (uint32_t i = 0; i < to->function_count; i++) {
        const FunctionSummary *before = &from->functions[i];
        const Cost missing = before->inclusive[0] - in_tree[(2 * i + 1) * events];
        const bool real = !to->profile->lacks_contexts;
        to->functions[i].estimated = !real || before->estimated || missing > 0;
        if (real && missing > 0 && (frames[i].focused || frames[i].ignored))
            costs_add(&to->unplaced, &missing, 1);
        if (is_whole(to, from, (FunctionId){i}))
            to->functions[i].calls = before->calls;
    }
    free(in_tree);
}

static bool is_whole_call(const Summary *to, const Summary *from, Edge edge)
{
    const uint32_t row = table_find(&to->edges, &edge);
    const Cost *before = table_values(&from->edges, table_find(&from->edges, &edge)) + CALL_COSTS;
    if (before[0] == 0) /* a recursive call, whose cost does not tell how many were kept */
        return is_whole(to, from, edge.caller) && is_whole(to, from, edge.callee);
    return row != TABLE_NO_ROW &&
           same_costs(to, table_values(&to->edges, row) + CALL_COSTS, before);
}

static void copy_row(Table *to, const Table *from, uint32_t row)
{
    table_set(to, table_key(from, row), table_values(from, row));
}

static void keep_whole_rows(Summary *to, const Summary *from)
{
    for (uint32_t row = 0; row < from->edges.count; row++)
        if (is_whole_call(to, from, *(const Edge *)table_key(&from->edges, row)))
            copy_row(&to->edges, &from->edges, row);
    for (uint32_t row = 0; row < from->lines.count; row++)
        if (is_whole(to, from, ((const Line *)table_key(&from->lines, row))->function))
            copy_row(&to->lines, &from->lines, row);
    for (uint32_t row = 0; row < from->line_calls.count; row++) {
        const LineCall *call = table_key(&from->line_calls, row);
        if (is_whole_call(to, from, (Edge){call->line.function, call->callee}))
            copy_row(&to->line_calls, &from->line_calls, row);
    }
}

bool reshape_narrow(Summary *to, const Summary *from, const Frame *frames,
                    const Selection *selection)
{
    PathMatch *paths = follow_paths(from, frames);
    const bool ok = copy_tree(to, &from->tree, paths) && add_tree_figures(to) &&
                    (to->profile->lacks_contexts || add_scopes(to, frames, selection));
    free(paths);
    if (ok) {
        judge_functions(to, from, frames);
        keep_whole_rows(to, from);
    }
    return ok;
}
