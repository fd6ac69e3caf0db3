/* The state of own_lines_build, shared by its two steps. */
#ifndef ANNOTATE_ANALYSIS_OWN_CHARGING_H
#define ANNOTATE_ANALYSIS_OWN_CHARGING_H

#include "analysis/own/own_lines.h"
#include "analysis/own/ownership.h"

/* The parts of a row of `unowned`, each with a value for every event. */
typedef enum {
    UNOWNED_SELF,  /* of the function's lines that have no own frame */
    UNOWNED_CALLS, /* from those lines, of functions that never reach own code */
    ALL_SELF,      /* of all its lines */
    UNOWNED_PARTS
} UnownedPart;

typedef struct {
    OwnLines *own;
    const Profile *profile;
    const bool *scopes; /* by ScopeId: whether it counts */
    Ownership ownership;
    bool *reaches_own; /* by FunctionId: it has own code, or some chain of calls leads to that */
    uint32_t *names;   /* by the StringId of a function's name: its Spending.name, once needed */
    Table unowned;     /* the FunctionId of one that reaches own code -> UNOWNED_PARTS */
    bool ok;           /* no sum has overflowed */
} Charging;

/* own_lines.c: the row of `spending` for a frame. `callee` names what it calls, if it is a call. */
uint32_t charging_find_spending(Charging *charging, const OwnFrame *frame, StringId callee);

/* Marks the line of a row of `spending`. */
void charging_mark_estimate(const Charging *charging, uint32_t row);

/* by_context.c: shares out `unowned`, and sets allocation apart. */
void charging_follow_contexts(Charging *charging);

#endif
