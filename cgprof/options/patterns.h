/* The patterns of the options that name functions or regions, and which of them have matched. */
#ifndef CGPROF_OPTIONS_PATTERNS_H
#define CGPROF_OPTIONS_PATTERNS_H

#include "options/allocator.h"

/* What such an option does to what it names. */
typedef enum {
    RULE_REGION = 1 << 0,
    RULE_TOGGLE = 1 << 1,
    RULE_DUMP_BEFORE = 1 << 2,
    RULE_DUMP_AFTER = 1 << 3,
    RULE_ZERO_BEFORE = 1 << 4,
    RULE_HARNESS = 1 << 5, /* by --harness, which needs no pattern */
    RULE_SKIP = 1 << 6,
    RULE_ALLOC_FN = 1 << 7,
    RULE_ALLOCATOR = 1 << 8
} Rule;

/* Keeps all three pointers. The allocator is for RULE_ALLOCATOR, and else NULL. */
void patterns_add(const HChar *argument, const HChar *glob, Rule rule, const Allocator *allocator);
/* What the patterns make of one function. The sets have a bit for each pattern, modulo 64. */
typedef struct {
    UInt rules;
    ULong patterns;
    ULong by_short_name;        /* those that do not match its full name, as callgrind would ask */
    const Allocator *allocator; /* of the last declaration that matches, or NULL */
    Bool is_allocator_by_short_name;
} Matches;

/* By the rule of cgprof_match.h. Only the patterns of the wanted rules are tried. */
Matches patterns_match_function(const HChar *name, UInt wanted);
/* Whether --region names this marker. */
Bool patterns_match_region(const HChar *name);
/* Calls back with each argument that has a pattern. */
void patterns_each(void (*visit)(const HChar *argument));
/* Calls back with a warning, which ends in the scope, for each pattern without a match so far. */
void patterns_each_unmatched(const HChar *scope, void (*report)(const HChar *warning));

/* Across an exec: y or n for each pattern, and a full stop so that the text is never empty. */
const HChar *patterns_list_matches(void);
void patterns_inherit_matches(const HChar *matches);

#endif
