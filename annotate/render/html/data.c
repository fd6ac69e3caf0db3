/* Strings and columnar tables in JSON. */
#include "render/html/data.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    MIN_ZERO_RUN = 3 /* shorter ones take no more room in full */
};

void html_push(HtmlRows *rows, const int64_t *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ARRAY_PUSH(*rows, values[i]);
}

/* Most events are 0 in most rows, so [N] stands for N zeros. */
static void write_column(FILE *out, const HtmlRows *rows, size_t column, size_t width)
{
    fputc('[', out);
    for (size_t at = column; at < rows->count;) {
        size_t zeros = 0;
        while (at + zeros * width < rows->count && rows->items[at + zeros * width] == 0)
            zeros++;
        if (at != column)
            fputc(',', out);
        if (zeros >= MIN_ZERO_RUN)
            fprintf(out, "[%zu]", zeros);
        else
            fprintf(out, "%" PRId64, rows->items[at]);
        at += zeros >= MIN_ZERO_RUN ? zeros * width : width;
    }
    fputc(']', out);
}

void html_write_table(const HtmlData *data, const char *name, HtmlRows *rows, const char *keys,
                      size_t cost_count)
{
    size_t width = cost_count + 1, column = 0;
    for (const char *at = keys; *at != '\0'; at++)
        width += *at == ' ';
    fprintf(data->out, ",\n\"%s\":{\"count\":%zu", name, rows->count / width);
    for (const char *key = keys; *key != '\0'; key += *key == ' ') {
        const size_t length = strcspn(key, " ");
        fprintf(data->out, ",\"%.*s\":", (int)length, key);
        write_column(data->out, rows, column++, width);
        key += length;
    }
    fputs(",\"costs\":[", data->out);
    for (; column < width; column++) {
        write_column(data->out, rows, column, width);
        fputs(column + 1 < width ? "," : "", data->out);
    }
    fputs("]}", data->out);
    free(rows->items);
    *rows = (HtmlRows){0};
}

void html_write_string(const HtmlData *data, const char *before, const char *text)
{
    fprintf(data->out, "%s\"", before);
    char *copy = memory_printf("%s", text), *piece = copy;
    /* Within a script element, HTML gives a meaning only to "</" and "<!". */
    for (char *at = copy; (at = strchr(at, '<')) != NULL; at++) {
        if (at[1] != '/' && at[1] != '!')
            continue;
        *at = '\0';
        text_write(data->out, piece, SYNTAX_JSON);
        fputs("\\u003c", data->out);
        piece = at + 1;
    }
    text_write(data->out, piece, SYNTAX_JSON);
    fputc('"', data->out);
    free(copy);
}

int64_t html_intern(HtmlData *data, const char *text)
{
    return interner_add_text(&data->strings, text).index;
}
