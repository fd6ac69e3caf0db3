/* The own lines of a summary, their changes since a base and their paths, as the HTML report's
 * tables. */
#include "analysis/compare/diff.h"
#include "analysis/filter/frames.h"
#include "analysis/own/own_paths.h"
#include "render/html/data.h"

#include <stdlib.h>

/* A comparison shows only the events that both sides have. NULL is all 0. */
static void push_costs(HtmlRows *rows, const SideEvents *events, const Cost *costs)
{
    for (size_t event = 0; event < events->count; event++)
        HTML_PUSH(rows, costs != NULL ? costs[events->sources[event]] : 0);
}

static void write_tables(HtmlData *data, const Profile *profile, const OwnLines *own)
{
    const SideEvents events = side_events_make(data->names, profile);
    HtmlRows rows = {0};
    for (uint32_t row = 0; row < own->lines.count; row++) {
        const OwnLine *line = table_key(&own->lines, row);
        if (costs_any(table_values(&own->lines, row), own->lines.width))
            table_add(&data->own_lines, &(Line){.file = line->file, .line = line->line});
        HTML_PUSH(&rows, html_intern(data, profile_text(profile, line->file)), line->line,
                  html_intern_short_name(data, profile, own->facts.items[row].function),
                  own->facts.items[row].estimated);
        push_costs(&rows, &events, table_values(&own->lines, row));
    }
    html_write_table(data, "ownLines", &rows, "file line name estimated", events.count);

    for (uint32_t row = 0; row < own->spending.count; row++) {
        const Spending *key = table_key(&own->spending, row);
        const Cost *costs = table_values(&own->spending, row);
        if (key->name == 0 || !costs_any(costs, own->spending.width))
            continue;
        HTML_PUSH(&rows, key->line,
                  html_intern(data, interner_text(&own->names, (StringId){key->name})));
        push_costs(&rows, &events, costs);
    }
    html_write_table(data, "ownSpending", &rows, "row name", events.count);

    HTML_PUSH(&rows, 0);
    push_costs(&rows, &events, own->remainder);
    push_costs(&rows, &events, own->unplaced);
    html_write_table(data, "ownRemainder", &rows, "id", 2 * events.count);
}

static bool write_changes(HtmlData *data, const Summary *summary, const Summary *base, Error *error)
{
    const Summary sides[SIDES] = {[SIDE_OLD] = *base, [SIDE_NEW] = *summary};
    Diff diff;
    const bool ok =
        diff_build(&diff, sides, &(Renaming){0}, error) && diff_add_own_lines(&diff, sides, error);
    const ChangeList *changes = &diff.changes[CHANGES_OWN_LINES];
    if (ok && changes->count > 0) {
        const Profile *paired = &diff.pairing.rows;
        const SideEvents events = side_events_make(data->names, paired);
        HtmlRows rows = {0};
        for (size_t i = 0; i < changes->count; i++) {
            const Change *change = &changes->items[i];
            HTML_PUSH(&rows, html_intern(data, profile_text(paired, change->file)),
                      change->lines[SIDE_NEW], change->lines[SIDE_OLD], change->estimated);
            push_costs(&rows, &events, change->costs[SIDE_NEW]);
            push_costs(&rows, &events, change->costs[SIDE_OLD]);
        }
        html_write_table(data, "ownChanges", &rows, "file line oldLine estimated",
                         2 * events.count);
    }
    diff_free(&diff);
    return ok;
}

bool html_write_own_lines(HtmlData *data, const Summary *summary, const Summary *base, Error *error)
{
    OwnLines own;
    bool ok = own_lines_build(&own, summary, error);
    if (ok && own.known) {
        write_tables(data, summary->profile, &own);
        ok = base == NULL || write_changes(data, summary, base, error);
    }
    own_lines_free(&own);
    return ok;
}

static void write_spending_keys(HtmlData *data, const Profile *profile, const OwnLines *own)
{
    HtmlRows rows = {0};
    HTML_PUSH(&rows, 0, 0, 0, 0);
    for (uint32_t row = 0; row < own->spending.count; row++) {
        const Spending *key = table_key(&own->spending, row);
        const OwnLine *line = table_key(&own->lines, key->line);
        HTML_PUSH(&rows, html_intern(data, profile_text(profile, line->file)), line->line,
                  html_intern_short_name(data, profile, own->facts.items[key->line].function),
                  html_intern(data, interner_text(&own->names, (StringId){key->name})));
    }
    html_write_table(data, "spending", &rows, "file line name spentOn", 0);
}

static void write_paths(HtmlData *data, const Summary *summary, const OwnPaths *paths)
{
    const SideEvents events = side_events_make(data->names, summary->profile);
    Frame *frames = frames_classify(summary->profile, &summary->filter);
    HtmlRows rows = {0};
    HTML_PUSH(&rows, 0, 0, 0, 0, 0, 0);
    push_costs(&rows, &events, NULL);
    for (size_t i = 0; i < paths->paths.count; i++) {
        const OwnPath *path = &paths->paths.items[i];
        HTML_PUSH(&rows, path->parent,
                  html_function(data, frames[path->function.index].row, SIDE_NEW), path->spending,
                  path->contexts, path->is_unplaced, path->is_doubtful);
        push_costs(&rows, &events, path->self);
    }
    html_write_table(data, "paths", &rows, "parent fn spending contexts unplaced doubtful",
                     events.count);

    for (uint32_t row = 0; row < paths->weights.count; row++) {
        const OwnWeight *key = table_key(&paths->weights, row);
        HTML_PUSH(&rows, html_function(data, frames[key->function.index].row, SIDE_NEW),
                  key->spending);
        push_costs(&rows, &events, table_values(&paths->weights, row));
    }
    html_write_table(data, "weights", &rows, "fn spending", events.count);
    free(frames);
}

bool html_write_own_paths(HtmlData *data, const Summary *summary, Error *error)
{
    OwnPaths paths;
    const bool ok = own_paths_build(&paths, summary, error);
    if (ok && paths.paths.count > 0 && paths.paths.count <= HTML_MAX_TREE_NODES) {
        write_spending_keys(data, summary->profile, &paths.own);
        write_paths(data, summary, &paths);
    }
    own_paths_free(&paths);
    return ok;
}
