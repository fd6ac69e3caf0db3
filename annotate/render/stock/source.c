/* The annotated source of --style=callgrind. */
#include "base/text.h"
#include "render/stock/columns.h"
#include "render/stock/report.h"
#include "render/text/source_pages.h"

#include <inttypes.h>

typedef struct {
    FILE *out;
    const Listing *listing;
    const bool *named;
    StockColumns columns;
    const char *name; /* of the latest file; NULL before the first */
    Cost annotated[MAX_EVENTS];
} Writer;

static void write_head(void *context, const SourcePage *page)
{
    Writer *writer = context;
    FILE *out = writer->out;
    fprintf(out, "%s" STOCK_RULE "-- %s-annotated source: ", writer->name != NULL ? "\n" : "",
            writer->named[page->file.index] ? "User" : "Auto");
    stock_write_path(out, page->path);
    fputs("\n" STOCK_RULE, out);
    if (page->newer)
        text_write_line(out, "@@ WARNING @@ This source is newer than the profile: ", page->path);
    writer->name = page->name;
    writer->columns = stock_columns_make(writer->columns.report);
    for (uint32_t position = page->first; position < page->end; position++)
        stock_columns_fit(&writer->columns, listing_values(writer->listing, position) + CALL_COSTS);
    stock_write_titles(out, &writer->columns);
    fputs("\n\n", out);
}

static void write_line(void *context, const Cost *costs, uint64_t number, const char *text)
{
    Writer *writer = context;
    stock_write_costs(writer->out, &writer->columns, costs);
    fputc(' ', writer->out);
    if (text != NULL) {
        render_source_text(writer->out, text);
        if (costs != NULL)
            costs_add(writer->annotated, costs,
                      writer->columns.report->summary->profile->event_count);
    } else if (number != 0) {
        fprintf(writer->out, "<bogus line %" PRIu64 ">", number);
    } else {
        fputs("<counts for unidentified lines in ", writer->out);
        stock_write_path(writer->out, writer->name);
        fputc('>', writer->out);
    }
    fputc('\n', writer->out);
}

static void write_call(void *context, uint32_t position, const char *text)
{
    (void)text;
    const Writer *writer = context;
    const Profile *profile = writer->columns.report->summary->profile;
    const Cost *values = listing_values(writer->listing, position);
    const FunctionId callee = {listing_key(writer->listing, position)->callee_after - 1};
    stock_write_costs(writer->out, &writer->columns, values + CALL_COSTS);
    fputs(" => ", writer->out);
    stock_write_name(writer->out, profile, profile_function(profile, callee), &values[CALL_COUNT]);
    fputc('\n', writer->out);
}

static void write_gap(void *context, uint64_t next_number)
{
    fprintf(((const Writer *)context)->out, "-- line %" PRIu64 " " STOCK_DASHES "\n", next_number);
}

static void write_missing(void *context, const char *const *names, size_t count)
{
    const Writer *writer = context;
    fprintf(writer->out,
            "%s" STOCK_RULE
            "The following files chosen for auto-annotation could not be found:\n" STOCK_RULE,
            writer->name != NULL ? "\n" : "");
    for (size_t i = 0; i < count; i++)
        text_write_line(writer->out, "  ", names[i]);
}

void render_stock_sources(FILE *out, const TextReport *report, const Listing *listing,
                          const bool *named)
{
    static const PageStyle style = {write_head, write_line, write_call, write_gap, write_missing};
    Writer writer = {.out = out, .listing = listing, .named = named, .columns.report = report};
    source_pages_walk(report->summary->profile, listing, &report->search, report->context, &style,
                      &writer);
    if (writer.name == NULL)
        return;
    fputc('\n', out);
    stock_write_total(out, report, writer.annotated, "events annotated");
}
