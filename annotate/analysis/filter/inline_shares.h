/* How each function's self cost falls among its inlined copies, to be handed out to its contexts.
 *
 * A context takes from every share in proportion to what is left of it, so rounding errors do not
 * add up: when the contexts have taken as much as the rows hold, each share is used up exactly. */
#ifndef ANNOTATE_ANALYSIS_FILTER_INLINE_SHARES_H
#define ANNOTATE_ANALYSIS_FILTER_INLINE_SHARES_H

#include "model/profile.h"

/* The cost rows of one function in one part, region and thread. */
typedef struct {
    uint32_t first, count; /* its shares in `order`; that of the function's own code is the first */
} ShareGroup;

typedef struct {
    Table group_costs; /* private: a function and scope -> the costs left in that group */
    Table share_costs; /* private: a group and copy -> the costs left in that share */
    uint32_t *order;   /* private: the rows of share_costs, by group and copy */
    ShareGroup *groups;
    uint32_t group_count;
} InlineShares;

/* False on overflow. Call inline_shares_free in either case. */
bool inline_shares_build(InlineShares *shares, const Profile *profile);
void inline_shares_free(InlineShares *shares);

/* The context's group, or TABLE_NO_ROW if its function ran no inlined code there. */
uint32_t inline_shares_find(const InlineShares *shares, const Profile *profile,
                            const Context *context);

/* What no context has taken yet, by event. */
const Cost *inline_shares_left(const InlineShares *shares, uint32_t group);

/* Whether more than one of the group's shares has a cost. */
bool inline_shares_are_several(const InlineShares *shares, uint32_t group);

/* One context's way through a group. It can stop early only if all later contexts stop as early. */
typedef struct {
    uint32_t next;              /* in `order` */
    Cost wanted[MAX_EVENTS];    /* what the context has yet to take */
    Cost available[MAX_EVENTS]; /* in the shares from `next` on */
} ShareWalk;

/* Moves from `costs` into the walk as much as the group has left. */
void inline_shares_start(InlineShares *shares, uint32_t group, Cost *costs, ShareWalk *walk);

/* Takes from the next share, and returns its copy: 0 for the function's own code. */
uint32_t inline_shares_take(InlineShares *shares, ShareWalk *walk, Cost *taken);

#endif
