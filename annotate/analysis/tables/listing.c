/* Regroups a summary's lines by file. Several functions can share a line, by inlining. */
#include "analysis/tables/listing.h"

#include "analysis/names/spellings.h"
#include "model/cycle_model.h"

#include <stdlib.h>

typedef struct {
    const Summary *summary;
    const Table *rows;
    const Cost *heat; /* by the StringId of a file */
    size_t column;    /* what orders the calls of one line */
} Order;

static bool is_line(const ListingKey *key)
{
    return key->callee_after == 0 && same_string(key->inlined, UNKNOWN_NAME);
}

static int compare_rows(const void *a, const void *b, void *context)
{
    const Order *order = context;
    const uint32_t left_row = *(const uint32_t *)a, right_row = *(const uint32_t *)b;
    const ListingKey *left = table_key(order->rows, left_row),
                     *right = table_key(order->rows, right_row);
    const int by_heat = COMPARE(order->heat[right->file.index], order->heat[left->file.index]);
    if (by_heat != 0)
        return by_heat;
    const int by_line =
        summary_compare_lines(order->summary, &(Line){.file = left->file, .line = left->line},
                              &(Line){.file = right->file, .line = right->line});
    if (by_line != 0)
        return by_line;
    if (is_line(left) || is_line(right))
        return COMPARE(is_line(right), is_line(left));
    const int by_cost = COMPARE(table_values(order->rows, right_row)[order->column],
                                table_values(order->rows, left_row)[order->column]);
    if (left->callee_after == 0 || right->callee_after == 0)
        return by_cost != 0 ? by_cost : COMPARE(left->callee_after, right->callee_after);
    return by_cost != 0 ? by_cost
                        : profile_compare_functions(order->summary->profile,
                                                    (FunctionId){left->callee_after - 1},
                                                    (FunctionId){right->callee_after - 1});
}

bool *listing_files(const Summary *summary, const FunctionId *functions, size_t count)
{
    bool *chosen = memory_zeroed(summary->function_count, sizeof *chosen);
    bool *files = memory_zeroed(summary->profile->strings.strings.count, sizeof *files);
    for (size_t i = 0; i < count; i++) {
        chosen[functions[i].index] = true;
        files[profile_function(summary->profile, functions[i])->file.index] = true;
    }
    for (uint32_t row = 0; row < summary->lines.count; row++) {
        const Line *line = table_key(&summary->lines, row);
        files[line->file.index] |= chosen[line->function.index];
    }
    files[UNKNOWN_NAME.index] = false;
    free(chosen);
    return files;
}

static Cost *line_costs(Table *rows, const Line *line)
{
    return table_add_values(rows, &(ListingKey){.file = line->file, .line = line->line}) +
           CALL_COSTS;
}

typedef struct {
    Table *rows;
    const Profile *profile;
    const bool *files, *scopes;
    bool *is_cut;       /* by FunctionId: the filter has dropped some of its rows */
    Interner seen;      /* short names */
    Table first_names;  /* one of `seen` -> the first full name that has it */
    StringId *shown_as; /* by the StringId of a full name: that first one, once needed */
    Table latest_sites; /* a row of `rows` -> the last site that was added to it */
} Inlining;

/* Inlined code is shown by its short name, so overloads and instances share a row. */
static StringId shown_name(Inlining *inlining, StringId name)
{
    StringId *shown = &inlining->shown_as[name.index];
    if (!same_string(*shown, UNKNOWN_NAME))
        return *shown;
    const StringId short_name =
        interner_take(&inlining->seen, short_function_name(profile_text(inlining->profile, name)));
    int64_t *first = table_add_values(&inlining->first_names, &short_name);
    if (*first == 0)
        *first = name.index;
    return *shown = (StringId){(uint32_t)*first};
}

/* Charges each inlined call on the way to a site. One that is there twice, by recursion, counts
 * once. */
static bool add_inlined_site(Inlining *inlining, const Site *site, const Cost *costs)
{
    const Profile *profile = inlining->profile;
    Table *rows = inlining->rows;
    if (!inlining->scopes[site->scope.index] || inlining->is_cut[site->function.index])
        return true;
    bool ok = true;
    for (uint32_t number = profile_scope(profile, site->scope)->inlined; number != 0;) {
        const InlinedCopy *copy = table_key(&profile->copies, number - 1);
        number = copy->parent;
        if (!inlining->files[copy->call_file.index])
            continue;
        line_costs(rows, &(Line){.file = copy->call_file, .line = copy->call_line});
        const uint32_t row = table_add(rows, &(ListingKey){copy->call_file, copy->call_line, 0,
                                                           shown_name(inlining, copy->name)});
        int64_t *latest = table_add_values(&inlining->latest_sites, &row);
        if (*latest != (intptr_t)site)
            ok &= costs_add(table_values(rows, row) + CALL_COSTS, costs, profile->event_count);
        *latest = (intptr_t)site;
    }
    return ok;
}

/* --focus and --ignore leave the summary only the lines and calls whose cost is all kept. */
static void find_cut_functions(Inlining *inlining, const Summary *summary)
{
    const Profile *profile = summary->profile;
    for (uint32_t row = 0; row < profile->costs.count; row++) {
        const Site *site = table_key(&profile->costs, row);
        const Line line = {site->function, site->file, site->line};
        inlining->is_cut[site->function.index] |=
            inlining->scopes[site->scope.index] &&
            table_find(&summary->lines, &line) == TABLE_NO_ROW;
    }
    for (uint32_t row = 0; row < profile->calls.count; row++) {
        const Call *call = table_key(&profile->calls, row);
        const Site *site = &call->site;
        const LineCall key = {{site->function, site->file, site->line}, call->callee};
        inlining->is_cut[site->function.index] |=
            inlining->scopes[site->scope.index] &&
            profile_scope(profile, site->scope)->inlined != 0 &&
            table_find(&summary->line_calls, &key) == TABLE_NO_ROW;
    }
}

static bool add_inlined(Table *rows, const Summary *summary, const bool *files, const bool *scopes)
{
    const Profile *profile = summary->profile;
    Inlining inlining = {
        .rows = rows,
        .profile = profile,
        .files = files,
        .scopes = scopes,
        .is_cut = memory_zeroed(profile->functions.count, sizeof(bool)),
        .first_names = table_make(sizeof(StringId), 1),
        .shown_as = memory_zeroed(profile->strings.strings.count, sizeof(StringId)),
        .latest_sites = table_make(sizeof(uint32_t), 1),
    };
    if (filter_narrows(&summary->filter) || summary->from_contexts)
        find_cut_functions(&inlining, summary);
    bool ok = true;
    for (uint32_t row = 0; row < profile->costs.count; row++)
        ok &= add_inlined_site(&inlining, table_key(&profile->costs, row),
                               table_values(&profile->costs, row));
    for (uint32_t row = 0; row < profile->calls.count; row++)
        ok &= add_inlined_site(&inlining, table_key(&profile->calls, row),
                               table_values(&profile->calls, row) + CALL_COSTS);
    free(inlining.is_cut);
    free(inlining.shown_as);
    interner_free(&inlining.seen);
    table_free(&inlining.first_names);
    table_free(&inlining.latest_sites);
    return ok;
}

static bool add_lines_and_calls(Listing *listing, const Summary *summary, const bool *files)
{
    Table *rows = &listing->rows;
    listing->estimated = memory_zeroed(rows->count + (size_t)summary->lines.count +
                                           2 * (size_t)summary->line_calls.count,
                                       sizeof(bool));
    bool ok = true;
    for (uint32_t row = 0; row < summary->lines.count; row++) {
        const Line *line = table_key(&summary->lines, row);
        if (files[line->file.index])
            ok &= costs_add(line_costs(rows, line), table_values(&summary->lines, row),
                            summary->lines.width);
    }
    for (uint32_t row = 0; row < summary->line_calls.count; row++) {
        const LineCall *call = table_key(&summary->line_calls, row);
        if (!files[call->line.file.index])
            continue;
        line_costs(rows, &call->line); /* a call always has its line above it */
        const uint32_t added = table_add(rows, &(ListingKey){call->line.file, call->line.line,
                                                             call->callee.index + 1, UNKNOWN_NAME});
        ok &= costs_add(table_values(rows, added), table_values(&summary->line_calls, row),
                        rows->width);
        listing->estimated[added] |=
            summary_call_is_estimated(summary, call->line.function, call->callee);
    }
    return ok;
}

bool listing_build_files(Listing *listing, const Summary *summary, const bool *files,
                         const OwnLines *own, const Metric *key, Error *error)
{
    const Profile *profile = summary->profile;
    Table *rows = &listing->rows;
    *rows = table_make(sizeof(ListingKey), summary->line_calls.width);
    Cost *heat = memory_zeroed(profile->strings.strings.count, sizeof *heat);
    Selection selection;
    bool ok = filter_select(&summary->filter, profile, &selection, error), fits = true;
    if (ok && own != NULL && own->known) {
        for (uint32_t row = 0; row < own->lines.count; row++) {
            const Cost value = metric_value(key, table_values(&own->lines, row));
            fits &= costs_add(&heat[((const OwnLine *)table_key(&own->lines, row))->file.index],
                              &value, 1);
        }
        fits &= add_inlined(rows, summary, files, selection.scopes);
    }
    ok = ok && ((add_lines_and_calls(listing, summary, files) && fits) ||
                FAIL(error, COST_OVERFLOW_TEXT));
    const size_t lead = profile_lead_event(profile);
    const size_t column = CALL_COSTS + (key->event == lead ? lead : 0);
    listing->order = table_sorted_rows(rows, compare_rows, &(Order){summary, rows, heat, column});
    selection_free(&selection);
    free(heat);
    return ok;
}

void listing_free(Listing *listing)
{
    table_free(&listing->rows);
    free(listing->order);
    free(listing->estimated);
}
