/* Annotated source: the self cost of each line, and under it the inclusive cost of its calls. */
#include "base/text.h"
#include "render/text/layout.h"
#include "render/text/source_pages.h"

#include <inttypes.h>

enum {
    NUMBER_WIDTH = 5
};

typedef struct {
    FILE *out;
    const TextReport *report;
    const Listing *listing;
    CostColumns columns;
    StringId file;
} Writer;

static void write_head(void *context, const SourcePage *page)
{
    Writer *writer = context;
    writer->file = page->file;
    layout_columns(&writer->columns, writer->report, &writer->report->shown);
    for (uint32_t position = page->first; position < page->end; position++)
        cost_columns_fit(&writer->columns, listing_values(writer->listing, position) + CALL_COSTS);
    terminal_heading(writer->out, "Source: ", page->path);
    if (page->newer)
        render_warning(writer->out, page->path, NEWER_TEXT);
    cost_columns_write_titles(writer->out, &writer->columns);
    fprintf(writer->out, "%*s  (=> is a call, with all that it costs)\n", NUMBER_WIDTH, "Line");
}

static void write_line(void *context, const Cost *costs, uint64_t number, const char *text)
{
    const Writer *writer = context;
    if (text == NULL)
        text = number == 0 ? "(code without a line number)"
                           : "(past the end of the file: has it changed since the build?)";
    render_announce(writer->report, (ListedRow){writer->file, (uint32_t)number, .costs = costs});
    cost_columns_write(writer->out, &writer->columns, costs, false);
    terminal_ink(writer->out, INK_FAINT);
    fprintf(writer->out, "%*" PRIu64 "%s", NUMBER_WIDTH, number, *text != '\0' ? "  " : "");
    terminal_ink(writer->out, INK_PLAIN);
    render_source_text(writer->out, text);
    fputc('\n', writer->out);
}

static void write_call(void *context, uint32_t position, const char *text)
{
    const Writer *writer = context;
    const Listing *listing = writer->listing;
    const Cost *values = listing_values(listing, position);
    int indent = 0;
    for (const char *blank = text; *blank == ' ' || *blank == '\t'; blank++)
        indent += *blank == ' ' ? 1 : TAB_WIDTH - indent % TAB_WIDTH;
    const ListingKey *key = listing_key(listing, position);
    const bool estimated = listing->estimated[listing->order[position]];
    render_announce(writer->report, (ListedRow){key->file, key->line, key->callee_after,
                                                values + CALL_COSTS, estimated});
    cost_columns_write(writer->out, &writer->columns, values + CALL_COSTS, estimated);
    fprintf(writer->out, "%*s  %*s", NUMBER_WIDTH, "", indent, "");
    const Profile *profile = writer->report->summary->profile;
    if (key->callee_after == 0)
        render_inlined_call(writer->out, profile_text(profile, key->inlined));
    else
        render_call(writer->out, profile, (FunctionId){key->callee_after - 1}, values[CALL_COUNT]);
}

static void write_gap(void *context, uint64_t next_number)
{
    (void)next_number;
    const Writer *writer = context;
    cost_columns_write(writer->out, &writer->columns, NULL, false);
    fprintf(writer->out, "%*s\n", NUMBER_WIDTH, "...");
}

static void write_missing(void *context, const char *const *names, size_t count)
{
    const Writer *writer = context;
    terminal_heading(writer->out, "Source not found (-I FOLDER or --path-map=OLD=NEW says where)",
                     "");
    for (size_t i = 0; i < count; i++)
        text_write_line(writer->out, "  ", names[i]);
}

void render_sources(FILE *out, const TextReport *report, const Listing *listing)
{
    static const PageStyle style = {write_head, write_line, write_call, write_gap, write_missing};
    Writer writer = {.out = out, .report = report, .listing = listing};
    source_pages_walk(report->summary->profile, listing, &report->search, report->context, &style,
                      &writer);
}

void render_lines_without_source(FILE *out, const TextReport *report, const Listing *listing)
{
    Writer writer = {.out = out, .report = report, .listing = listing};
    const StringId file = listing_key(listing, 0)->file;
    const char *name = profile_text(report->summary->profile, file);
    write_head(&writer, &(SourcePage){name, file, name, .end = listing->rows.count});
    for (uint32_t at = 0; at < listing->rows.count; at++) {
        const uint32_t line = listing_key(listing, at)->line;
        if (at > 0 && line == listing_key(listing, at - 1)->line)
            write_call(&writer, at, "");
        else
            write_line(&writer, listing_values(listing, at) + CALL_COSTS, line, "");
    }
}
