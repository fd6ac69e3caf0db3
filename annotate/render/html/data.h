/* The JSON inside the HTML report: its tables, and the parts that write them. page/query/types.js
 * describes the result. Each part writes members of an open object. */
#ifndef ANNOTATE_RENDER_HTML_DATA_H
#define ANNOTATE_RENDER_HTML_DATA_H

#include "analysis/compare/pairing.h"
#include "analysis/data/typing.h"
#include "analysis/summary/summary.h"
#include "base/json.h"
#include "read/source.h"

#include <stdio.h>

enum {
    HTML_MAX_TREE_NODES = 150000
};

typedef struct {
    Json *json;
    const Profile *names;   /* whose functions and events the page shows */
    const Pairing *pairing; /* NULL unless it is a comparison */
    Interner strings;       /* the page's string table */
    Table own_lines;        /* Line: those written so far, whose text is wanted */
    DataTyping typing;      /* of the new side, for all scopes */
    bool estimate_paths;
    bool has_own_frames; /* library_calls_apply, to both sides */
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

/* Likewise for the short form of a function's name, which is empty for the unknown one. */
int64_t html_intern_short_name(HtmlData *data, const Profile *profile, StringId name);

/* The page's number for a function of one side. */
uint32_t html_function(const HtmlData *data, FunctionId id, Side side);

/* The functions, metrics and notes. The summary has the inlined frames, if the page has any. */
void html_write_profile(HtmlData *data, const Summary *summary);

/* Nothing without the cycle model's events. The profile is the one that names the core. */
void html_write_cycle_model(const HtmlData *data, const Profile *profile);

/* The costs of functions, calls, lines and paths, from a summary of one side. */
bool html_write_view(HtmlData *data, const Summary *summary, Side side, Error *error);

/* Nothing if the profile has no heap data. */
bool html_write_heap(HtmlData *data, const Summary *summary, Side side, Error *error);

/* Nothing if the profile has no data profile. */
bool html_write_data_objects(HtmlData *data, const Summary *summary, Error *error);

/* Nothing if the summary has no own lines. `base` is NULL unless there is one to compare with. */
bool html_write_own_lines(HtmlData *data, const Summary *summary, const Summary *base,
                          Error *error);

/* What own lines need to follow a focus. Nothing if they cannot, or if the tree is too large. */
bool html_write_own_paths(HtmlData *data, const Summary *summary, Error *error);

/* The text around the summary's lines, and around own lines, which a filter can leave it without.
 */
void html_write_sources(HtmlData *data, const Summary *summary, const SourcePath *search);

#endif
