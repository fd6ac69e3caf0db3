#include "options/patterns.h"

#include "base/memory.h"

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

UInt patterns_rules_for(const HChar *name, UInt wanted)
{
    UInt rules = 0;
    for (Word i = 0; i < pattern_count(); i++) {
        Pattern *pattern = VG_(indexXA)(patterns, i);
        if ((pattern->rule & wanted) && VG_(string_match)(pattern->glob, name)) {
            pattern->matched = True;
            rules |= pattern->rule;
        }
    }
    return rules;
}

const Allocator *patterns_allocator_for(const HChar *name)
{
    for (Word i = pattern_count() - 1; i >= 0; i--) {
        const Pattern *pattern = VG_(indexXA)(patterns, i);
        if (pattern->allocator != NULL && VG_(string_match)(pattern->glob, name))
            return pattern->allocator;
    }
    return NULL;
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
