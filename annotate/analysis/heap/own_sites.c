/* Spells out the frames around the own line of each context that leads to a site. */
#include "analysis/heap/own_sites.h"

#include <stdlib.h>

typedef struct {
    HeapCall call; /* without a parent; its name is unknown if there is no such frame */
    bool hidden, folded;
} StackFrame;

typedef struct OwnStack {
    StackFrame own;     /* the innermost own frame */
    StackFrame library; /* what that calls, if it is not the user's */
    uint32_t callers;   /* the path around `own` */
    bool is_started;    /* it is past the start-up code */
} OwnStack;

bool *heap_contexts_with_sites(const Profile *profile)
{
    const Table *sites = &profile->heap.sites;
    bool *needed = memory_zeroed(profile->contexts.count + 1, sizeof *needed);
    for (uint32_t row = 0; row < sites->count; row++)
        needed[((const HeapSite *)table_key(sites, row))->context] = true;
    for (uint32_t number = profile->contexts.count; number > 0; number--)
        needed[profile_context(profile, number)->parent] |= needed[number];
    return needed;
}

/* The frame that has this place: the function itself, or the innermost copy inlined in it. */
static StackFrame frame_at(const OwnSites *sites, FunctionId function, Place place)
{
    const Profile *profile = sites->ownership.profile;
    const Frame filtered =
        sites->frames != NULL ? sites->frames[function.index] : (Frame){.row = function};
    const Function *shown = profile_function(profile, filtered.row);
    StackFrame frame = {.call = {.function = filtered.row, shown->name, place.file, place.line},
                        .hidden = filtered.hidden,
                        .folded =
                            !same_string(shown->file, profile_function(profile, function)->file)};
    if (place.inlined != 0 && !frame.folded)
        frame.call.name =
            ((const InlinedCopy *)table_key(&profile->copies, place.inlined - 1))->name;
    return frame;
}

static uint32_t extend_path(Table *paths, uint32_t path, StackFrame frame, bool has_line)
{
    if (paths == NULL || frame.hidden || same_string(frame.call.name, UNKNOWN_NAME))
        return path;
    if (!has_line || frame.folded) {
        const HeapCall *last = path != 0 ? table_key(paths, path - 1) : NULL;
        if (last != NULL && last->line == 0 && same_string(last->name, frame.call.name))
            return path;
        frame.call.file = UNKNOWN_NAME;
        frame.call.line = 0;
    }
    frame.call.parent = path;
    return table_add(paths, &frame.call) + 1;
}

static void enter_frame(OwnStack *stack, StackFrame frame, bool is_own, Table *paths)
{
    if (is_own) {
        const uint32_t path = extend_path(paths, stack->callers, stack->own, true);
        *stack = (OwnStack){.own = frame,
                            .callers = extend_path(paths, path, stack->library, false),
                            .is_started = true};
    } else if (stack->is_started && same_string(stack->library.call.name, UNKNOWN_NAME)) {
        stack->library = frame;
    }
}

/* Adds the frames of a place in a function, from the outermost. */
static void enter_place(OwnSites *sites, OwnStack *stack, FunctionId function, Place place)
{
    const Profile *profile = sites->ownership.profile;
    sites->chain.count = 0;
    ARRAY_PUSH(sites->chain, place);
    while (place.inlined != 0) {
        const InlinedCopy *copy = table_key(&profile->copies, place.inlined - 1);
        place = (Place){copy->call_file, copy->call_line, copy->parent};
        ARRAY_PUSH(sites->chain, place);
    }
    for (size_t i = sites->chain.count; i-- > 0;) {
        place = sites->chain.items[i];
        const bool is_own = ownership_owns_place(&sites->ownership, function, &place);
        enter_frame(stack, frame_at(sites, function, place), is_own, sites->paths);
    }
}

static void build_stacks(OwnSites *sites)
{
    const Profile *profile = sites->ownership.profile;
    bool *needed = heap_contexts_with_sites(profile);
    for (uint32_t number = 1; number <= profile->contexts.count; number++) {
        const Context *context = profile_context(profile, number);
        if (!needed[number])
            continue;
        OwnStack *stack = &sites->stacks[number];
        *stack = sites->stacks[context->parent];
        if (context->parent != 0)
            enter_place(sites, stack, profile_context(profile, context->parent)->function,
                        context->from);
        if (sites->contexts[number].has_gap)
            stack->library = frame_at(sites, context->function, (Place){0});
    }
    free(needed);
}

static bool has_own_source(OwnSites *sites)
{
    for (uint32_t i = 0; i < sites->ownership.profile->functions.count; i++)
        if (ownership_owns_function(&sites->ownership, (FunctionId){i}))
            return true;
    return false;
}

/* The values of a row of OwnSites.lines. */
enum {
    LISTED_FUNCTION,
    LISTED_NAME,
    LISTED_VALUES
};

OwnSites own_sites_make(const Profile *profile, const Filter *filter, const Frame *frames,
                        Table *paths)
{
    OwnSites sites = {.ownership = ownership_make(profile, filter),
                      .frames = frames,
                      .paths = paths,
                      .lines = table_make(sizeof(HeapLine), LISTED_VALUES)};
    const bool has_places =
        (profile->detail & HEAP_OWN_DETAIL) == HEAP_OWN_DETAIL && !profile->lacks_places;
    if (profile->heap.sites.count == 0 || !has_places || !has_own_source(&sites))
        return sites;
    sites.stacks = memory_zeroed(profile->contexts.count + 1, sizeof *sites.stacks);
    sites.contexts = own_contexts_find(&sites.ownership);
    build_stacks(&sites);
    return sites;
}

void own_sites_free(OwnSites *sites)
{
    ownership_free(&sites->ownership);
    table_free(&sites->lines);
    free(sites->contexts);
    free(sites->stacks);
    free(sites->chain.items);
}

/* A line is one row, under its first function, however often it was inlined or instantiated. */
static HeapLine list_line(OwnSites *sites, HeapCall call, HeapLineKind kind)
{
    const HeapLine key = {
        .file = call.file, .line = call.line, .name = call.line == 0 ? call.name : UNKNOWN_NAME};
    const uint32_t known = sites->lines.count, row = table_add(&sites->lines, &key);
    int64_t *listed = table_values(&sites->lines, row);
    if (row == known) {
        listed[LISTED_FUNCTION] = call.function.index;
        listed[LISTED_NAME] = call.name.index;
    }
    return (HeapLine){{(uint32_t)listed[LISTED_FUNCTION]},
                      call.file,
                      call.line,
                      {(uint32_t)listed[LISTED_NAME]},
                      kind};
}

HeapContext own_sites_charge(OwnSites *sites, const HeapSite *site, HeapContext allocating)
{
    if (sites->contexts == NULL)
        return allocating;
    const Place place = {site->file, site->line, site->inlined};
    OwnContext own = sites->contexts[site->context];
    /* A call that the tool's tree had no room for counts with its caller. */
    own.has_gap |= site->context != 0 &&
                   profile_context(sites->ownership.profile, site->context)->function.index !=
                       site->function.index;
    if (ownership_find_frame(&sites->ownership, site->function, place, &own.frame))
        own = (OwnContext){own.frame, .has_own = true};
    if (own.has_gap)
        allocating.line.kind = HEAP_LINE_OWN_UNKNOWN;
    if (own.has_gap || !own.has_own)
        return allocating;
    OwnStack stack = sites->stacks[site->context];
    enter_place(sites, &stack, site->function, place);
    return (HeapContext){
        list_line(sites, stack.own.call, own.may_be_another ? HEAP_LINE_SHARED : HEAP_LINE_OWN),
        stack.callers, stack.library.hidden ? UNKNOWN_NAME : stack.library.call.name};
}
