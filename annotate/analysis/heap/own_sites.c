/* Follows the context tree from its roots, and keeps for each context what its stack comes to. */
#include "analysis/heap/own_sites.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    HeapCall call; /* without a parent; its name is unknown if there is no such frame */
    bool hidden, folded;
} StackFrame;

typedef struct OwnStack {
    StackFrame own;      /* the innermost own frame */
    StackFrame library;  /* what that calls, if it is not the user's */
    uint32_t callers;    /* the path around `own` */
    bool has_own;        /* an own function can lack a name, so `own` does not tell */
    bool called_by_own;  /* the call into this very context has an own frame */
    bool has_gap;        /* frames inside `own` are missing, and may be the user's */
    bool may_be_another; /* recursion led here from other own lines too */
} OwnStack;

static const Context *context_of(const Profile *profile, uint32_t number)
{
    return table_key(&profile->contexts, number - 1);
}

bool *heap_contexts_with_sites(const Profile *profile)
{
    const Table *sites = &profile->heap.sites;
    bool *needed = memory_zeroed(profile->contexts.count + 1, sizeof *needed);
    for (uint32_t row = 0; row < sites->count; row++)
        needed[((const HeapSite *)table_key(sites, row))->context] = true;
    for (uint32_t number = profile->contexts.count; number > 0; number--)
        needed[context_of(profile, number)->parent] |= needed[number];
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
                            .has_own = true,
                            .called_by_own = true};
    } else if (stack->has_own && same_string(stack->library.call.name, UNKNOWN_NAME)) {
        stack->library = frame;
    }
}

/* Adds the frames of a place in a function, from the outermost. */
static void enter_place(OwnSites *sites, OwnStack *stack, FunctionId function, Place place,
                        Table *paths)
{
    const Profile *profile = sites->ownership.profile;
    const Function *outermost = profile_function(profile, function);
    /* An own function without a line must not pass its blocks on to its caller's line. */
    if (same_string(place.file, UNKNOWN_NAME) && place.inlined == 0)
        place.file = outermost->file;
    sites->chain.count = 0;
    ARRAY_PUSH(sites->chain, place);
    while (place.inlined != 0) {
        const InlinedCopy *copy = table_key(&profile->copies, place.inlined - 1);
        place = (Place){copy->call_file, copy->call_line, copy->parent};
        ARRAY_PUSH(sites->chain, place);
    }
    for (size_t i = sites->chain.count; i-- > 0;) {
        place = sites->chain.items[i];
        enter_frame(stack, frame_at(sites, function, place),
                    ownership_owns(&sites->ownership, outermost->object, place.file), paths);
    }
}

static bool is_pruned(const Profile *profile, const Context *context)
{
    return strcmp(profile_function_name(profile, context->function), SMALL_CALLEES_NAME) == 0;
}

static void follow_contexts(OwnSites *sites)
{
    const Profile *profile = sites->ownership.profile;
    bool *needed = heap_contexts_with_sites(profile);
    sites->stacks[0].has_gap = true;
    for (uint32_t number = 1; number <= profile->contexts.count; number++) {
        const Context *context = context_of(profile, number);
        OwnStack stack = {0};
        if (context->parent != 0) {
            stack = sites->stacks[context->parent];
            stack.called_by_own = false;
            enter_place(sites, &stack, context_of(profile, context->parent)->function,
                        context->from, needed[number] ? sites->paths : NULL);
        }
        if (is_pruned(profile, context)) {
            stack.has_gap = true;
            stack.library = frame_at(sites, context->function, (Place){0});
        }
        sites->stacks[number] = stack;
    }
    free(needed);
}

/* By context number: whether an ancestor has the same function. The caller frees them. */
static bool *find_recursion(const Profile *profile)
{
    const uint32_t count = profile->contexts.count;
    struct {
        uint32_t child, sibling;
    } *links = memory_zeroed(count + 1, sizeof *links);
    for (uint32_t number = 1; number <= count; number++) {
        links[number].sibling = links[context_of(profile, number)->parent].child;
        links[context_of(profile, number)->parent].child = number;
    }
    bool *recurs = memory_zeroed(count + 1, sizeof *recurs);
    uint32_t *on_path = memory_zeroed(profile->functions.count, sizeof *on_path);
    for (uint32_t number = 0; number != 0 || links[0].child != 0;) {
        const uint32_t child = links[number].child;
        if (child != 0) {
            links[number].child = links[child].sibling;
            recurs[child] = on_path[context_of(profile, child)->function.index]++ > 0;
            number = child;
        } else {
            on_path[context_of(profile, number)->function.index]--;
            number = context_of(profile, number)->parent;
        }
    }
    free(on_path);
    free(links);
    return recurs;
}

static bool same_own_line(const OwnStack *a, const OwnStack *b)
{
    return same_string(a->own.call.file, b->own.call.file) && a->own.call.line == b->own.call.line;
}

/* A call within a library can go back to an ancestor, past functions that are on the path already
 * (docs/format.md). If that passes another own line, as when a container copies objects that have
 * containers, the ancestor holds the blocks of both lines. */
static void mark_shared_contexts(OwnSites *sites)
{
    const Profile *profile = sites->ownership.profile;
    OwnStack *stacks = sites->stacks;
    bool *recurs = find_recursion(profile);
    /* Of the library contexts that could go back to this one: any, and whether their lines differ.
     */
    struct {
        uint32_t any;
        bool differ;
    } *below = memory_zeroed(profile->contexts.count + 1, sizeof *below);
    for (uint32_t number = profile->contexts.count; number > 0; number--) {
        const Context *context = context_of(profile, number);
        if (!ownership_owns_function(&sites->ownership, context->function)) {
            below[number].differ |= below[number].any != 0 &&
                                    !same_own_line(&stacks[below[number].any], &stacks[number]);
            below[number].any = number;
            stacks[number].may_be_another = below[number].differ && !stacks[number].called_by_own;
        }
        if (!recurs[number] || below[number].any == 0)
            continue;
        const uint32_t known = below[context->parent].any;
        below[context->parent].differ |=
            below[number].differ ||
            (known != 0 && !same_own_line(&stacks[known], &stacks[below[number].any]));
        below[context->parent].any = below[number].any;
    }
    for (uint32_t number = 1; number <= profile->contexts.count; number++)
        stacks[number].may_be_another |= !stacks[number].called_by_own &&
                                         stacks[context_of(profile, number)->parent].may_be_another;
    free(below);
    free(recurs);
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
    follow_contexts(&sites);
    mark_shared_contexts(&sites);
    return sites;
}

void own_sites_free(OwnSites *sites)
{
    ownership_free(&sites->ownership);
    table_free(&sites->lines);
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
    if (sites->stacks == NULL)
        return allocating;
    OwnStack stack = sites->stacks[site->context];
    /* A call that the tool's tree had no room for counts with its caller. */
    stack.has_gap |=
        site->context != 0 &&
        context_of(sites->ownership.profile, site->context)->function.index != site->function.index;
    enter_place(sites, &stack, site->function, (Place){site->file, site->line, site->inlined},
                sites->paths);
    if (stack.has_gap)
        allocating.line.kind = HEAP_LINE_OWN_UNKNOWN;
    if (stack.has_gap || !stack.has_own)
        return allocating;
    return (HeapContext){
        list_line(sites, stack.own.call, stack.may_be_another ? HEAP_LINE_SHARED : HEAP_LINE_OWN),
        stack.callers, stack.library.hidden ? UNKNOWN_NAME : stack.library.call.name};
}
