/* A calling-context tree as docs/format.md defines it, to compare the tool's with. */
#ifndef TESTS_UNIT_TOOL_PLAIN_TREE_H
#define TESTS_UNIT_TOOL_PLAIN_TREE_H

#include "model/counts/events.h"

typedef struct PlainNode {
    UInt function;
    struct PlainNode *parent, *first_child, *next_sibling;
    ULong cost[EVENT_LIMIT];
} PlainNode;

PlainNode *plain_root(UInt region);
/* For a call without a line: a node of this function whose path lacks none of the current one's
 * functions, or else a child. */
PlainNode *plain_step(PlainNode *from, UInt function);
void plain_charge(PlainNode *node, Event event, ULong amount);

/* Asserts that the tool's trees, all of one thread, have the same costs on the same paths. */
void assert_contexts_match_plain_trees(void);

#endif
