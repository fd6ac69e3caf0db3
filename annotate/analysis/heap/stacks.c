/* Interns the stack of each context that leads to a site. */
#include "analysis/heap/stacks.h"

#include "analysis/heap/own_sites.h"

#include <stdlib.h>

typedef struct {
    const Profile *profile;
    const Frame *filtered; /* NULL without filters by name */
    Table *frames;
} Stacker;

static uint32_t push_frame(const Stacker *stacker, uint32_t stack, FunctionId function,
                           StringId inlined)
{
    const FunctionId shown =
        stacker->filtered != NULL ? stacker->filtered[function.index].row : function;
    return table_add(stacker->frames, &(HeapFrame){stack, shown, inlined}) + 1;
}

/* From the innermost, since a focus does not ask in which order they come. */
static uint32_t push_inlined(const Stacker *stacker, uint32_t stack, FunctionId function,
                             uint32_t inlined)
{
    while (inlined != 0) {
        const InlinedCopy *copy = table_key(&stacker->profile->copies, inlined - 1);
        stack = push_frame(stacker, stack, function, copy->name);
        inlined = copy->parent;
    }
    return stack;
}

/* By context number. The caller frees them. */
static uint32_t *stack_contexts(const Stacker *stacker)
{
    const Profile *profile = stacker->profile;
    uint32_t *stacks = memory_zeroed(profile->contexts.count + 1, sizeof *stacks);
    bool *needed = heap_contexts_with_sites(profile);
    for (uint32_t number = 1; number <= profile->contexts.count; number++) {
        const Context *context = profile_context(profile, number);
        if (!needed[number])
            continue;
        uint32_t stack = stacks[context->parent];
        if (context->parent != 0)
            stack =
                push_inlined(stacker, stack, profile_context(profile, context->parent)->function,
                             context->from.inlined);
        stacks[number] = push_frame(stacker, stack, context->function, UNKNOWN_NAME);
    }
    free(needed);
    return stacks;
}

bool heap_stacks_build(HeapStacks *stacks, const HeapSummary *heap, const Filter *filter)
{
    *stacks =
        (HeapStacks){table_make(sizeof(HeapFrame), 0), table_make(sizeof(HeapStack), HEAP_FIELDS)};
    const Profile *profile = heap->profile;
    Frame *filtered = filter_reshapes(filter) ? frames_classify(profile, filter) : NULL;
    const Stacker stacker = {profile, filtered, &stacks->frames};
    uint32_t *of_context = stack_contexts(&stacker);
    bool ok = true;
    for (uint32_t row = 0; row < profile->heap.sites.count; row++) {
        const HeapSite *site = table_key(&profile->heap.sites, row);
        if (heap->site_contexts[row] == 0)
            continue;
        uint32_t stack = of_context[site->context];
        if (site->context == 0 ||
            profile_context(profile, site->context)->function.index != site->function.index)
            stack = push_frame(&stacker, stack, site->function, UNKNOWN_NAME);
        const HeapStack key = {heap->site_contexts[row] - 1,
                               push_inlined(&stacker, stack, site->function, site->inlined)};
        Cost values[HEAP_FIELDS];
        ok &= heap_site_values(heap, row, values) &&
              heap_values_add(table_add_values(&stacks->stacks, &key), values);
    }
    free(of_context);
    free(filtered);
    return ok;
}

void heap_stacks_free(HeapStacks *stacks)
{
    table_free(&stacks->frames);
    table_free(&stacks->stacks);
}
