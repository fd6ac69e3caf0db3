/* Which function an address belongs to.
 *
 * A symbol or a perf map decides, or else the unwind tables. Code with neither starts a function
 * where it is first reached by a call, and otherwise belongs to the function that first reached it.
 */
#ifndef CGPROF_MODEL_CODE_FUNCTIONS_H
#define CGPROF_MODEL_CODE_FUNCTIONS_H

#include "model/code/allocators.h"
#include "model/code/sources.h"

/* Keyed by object and offset. Lives to the end of the run. */
typedef struct Function {
    Bool is_stub;    /* a PLT entry */
    Bool is_skipped; /* its cost goes to its callers */
    Bool is_wrapper; /* its allocations go to its callers */
    Bool has_inlined_region, has_sought_inlined_region;
    Bool has_matched; /* `rules` is known */
    UChar rules;      /* Rule bits, up to RULE_HARNESS */
    UInt id;          /* dense, from 1 */
    UInt edge_count;  /* of edges into it */
    SourceId entry_source;
    const Allocator *allocator;             /* or NULL */
    ULong patterns, patterns_by_short_name; /* that gave it `rules`; see Matches */
    Addr offset;
    const Object *object;
    const Name *name, *file;
    struct Block *blocks;
    struct TimedBlock *timed_blocks;
    struct Site *sites;
} Function;

enum {
    MAX_FUNCTIONS = 1 << 24
};

/* By id: whether a function is on the running stack. Every call reads it, so it is kept dense. */
extern Bool function_is_on_stack[MAX_FUNCTIONS];

static inline Bool function_is_skipped_stub(const Function *function)
{
    return function->is_stub && function->is_skipped;
}

/* A stretch of addresses that all belong to one function. */
typedef struct {
    Function *function;
    Range range;
    Addr bias;
} Extent;

/* `reached_from` is the function that jumps or falls into the address; NULL for a call. */
Extent extent_at(Addr address, Function *reached_from);
/* Keeps the code after a call in the caller, where no bounds say so. */
void extent_expect_return(const Extent *caller, Addr address);

static inline Bool extent_starts_at(const Extent *extent, Addr address)
{
    return address - extent->bias == extent->function->offset;
}

/* A function without code. */
Function *function_stand_in(const HChar *name);
/* Call before a function first runs: only then do the options' patterns count as matched. */
void function_match_rules(Function *function);

/* By id, from 1 up to functions_end(). */
Function *function_get(UInt id);
UInt functions_end(void);

#endif
