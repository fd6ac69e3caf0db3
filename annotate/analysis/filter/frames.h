/* What the filters by name make of each function: the one place where their patterns are applied.
 * Summaries, trees and the heap all look a function up in the same array of Frames, so they agree.
 *
 * A summary cannot add to its profile, yet a filter shows functions that no file has, such as
 * [libc.so.6]. So frames_prepare adds those beforehand, and frames_classify only finds them. A
 * Frame depends on the function alone, never on its callers; PathMatch carries the result along a
 * path. */
#ifndef ANNOTATE_ANALYSIS_FILTER_FRAMES_H
#define ANNOTATE_ANALYSIS_FILTER_FRAMES_H

#include "analysis/summary/selection.h"

/* The row for hidden code that has no visible caller. */
#define HIDDEN_NAME "(hidden)"

typedef struct {
    bool focused, ignored, hidden;
    FunctionId row; /* the function that it is shown as */
} Frame;

/* Adds the functions that the filter will show to the profile, before query_run. A pattern
 * that matches nothing becomes a NOTE_DOUBT. */
void frames_prepare(Profile *profile, const Filter *filter);

/* After that, lets later filters add exact names (Globs.exact) with no further preparation. */
void frames_allow_exact_names(Profile *profile);

/* By FunctionId, for a prepared profile. The caller frees them. */
Frame *frames_classify(const Profile *profile, const Filter *filter);

/* HIDDEN_NAME or SMALL_CALLEES_NAME, in a prepared profile. */
FunctionId frames_special(const Profile *profile, const char *name);

/* Whether the filter takes figures from the tree. */
static inline bool frames_need_paths(const Filter *filter)
{
    return filter_narrows(filter) || filter->hide.count > 0;
}

/* What --focus and --ignore make of a path of calls. */
typedef struct {
    bool focused, ignored;
} PathMatch;

static inline PathMatch path_match_start(const Filter *filter)
{
    return (PathMatch){.focused = filter->focus.count == 0};
}

static inline PathMatch path_match_extend(PathMatch path, Frame frame)
{
    return (PathMatch){path.focused || frame.focused, path.ignored || frame.ignored};
}

static inline bool path_match_keeps(PathMatch path)
{
    return path.focused && !path.ignored;
}

#endif
