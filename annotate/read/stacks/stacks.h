/* Adds sampled call stacks to a profile, as the self costs, calls and contexts that cgprof's own
 * files have. */
#ifndef ANNOTATE_READ_STACKS_STACKS_H
#define ANNOTATE_READ_STACKS_STACKS_H

#include "model/profile.h"

typedef struct {
    Profile *profile;
    uint32_t part;
    FunctionId origin;         /* the stand-in caller of every outermost frame */
    ARRAY(FunctionId) frames;  /* of the next stack, outermost first */
    ARRAY(uint32_t) path;      /* the contexts from the outermost to the latest */
    struct StackVisit *visits; /* by FunctionId */
    size_t visit_capacity;
    uint64_t stack_count;
} Stacks;

/* Starts a part of the profile. */
Stacks stacks_make(Profile *profile);
void stacks_free(Stacks *stacks);

bool stacks_push(Stacks *stacks, Function function, Error *error);

/* Charges the frames that were pushed, and forgets them. Takes time in proportion to them. */
bool stacks_charge(Stacks *stacks, uint32_t thread, size_t event, Cost cost, Error *error);

#endif
