#include "plain_tree.h"

#include "base/memory.h"
#include "model/counts/contexts.h"
#include "trial.h"

static PlainNode forest; /* its children are the roots, by region */
static ULong total;

static PlainNode *child_of(PlainNode *parent, UInt function)
{
    for (PlainNode *child = parent->first_child; child != NULL; child = child->next_sibling) {
        if (child->function == function)
            return child;
    }
    PlainNode *child = memory_permanent(sizeof *child);
    *child =
        (PlainNode){.function = function, .parent = parent, .next_sibling = parent->first_child};
    return parent->first_child = child;
}

PlainNode *plain_root(UInt region)
{
    return child_of(&forest, region);
}

static Bool path_has(const PlainNode *node, UInt function)
{
    while (node->parent != &forest && node->function != function)
        node = node->parent;
    return node->parent != &forest;
}

static Bool has_every_function(const PlainNode *ancestor, const PlainNode *node)
{
    while (node != ancestor && path_has(ancestor, node->function))
        node = node->parent;
    return node == ancestor;
}

PlainNode *plain_step(PlainNode *from, UInt function)
{
    for (PlainNode *node = from; node->parent != &forest; node = node->parent) {
        if (node->function == function && has_every_function(node, from))
            return node;
    }
    return child_of(from, function);
}

void plain_charge(PlainNode *node, Event event, ULong amount)
{
    node->cost[event] += amount;
    total += amount;
}

void assert_contexts_match_plain_trees(void)
{
    PlainNode **twins = memory_new(contexts_end() * sizeof(PlainNode *));
    ULong found = 0;
    for (ContextId id = 1; id < contexts_end(); id++) {
        const Context *node = context_get(id);
        assert_true(node->id == id && node->parent < id);
        twins[id] = node->parent == 0 ? plain_root(tree_get(node->tree)->region)
                                      : child_of(twins[node->parent], node->function);
        for (UInt event = 0; event < events.end; event++) {
            assert_int_equal(node->cost[event], twins[id]->cost[event]);
            found += node->cost[event];
        }
    }
    assert_int_equal(found, total); /* no path is missing */
    VG_(free)(twins);
}
