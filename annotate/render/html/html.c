/* Puts the page together. Each scope's figures are a JSON element that is parsed when chosen. */
#include "render/html/html.h"

#include "analysis/compare/side.h"
#include "analysis/filter/query.h"
#include "analysis/summary/inclusive.h"
#include "analysis/tables/scopes.h"
#include "base/text.h"
#include "render/assets.h"
#include "render/html/data.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_SCOPES = 100,
    MAX_SCOPE_BYTES = 10000000 /* no scope is begun after this many */
};

#define OPEN_DATA "<script type=\"application/json\" id="

/* The scripts are modules with distinct top-level names, so they join into one once their imports
 * and the word "export" are gone. */
static void write_script(FILE *out, const char *text)
{
    while (*text != '\0') {
        if (text_starts_with(text, "import "))
            text += strcspn(text, ";") + 1;
        else if (text_starts_with(text, "export "))
            text += strlen("export ");
        const size_t length = strcspn(text, "\n");
        fprintf(out, "%.*s\n", (int)length, text);
        text += length + (text[length] == '\n');
    }
}

/* Writes null if the profile has no such scope. */
static bool write_side(HtmlData *data, const Summary *whole, ScopeChoice scope, Side side,
                       Error *error)
{
    if (scope.thread == 0 && scope.region == NULL)
        return html_write_view(data, whole, side, error);
    ScopeFilter narrowed;
    scope_filter_init(&narrowed, &whole->filter, scope);
    Summary summary;
    bool ok = true;
    if (query_run(&summary, whole->profile, &narrowed.filter, error))
        ok = html_write_view(data, &summary, side, error);
    else
        json_null(data->json, NULL);
    summary_free(&summary);

    return ok;
}

/* Goes through memory to learn the size, since the output can be a pipe. */
static bool write_scope(FILE *out, HtmlData *data, const Summary *const sides[SIDES],
                        ScopeChoice scope, size_t *bytes, Error *error)
{
    MemoryStream stream;
    *data->json = (Json){.out = memory_stream_open(&stream), .in_html = true};
    json_array(data->json, NULL);
    const bool ok =
        write_side(data, sides[SIDE_NEW], scope, SIDE_NEW, error) &&
        (sides[SIDE_OLD] == NULL || write_side(data, sides[SIDE_OLD], scope, SIDE_OLD, error));
    json_end(data->json);
    char *text = memory_stream_close(&stream);
    fprintf(out, "%s</script>\n", text);
    free(text);
    *bytes += stream.length;
    return ok;
}

static void write_scope_list(Json *json, const Profile *profile, const ScopeChoice *scopes,
                             size_t count)
{
    json_array(json, "scopes");
    for (size_t i = 0; i < count; i++) {
        json_object(json, NULL);
        json_integer(json, "thread", scopes[i].thread);
        json_string(json, "threadName", profile_thread_name(profile, scopes[i].thread));
        json_string(json, "region", scopes[i].region != NULL ? scopes[i].region : "");
        json_end(json);
    }
    json_end(json);
}

static bool write_data(FILE *out, HtmlData *data, const Summary *summary,
                       const HtmlOptions *options, Error *error)
{
    const Summary *const sides[SIDES] = {[SIDE_OLD] = options->base, [SIDE_NEW] = summary};
    const ScopeChoices scopes = scope_choices(summary);
    size_t count = 0, bytes = 0;
    bool ok = true;
    for (; ok && count < scopes.count && count < MAX_SCOPES && bytes < MAX_SCOPE_BYTES; count++) {
        fprintf(out, OPEN_DATA "\"scope-%zu\">", count);
        ok = write_scope(out, data, sides, scopes.items[count], &bytes, error);
    }
    fputs(OPEN_DATA "\"profile\">", out);
    Json *json = data->json;
    *json = (Json){.out = out, .in_html = true};
    json_object(json, NULL);
    json_integer(json, "compared", options->base != NULL);
    json_integer(json, "estimatedPaths", data->estimate_paths);
    json_integer(json, "filtered", !filter_takes_all(&summary->filter));
    json_integer(json, "omittedScopes", (int64_t)(scopes.count - count));
    json_integer(json, "hasCalls",
                 inclusive_is_known(summary->profile) &&
                     (options->base == NULL || inclusive_is_known(options->base->profile)));
    json_integer(json, "cutsCycles", profile_cuts_cycles(data->names));
    json_integer(json, "lacksCalls", data->names->lacks_calls);
    json_string(json, "title", options->title != NULL ? options->title : "");
    write_scope_list(json, summary->profile, scopes.items, count);
    html_write_profile(data, summary->profile);
    if (options->search != NULL)
        html_write_sources(data, summary, options->search);
    json_break(json);
    json_strings(json, "strings", (const char *const *)data->strings.strings.items,
                 data->strings.strings.count);
    json_end(json);
    fputs("</script>\n", out);
    free(scopes.items);
    return ok;
}

bool render_html(FILE *out, const Summary *summary, const HtmlOptions *options, Error *error)
{
    Json json; /* starts anew in each element */
    HtmlData data = {.json = &json, .names = summary->profile};
    Pairing pairing;
    bool ok = true;
    if (options->base != NULL) {
        const Profile *old = options->base->profile;
        pairing = pairing_make((const Profile *[]){old, summary->profile}, &(Renaming){0});
        ok = side_share_events(&pairing.rows, old, summary->profile, error);
        data.pairing = &pairing;
        data.names = &pairing.rows;
    }
    data.estimate_paths = data.names->lacks_contexts;
    if (ok) {
        fprintf(out, "%s<style>\n%s</style>\n%s", asset_page_head, asset_page_css, asset_page_body);
        ok = write_data(out, &data, summary, options, error);
        fputs("<script type=\"module\">\n", out);
        write_script(out, asset_page_js);
        fputs("</script>\n", out);
    }
    interner_free(&data.strings);
    if (options->base != NULL)
        pairing_free(&pairing);
    return ok;
}
