#include "model/code/inlined_regions.h"

#include "base/memory.h"
#include "model/code/inlines.h"
#include "options/options.h"

typedef enum {
    UNTRIED,
    NO,
    YES
} Answer;

static XArray *answers; /* by the id of a function's name */

static Bool is_region(const Name *function)
{
    if (answers == NULL)
        answers = array_new(sizeof(UChar));
    while (VG_(sizeXA)(answers) <= function->id)
        VG_(addToXA)(answers, &(UChar){UNTRIED});
    UChar *answer = VG_(indexXA)(answers, function->id);
    if (*answer == UNTRIED)
        *answer = patterns_match_function(function->text, RULE_REGION).rules != 0 ? YES : NO;
    return *answer == YES;
}

Bool source_is_in_region(SourceId id)
{
    for (const Source *source = source_get(id); source->inlined != NULL;
         source = source_get(source->call)) {
        if (is_region(source->inlined))
            return True;
    }
    return False;
}

/* The first part that runs decides, so that all translations of a function agree. */
Bool function_has_inlined_region(const Extent *extent)
{
    Function *function = extent->function;
    if (!(options.rules_given & RULE_REGION) || function->has_sought_inlined_region)
        return function->has_inlined_region;
    function->has_sought_inlined_region = True;
    const Mapping *mapping = mapping_at(extent->range.start);
    for (Addr address = extent->range.start;
         function->entry_source != 0 && inlines_are_wanted(function->object) &&
         !function->has_inlined_region && address < extent->range.end;
         address++)
        function->has_inlined_region = source_is_in_region(source_at(mapping, address));
    return function->has_inlined_region;
}
