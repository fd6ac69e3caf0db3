/* Tables as columns of JSON. */
#include "render/html/data.h"

#include "analysis/names/spellings.h"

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
static void write_column(Json *json, const char *key, const HtmlRows *rows, size_t column,
                         size_t width)
{
    json_array(json, key);
    for (size_t at = column; at < rows->count;) {
        size_t zeros = 0;
        while (at + zeros * width < rows->count && rows->items[at + zeros * width] == 0)
            zeros++;
        if (zeros >= MIN_ZERO_RUN)
            json_integers(json, NULL, &(int64_t){(int64_t)zeros}, 1);
        else
            json_integer(json, NULL, rows->items[at]);
        at += zeros >= MIN_ZERO_RUN ? zeros * width : width;
    }
    json_end(json);
}

void html_write_table(const HtmlData *data, const char *name, HtmlRows *rows, const char *keys,
                      size_t cost_count)
{
    size_t width = cost_count + 1, column = 0;
    for (const char *at = keys; *at != '\0'; at++)
        width += *at == ' ';
    json_break(data->json);
    json_object(data->json, name);
    json_integer(data->json, "count", (int64_t)(rows->count / width));
    char *copy = memory_printf("%s", keys);
    for (char *rest = copy; rest != NULL;)
        write_column(data->json, strsep(&rest, " "), rows, column++, width);
    free(copy);
    json_array(data->json, "costs");
    for (; column < width; column++)
        write_column(data->json, NULL, rows, column, width);
    json_end(data->json);
    json_end(data->json);
    free(rows->items);
    *rows = (HtmlRows){0};
}

uint32_t html_function(const HtmlData *data, FunctionId id, Side side)
{
    return data->pairing != NULL ? data->pairing->row_of[side][id.index].index : id.index;
}

int64_t html_intern(HtmlData *data, const char *text)
{
    return interner_add_text(&data->strings, text).index;
}

int64_t html_intern_short_name(HtmlData *data, const Profile *profile, StringId name)
{
    char *brief = short_function_name(profile_text(profile, name));
    const int64_t index = html_intern(data, same_string(name, UNKNOWN_NAME) ? "" : brief);
    free(brief);
    return index;
}
