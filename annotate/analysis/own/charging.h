/* The state of own_lines_build, and the ways in which its steps charge a cost. */
#ifndef ANNOTATE_ANALYSIS_OWN_CHARGING_H
#define ANNOTATE_ANALYSIS_OWN_CHARGING_H

#include "analysis/own/own_contexts.h"
#include "analysis/own/own_paths.h"

/* The parts of a row of `unowned`, each with a value for every event. */
typedef enum {
    UNOWNED_SELF,  /* of the function's lines that have no own frame */
    UNOWNED_CALLS, /* from those lines, of functions that never reach own code */
    ALL_SELF,      /* of all its lines */
    UNOWNED_PARTS
} UnownedPart;

typedef struct {
    OwnLines *own;
    const Summary *summary;
    const Profile *profile; /* the summary's, or that as it was before --inlines */
    const bool *scopes;     /* by ScopeId: whether it counts */
    Ownership ownership;
    OwnContext *contexts; /* by context number */
    Cost *inclusive;      /* by context number and event: of the contexts that count */
    bool *has_own_lines;  /* by FunctionId */
    bool *reaches_own;    /* by FunctionId: it has own code, or some chain of calls leads to that */
    bool *is_estimate;    /* by FunctionId: how its cost falls among its lines is an estimate */
    uint32_t *names;      /* by the StringId of a function's name: its Spending.name, once needed */
    Table unowned;        /* the FunctionId of one that reaches own code -> UNOWNED_PARTS */
    bool ok;              /* no sum has overflowed */
} Charging;

/* Whether a context's self cost counts. */
static inline bool charging_keeps(const Charging *charging, uint32_t number)
{
    const bool *kept = charging->summary->kept_contexts;
    return kept != NULL ? kept[number]
                        : charging->scopes[profile_context(charging->profile, number)->scope.index];
}

static inline Cost *charging_inclusive(const Charging *charging, uint32_t number)
{
    return charging->inclusive + number * charging->profile->event_count;
}

static inline Place site_place(const Profile *profile, const Site *site)
{
    return (Place){site->file, site->line, profile_scope(profile, site->scope)->inlined};
}

/* The row of `spending` for a frame. `callee` names what it calls, if it is a call. */
uint32_t charging_find_spending(Charging *charging, const OwnFrame *frame, StringId callee);

/* Charges a site's self cost to its own line, or else to `unowned`. Gives the row of `spending`, or
 * TABLE_NO_ROW. */
uint32_t charging_charge_self(Charging *charging, const Site *site, const Cost *costs);

/* Likewise for a call of a function that never reaches own code. */
void charging_charge_call(Charging *charging, FunctionId caller, Place from, FunctionId callee,
                          const Cost *costs);

/* Marks the line of a row of `spending`. */
void charging_mark_estimate(const Charging *charging, uint32_t row);

/* Marks the own line above a context, if that has a cost. */
void charging_mark_context(Charging *charging, uint32_t number);

/* by_paths.c: charges the contexts that count, in place of the rows. */
void charging_charge_paths(Charging *charging);

/* by_context.c: shares out `unowned`, and sets allocation apart. */
void charging_follow_contexts(Charging *charging);

/* by_context.c: a flag by FunctionId for malloc, free and their kin. The caller frees them. */
bool *charging_find_allocators(const Charging *charging);

/* by_context.c: the row of `spending` for the allocation of another row's line. */
uint32_t charging_find_allocation(const Charging *charging, uint32_t row);

/* own_paths.c */
void charging_list_paths(Charging *charging, OwnPaths *paths);

#endif
