/* Calls each analysis once. A part that fails is not kept. */
#include "browse/sheet/figures.h"

#include "analysis/filter/query.h"

#include <assert.h>
#include <stdlib.h>

/* Frees a part with its own function, and leaves its pointer NULL. */
#define DROP(part, free_contents)                                                                  \
    ((part) != NULL ? (free_contents(part), free(part)) : (void)0, (part) = NULL)

static void add_warnings(Figures *figures)
{
    const Summary *summary = figures->summary;
    uint32_t cursor = 0;
    for (const char *text;
         (text = profile_next_note(summary->profile, NOTE_WARNING, &cursor)) != NULL;)
        interner_add_text(&figures->warnings, text);
    query_add_warnings(&figures->warnings, summary);
    if (summary->from_contexts)
        interner_add_text(&figures->warnings, FROM_CONTEXTS_TEXT);
}

Figures *figures_make(Session *session)
{
    Figures *figures = memory_zeroed(1, sizeof *figures);
    *figures = (Figures){session, session->whole, .users = 1};
    add_warnings(figures);
    return figures;
}

Figures *figures_filter(Figures *earlier, const Filter *filter, Error *error)
{
    Session *session = earlier->session;
    Figures *source = earlier;
    while (source != NULL && !query_can_refine(source->summary, filter))
        source = source->source;
    Figures *figures = memory_zeroed(1, sizeof *figures);
    Summary *summary = &figures->filtered[SIDE_NEW];
    *figures = (Figures){session, summary, .users = 1,
                         .source = source != NULL ? figures_share(source) : NULL};
    if (source != NULL ? query_refine(summary, source->summary, filter, error)
                       : query_run(summary, session->whole->profile, filter, error)) {
        add_warnings(figures);
        return figures;
    }
    figures_release(figures);
    return NULL;
}

Figures *figures_share(Figures *figures)
{
    figures->users++;
    return figures;
}

static void free_figures(Figures *figures)
{
    DROP(figures->diff, diff_free);
    DROP(figures->data, data_summary_free);
    DROP(figures->typing, data_typing_free);
    DROP(figures->heap, heap_summary_free);
    DROP(figures->without_start_up, without_start_up_free);
    DROP(figures->paths, call_paths_free);
    DROP(figures->own, own_lines_free);
    for (Side side = 0; side < SIDES; side++)
        summary_free(&figures->filtered[side]);
    interner_free(&figures->warnings);
    free(figures);
}

void figures_release(Figures *figures)
{
    assert(figures->users > 0);
    while (figures != NULL && --figures->users == 0) {
        Figures *source = figures->source;
        free_figures(figures);
        figures = source;
    }
}

const OwnLines *figures_own_lines(Figures *figures, Error *error)
{
    if (figures->own == NULL) {
        figures->own = memory_zeroed(1, sizeof *figures->own);
        if (!own_lines_build(figures->own, figures->summary, error))
            DROP(figures->own, own_lines_free);
    }
    return figures->own;
}

const ContextTree *figures_tree(Figures *figures, bool with_start_up, Error *error)
{
    const Summary *summary = figures->summary;
    if (figures->paths == NULL) {
        figures->paths = memory_zeroed(1, sizeof *figures->paths);
        if (!call_paths_build(figures->paths, summary, summary->profile->lacks_contexts, false,
                              error))
            DROP(figures->paths, call_paths_free);
    }
    if (figures->paths == NULL || with_start_up)
        return figures->paths != NULL ? figures->paths->tree : NULL;
    if (figures->without_start_up == NULL) {
        figures->without_start_up = memory_zeroed(1, sizeof *figures->without_start_up);
        if (!without_start_up_build(figures->without_start_up, figures->paths->tree, summary)) {
            DROP(figures->without_start_up, without_start_up_free);
            error_set(error, COST_OVERFLOW_TEXT);
            return NULL;
        }
    }
    return &figures->without_start_up->tree;
}

const HeapSummary *figures_heap(Figures *figures, Error *error)
{
    if (figures->heap == NULL) {
        figures->heap = memory_zeroed(1, sizeof *figures->heap);
        if (!heap_summary_build_own(figures->heap, figures->summary, error) ||
            (figures->heap->processes == 0 && !FAIL(error, HEAP_MISSING_TEXT)))
            DROP(figures->heap, heap_summary_free);
    }
    return figures->heap;
}

const DataSummary *figures_data(Figures *figures, Error *error)
{
    const Summary *summary = figures->summary;
    if (summary->profile->data.line_size == 0) {
        error_set(error, DATA_MISSING_TEXT);
        return NULL;
    }
    if (figures->typing == NULL) {
        figures->typing = memory_zeroed(1, sizeof *figures->typing);
        data_typing_init(figures->typing, summary->profile, &summary->filter);
    }
    if (figures->data == NULL) {
        figures->data = memory_zeroed(1, sizeof *figures->data);
        if (!data_summary_build(figures->data, summary, figures->typing, error))
            DROP(figures->data, data_summary_free);
    }
    return figures->data;
}

/* The base under the same filter. */
static const Summary *filter_base(Figures *figures, Error *error)
{
    const Summary *base = figures->session->base;
    if (figures->summary == figures->session->whole)
        return base;
    Summary *filtered = &figures->filtered[SIDE_OLD];
    summary_free(filtered);
    if (query_run(filtered, base->profile, &figures->summary->filter, error))
        return filtered;
    error_prefix(error, "--base");
    return NULL;
}

const Diff *figures_diff(Figures *figures, Error *error)
{
    assert(figures->session->base != NULL);
    if (figures->diff != NULL)
        return figures->diff;
    const Summary *base = filter_base(figures, error);
    if (base == NULL || figures_own_lines(figures, error) == NULL)
        return NULL;
    const Summary sides[SIDES] = {*base, *figures->summary};
    OwnLines own[SIDES] = {[SIDE_NEW] = *figures->own};
    figures->diff = memory_zeroed(1, sizeof *figures->diff);
    if (!diff_build(figures->diff, sides, &(Renaming){0}, error) ||
        !own_lines_build(&own[SIDE_OLD], base, error) ||
        !diff_add_given_lines(figures->diff, sides, own, error))
        DROP(figures->diff, diff_free);
    own_lines_free(&own[SIDE_OLD]);
    return figures->diff;
}
