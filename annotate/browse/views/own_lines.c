/* Own lines, each with what it spends on folded into it. */
#include "analysis/names/path_endings.h"
#include "analysis/own/ranked.h"
#include "browse/sheet/cost_table.h"
#include "browse/sheet/describe.h"
#include "browse/views/views.h"
#include "render/text/terminal.h"

/* A row's text is its file's short name, or all of its label if it is about no line. */
static void write_label(FILE *out, const Sheet *sheet, const Row *row)
{
    terminal_ink(out, row->depth > 0 ? INK_CALL : INK_PLAIN);
    text_write(out, row->text, SYNTAX_PLAIN);
    if (row->depth > 0 || same_string(row->subject.file, UNKNOWN_NAME))
        return;
    if (row->subject.line == 0)
        fputs(" (code without a line number)", out);
    else
        fprintf(out, ":%u", row->subject.line);
    describe_source(out, sheet, row->subject);
}

/* A line that runs only its own instructions gets no rows. */
static void add_spending(Sheet *sheet, const OwnLines *own, const FunctionRows *lists, Row line)
{
    const uint32_t first = lists->first[line.item], end = lists->first[line.item + 1];
    for (uint32_t at = first; at < end; at++) {
        const Spending *key = table_key(&own->spending, lists->rows[at]);
        const Row row = {.subject = line.subject,
                         .costs = table_values(&own->spending, lists->rows[at]),
                         .estimated = line.estimated,
                         .text = key->name != 0 ? interner_text(&own->names, (StringId){key->name})
                                                : "(its own instructions)",
                         .depth = 1};
        if (costs_any(row.costs, own->spending.width) && (key->name != 0 || end - first > 1))
            ARRAY_PUSH(sheet->rows, row);
    }
}

static void add_lines(Sheet *sheet, const OwnLines *own)
{
    const Profile *profile = sheet_profile(sheet);
    Interner paths = {0};
    for (uint32_t row = 0; row < own->lines.count; row++) {
        const OwnLine *line = table_key(&own->lines, row);
        interner_add_text(&paths, profile_text(profile, line->file));
    }
    Interner endings = path_endings_make(&paths);
    RankedLines ranked = ranked_lines_make(own, &(MetricList){{sheet->request.metric}, 1});
    for (uint32_t i = 0; i < ranked.count; i++) {
        const OwnLine *line = table_key(&own->lines, ranked.rows[i]);
        const char *path = profile_text(profile, line->file);
        const char *ending = interner_text(&endings, interner_add_text(&paths, path));
        const Row row = {.subject = {.file = line->file, .line = line->line},
                         .costs = table_values(&own->lines, ranked.rows[i]),
                         .estimated = own->facts.items[ranked.rows[i]].estimated,
                         .text = sheet_keep(sheet, memory_printf("%s", ending)),
                         .item = ranked.rows[i]};
        ARRAY_PUSH(sheet->rows, row);
        add_spending(sheet, own, &ranked.spending, row);
    }
    ranked_lines_free(&ranked);
    interner_free(&endings);
    interner_free(&paths);
}

static bool build(Sheet *sheet, Error *error)
{
    const OwnLines *own = figures_own_lines(sheet->request.figures, error);
    if (own == NULL)
        return false;
    if (!own->known)
        return FAIL(error, "there are no own lines: they need cgprof's profile of code with -g");
    sheet_set_title(sheet, "Own lines with their library code");
    add_lines(sheet, own);
    const Row rest = {.costs = own->remainder,
                      .estimated = costs_any(own->unplaced, own->lines.width),
                      .text = "(no own line)"};
    ARRAY_PUSH(sheet->rows, rest);
    sheet->is_outline = true;
    sheet->write_label = write_label;
    cost_table_start(sheet, (CostTable){.label_title = "Line"});
    return true;
}

const View lines_view = {"Lines", VIEW_TAB, build, .opens = &source_view,
                         .hints = "Enter source  Right spending  v edit  e event  / search"};
