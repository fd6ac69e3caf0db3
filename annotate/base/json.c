/* Every value goes through begin_value, which checks that it may stand where it does. */
#include "base/json.h"

#include "base/memory.h"
#include "base/text.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Within a script element, HTML gives a meaning only to "</" and "<!". */
static void write_for_html(FILE *out, const char *text)
{
    char *copy = memory_printf("%s", text), *piece = copy;
    for (char *at = copy; (at = strchr(at, '<')) != NULL; at++) {
        if (at[1] != '/' && at[1] != '!')
            continue;
        *at = '\0';
        text_write(out, piece, SYNTAX_JSON);
        fputs("\\u003c", out);
        piece = at + 1;
    }
    text_write(out, piece, SYNTAX_JSON);
    free(copy);
}

static void write_quoted(const Json *json, const char *text)
{
    putc_unlocked('"', json->out);
    if (json->in_html)
        write_for_html(json->out, text);
    else
        text_write(json->out, text, SYNTAX_JSON);
    putc_unlocked('"', json->out);
}

static void begin_value(Json *json, const char *key)
{
    assert((key != NULL) == (json->depth > 0 && json->closers[json->depth - 1] == '}'));
    assert(json->depth > 0 || !json->needs_comma);
    if (json->needs_comma)
        putc_unlocked(',', json->out);
    if (json->needs_break)
        json_newline(json);
    json->needs_comma = true;
    if (key != NULL) {
        write_quoted(json, key);
        putc_unlocked(':', json->out);
    }
}

static void begin_container(Json *json, const char *key, char opener, char closer)
{
    assert(json->depth < JSON_MAX_DEPTH);
    begin_value(json, key);
    putc_unlocked(opener, json->out);
    json->closers[json->depth++] = closer;
    json->needs_comma = false;
}

void json_object(Json *json, const char *key)
{
    begin_container(json, key, '{', '}');
}

void json_array(Json *json, const char *key)
{
    begin_container(json, key, '[', ']');
}

void json_end(Json *json)
{
    assert(json->depth > 0);
    if (json->needs_break)
        json_newline(json);
    putc_unlocked(json->closers[--json->depth], json->out);
    json->needs_comma = true;
}

void json_string(Json *json, const char *key, const char *text)
{
    begin_value(json, key);
    write_quoted(json, text);
}

void json_integer(Json *json, const char *key, int64_t value)
{
    begin_value(json, key);
    fprintf(json->out, "%" PRId64, value);
}

void json_number(Json *json, const char *key, const char *text)
{
    begin_value(json, key);
    fputs(text, json->out);
}

void json_bool(Json *json, const char *key, bool value)
{
    begin_value(json, key);
    fputs(value ? "true" : "false", json->out);
}

void json_null(Json *json, const char *key)
{
    begin_value(json, key);
    fputs("null", json->out);
}

void json_strings(Json *json, const char *key, const char *const *texts, size_t count)
{
    json_array(json, key);
    for (size_t i = 0; i < count; i++)
        json_string(json, NULL, texts[i]);
    json_end(json);
}

void json_integers(Json *json, const char *key, const int64_t *values, size_t count)
{
    json_array(json, key);
    for (size_t i = 0; i < count; i++)
        json_integer(json, NULL, values[i]);
    json_end(json);
}

void json_break(Json *json)
{
    json->needs_break = true;
}

void json_newline(Json *json)
{
    putc_unlocked('\n', json->out);
    json->needs_break = false;
}
