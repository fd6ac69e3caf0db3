/* One pass from the roots finds the frames, and one from the leaves the collapsed recursion. */
#include "analysis/own/own_contexts.h"

#include <stdlib.h>
#include <string.h>

static OwnContext enter(Ownership *ownership, const Context *context, const OwnContext *parent)
{
    const Profile *profile = ownership->profile;
    OwnContext own = {
        .frame = parent->frame,
        .has_own = parent->has_own,
        .has_gap =
            strcmp(profile_function_name(profile, context->function), SMALL_CALLEES_NAME) == 0,
    };
    OwnFrame frame;
    if (context->parent != 0 && !own.has_gap &&
        ownership_find_frame(ownership, profile_context(profile, context->parent)->function,
                             context->from, &frame))
        own = (OwnContext){frame, .has_own = true, .called_by_own = true};
    return own;
}

/* By context number: whether an ancestor has the same function. The caller frees them. */
static bool *find_recursion(const Profile *profile)
{
    const uint32_t count = profile->contexts.count;
    struct {
        uint32_t child, sibling;
    } *links = memory_zeroed(count + 1, sizeof *links);
    for (uint32_t number = 1; number <= count; number++) {
        links[number].sibling = links[profile_context(profile, number)->parent].child;
        links[profile_context(profile, number)->parent].child = number;
    }
    bool *recurs = memory_zeroed(count + 1, sizeof *recurs);
    uint32_t *on_path = memory_zeroed(profile->functions.count, sizeof *on_path);
    for (uint32_t number = 0; number != 0 || links[0].child != 0;) {
        const uint32_t child = links[number].child;
        if (child != 0) {
            links[number].child = links[child].sibling;
            recurs[child] = on_path[profile_context(profile, child)->function.index]++ > 0;
            number = child;
        } else {
            on_path[profile_context(profile, number)->function.index]--;
            number = profile_context(profile, number)->parent;
        }
    }
    free(on_path);
    free(links);
    return recurs;
}

/* The library contexts under some context, from which a call could go back to it. */
typedef struct {
    const OwnFrame *any; /* the own frame of one, or NULL */
    bool differ;         /* they have several own lines */
} Returners;

static void add_returners(Returners *to, Returners from)
{
    if (from.any == NULL)
        return;
    to->differ |= from.differ || (to->any != NULL && (!same_string(to->any->file, from.any->file) ||
                                                      to->any->line != from.any->line));
    to->any = from.any;
}

/* The tool collapsed the tree before it had inlined frames, so those never stop a call. */
static bool can_be_passed(const Profile *profile, const bool *recurs, uint32_t number)
{
    return recurs[number] ||
           profile_is_inlined(profile, profile_context(profile, number)->function);
}

static void mark_shared_contexts(Ownership *ownership, OwnContext *contexts)
{
    const Profile *profile = ownership->profile;
    bool *recurs = find_recursion(profile);
    Returners *below = memory_zeroed(profile->contexts.count + 1, sizeof *below);
    for (uint32_t number = profile->contexts.count; number > 0; number--) {
        const Context *context = profile_context(profile, number);
        OwnContext *own = &contexts[number];
        if (!ownership_owns_function(ownership, context->function) &&
            !profile_is_inlined(profile, context->function)) {
            add_returners(&below[number], (Returners){.any = &own->frame});
            own->may_be_another = below[number].differ && !own->called_by_own;
        }
        if (can_be_passed(profile, recurs, number))
            add_returners(&below[context->parent], below[number]);
    }
    for (uint32_t number = 1; number <= profile->contexts.count; number++) {
        const OwnContext *parent = &contexts[profile_context(profile, number)->parent];
        OwnContext *own = &contexts[number];
        own->may_be_another |= parent->may_be_another && !own->called_by_own;
        own->may_lack = (parent->may_be_another || parent->may_lack) &&
                        can_be_passed(profile, recurs, number) && below[number].any != NULL;
    }
    free(below);
    free(recurs);
}

OwnContext *own_contexts_find(Ownership *ownership)
{
    const Profile *profile = ownership->profile;
    OwnContext *contexts = memory_zeroed(profile->contexts.count + 1, sizeof *contexts);
    contexts[0].has_gap = true;
    for (uint32_t number = 1; number <= profile->contexts.count; number++) {
        const Context *context = profile_context(profile, number);
        contexts[number] = enter(ownership, context, &contexts[context->parent]);
    }
    mark_shared_contexts(ownership, contexts);
    return contexts;
}
