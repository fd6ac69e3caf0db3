/* For each node with self cost, a Climber walks up to the root and adds the callers that it passes.
 * All take one step at a time, so that a limit on size loses only the most distant callers. */
#include "analysis/trees/inverted.h"

#include <stdlib.h>

enum {
    WHOLE_NODES = 100000,
    MAX_NODES = 1000000,
    MAX_STEPS = 100000000
};

#define TINY_WEIGHT 1e-5

typedef struct {
    uint32_t source, at; /* in the tree */
    uint32_t node;       /* in the inverted tree */
    double weight;       /* the sum of the source's shares of each event */
} Climber;

typedef ARRAY(Climber) Climbers;

static Climbers find_climbers(const ContextTree *tree, size_t events)
{
    Climbers climbers = {0};
    for (uint32_t i = 1; i < tree->count; i++) {
        Climber climber = {i, i, CONTEXT_ROOT, 0};
        for (size_t event = 0; event < events; event++) {
            const Cost total = tree->nodes[CONTEXT_ROOT].inclusive[event];
            const double share =
                (double)tree->nodes[i].self[event] / (total != 0 ? (double)total : 1);
            climber.weight += share < 0 ? -share : share;
        }
        if (climber.weight > 0)
            ARRAY_PUSH(climbers, climber);
    }
    return climbers;
}

/* Adds one level, and drops the climbers that end on it. */
static bool climb(ContextTree *inverted, const ContextTree *tree, Climbers *climbers, bool last)
{
    const uint32_t first = inverted->rows.count;
    double *weights = memory_zeroed(climbers->count, sizeof *weights); /* by new node */
    for (size_t i = 0; i < climbers->count; i++) {
        Climber *climber = &climbers->items[i];
        const ContextNode *at = &tree->nodes[climber->at];
        climber->node = context_tree_child(inverted, climber->node, at->function);
        climber->at = at->parent;
        weights[climber->node - first] += climber->weight;
    }
    const double least = inverted->rows.count > WHOLE_NODES ? TINY_WEIGHT : 0;
    size_t kept = 0;
    bool ok = true;
    for (size_t i = 0; i < climbers->count; i++) {
        const Climber climber = climbers->items[i];
        if (last || climber.at == CONTEXT_ROOT || weights[climber.node - first] < least)
            ok &= context_tree_charge(inverted, climber.node, tree->nodes[climber.source].self);
        else
            climbers->items[kept++] = climber;
    }
    climbers->count = kept;
    free(weights);
    return ok;
}

bool inverted_tree_build(ContextTree *inverted, const ContextTree *tree, const Profile *profile)
{
    *inverted = context_tree_make(profile->event_count);
    Climbers climbers = find_climbers(tree, profile->event_count);
    bool ok = context_tree_charge(inverted, CONTEXT_ROOT, tree->nodes[CONTEXT_ROOT].self);
    for (size_t steps = 0; climbers.count > 0;) {
        steps += climbers.count;
        ok &=
            climb(inverted, tree, &climbers, inverted->rows.count > MAX_NODES || steps > MAX_STEPS);
    }
    free(climbers.items);
    return context_tree_finish(inverted, profile) && ok;
}
