#include "options/patterns.h"

#include "base/memory.h"
#include "cgprof_match.h"

typedef struct {
    const HChar *argument;
    const HChar *glob;
    Rule rule;
    const Allocator *allocator;
    Bool matched;
} Pattern;

static XArray *patterns;

void patterns_add(const HChar *argument, const HChar *glob, Rule rule, const Allocator *allocator)
{
    if (patterns == NULL)
        patterns = array_new(sizeof(Pattern));
    VG_(addToXA)(patterns, &(Pattern){argument, glob, rule, allocator, False});
}

static Word pattern_count(void)
{
    return patterns != NULL ? VG_(sizeXA)(patterns) : 0;
}

void patterns_inherit_matches(const HChar *matches)
{
    for (Word i = 0; i < pattern_count() && matches[i] != '\0'; i++)
        ARRAY_AT(Pattern, patterns, i).matched = matches[i] == 'y';
}

const HChar *patterns_list_matches(void)
{
    HChar *matches = memory_new(pattern_count() + sizeof ".");
    for (Word i = 0; i < pattern_count(); i++)
        matches[i] = ARRAY_AT(Pattern, patterns, i).matched ? 'y' : 'n';
    matches[pattern_count()] = '.';
    return matches;
}

Matches patterns_match_function(const HChar *name, UInt wanted)
{
    Matches matches = {0};
    if (pattern_count() == 0)
        return matches;
    HChar *room = memory_new(VG_(strlen)(name) + 1);
    const CgprofName spellings = cgprof_name(name, room);
    for (Word i = 0; i < pattern_count(); i++) {
        Pattern *pattern = VG_(indexXA)(patterns, i);
        if (!(pattern->rule & wanted) || !cgprof_function_matches(pattern->glob, spellings))
            continue;
        const Bool by_short_name = !cgprof_glob_matches(pattern->glob, name);
        pattern->matched = True;
        matches.rules |= pattern->rule;
        matches.patterns |= 1ULL << i % 64;
        matches.by_short_name |= (ULong)by_short_name << i % 64;
        if (pattern->allocator != NULL) {
            matches.allocator = pattern->allocator;
            matches.is_allocator_by_short_name = by_short_name;
        }
    }
    VG_(free)(room);
    return matches;
}

Bool patterns_match_region(const HChar *name)
{
    Bool any = False;
    for (Word i = 0; i < pattern_count(); i++) {
        Pattern *pattern = VG_(indexXA)(patterns, i);
        if (pattern->rule == RULE_REGION && cgprof_glob_matches(pattern->glob, name))
            any = pattern->matched = True;
    }
    return any;
}

void patterns_each(void (*visit)(const HChar *argument))
{
    for (Word i = 0; i < pattern_count(); i++)
        visit(ARRAY_AT(Pattern, patterns, i).argument);
}

void patterns_each_unmatched(const HChar *scope, void (*report)(const HChar *warning))
{
    for (Word i = 0; i < pattern_count(); i++) {
        const Pattern *pattern = VG_(indexXA)(patterns, i);
        if (pattern->matched)
            continue;
        HChar *warning = memory_format("%s matched nothing that ran%s", pattern->argument, scope);
        report(warning);
        VG_(free)(warning);
    }
}
