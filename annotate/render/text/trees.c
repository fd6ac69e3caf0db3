/* Derives each view's tree, prunes it to a list of rows, and writes those. */
#include "render/text/trees.h"

#include "analysis/filter/query.h"
#include "analysis/summary/inclusive.h"
#include "analysis/trees/call_paths.h"
#include "analysis/trees/inverted.h"
#include "analysis/trees/neighbours.h"
#include "base/text.h"
#include "render/text/layout.h"

#include <stdlib.h>

typedef enum {
    SHAPE_DOWN, /* a row's children are its callees */
    SHAPE_UP,   /* they are its callers, and self costs mean nothing */
    SHAPE_PATH  /* only the dearest callee */
} Shape;

typedef struct {
    FILE *out;
    const TextReport *report;
    const TreeViews *views;
    const ContextTree *tree;
    bool estimated;
} View;

typedef struct {
    uint32_t node;
    uint32_t hidden; /* its children that were pruned */
} Row;

typedef ARRAY(Row) Rows;

static long double size_of(const View *view, uint32_t node)
{
    const long double size =
        metric_value(&view->report->sort_keys.items[0], view->tree->nodes[node].inclusive);
    return size < 0 ? -size : size;
}

static int dearest_last(const void *a, const void *b, void *context)
{
    const View *view = context;
    const ContextNode *left = &view->tree->nodes[((const Row *)b)->node];
    const ContextNode *right = &view->tree->nodes[((const Row *)a)->node];
    const int by_cost = rank_compare(&view->report->sort_keys, left->inclusive, right->inclusive);
    return by_cost != 0 ? by_cost
                        : profile_compare_functions(view->report->summary->profile, left->function,
                                                    right->function);
}

/* In preorder, from the root. */
static Rows prune(View *view, Shape shape)
{
    const ContextNode *nodes = view->tree->nodes;
    const long double least = size_of(view, CONTEXT_ROOT) * view->views->min_percent / 100;
    Rows rows = {0}, pending = {0};
    ARRAY_PUSH(pending, ((Row){CONTEXT_ROOT, 0}));
    while (pending.count > 0) {
        Row row = pending.items[--pending.count];
        const size_t first = pending.count;
        const bool deeper = shape == SHAPE_PATH || nodes[row.node].depth <= view->views->depth;
        for (uint32_t at = nodes[row.node].first_child; at != CONTEXT_ROOT;
             at = nodes[at].next_sibling) {
            if (deeper && size_of(view, at) >= least)
                ARRAY_PUSH(pending, ((Row){at, 0}));
            else
                row.hidden += shape != SHAPE_PATH;
        }
        qsort_r(pending.items + first, pending.count - first, sizeof(Row), dearest_last, view);
        if (shape == SHAPE_PATH && pending.count > 1) {
            pending.items[0] = pending.items[pending.count - 1];
            pending.count = 1;
        }
        ARRAY_PUSH(rows, row);
    }
    free(pending.items);
    return rows;
}

static void write_row(const View *view, const Layout *layout, Shape shape, Row row)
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
    if (row.hidden > 0)
        fprintf(view->out, "  [+%u]", row.hidden);
    fputc('\n', view->out);
}

static void write_tree(View view, const ContextTree *tree, Shape shape, const char *title,
                       const char *name)
{
    view.tree = tree;
    const Rows rows = prune(&view, shape);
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
        pruned |= rows.items[i].hidden > 0;
    }
    if (rows.count > 0 && rows.items[0].hidden > 0)
        fprintf(view.out, "%u more below --min-percent.\n", rows.items[0].hidden);
    if (pruned)
        fputs("[+N] is N rows left out; --min-percent and --depth show more.\n", view.out);
    free(rows.items);
}

/* Tells what the chosen functions cost outside the tree, as in (small callees). */
static void write_shortfall(const View *view, const bool *chosen)
{
    const Summary *summary = view->report->summary;
    long double missing = 0;
    for (uint32_t i = 0; i < summary->function_count; i++)
        missing += chosen[i] ? summary->functions[i].self[0] : 0;
    for (uint32_t at = 1; at < view->tree->count; at++)
        missing -= chosen[view->tree->nodes[at].function.index] ? view->tree->nodes[at].self[0] : 0;
    if (missing > 0 && missing <= INT64_MAX) {
        fprintf(view->out, "Not on any path here (inlined, or too small to keep): %s",
                text_count((Cost)missing).text);
        text_write_line(view->out, " self ", profile_event_name(summary->profile, 0));
    }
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
    const bool ok = chosen != NULL && (write_neighbours(view, chosen, shape, glob) ||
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

bool render_trees(FILE *out, const TextReport *report, const TreeViews *views, Error *error)
{
    const Summary *summary = report->summary;
    const bool estimated = summary->profile->lacks_contexts;
    CallPaths paths;
    bool ok = call_paths_build(&paths, summary, estimated, false, error);
    const View view = {out, report, views, paths.tree,
                       estimated && inclusive_is_known(summary->profile)};
    if (ok && views->top_down)
        write_tree(view, view.tree, SHAPE_DOWN, "Top-down", "");
    if (ok && views->hot_path)
        write_tree(view, view.tree, SHAPE_PATH, "Hot path: each row's dearest callee, by ",
                   report->sort_keys.items[0].name);
    ok = ok && (!views->bottom_up || write_bottom_up(&view, error)) &&
         write_matches(&view, views->callers, SHAPE_UP, error) &&
         write_matches(&view, views->callees, SHAPE_DOWN, error);
    call_paths_free(&paths);
    return ok;
}
