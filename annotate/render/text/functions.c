/* The function table of the text report. */
#include "analysis/summary/inclusive.h"
#include "analysis/tables/call_lists.h"
#include "base/text.h"
#include "render/text/layout.h"

typedef struct {
    const TextReport *report;
    Layout layout;
    Column calls;
    FunctionRows callers, callees; /* only those that are shown */
} FunctionTable;

static const FunctionSummary *function_at(const TextReport *report, size_t rank)
{
    return &report->summary->functions[report->ranking.functions[rank].index];
}

static void measure(FunctionTable *table)
{
    const TextReport *report = table->report;
    layout_init(&table->layout, report, report->inclusive);
    table->calls = column_make("Calls", 0);
    for (size_t rank = 0; rank < report->ranking.significant; rank++) {
        ranking_prefetch(&report->ranking, report->summary, rank);
        const FunctionSummary *function = function_at(report, rank);
        layout_fit(&table->layout, function->self, function->inclusive);
        column_fit(&table->calls, function->calls);
    }
    const Table *edges = &report->summary->edges;
    for (uint32_t row = 0; report->calls != 0 && row < edges->count; row++) {
        const Cost *values = table_values(edges, row);
        layout_fit(&table->layout, values + CALL_COSTS, values + CALL_COSTS);
        column_fit(&table->calls, values[CALL_COUNT]);
    }
}

void render_function_name(FILE *out, const Profile *profile, const Function *function)
{
    terminal_function_name(out, profile_text(profile, function->name));
    render_function_home(out, profile, function);
}

void render_function_home(FILE *out, const Profile *profile, const Function *function)
{
    const StringId place =
        same_string(function->file, UNKNOWN_NAME) ? function->object : function->file;
    if (same_string(place, UNKNOWN_NAME))
        return;
    terminal_ink(out, INK_FAINT);
    fputs("  (", out);
    text_write(out, text_base_name(profile_text(profile, place)), SYNTAX_PLAIN);
    fputc(')', out);
    terminal_ink(out, INK_PLAIN);
}

static void write_name(FILE *out, const FunctionTable *table, Cost calls, const char *mark,
                       FunctionId id)
{
    const Profile *profile = table->report->summary->profile;
    column_write(out, &table->calls, calls, false);
    fputs(mark, out);
    render_function_name(out, profile, profile_function(profile, id));
    fputc('\n', out);
}

static void write_calls(FILE *out, const FunctionTable *table, FunctionId id, bool incoming)
{
    const Summary *summary = table->report->summary;
    const FunctionRows *lists = incoming ? &table->callers : &table->callees;
    for (uint32_t at = lists->first[id.index]; at < lists->first[id.index + 1]; at++) {
        const Edge *edge = table_key(&summary->edges, lists->rows[at]);
        const Cost *values = table_values(&summary->edges, lists->rows[at]);
        layout_write(out, &table->layout, NULL, values + CALL_COSTS,
                     summary_call_is_estimated(summary, edge->caller, edge->callee));
        write_name(out, table, values[CALL_COUNT], incoming ? " < " : " >   ",
                   incoming ? edge->caller : edge->callee);
    }
}

static void write_row(FILE *out, const FunctionTable *table, size_t rank)
{
    const TextReport *report = table->report;
    const FunctionId id = report->ranking.functions[rank];
    const FunctionSummary *function = function_at(report, rank);
    if (report->calls != 0)
        fputc('\n', out);
    if (report->calls & SHOW_CALLERS)
        write_calls(out, table, id, true);
    layout_write(out, &table->layout, function->self, function->inclusive, function->estimated);
    write_name(out, table, function->calls, report->calls != 0 ? " *  " : " ", id);
    if (report->calls & SHOW_CALLEES)
        write_calls(out, table, id, false);
}

/* Names each object that has a listed function with cost of its own but no source file. */
static void write_debug_hint(FILE *out, const TextReport *report)
{
    const Profile *profile = report->summary->profile;
    Table objects = table_make(sizeof(StringId), 0);
    for (size_t rank = 0; rank < report->ranking.significant; rank++) {
        const Function *function = profile_function(profile, report->ranking.functions[rank]);
        if (same_string(function->file, UNKNOWN_NAME) &&
            !same_string(function->object, UNKNOWN_NAME) && function_at(report, rank)->self[0] != 0)
            table_add(&objects, &function->object);
    }
    if (objects.count > 0)
        fputs("\nSome of these have no debug information. To see their lines, compile with -g\n"
              "and do not strip, or install the debug package of:\n",
              out);
    for (uint32_t row = 0; row < objects.count; row++)
        text_write_line(out, "  ",
                        profile_text(profile, *(const StringId *)table_key(&objects, row)));
    table_free(&objects);
}

void render_function_table(FILE *out, const TextReport *report)
{
    const Ranking *ranking = &report->ranking;
    const Summary *summary = report->summary;
    FunctionTable table = {.report = report};
    measure(&table);
    if (report->calls & SHOW_CALLERS)
        table.callers =
            call_lists(&summary->edges, summary->function_count, true, &report->sort_keys);
    if (report->calls & SHOW_CALLEES)
        table.callees =
            call_lists(&summary->edges, summary->function_count, false, &report->sort_keys);
    terminal_heading(out,
                     report->inclusive ? "Functions with their callees, by inclusive "
                                       : "Functions, by self ",
                     report->sort_keys.items[0].name);
    layout_write_titles(out, &table.layout);
    column_write_title(out, &table.calls);
    fputs(" Function\n", out);

    bool estimated = false;
    for (size_t rank = 0; rank < ranking->significant; rank++) {
        ranking_prefetch(ranking, summary, rank);
        write_row(out, &table, rank);
        estimated |= function_at(report, rank)->estimated;
    }
    if (report->library_rows_dropped > 0)
        fprintf(out, "%s more of C++ or Rust libraries; --threshold=99 lists them.\n",
                text_count((Cost)report->library_rows_dropped).text);
    if (ranking->significant < ranking->count)
        fprintf(out, "%s more below the threshold; --threshold=100 shows all.\n",
                text_count((Cost)(ranking->count - ranking->significant)).text);
    if (estimated && inclusive_is_known(summary->profile))
        fputs("~ marks an estimate: this profile cannot give the exact cost, as in recursion.\n",
              out);
    write_debug_hint(out, report);
    function_rows_free(&table.callers);
    function_rows_free(&table.callees);
}
