/* Writes the rows of each view of the context tree. */
#include "render/text/trees.h"

#include "analysis/filter/query.h"
#include "analysis/summary/inclusive.h"
#include "analysis/trees/call_paths.h"
#include "analysis/trees/inverted.h"
#include "analysis/trees/neighbours.h"
#include "analysis/trees/pruning.h"
#include "analysis/trees/start_up.h"
#include "base/text.h"
#include "render/text/layout.h"

#include <stdlib.h>

typedef enum {
    SHAPE_DOWN, /* a row's children are its callees */
    SHAPE_UP,   /* they are its callers, and self costs mean nothing */
    SHAPE_PATH  /* only the hottest callee */
} Shape;

typedef struct {
    FILE *out;
    const TextReport *report;
    const TreeViews *views;
    const ContextTree *tree;
    const ContextTree *whole; /* `tree` with the start-up frames */
    const bool *starts_up;    /* by FunctionId; NULL if the two are one */
    bool estimated;
} View;

static void write_row(const View *view, const Layout *layout, Shape shape, TreeRow row)
{
    const ContextNode *node = &view->tree->nodes[row.node];
    const Profile *profile = view->report->summary->profile;
    if (shape == SHAPE_UP)
        cost_columns_write(view->out, &layout->costs, node->inclusive, view->estimated);
    else
        layout_write(view->out, layout, node->self, node->inclusive, view->estimated);
    fprintf(view->out, " %*s%s", shape == SHAPE_PATH ? 0 : 2 * (int)(node->depth - 1), "",
            shape == SHAPE_UP && node->depth > 1 ? "< " : "");
    terminal_allow_cut(view->out);
    render_function_name(view->out, profile, profile_function(profile, node->function));
    if (row.pruned_children > 0)
        fprintf(view->out, "  [+%u]", row.pruned_children);
    fputc('\n', view->out);
}

static void write_tree(View view, const ContextTree *tree, Shape shape, const char *title,
                       const char *name)
{
    view.tree = tree;
    const TreeLimits limits = {view.report->summary->profile, &view.report->sort_keys,
                               view.views->min_percent, view.views->depth};
    const TreeRows rows =
        shape == SHAPE_PATH ? prune_to_hot_path(tree, &limits) : prune_to_limits(tree, &limits);
    Layout layout;
    layout_init(&layout, view.report, true);
    if (shape == SHAPE_UP)
        layout_columns(&layout.costs, view.report, &view.report->shown);
    for (size_t i = 1; i < rows.count; i++)
        layout_fit(&layout, tree->nodes[rows.items[i].node].self,
                   tree->nodes[rows.items[i].node].inclusive);
    terminal_heading(view.out, title, name);
    if (view.estimated)
        fputs("An estimate: without recorded paths, costs are shared out in proportion to each\n"
              "call's, and a path shown may never have run.\n",
              view.out);
    if (shape == SHAPE_UP)
        cost_columns_write_titles(view.out, &layout.costs);
    else
        layout_write_titles(view.out, &layout);
    fputs(" Function\n", view.out);
    bool pruned = false;
    for (size_t i = 1; i < rows.count; i++) {
        write_row(&view, &layout, shape, rows.items[i]);
        pruned |= rows.items[i].pruned_children > 0;
    }
    if (rows.count > 0 && rows.items[0].pruned_children > 0)
        fprintf(view.out, "%u more below --min-percent.\n", rows.items[0].pruned_children);
    if (pruned)
        fputs("[+N] is N rows left out; --min-percent and --depth show more.\n", view.out);
    free(rows.items);
}

static void write_shortfall(const View *view, const bool *chosen)
{
    const Summary *summary = view->report->summary;
    const Cost missing = call_paths_shortfall(summary, view->tree, chosen);
    if (missing == 0)
        return;
    fprintf(view->out, "Not on any path here (inlined, or too small to keep): %s",
            text_count(missing).text);
    text_write_line(view->out, " self ", profile_event_name(summary->profile, 0));
}

static bool write_neighbours(const View *view, const bool *chosen, Shape shape, const char *glob)
{
    const Profile *profile = view->report->summary->profile;
    const uint32_t depth = view->views->depth;
    /* Beyond the function and its callers, one more level tells which rows have more. */
    const uint32_t levels = depth < UINT32_MAX - 2 ? depth + 2 : UINT32_MAX;
    ContextTree tree;
    const bool ok = shape == SHAPE_UP
                        ? caller_tree_build(&tree, view->tree, profile, chosen, levels)
                        : callee_tree_build(&tree, view->tree, profile, chosen);
    if (ok) {
        write_tree(*view, &tree, shape, shape == SHAPE_UP ? "Callers of " : "Callees of ", glob);
        write_shortfall(view, chosen);
    }
    context_tree_free(&tree);
    return ok;
}

static bool write_matches(const View *view, const char *glob, Shape shape, Error *error)
{
    if (glob == NULL)
        return true;
    bool *chosen = query_find_functions(view->report->summary, glob, error);
    View shown = *view;
    for (uint32_t i = 0;
         chosen != NULL && view->starts_up != NULL && i < view->report->summary->function_count;
         i++)
        if (chosen[i] && view->starts_up[i])
            shown.tree = view->whole;
    const bool ok = chosen != NULL && (write_neighbours(&shown, chosen, shape, glob) ||
                                       FAIL(error, COST_OVERFLOW_TEXT));
    free(chosen);
    return ok;
}

static bool write_bottom_up(const View *view, Error *error)
{
    ContextTree tree = {0};
    const bool ok = inverted_tree_build(&tree, view->tree, view->report->summary->profile);
    if (ok)
        write_tree(*view, &tree, SHAPE_UP, "Bottom-up: self costs, split by caller", "");
    context_tree_free(&tree);
    return ok || FAIL(error, COST_OVERFLOW_TEXT);
}

bool tree_views_any(const TreeViews *views)
{
    return views->top_down || views->bottom_up || views->hot_path || views->callers != NULL ||
           views->callees != NULL;
}

static bool hides_start_up(FILE *out, const Profile *profile, const TreeViews *views)
{
    if (views->start_up != START_UP_AUTO)
        return views->start_up == START_UP_HIDDEN;
    return terminal_is_interactive(out) && !profile->lacks_places;
}

bool render_trees(FILE *out, const TextReport *report, const TreeViews *views, Error *error)
{
    const Summary *summary = report->summary;
    const bool estimated = summary->profile->lacks_contexts;
    CallPaths paths;
    bool ok = call_paths_build(&paths, summary, estimated, false, error);
    View view = {out,        report,
                 views,      paths.tree,
                 paths.tree, .estimated = estimated && inclusive_is_known(summary->profile)};
    WithoutStartUp without = {0};
    if (ok && hides_start_up(out, summary->profile, views)) {
        ok = without_start_up_build(&without, paths.tree, summary) ||
             FAIL(error, COST_OVERFLOW_TEXT);
        view.tree = &without.tree;
        view.starts_up = without.starts_up;
    }
    if (ok && views->top_down)
        write_tree(view, view.tree, SHAPE_DOWN, "Top-down", "");
    if (ok && views->hot_path) /* scripts know the heading by these words */
        write_tree(view, view.tree, SHAPE_PATH, "Hot path: each row's dearest callee, by ",
                   report->sort_keys.items[0].name);
    ok = ok && (!views->bottom_up || write_bottom_up(&view, error)) &&
         write_matches(&view, views->callers, SHAPE_UP, error) &&
         write_matches(&view, views->callees, SHAPE_DOWN, error);
    if (ok && without.any)
        fputs("Paths start at your code; --start-up=yes shows the frames above it.\n", out);
    without_start_up_free(&without);
    const char *note = profile_next_note(summary->profile, NOTE_TREE, &(uint32_t){0});
    if (ok && tree_views_any(views) && note != NULL)
        text_write_line(out, "Note: ", note);
    call_paths_free(&paths);
    return ok;
}
