/* Cachegrind's format: self costs by file, function and line. */
#include "analysis/tables/summary_rows.h"
#include "cgprof_format.h"
#include "render/export/export.h"

#include <inttypes.h>
#include <stdlib.h>

static int compare_sites(const void *a, const void *b, void *costs)
{
    const Site *left = table_key(costs, *(const uint32_t *)a);
    const Site *right = table_key(costs, *(const uint32_t *)b);
    if (!same_string(left->file, right->file))
        return COMPARE(left->file.index, right->file.index);
    if (left->function.index != right->function.index)
        return COMPARE(left->function.index, right->function.index);
    return COMPARE(left->line, right->line);
}

static void write_costs(FILE *out, const Cost *costs, size_t count)
{
    for (size_t event = 0; event < count; event++)
        fprintf(out, " %" PRId64, costs[event]);
    fputc('\n', out);
}

static void write_header(FILE *out, const Profile *profile)
{
    const char *text = NULL;
    uint32_t cursor = 0;
    while ((text = profile_next_note(profile, NOTE_DESCRIPTION, &cursor)) != NULL)
        fprintf(out, "desc: %s\n", text);
    for (cursor = 0; (text = profile_next_note(profile, NOTE_WARNING, &cursor)) != NULL;)
        fprintf(out, "desc: Warning: %s\n", text);
    cursor = 0;
    text = profile_next_note(profile, NOTE_COMMAND, &cursor);
    fprintf(out, "cmd: %s\nevents:", text != NULL ? text : profile_text(profile, UNKNOWN_NAME));
    for (size_t event = 0; event < profile->event_count; event++)
        fprintf(out, " %s", profile_event_name(profile, event));
    fputc('\n', out);
}

static bool looks_like_id(const char *name)
{
    return name[0] == '(' && name[1] >= '0' && name[1] <= '9';
}

/* Our reader tells by a plain first function, or by this line, that the format has no ids such as
 * "(12)". */
static void guard_first_names(FILE *out, const Profile *rows, const Site *site)
{
    if (looks_like_id(profile_text(rows, site->file)) ||
        looks_like_id(profile_function_name(rows, site->function)))
        fputs("fl=" CGPROF_UNKNOWN_NAME "\n", out);
}

bool export_cachegrind(FILE *out, const Export *export, Error *error)
{
    (void)error;
    Profile rows = summary_rows(export->summary);
    uint32_t *order = table_sorted_rows(&rows.costs, compare_sites, &rows.costs);
    write_header(out, &rows);
    const Site *last = NULL;
    for (uint32_t i = 0; i < rows.costs.count; i++) {
        const Site *site = table_key(&rows.costs, order[i]);
        const Cost *costs = table_values(&rows.costs, order[i]);
        if (!costs_any(costs, rows.event_count))
            continue;
        if (last == NULL)
            guard_first_names(out, &rows, site);
        const bool new_file = last == NULL || !same_string(site->file, last->file);
        if (new_file)
            fprintf(out, "fl=%s\n", profile_text(&rows, site->file));
        if (new_file || site->function.index != last->function.index)
            fprintf(out, "fn=%s\n", profile_function_name(&rows, site->function));
        fprintf(out, "%u", site->line);
        write_costs(out, costs, rows.event_count);
        last = site;
    }
    fputs("summary:", out);
    write_costs(out, export->summary->totals, rows.event_count);
    free(order);
    summary_rows_free(&rows);
    return true;
}
