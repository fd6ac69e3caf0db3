/* Lays the paths of one or two profiles over each other. */
#include "analysis/compare/flame.h"

#include "analysis/trees/call_paths.h"
#include "model/cycle_model.h"

#include <assert.h>
#include <stdlib.h>

/* `row_of` renames the functions, unless it is NULL. */
static bool add_tree(Flame *flame, const ContextTree *tree, const FunctionId *row_of,
                     const Metric *metric, size_t column, Error *error)
{
    uint32_t *nodes = memory_zeroed(tree->count, sizeof *nodes);
    bool ok = true;
    for (uint32_t i = 0; ok && i < tree->count; i++) {
        const ContextNode *node = &tree->nodes[i];
        if (i != CONTEXT_ROOT) {
            const uint32_t own = node->function.index;
            const uint32_t above = tree->nodes[node->parent].function.index;
            const bool is_clone_of_parent = row_of != NULL && node->depth > 1 && own != above &&
                                            row_of[own].index == row_of[above].index;
            nodes[i] = is_clone_of_parent
                           ? nodes[node->parent]
                           : context_tree_child(&flame->tree, nodes[node->parent],
                                                row_of != NULL ? row_of[own] : node->function);
        }
        Cost costs[FLAME_COSTS] = {0};
        costs[column] = metric_value(metric, node->self);
        if (costs[column] < 0)
            ok = FAIL(error, "some %s costs are negative, and cannot be drawn as widths",
                      metric->name);
        else
            ok = context_tree_charge(&flame->tree, nodes[i], costs) ||
                 FAIL(error, COST_OVERFLOW_TEXT);
    }
    free(nodes);
    return ok;
}

static bool add_side(Flame *flame, const Summary *summary, Side side, Error *error)
{
    Metric metric;
    CallPaths paths = {0};
    const bool ok = metric_find(summary->profile, flame->metric, &metric, error) &&
                    call_paths_build(&paths, summary, flame->estimated, flame->inverted, error) &&
                    add_tree(flame, paths.tree, flame->pairing.row_of[side], &metric,
                             side == SIDE_NEW ? FLAME_COST : FLAME_OLD_COST, error);
    call_paths_free(&paths);
    if (!ok && side == SIDE_OLD)
        error_prefix(error, "--base");
    return ok;
}

bool flame_build(Flame *flame, const Summary *summary, const Summary *base, const char *event,
                 bool inverted, Error *error)
{
    const Profile *profile = summary->profile;
    const bool base_has_cycles = base == NULL || cycle_columns_find(base->profile).has_stalls;
    const size_t lead = base_has_cycles ? profile_lead_event(profile) : 0;
    *flame = (Flame){
        .tree = context_tree_make(FLAME_COSTS),
        .profile = profile,
        .names = profile,
        .metric = event != NULL ? event : profile_event_name(profile, lead),
        /* If one side must be estimated, both are: otherwise its errors would show as changes. */
        .estimated = profile->lacks_contexts || (base != NULL && base->profile->lacks_contexts),
        .inverted = inverted,
        .compared = base != NULL,
    };
    if (base != NULL) {
        flame->pairing = pairing_make((const Profile *[]){base->profile, profile}, &(Renaming){0});
        flame->names = &flame->pairing.rows;
    }
    return add_side(flame, summary, SIDE_NEW, error) &&
           (base == NULL || add_side(flame, base, SIDE_OLD, error)) &&
           (context_tree_finish(&flame->tree, flame->names) || FAIL(error, COST_OVERFLOW_TEXT));
}

bool flame_close_libraries(Flame *flame, const Summary *summary, double threshold, Error *error)
{
    assert(!flame->inverted && !flame->compared);
    const double least =
        threshold / 100 * (double)flame->tree.nodes[CONTEXT_ROOT].inclusive[FLAME_COST];
    return library_calls_close(&flame->libraries, &flame->tree, FLAME_COSTS, summary, least) ||
           FAIL(error, COST_OVERFLOW_TEXT);
}

void flame_free(Flame *flame)
{
    library_calls_free(&flame->libraries);
    context_tree_free(&flame->tree);
    if (flame->compared)
        pairing_free(&flame->pairing);
}

FlameFrames flame_frames(const Flame *flame, const ContextTree *tree, double threshold,
                         uint32_t *depth)
{
    const Cost total = flame->tree.nodes[CONTEXT_ROOT].inclusive[FLAME_COST];
    Cost *starts = memory_zeroed(tree->count, sizeof *starts); /* of each node's next child */
    FlameFrames frames = {0};
    uint32_t at = CONTEXT_ROOT;
    *depth = 0;
    do {
        const ContextNode *node = &tree->nodes[at];
        const Cost cost = node->inclusive[FLAME_COST];
        const bool kept = cost > 0 && 100 * (double)cost >= threshold * (double)total;
        if (at != CONTEXT_ROOT) {
            starts[at] = starts[node->parent];
            starts[node->parent] += cost;
        }
        if (kept) {
            ARRAY_PUSH(frames, ((FlameFrame){at, starts[at]}));
            *depth = node->depth > *depth ? node->depth : *depth;
        }
        at = context_tree_next(tree, at, kept);
    } while (at != CONTEXT_ROOT);
    free(starts);
    return frames;
}

Cost flame_cost_gone(const Flame *flame)
{
    Cost gone = 0;
    for (uint32_t i = 0; i < flame->tree.count; i++)
        if (flame->tree.nodes[i].inclusive[FLAME_COST] == 0)
            gone += flame->tree.nodes[i].self[FLAME_OLD_COST];
    return gone;
}
