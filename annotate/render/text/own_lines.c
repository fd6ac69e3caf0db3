/* The table of the hottest own lines. */
#include "analysis/names/path_endings.h"
#include "analysis/own/ranked.h"
#include "base/text.h"
#include "render/text/layout.h"
#include "render/text/verdicts.h"

#include <string.h>
#include <sys/param.h>

enum {
    MOST_SPENDING = 3,
    LEAST_PERCENT = 5,
    MOST_TEXT = 100 /* bytes of a source line */
};

typedef struct {
    FILE *out;
    const TextReport *report;
    const OwnLines *own;
    RankedLines ranked;
    CostColumns columns;
    SourceCache sources;
    Interner paths, endings; /* of the own files, with the same ids */
} Writer;

static void write_spending(const Writer *writer, uint32_t line)
{
    const OwnLines *own = writer->own;
    const Metric *metric = &writer->report->sort_keys.items[0];
    const double whole = (double)metric_value(metric, table_values(&own->lines, line));
    const FunctionRows *lists = &writer->ranked.spending;
    size_t written = 0;
    for (uint32_t at = lists->first[line]; at < lists->first[line + 1]; at++) {
        const Spending *key = table_key(&own->spending, lists->rows[at]);
        const double part =
            (double)metric_value(metric, table_values(&own->spending, lists->rows[at]));
        if (key->name == 0 || written == MOST_SPENDING || metric_is_rate(metric) || whole <= 0 ||
            100 * part < LEAST_PERCENT * whole)
            continue;
        fputs(written++ == 0 ? "  => " : ", ", writer->out);
        text_write(writer->out, interner_text(&own->names, (StringId){key->name}), SYNTAX_PLAIN);
        fprintf(writer->out, " %.0f%%", 100 * part / whole);
    }
}

static void write_text(Writer *writer, const char *path, uint32_t line)
{
    bool newer = false;
    const char *text = source_cache_line(&writer->sources, path, line, &newer);
    if (*text == '\0')
        return;
    size_t length = strnlen(text, MOST_TEXT);
    while (length > 0 && (text[length] & 0xc0) == 0x80) /* inside a UTF-8 character */
        length--;
    char shown[MOST_TEXT + 1];
    snprintf(shown, sizeof shown, "%.*s", (int)length, text);
    if (terminal_is_narrow(writer->out))
        fputs("   ", writer->out);
    else
        cost_columns_write(writer->out, &writer->columns, NULL, false);
    fputs("   ", writer->out);
    terminal_ink(writer->out, INK_FAINT);
    terminal_allow_cut(writer->out);
    fputs(newer ? "(the file has changed since) " : "", writer->out);
    render_source_text(writer->out, shown);
    fputs(text[length] != '\0' ? "…" : "", writer->out);
    terminal_ink(writer->out, INK_PLAIN);
    fputc('\n', writer->out);
}

static void write_line(Writer *writer, uint32_t row)
{
    const OwnLine *line = table_key(&writer->own->lines, row);
    const char *path = profile_text(writer->report->summary->profile, line->file);
    cost_columns_write(writer->out, &writer->columns, table_values(&writer->own->lines, row),
                       writer->own->facts.items[row].estimated);
    fputc(' ', writer->out);
    text_write(writer->out,
               interner_text(&writer->endings, interner_add_text(&writer->paths, path)),
               SYNTAX_PLAIN);
    if (line->line != 0)
        fprintf(writer->out, ":%u", line->line);
    else
        fputs(" (code without a line number)", writer->out);
    terminal_ink(writer->out, INK_CALL);
    write_spending(writer, row);
    terminal_ink(writer->out, INK_PLAIN);
    fputc('\n', writer->out);
    write_text(writer, path, line->line);
    render_verdict(writer->out, writer->report, &writer->columns,
                   table_values(&writer->own->lines, row));
}

static void write_rest(const Writer *writer, uint32_t shown, bool estimated)
{
    const OwnLines *own = writer->own;
    Cost others[MAX_EVENTS] = {0};
    bool others_estimated = false;
    for (uint32_t i = shown; i < writer->ranked.count; i++) {
        costs_add(others, table_values(&own->lines, writer->ranked.rows[i]), own->lines.width);
        others_estimated |= own->facts.items[writer->ranked.rows[i]].estimated;
    }
    if (shown < writer->ranked.count) {
        cost_columns_write(writer->out, &writer->columns, others, others_estimated);
        fprintf(writer->out, " (%s more; --own-lines=N lists N)\n",
                text_count(writer->ranked.count - shown).text);
    }
    const bool has_unplaced = costs_any(own->unplaced, own->lines.width);
    cost_columns_write(writer->out, &writer->columns, own->remainder, has_unplaced);
    fputs(" (no own line)\n", writer->out);
    if (estimated || others_estimated)
        fputs("~ has a share of library code that mixes with own code, by estimate.\n",
              writer->out);
    const Metric lead = metric_lead(writer->report->summary->profile);
    if (has_unplaced)
        fprintf(writer->out,
                "Up to %s %s may belong to own lines, but the profile lacks its contexts.\n",
                text_count(own->unplaced[lead.event]).text, lead.name);
}

void render_own_lines(FILE *out, const TextReport *report, const OwnLines *own, uint32_t most)
{
    Writer writer = {.out = out,
                     .report = report,
                     .own = own,
                     .ranked = ranked_lines_make(own, &report->sort_keys),
                     .sources.search = &report->search};
    for (uint32_t row = 0; row < own->lines.count; row++) {
        const OwnLine *line = table_key(&own->lines, row);
        interner_add_text(&writer.paths, profile_text(report->summary->profile, line->file));
    }
    writer.endings = path_endings_make(&writer.paths);
    const uint32_t shown = MIN(most, writer.ranked.count);
    layout_columns(&writer.columns, report, &report->shown);
    cost_columns_fit(&writer.columns, report->summary->totals);
    for (uint32_t i = 0; i < shown; i++)
        cost_columns_fit(&writer.columns, table_values(&own->lines, writer.ranked.rows[i]));
    terminal_heading(out, "Own lines with the library code that they run, by ",
                     report->sort_keys.items[0].name);
    cost_columns_write_titles(out, &writer.columns);
    fputs(" Line\n", out);
    bool estimated = false;
    for (uint32_t i = 0; i < shown; i++) {
        write_line(&writer, writer.ranked.rows[i]);
        estimated |= own->facts.items[writer.ranked.rows[i]].estimated;
    }
    write_rest(&writer, shown, estimated);
    source_cache_free(&writer.sources);
    interner_free(&writer.paths);
    interner_free(&writer.endings);
    ranked_lines_free(&writer.ranked);
}
