/* The function table of the text report. */
#include "base/text.h"
#include "render/columns.h"
#include "render/text_report.h"

typedef struct {
    const TextReport *report;
    Column other; /* the first metric again: inclusive beside self costs, and the reverse */
    CostColumns costs;
    Column calls;
    char self_title[48], inclusive_title[48];
} Layout;

static const FunctionSummary *function_at(const TextReport *report, size_t rank)
{
    return &report->summary->functions[report->ranking.functions[rank].index];
}

static const Cost *main_costs(const TextReport *report, const FunctionSummary *function)
{
    return report->inclusive ? function->inclusive : function->self;
}

static Cost other_cost(const TextReport *report, const FunctionSummary *function)
{
    return metric_value(&report->shown.items[0],
                        report->inclusive ? function->self : function->inclusive);
}

static void measure(Layout *layout, const TextReport *report)
{
    layout->report = report;
    cost_columns_init(&layout->costs, &report->shown, report->summary->totals);
    const char *name = report->shown.items[0].name;
    const Cost total = layout->costs.items[0].total;
    snprintf(layout->self_title, sizeof layout->self_title, "Self %s", name);
    snprintf(layout->inclusive_title, sizeof layout->inclusive_title, "Inclusive %s", name);
    const Column self = column_make(layout->self_title, total);
    const Column inclusive = column_make(layout->inclusive_title, total);
    layout->costs.items[0] = report->inclusive ? inclusive : self;
    layout->other = report->inclusive ? self : inclusive;
    layout->calls = column_make("Calls", 0);
    for (size_t rank = 0; rank < report->ranking.significant; rank++) {
        const FunctionSummary *function = function_at(report, rank);
        column_fit(&layout->other, other_cost(report, function));
        cost_columns_fit(&layout->costs, main_costs(report, function));
        column_fit(&layout->calls, function->calls);
    }
}

void render_function_name(FILE *out, const Profile *profile, const Function *function)
{
    text_write(out, profile_text(profile, function->name), SYNTAX_PLAIN);
    const StringId place =
        same_string(function->file, UNKNOWN_NAME) ? function->object : function->file;
    if (same_string(place, UNKNOWN_NAME))
        return;
    fputs("  (", out);
    text_write(out, text_base_name(profile_text(profile, place)), SYNTAX_PLAIN);
    fputc(')', out);
}

static void write_row(FILE *out, const Layout *layout, size_t rank)
{
    const TextReport *report = layout->report;
    const Profile *profile = report->summary->profile;
    const FunctionSummary *function = function_at(report, rank);
    column_write(out, &layout->other, other_cost(report, function),
                 function->estimated && !report->inclusive);
    cost_columns_write(out, &layout->costs, main_costs(report, function),
                       function->estimated && report->inclusive);
    column_write(out, &layout->calls, function->calls, false);
    fputc(' ', out);
    render_function_name(out, profile, profile_function(profile, report->ranking.functions[rank]));
    fputc('\n', out);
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
        fputs("\nSome of these have no debug information. To see their lines, compile with -g and "
              "do\n"
              "not strip, or install the debug package of:\n",
              out);
    for (uint32_t row = 0; row < objects.count; row++)
        text_write_line(out, "  ",
                        profile_text(profile, *(const StringId *)table_key(&objects, row)));
    table_free(&objects);
}

void render_function_table(FILE *out, const TextReport *report)
{
    const Ranking *ranking = &report->ranking;
    Layout layout;
    measure(&layout, report);
    text_write_line(out,
                    report->inclusive ? "\n-- Functions with their callees, by inclusive "
                                      : "\n-- Functions, by self ",
                    report->sort_keys.items[0].name);
    column_write_title(out, &layout.other);
    cost_columns_write_titles(out, &layout.costs);
    column_write_title(out, &layout.calls);
    fputs(" Function\n", out);

    bool estimated = false;
    for (size_t rank = 0; rank < ranking->significant; rank++) {
        write_row(out, &layout, rank);
        estimated |= function_at(report, rank)->estimated;
    }
    if (ranking->significant < ranking->count)
        fprintf(out, "%s more below the threshold; --threshold=100 shows all.\n",
                text_count((Cost)(ranking->count - ranking->significant)).text);
    if (estimated)
        fputs("~ marks an estimate: this profile cannot give the exact cost, as in recursion.\n",
              out);
    write_debug_hint(out, report);
}
