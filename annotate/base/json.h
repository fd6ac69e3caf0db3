/* The one JSON writer. It places the commas, escapes every key and string, and streams: nothing is
 * kept in memory. A `key` names a member of an object, and is NULL anywhere else. */
#ifndef ANNOTATE_BASE_JSON_H
#define ANNOTATE_BASE_JSON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum {
    JSON_MAX_DEPTH = 16 /* parsers limit nesting, so trees are written flat */
};

/* Start with `Json json = {.out = out}`. */
typedef struct {
    FILE *out;
    bool in_html; /* within a script element, which no string may end */
    /* The rest is private. */
    bool needs_comma, needs_break;
    size_t depth;
    char closers[JSON_MAX_DEPTH];
} Json;

void json_object(Json *json, const char *key);
void json_array(Json *json, const char *key);
/* Closes the innermost object or array. */
void json_end(Json *json);

void json_string(Json *json, const char *key, const char *text);
void json_integer(Json *json, const char *key, int64_t value);
/* The text must be a number by JSON's rules. */
void json_number(Json *json, const char *key, const char *text);
void json_bool(Json *json, const char *key, bool value);
void json_null(Json *json, const char *key);
/* Whole arrays. */
void json_strings(Json *json, const char *key, const char *const *texts, size_t count);
void json_integers(Json *json, const char *key, const int64_t *values, size_t count);

/* Starts a new line for whatever comes next, after its comma. */
void json_break(Json *json);
/* Ends the line now. */
void json_newline(Json *json);

#endif
