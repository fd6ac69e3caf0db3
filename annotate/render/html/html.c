/* Puts the page together. Each scope's figures are a JSON element that is parsed when chosen.
 * A page with own frames has a second element for each, with the same figures by inlined frame,
 * and a third for own lines under a focus. */
#include "render/html/html.h"

#include "analysis/compare/side.h"
#include "analysis/filter/frames.h"
#include "analysis/filter/query.h"
#include "analysis/summary/inclusive.h"
#include "analysis/tables/scopes.h"
#include "analysis/trees/library_calls.h"
#include "base/text.h"
#include "render/assets.h"
#include "render/html/data.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_SCOPES = 100,
    MAX_SCOPE_BYTES = 10000000 /* no scope is begun after this many, inlined views aside */
};

#define OPEN_DATA "<script type=\"application/json\" id="

/* The whole of each side. The old one is NULL unless it is a comparison. */
typedef struct {
    const Summary *given[SIDES];
    const Summary *inlined[SIDES]; /* NULL unless the page adds inlined frames */
    bool has_own_frames;
} Figures;

/* Inlined frames only add functions and names, so their profiles' ids serve for both. */
static const Summary *const *fullest_sides(const Figures *figures)
{
    return figures->inlined[SIDE_NEW] != NULL ? figures->inlined : figures->given;
}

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

/* The summaries of one scope. A side is NULL if it has no such scope, or if there is no base. */
typedef struct {
    const Summary *sides[SIDES];
    Summary narrowed[SIDES]; /* what `sides` points to, unless the scope is the whole */
    ScopeFilter filters[SIDES];
} ScopeSides;

static void scope_sides_init(ScopeSides *chosen, const Summary *const wholes[SIDES],
                             ScopeChoice scope)
{
    *chosen = (ScopeSides){.sides = {wholes[SIDE_OLD], wholes[SIDE_NEW]}};
    for (Side side = 0; side < SIDES; side++) {
        if (wholes[side] == NULL || (scope.thread == 0 && scope.region == NULL))
            continue;
        Error lacking;
        scope_filter_init(&chosen->filters[side], &wholes[side]->filter, scope);
        const bool exists = query_run(&chosen->narrowed[side], wholes[side]->profile,
                                      &chosen->filters[side].filter, &lacking);
        chosen->sides[side] = exists ? &chosen->narrowed[side] : NULL;
    }
}

/* A view that `adds_inlines` leaves out the heap and own lines, which the other view has. */
static bool write_side(HtmlData *data, const Summary *const sides[SIDES], Side side,
                       bool adds_inlines, Error *error)
{
    if (sides[side] == NULL) {
        json_null(data->json, NULL);
        return true;
    }
    json_object(data->json, NULL);
    bool ok = html_write_view(data, sides[side], side, error);
    if (ok && !adds_inlines)
        ok = html_write_heap(data, sides[side], side, error) &&
             (side == SIDE_OLD ||
              (html_write_own_lines(data, sides[SIDE_NEW], sides[SIDE_OLD], error) &&
               html_write_data_objects(data, sides[SIDE_NEW], error)));
    json_end(data->json);
    return ok;
}

static bool write_own_paths(FILE *out, HtmlData *data, const Summary *summary, size_t scope,
                            Error *error)
{
    fprintf(out, OPEN_DATA "\"own-paths-%zu\">", scope);
    *data->json = (Json){.out = out, .in_html = true};
    json_object(data->json, NULL);
    const bool ok = html_write_own_paths(data, summary, error);
    json_end(data->json);
    fputs("</script>\n", out);
    return ok;
}

/* Goes through memory to learn the size, since the output can be a pipe. */
static bool write_scope(FILE *out, HtmlData *data, const Figures *figures,
                        const ScopeChoices *scopes, size_t scope, bool adds_inlines, size_t *bytes,
                        Error *error)
{
    const Summary *const *wholes = adds_inlines ? figures->inlined : figures->given;
    ScopeSides chosen;
    scope_sides_init(&chosen, wholes, scopes->items[scope]);
    MemoryStream stream;
    *data->json = (Json){.out = memory_stream_open(&stream), .in_html = true};
    json_array(data->json, NULL);
    bool ok = write_side(data, chosen.sides, SIDE_NEW, adds_inlines, error) &&
              write_side(data, chosen.sides, SIDE_OLD, adds_inlines, error);
    json_end(data->json);
    char *text = memory_stream_close(&stream);
    fprintf(out, OPEN_DATA "\"%s-%zu\">%s</script>\n", adds_inlines ? "inlined" : "scope", scope,
            text);
    free(text);
    if (ok && figures->has_own_frames && wholes == fullest_sides(figures) &&
        chosen.sides[SIDE_NEW] != NULL)
        ok = write_own_paths(out, data, chosen.sides[SIDE_NEW], scope, error);
    *bytes += adds_inlines ? 0 : stream.length;
    for (Side side = 0; side < SIDES; side++)
        summary_free(&chosen.narrowed[side]);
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

static bool write_data(FILE *out, HtmlData *data, const Figures *figures,
                       const HtmlOptions *options, Error *error)
{
    const Summary *summary = figures->given[SIDE_NEW], *fullest = fullest_sides(figures)[SIDE_NEW];
    const bool adds_inlines = fullest != summary;
    const ScopeChoices scopes = scope_choices(summary);
    size_t count = 0, bytes = 0;
    bool ok = true;
    for (; ok && count < scopes.count && count < MAX_SCOPES && bytes < MAX_SCOPE_BYTES; count++)
        ok =
            write_scope(out, data, figures, &scopes, count, false, &bytes, error) &&
            (!adds_inlines || write_scope(out, data, figures, &scopes, count, true, &bytes, error));
    fputs(OPEN_DATA "\"profile\">", out);
    Json *json = data->json;
    *json = (Json){.out = out, .in_html = true};
    json_object(json, NULL);
    json_integer(json, "compared", options->base != NULL);
    json_integer(json, "estimatedPaths", data->estimate_paths);
    json_integer(json, "filtered", !filter_takes_all(&summary->filter));
    json_integer(json, "hasOwnFrames", figures->has_own_frames);
    json_integer(json, "addsInlines", adds_inlines);
    json_integer(json, "omittedScopes", (int64_t)(scopes.count - count));
    json_integer(json, "hasCalls",
                 inclusive_is_known(summary->profile) &&
                     (options->base == NULL || inclusive_is_known(options->base->profile)));
    json_integer(json, "hasData", summary->profile->data.line_size != 0);
    json_integer(json, "cutsCycles", profile_cuts_cycles(data->names));
    json_integer(json, "lacksCalls", data->names->lacks_calls);
    json_string(json, "title", options->title != NULL ? options->title : "");
    write_scope_list(json, summary->profile, scopes.items, count);
    html_write_profile(data, fullest);
    if (options->search != NULL)
        html_write_sources(data, fullest, options->search);
    json_break(json);
    json_strings(json, "strings", (const char *const *)data->strings.strings.items,
                 data->strings.strings.count);
    json_end(json);
    fputs("</script>\n", out);
    free(scopes.items);
    return ok;
}

static bool write_page(FILE *out, const Figures *figures, const HtmlOptions *options, Error *error)
{
    const Summary *const *fullest = fullest_sides(figures);
    Json json; /* starts anew in each element */
    HtmlData data = {.json = &json,
                     .names = fullest[SIDE_NEW]->profile,
                     .own_lines = table_make(sizeof(Line), 0),
                     .has_own_frames = figures->has_own_frames};
    data_typing_init(&data.typing, figures->given[SIDE_NEW]->profile,
                     &figures->given[SIDE_NEW]->filter);
    Pairing pairing;
    bool ok = true;
    if (options->base != NULL) {
        const Profile *old = fullest[SIDE_OLD]->profile, *new = fullest[SIDE_NEW]->profile;
        pairing = pairing_make((const Profile *[]){old, new}, &(Renaming){0});
        ok = side_share_events(&pairing.rows, old, new, error);
        data.pairing = &pairing;
        data.names = &pairing.rows;
    }
    data.estimate_paths = data.names->lacks_contexts;
    if (ok) {
        fprintf(out, "%s<style>\n%s</style>\n%s", asset_page_head, asset_page_css, asset_page_body);
        ok = write_data(out, &data, figures, options, error);
        fputs("<script type=\"module\">\n", out);
        write_script(out, asset_page_js);
        fputs("</script>\n", out);
    }
    data_typing_free(&data.typing);
    interner_free(&data.strings);
    table_free(&data.own_lines);
    if (options->base != NULL)
        pairing_free(&pairing);
    return ok;
}

static bool has_own_frames(const Summary *summary)
{
    return library_calls_apply(summary->profile, &summary->filter);
}

/* What --inlines would have given. Inlined frames cannot be undone, so this works on a copy. */
static bool add_inlines(Profile *copy, Summary *inlined, const Summary *summary, Error *error)
{
    Filter filter = summary->filter;
    filter.inlines = true;
    profile_copy_without_heap(copy, summary->profile);
    return query_prepare(copy, &filter, error) && query_run(inlined, copy, &filter, error);
}

bool render_html(FILE *out, const Summary *summary, const HtmlOptions *options, Error *error)
{
    const Summary *base = options->base;
    Figures figures = {
        .given = {[SIDE_OLD] = base, [SIDE_NEW] = summary},
        .has_own_frames = has_own_frames(summary) && (base == NULL || has_own_frames(base)),
    };
    /* A pattern could match other code among inlined frames, and the two views would disagree. */
    const bool adds_inlines =
        figures.has_own_frames && !summary->filter.inlines &&
        !frames_need_paths(&summary->filter) &&
        (summary->profile->copies.count > 0 || (base != NULL && base->profile->copies.count > 0));
    Profile copies[SIDES] = {0};
    Summary inlined[SIDES] = {0};
    bool ok = true;
    for (Side side = 0; ok && adds_inlines && side < SIDES; side++) {
        if (figures.given[side] == NULL)
            continue;
        ok = add_inlines(&copies[side], &inlined[side], figures.given[side], error);
        figures.inlined[side] = &inlined[side];
    }
    ok = ok && write_page(out, &figures, options, error);
    for (Side side = 0; side < SIDES; side++) {
        summary_free(&inlined[side]);
        profile_free(&copies[side]);
    }
    return ok;
}
