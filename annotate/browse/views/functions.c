/* The views whose rows are functions: the table, one function's calls, and the call tree. */
#include "analysis/names/spellings.h"
#include "analysis/summary/inclusive.h"
#include "analysis/tables/call_lists.h"
#include "analysis/trees/estimated.h"
#include "analysis/trees/pruning.h"
#include "browse/sheet/cost_table.h"
#include "browse/sheet/outline.h"
#include "browse/views/views.h"

#include <stdlib.h>

#define SELF "Self"
#define INCLUSIVE "Incl."

enum {
    ORDER_SELF,
    ORDER_INCLUSIVE
};

enum {
    ORDER_FROM_OWN_CODE,
    ORDER_WITH_START_UP
};

static void start_table(Sheet *sheet, bool has_calls)
{
    sheet->names_functions = true;
    sheet->write_label = cost_table_write_name;
    cost_table_start(sheet, (CostTable){.label_title = "Function", .has_calls = has_calls});
}

static bool need_calls(const Sheet *sheet, Error *error)
{
    return inclusive_is_known(sheet_profile(sheet)) || FAIL(error, "the profile records no calls");
}

static Row function_row(const Summary *summary, FunctionId id, bool inclusive)
{
    const FunctionSummary *function = &summary->functions[id.index];
    return (Row){.subject = subject_of_function(id),
                 .costs = inclusive ? function->inclusive : function->self,
                 .other_costs = inclusive ? function->self : function->inclusive,
                 .calls = function->calls,
                 .estimated = inclusive && function->estimated,
                 .other_estimated = !inclusive && function->estimated};
}

static bool build_functions(Sheet *sheet, Error *error)
{
    const Summary *summary = sheet_summary(sheet);
    const bool inclusive = sheet->request.order == ORDER_INCLUSIVE;
    if (inclusive && !need_calls(sheet, error))
        return false;
    Ranking ranking = rank_functions(summary, &(MetricList){{sheet->request.metric}, 1}, inclusive);
    ranking_drop_stand_ins(&ranking, summary->profile);
    for (size_t i = 0; i < ranking.count; i++)
        ARRAY_PUSH(sheet->rows, function_row(summary, ranking.functions[i], inclusive));
    free(ranking.functions);
    sheet_set_title(sheet, "Functions by %s cost", inclusive ? "inclusive" : "self");
    const bool has_calls = inclusive_is_known(summary->profile);
    sheet->cost_kind = inclusive ? INCLUSIVE : SELF;
    sheet->other_kind = !has_calls ? NULL : inclusive ? SELF : INCLUSIVE;
    start_table(sheet, has_calls);
    return true;
}

static void add_calls(Sheet *sheet, FunctionId id, bool incoming)
{
    const Summary *summary = sheet_summary(sheet);
    FunctionRows lists = call_lists(&summary->edges, summary->function_count, incoming,
                                    &(MetricList){{sheet->request.metric}, 1});
    const uint32_t first = lists.first[id.index], end = lists.first[id.index + 1];
    const Row heading = {.text = first == end ? incoming ? "No callers" : "No callees"
                                 : incoming   ? "Callers, with the cost of their calls to it"
                                              : "Callees, with the cost of its calls to them",
                         .is_open = true};
    ARRAY_PUSH(sheet->rows, heading);
    for (uint32_t at = first; at < end; at++) {
        const Edge *edge = table_key(&summary->edges, lists.rows[at]);
        const Cost *values = table_values(&summary->edges, lists.rows[at]);
        const Row row = {.subject = subject_of_function(incoming ? edge->caller : edge->callee),
                         .costs = values + CALL_COSTS,
                         .calls = values[CALL_COUNT],
                         .estimated =
                             summary_call_is_estimated(summary, edge->caller, edge->callee),
                         .depth = 1};
        ARRAY_PUSH(sheet->rows, row);
    }
    function_rows_free(&lists);
}

static bool build_calls(Sheet *sheet, Error *error)
{
    Subject subject = sheet->request.subject;
    if (!need_calls(sheet, error) || !subject_find_function(&subject, &sheet->request, error))
        return false;
    const FunctionId id = subject_function(subject);
    add_calls(sheet, id, true);
    sheet->first_row = (uint32_t)sheet->rows.count;
    Row row = function_row(sheet_summary(sheet), id, true);
    const Row self = {.costs = row.other_costs, .text = "(self)", .depth = 1};
    row.other_costs = NULL;
    row.is_open = true;
    ARRAY_PUSH(sheet->rows, row);
    ARRAY_PUSH(sheet->rows, self);
    add_calls(sheet, id, false);
    char *name = short_function_name(profile_function_name(sheet_profile(sheet), id));
    sheet_set_title(sheet, "Calls of %s", name);
    free(name);
    sheet->cost_kind = INCLUSIVE;
    sheet->is_outline = true;
    start_table(sheet, true);
    return true;
}

static bool build_tree(Sheet *sheet, Error *error)
{
    const Profile *profile = sheet_profile(sheet);
    Figures *figures = sheet->request.figures;
    const OwnLines *own = need_calls(sheet, error) ? figures_own_lines(figures, error) : NULL;
    if (own == NULL)
        return false;
    const bool is_whole = sheet->request.order == ORDER_WITH_START_UP || !own->known;
    const ContextTree *tree = figures_tree(figures, is_whole, error);
    if (tree == NULL)
        return false;
    const TreeLimits all = {profile, &(MetricList){{sheet->request.metric}, 1}, 0, UINT32_MAX};
    const TreeRows nodes = prune_to_limits(tree, &all);
    for (size_t i = 1; i < nodes.count; i++) {
        const ContextNode *node = &tree->nodes[nodes.items[i].node];
        const Row row = {.subject = subject_of_function(node->function),
                         .costs = node->inclusive,
                         .other_costs = node->self,
                         .depth = node->depth - 1,
                         .estimated = profile->lacks_contexts,
                         .other_estimated = profile->lacks_contexts};
        ARRAY_PUSH(sheet->rows, row);
    }
    free(nodes.items);
    outline_open_hot_path(sheet, 0);
    sheet_set_title(sheet, "Call tree%s", is_whole ? "" : " from your code");
    const char *note = profile->lacks_contexts
                           ? ESTIMATED_TREE_TEXT
                           : profile_next_note(profile, NOTE_TREE, &(uint32_t){0});
    if (note != NULL)
        sheet_set_notice(sheet, note);
    sheet->cost_kind = INCLUSIVE;
    sheet->other_kind = SELF;
    sheet->is_outline = true;
    start_table(sheet, false);
    return true;
}

const View functions_view = {
    "Functions", VIEW_TAB,    build_functions,
    2,           &calls_view, "Enter calls  s source  o order  F focus  H hide  / search"};

const View calls_view = {"Calls", VIEW_SUBJECT, build_calls, .opens = &calls_view,
                         .hints = "Enter go there  s source  F focus  H hide  Esc back"};

const View tree_view = {"Tree", VIEW_TAB, build_tree, 2,
                        .hints = "Enter fold  + hot path  c calls  s source  F focus  H hide"};
