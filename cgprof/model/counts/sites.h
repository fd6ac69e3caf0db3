/* Sites are the instructions that need counters of their own: those that call, jump, or are charged
 * for something. Edges are the calls from a site, and jumps its branches. All three live to the end
 * of the run. */
#ifndef CGPROF_MODEL_COUNTS_SITES_H
#define CGPROF_MODEL_COUNTS_SITES_H

#include "model/counts/blocks.h"
#include "model/counts/call_keys.h"

typedef struct Edge Edge;

/* Keyed by function and address. */
typedef struct Site {
    VgHashNode node;   /* the key is the address */
    Edge *last_edge;   /* never NULL */
    const Block *stub; /* the PLT stub that it usually goes through */
    Slot stub_slot;    /* how often it did */
    Slot cost_slot;    /* other self cost that no block of its function accounts for, by Event */
    Bool is_call, is_retranslated;
    Bool calls_original; /* from a wrapper, past the core's redirection */
    SourceId source;
    Function *function;
    Addr offset;
    Addr end; /* the address after the instruction */
    struct HeapSite *last_heap_site;
    struct Site *outside_wrappers;
    Edge *edges;
    struct Jump *jumps;
    struct Site *next; /* of the same function */
} Site;

/* Keyed by site and target, for as long as the target is loaded. */
struct Edge {
    VgHashNode node;
    Site *site;
    Edge *next; /* of the same site */
    /* A call reads nothing before this. */
    _Alignas(64) Addr target; /* 0 once it has been unloaded */
    Addr return_address;
    Function *callee;
    struct Context *from, *to; /* the last step through the context tree along this edge */
    Slot slot;                 /* the calls, then the inclusive cost of the static events */
    Slot dynamic_slot;         /* the inclusive cost of the others, from events.first_dynamic */
    UInt callee_id;
    CallKey key;
    Bool is_plain;     /* entering the callee takes nothing but a frame */
    Bool is_allocator; /* the same, but for the heap */
    Bool is_to_entry;
    Bool has_lost_callers; /* it stands in for a call that should have been seen */
};

/* Keyed by site and target. */
typedef struct Jump {
    VgHashNode node;
    Site *site;
    Addr target;
    Addr target_offset;
    Function *target_function;
    SourceId target_source;
    Slot slot; /* taken, then executed */
    Bool is_conditional;
    struct Jump *next; /* of the same site */
} Jump;

/* What calls code that nothing called. */
typedef enum {
    ORIGIN_THREAD,
    ORIGIN_SIGNAL,
    ORIGIN_COROUTINE,
    ORIGIN_COUNT
} Origin;

/* The site of a block's last instruction. */
Site *site_ending(const Block *block);
Site *site_of_origin(Origin origin);

static inline Bool site_is_origin(const Site *site)
{
    return site->end == 0;
}

/* The same instruction, on the line where any --alloc-fn that it is in was inlined. */
Site *site_outside_inlined_wrappers(Site *site);

Edge *site_edge(Site *site, Addr target);
Jump *site_jump(Site *site, Addr target, Bool is_conditional);

/* Other code may come to these addresses. */
void edges_forget_targets(Range range);
/* Call after contexts may have been pruned. */
void edges_forget_moved_contexts(void);

#endif
