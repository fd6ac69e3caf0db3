/* The source text of the HTML report: what is near a line that ran, own files first, and
 * then the hottest. */
#include "base/text.h"
#include "render/html/data.h"

#include <stdlib.h>
#include <string.h>

enum {
    CONTEXT_LINES = 12,
    MAX_SOURCE_BYTES = 5000000 /* no file is begun after this many */
};

typedef struct {
    StringId file;
    uint32_t line;
} WantedLine;

enum {
    FILE_IS_OWN,
    FILE_COST,
    FILE_LAST_LINE,
    FILE_VALUES
};

typedef struct {
    Table files;  /* StringId -> FILE_VALUES */
    Table places; /* WantedLine */
} Wanted;

static void want_lines(Wanted *wanted, const Table *lines, bool has_self_costs)
{
    for (uint32_t row = 0; row < lines->count; row++) {
        const Line *line = table_key(lines, row);
        if (line->line == 0)
            continue;
        table_add(&wanted->places, &(WantedLine){line->file, line->line});
        int64_t *file = table_add_values(&wanted->files, &line->file);
        costs_add(&file[FILE_COST], table_values(lines, row), has_self_costs);
        if (line->line > file[FILE_LAST_LINE])
            file[FILE_LAST_LINE] = line->line;
    }
}

static int compare_files(const void *a, const void *b, void *files)
{
    const int64_t *left = table_values(files, *(const uint32_t *)a);
    const int64_t *right = table_values(files, *(const uint32_t *)b);
    const int by_owner = COMPARE(right[FILE_IS_OWN], left[FILE_IS_OWN]);
    return by_owner != 0 ? by_owner : COMPARE(right[FILE_COST], left[FILE_COST]);
}

static NumberText key_of(int64_t number)
{
    NumberText key;
    snprintf(key.text, sizeof key.text, "%lld", (long long)number);
    return key;
}

/* Returns the bytes of text written. */
static size_t write_lines(const HtmlData *data, const Wanted *wanted, uint32_t row, Source *source)
{
    const StringId *file = table_key(&wanted->files, row);
    const int64_t end = table_values(&wanted->files, row)[FILE_LAST_LINE] + CONTEXT_LINES;
    size_t bytes = 0;
    int64_t until = 0;
    for (int64_t number = 1 - CONTEXT_LINES; number <= end; number++) {
        const WantedLine ahead = {*file, (uint32_t)(number + CONTEXT_LINES)};
        if (table_find(&wanted->places, &ahead) != TABLE_NO_ROW)
            until = number + CONTEXT_LINES + CONTEXT_LINES;
        if (number < 1)
            continue;
        const char *text = source_next_line(source);
        if (text == NULL)
            break;
        if (number > until)
            continue;
        json_string(data->json, key_of(number).text, text);
        bytes += strlen(text) + 1;
    }
    return bytes;
}

void html_write_sources(HtmlData *data, const Summary *summary, const SourcePath *search)
{
    Wanted wanted = {table_make(sizeof(StringId), FILE_VALUES), table_make(sizeof(WantedLine), 0)};
    want_lines(&wanted, &data->own_lines, false);
    for (uint32_t row = 0; row < wanted.files.count; row++)
        table_values(&wanted.files, row)[FILE_IS_OWN] = true;
    want_lines(&wanted, &summary->lines, true);
    want_lines(&wanted, &summary->line_calls, false);
    uint32_t *order = table_sorted_rows(&wanted.files, compare_files, &wanted.files);
    size_t bytes = 0, written = 0;
    json_break(data->json);
    json_object(data->json, "sources");
    for (uint32_t i = 0; i < wanted.files.count; i++) {
        const StringId *file = table_key(&wanted.files, order[i]);
        const char *name = profile_text(summary->profile, *file);
        Source source;
        if (!source_open(&source, name, search))
            continue;
        const bool fits = bytes < MAX_SOURCE_BYTES;
        if (written++ > 0)
            json_break(data->json);
        json_object(data->json, key_of(html_intern(data, name)).text);
        json_integer(data->json, "newer", source_is_newer(source.path, search));
        json_integer(data->json, "omitted", !fits);
        json_object(data->json, "lines");
        if (fits)
            bytes += write_lines(data, &wanted, order[i], &source);
        json_end(data->json);
        json_end(data->json);
        source_close(&source);
    }
    json_end(data->json);
    free(order);
    table_free(&wanted.files);
    table_free(&wanted.places);
}
