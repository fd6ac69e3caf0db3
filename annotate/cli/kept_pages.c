/* Against a revision there are two profiles, and the page is that of cgprof html --base. A baseline
 * file has no profile, so its page has the report's tables and a link to this run's own page. */
#include "cli/kept_pages.h"

#include "analysis/filter/query.h"
#include "analysis/summary/load.h"
#include "base/output.h"
#include "cli/report.h"
#include "render/gate/page.h"
#include "render/html/html.h"
#include "run/keep.h"

#include <stdlib.h>

/* Leaves *found false, and loads nothing, if the folder has no profile of that name. */
static bool load(Loaded *loaded, const char *folder, const char *name, bool *found, Error *error)
{
    KeptProfiles paths = keep_list(folder, name);
    *found = paths.count > 0;
    profile_init(&loaded->profile, HTML_DETAIL);
    const bool ok = !*found || (load_profiles(&loaded->profile, paths.items, error) &&
                                query_run(&loaded->summary, &loaded->profile, &(Filter){0}, error));
    keep_list_free(&paths);
    return ok;
}

static bool write_profile_page(const char *path, const Summary *summary, const HtmlOptions *options,
                               Error *error)
{
    Output output;
    if (!output_open(&output, path, error))
        return false;
    if (render_html(output.stream, summary, options, error))
        return output_commit(&output, error);
    output_discard(&output);
    return false;
}

static bool write_tables(const char *path, const Outcome *outcome, const char *link, Error *error)
{
    Output output;
    if (!output_open(&output, path, error))
        return false;
    render_gate_page(output.stream, outcome, link);
    return output_commit(&output, error);
}

static bool write_pages(const char *folder, const Outcome *outcome, char *const paths[2],
                        const char *source_map, Error *error)
{
    const char *name = outcome->benchmark->name;
    char *base_folder = memory_printf("%s/" KEEP_BASE_FOLDER, folder);
    Loaded now = {0}, base = {0};
    bool has_profile = false, has_base = false;
    bool ok = load(&now, folder, name, &has_profile, error) &&
              (!outcome->is_against_revision || load(&base, base_folder, name, &has_base, error));
    const SourcePath search = {.maps = &source_map, .map_count = source_map != NULL};
    const HtmlOptions options = {has_base ? &base.summary : NULL, &search, name};
    if (ok && has_profile)
        ok = write_profile_page(paths[!has_base], &now.summary, &options, error);
    if (ok && !(has_profile && has_base))
        ok = write_tables(paths[0], outcome, has_profile ? text_base_name(paths[1]) : NULL, error);
    loaded_free(&now);
    loaded_free(&base);
    free(base_folder);
    return ok;
}

bool kept_pages_write(const char *folder, const Outcomes *outcomes, const char *source_map,
                      Error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < outcomes->count; i++) {
        Outcome *outcome = &outcomes->items[i];
        char *const paths[] = {keep_path(folder, outcome->benchmark->name, ".html"),
                               keep_path(folder, outcome->benchmark->name, ".profile.html")};
        const bool is_clear = keep_clear(paths[0], error) && keep_clear(paths[1], error);
        if (outcome->verdict == VERDICT_REGRESSED &&
            (ok = is_clear && write_pages(folder, outcome, paths, source_map, error)))
            ARRAY_PUSH(outcome->notes, memory_printf("The comparison is in %s", paths[0]));
        free(paths[0]);
        free(paths[1]);
    }
    return ok;
}
