/* The JSON inside the HTML report: its tables, and the parts that write them. page/query/types.js
 * describes the result. Each part writes members of an open object. */
#ifndef ANNOTATE_RENDER_HTML_DATA_H
#define ANNOTATE_RENDER_HTML_DATA_H

#include "analysis/compare/pairing.h"
#include "analysis/summary/summary.h"
#include "base/json.h"
#include "read/source.h"

#include <stdio.h>

typedef struct {
    Json *json;
    const Profile *names;   /* whose functions and events the page shows */
    const Pairing *pairing; /* NULL unless it is a comparison */
    Interner strings;       /* the page's string table */
    bool estimate_paths;
} HtmlData;

/* Rows of equal width, one after the other. */
typedef ARRAY(int64_t) HtmlRows;

#define HTML_PUSH(rows, ...)                                                                       \
    html_push(rows, (const int64_t[]){__VA_ARGS__}, COUNT_OF(((const int64_t[]){__VA_ARGS__})))
void html_push(HtmlRows *rows, const int64_t *values, size_t count);

/* Writes the rows as columns, and empties them. `keys` names the first columns, with spaces
 * between; `cost_count` more follow. */
void html_write_table(const HtmlData *data, const char *name, HtmlRows *rows, const char *keys,
                      size_t cost_count);

/* The text's place in the string table. */
int64_t html_intern(HtmlData *data, const char *text);

/* The functions, metrics and notes. Notes come from `profile`. */
void html_write_profile(HtmlData *data, const Profile *profile);

/* One whole object: the figures of a summary of one side. */
bool html_write_view(HtmlData *data, const Summary *summary, Side side, Error *error);

/* Nothing if the profile has no heap data. */
bool html_write_heap(HtmlData *data, const Summary *summary, Side side, Error *error);

/* The text around the summary's lines. */
void html_write_sources(HtmlData *data, const Summary *summary, const SourcePath *search);

#endif
