/* Annotated source: the self cost of each line, and under it the inclusive cost of its calls. */
#include "base/text.h"
#include "render/columns.h"
#include "render/text_report.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    NUMBER_WIDTH = 5,
    TAB_WIDTH = 8
};

/* The listing of one file. */
typedef struct {
    FILE *out;
    const Profile *profile;
    const Listing *listing;
    uint32_t next, end; /* its positions in the listing that are still to write */
    CostColumns columns;
} Page;

static void write_source_text(FILE *out, const char *text)
{
    char *copy = memory_printf("%s", text);
    size_t column = 0;
    for (char *rest = copy; rest != NULL;) {
        const char *piece = strsep(&rest, "\t");
        text_write(out, piece, SYNTAX_PLAIN);
        column += strlen(piece);
        const size_t padding = rest != NULL ? TAB_WIDTH - column % TAB_WIDTH : 0;
        fprintf(out, "%*s", (int)padding, "");
        column += padding;
    }
    free(copy);
}

static void write_line(const Page *page, const Cost *costs, uint64_t number, const char *text)
{
    cost_columns_write(page->out, &page->columns, costs, false);
    fprintf(page->out, "%*" PRIu64 "%s", NUMBER_WIDTH, number, *text != '\0' ? "  " : "");
    write_source_text(page->out, text);
    fputc('\n', page->out);
}

static void write_call(const Page *page, int indent)
{
    const Listing *listing = page->listing;
    const Cost *values = listing_values(listing, page->next);
    const FunctionId callee = {listing_key(listing, page->next)->callee_after - 1};
    cost_columns_write(page->out, &page->columns, values + CALL_COSTS,
                       listing->estimated[listing->order[page->next]]);
    fprintf(page->out, "%*s  %*s=> ", NUMBER_WIDTH, "", indent, "");
    text_write(page->out,
               profile_text(page->profile, profile_function(page->profile, callee)->name),
               SYNTAX_PLAIN);
    fprintf(page->out, " (%s call%s)\n", text_count(values[CALL_COUNT]).text,
            values[CALL_COUNT] == 1 ? "" : "s");
}

static uint32_t next_line(const Page *page)
{
    return listing_key(page->listing, page->next)->line;
}

/* Writes the next line that has costs, and its calls. */
static void write_costed_line(Page *page, const char *text)
{
    const uint32_t line = next_line(page);
    int indent = 0;
    for (const char *blank = text; *blank == ' ' || *blank == '\t'; blank++)
        indent += *blank == ' ' ? 1 : TAB_WIDTH - indent % TAB_WIDTH;
    write_line(page, listing_values(page->listing, page->next) + CALL_COSTS, line, text);
    for (page->next++; page->next < page->end && next_line(page) == line; page->next++)
        write_call(page, indent);
}

static void write_lines(Page *page, Source *source, uint32_t context)
{
    if (next_line(page) == 0)
        write_costed_line(page, "(code without a line number)");
    uint64_t last_written = 0, context_end = 0;
    for (uint64_t number = 1; page->next < page->end || number <= context_end; number++) {
        const char *text = source_next_line(source);
        if (text == NULL)
            break;
        const bool more = page->next < page->end;
        if (number > context_end && number + context < next_line(page))
            continue;
        if (last_written != 0 && number > last_written + 1) {
            cost_columns_write(page->out, &page->columns, NULL, false);
            fprintf(page->out, "%*s\n", NUMBER_WIDTH, "...");
        }
        last_written = number;
        if (more && number == next_line(page)) {
            write_costed_line(page, text);
            context_end = number + context;
        } else {
            write_line(page, NULL, number, text);
        }
    }
    while (page->next < page->end)
        write_costed_line(page, "(past the end of the file: has it changed since the build?)");
}

static void write_page(Page *page, const TextReport *report, Source *source, uint32_t context)
{
    cost_columns_init(&page->columns, &report->shown, report->summary->totals);
    for (uint32_t position = page->next; position < page->end; position++)
        cost_columns_fit(&page->columns, listing_values(page->listing, position) + CALL_COSTS);
    text_write_line(page->out, "\n-- Source: ", source->path);
    cost_columns_write_titles(page->out, &page->columns);
    fprintf(page->out, "%*s  (=> is a call, with all that it costs)\n", NUMBER_WIDTH, "Line");
    write_lines(page, source, context);
}

void render_sources(FILE *out, const TextReport *report, const Listing *listing,
                    const SourcePath *search, uint32_t context)
{
    Page page = {.out = out, .profile = report->summary->profile, .listing = listing};
    ARRAY(const char *) missing = {0};
    for (; page.next < listing->rows.count && !ferror(out); page.next = page.end) {
        const StringId file = listing_key(listing, page.next)->file;
        while (page.end < listing->rows.count &&
               same_string(listing_key(listing, page.end)->file, file))
            page.end++;
        const char *name = profile_text(page.profile, file);
        Source source;
        if (source_open(&source, name, search)) {
            write_page(&page, report, &source, context);
            source_close(&source);
        } else {
            ARRAY_PUSH(missing, name);
        }
    }
    if (missing.count > 0)
        fputs("\n-- Source not found (-I FOLDER adds a place to look)\n", out);
    for (size_t i = 0; i < missing.count; i++)
        text_write_line(out, "  ", missing.items[i]);
    free(missing.items);
}
