/* The text report's sections on threads and on named regions. */
#include "analysis/tables/scopes.h"
#include "base/text.h"
#include "render/text/layout.h"

#include <stdlib.h>

enum {
    MAX_THREADS = 20
};

static void begin_table(FILE *out, const TextReport *report, const Table *table,
                        CostColumns *columns)
{
    layout_columns(columns, report, &report->shown);
    for (uint32_t row = 0; row < table->count; row++)
        cost_columns_fit(columns, table_values(table, row));
    cost_columns_write_titles(out, columns);
}

void render_threads(FILE *out, const TextReport *report)
{
    const Table *threads = &report->summary->threads;
    if (threads->count < 2)
        return;
    CostColumns columns;
    terminal_heading(out, "Threads (--thread picks one)", "");
    begin_table(out, report, threads, &columns);
    fputs(" Thread\n", out);
    uint32_t *rows = rank_rows(threads, &report->sort_keys.items[0]);
    for (uint32_t i = 0; i < threads->count && i < MAX_THREADS; i++) {
        const uint32_t number = *(const uint32_t *)table_key(threads, rows[i]);
        const char *name = profile_thread_name(report->summary->profile, number);
        cost_columns_write(out, &columns, table_values(threads, rows[i]), false);
        fprintf(out, " %u", number);
        text_write_line(out, *name != '\0' ? " " : "", name);
    }
    if (threads->count > MAX_THREADS)
        fprintf(out, "%u more; 'cgprof export' lists all.\n", threads->count - MAX_THREADS);
    free(rows);
}

static void write_top(FILE *out, const Summary *summary, const CostColumns *columns,
                      const RegionTop *top)
{
    for (size_t i = 0; i < top->count; i++) {
        const RegionFunction *key = table_key(&summary->region_functions, top->rows[i]);
        cost_columns_write(out, columns, table_values(&summary->region_functions, top->rows[i]),
                           false);
        fputs("   ", out);
        render_function_name(out, summary->profile,
                             profile_function(summary->profile, key->function));
        fputc('\n', out);
    }
}

void render_regions(FILE *out, const TextReport *report)
{
    const Summary *summary = report->summary;
    const Table *regions = &summary->regions;
    if (regions->count == 0)
        return;
    CostColumns columns;
    terminal_heading(out, "Regions, with those nested in them (--region picks one)", "");
    begin_table(out, report, regions, &columns);
    fputs(" Region, and its top functions by self cost\n", out);
    RegionTop *tops = region_top_functions(summary, &report->sort_keys.items[0]);
    uint32_t *rows = rank_rows(regions, &report->sort_keys.items[0]);
    for (uint32_t i = 0; i < regions->count; i++) {
        const StringId *name = table_key(regions, rows[i]);
        if (i > 0)
            fputc('\n', out);
        cost_columns_write(out, &columns, table_values(regions, rows[i]), false);
        text_write_line(out, " ", profile_text(summary->profile, *name));
        write_top(out, summary, &columns, &tops[rows[i]]);
    }
    free(rows);
    free(tops);
}
