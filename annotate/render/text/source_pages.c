/* Reads each source file once, in step with the listing. */
#include "render/text/source_pages.h"

#include <stdlib.h>

typedef struct {
    const Listing *listing;
    const PageStyle *style;
    void *writer;
    uint32_t next, end; /* the file's positions that are still to visit */
} Walk;

static uint32_t next_line(const Walk *walk)
{
    return listing_key(walk->listing, walk->next)->line;
}

static void visit_costed_line(Walk *walk, const char *text)
{
    const uint32_t line = next_line(walk);
    walk->style->line(walk->writer, listing_values(walk->listing, walk->next) + CALL_COSTS, line,
                      text);
    for (walk->next++; walk->next < walk->end && next_line(walk) == line; walk->next++)
        walk->style->call(walk->writer, walk->next, text != NULL ? text : "");
}

static void visit_lines(Walk *walk, Source *source, uint32_t context)
{
    if (next_line(walk) == 0)
        visit_costed_line(walk, NULL);
    uint64_t last_visited = 0, context_end = 0;
    for (uint64_t number = 1; walk->next < walk->end || number <= context_end; number++) {
        const char *text = source_next_line(source);
        if (text == NULL)
            break;
        if (number > context_end && number + context < next_line(walk))
            continue;
        if (number > last_visited + 1)
            walk->style->gap(walk->writer, number);
        last_visited = number;
        if (walk->next < walk->end && number == next_line(walk)) {
            visit_costed_line(walk, text);
            context_end = number + context;
        } else {
            walk->style->line(walk->writer, NULL, number, text);
        }
    }
    while (walk->next < walk->end)
        visit_costed_line(walk, NULL);
}

void source_pages_walk(const Profile *profile, const Listing *listing, const SourcePath *search,
                       uint32_t context, const PageStyle *style, void *writer)
{
    Walk walk = {listing, style, writer, 0, 0};
    ARRAY(const char *) missing = {0};
    for (; walk.next < listing->rows.count; walk.next = walk.end) {
        const StringId file = listing_key(listing, walk.next)->file;
        while (walk.end < listing->rows.count &&
               same_string(listing_key(listing, walk.end)->file, file))
            walk.end++;
        const char *name = profile_text(profile, file);
        Source source;
        if (!source_open(&source, name, search)) {
            ARRAY_PUSH(missing, name);
            continue;
        }
        style->begin(writer,
                     &(SourcePage){name, file, source.path, source_is_newer(source.path, search),
                                   walk.next, walk.end});
        visit_lines(&walk, &source, context);
        source_close(&source);
    }
    if (missing.count > 0)
        style->missing(writer, missing.items, missing.count);
    free(missing.items);
}
