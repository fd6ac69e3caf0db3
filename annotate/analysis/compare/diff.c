/* Sets the two sides against each other. */
#include "analysis/compare/diff.h"

#include "analysis/compare/line_pairs.h"
#include "model/architecture.h"

#include <stdlib.h>

static bool choose_events(Diff *diff, const Summary summaries[SIDES], Error *error)
{
    Profile *rows = &diff->pairing.rows;
    for (Side side = 0; side < SIDES; side++) {
        const Profile *profile = summaries[side].profile;
        for (size_t i = 0, event = 0; i < profile->event_count; i++) {
            const char *name = profile_event_name(profile, i);
            if (profile_find_event(summaries[!side].profile, name) == NO_EVENT)
                ARRAY_PUSH(diff->lone_events[side], name);
            else if (!profile_add_event(rows, profile_add_text(rows, name), &event, error))
                return false;
        }
    }
    return rows->event_count > 0 || FAIL(error, "the profiles have no event in common");
}

/* The architecture can be implied, and has a warning of its own. */
static bool is_setting(NoteKind kind, const char *text)
{
    return kind == NOTE_COMMAND || (kind == NOTE_DESCRIPTION && !description_is_of_one_dump(text) &&
                                    architecture_in_description(text) == NULL);
}

/* Cachegrind pads its descriptions with blanks, and an empty one says nothing. */
static StringId add_setting(Profile *rows, NoteKind kind, const char *text)
{
    char *copy = memory_printf("%s%s", kind == NOTE_COMMAND ? "Command: " : "", text);
    size_t length = 0;
    for (const char *at = copy; *at != '\0'; at++)
        if (*at != ' ' || (at[1] != ' ' && at[1] != '\0'))
            copy[length++] = *at;
    const bool empty = length == 0 || copy[length - 1] == ':';
    const StringId name = profile_add_name(rows, copy, empty ? 0 : length);
    free(copy);
    return name;
}

static void compare_notes(Diff *diff, const Summary summaries[SIDES])
{
    Table settings = table_make(sizeof(StringId), SIDES);
    for (Side side = 0; side < SIDES; side++) {
        const Profile *profile = summaries[side].profile;
        for (uint32_t row = 0; row < profile->notes.count; row++) {
            const Note *note = table_key(&profile->notes, row);
            const char *text = profile_text(profile, note->text);
            if (note->kind == NOTE_WARNING)
                ARRAY_PUSH(diff->warnings[side], text);
            if (is_setting(note->kind, text)) {
                const StringId name = add_setting(&diff->pairing.rows, note->kind, text);
                table_add_values(&settings, &name)[side] = !same_string(name, UNKNOWN_NAME);
            }
        }
    }
    for (uint32_t row = 0; row < settings.count; row++) {
        const int64_t *has = table_values(&settings, row);
        const StringId *name = table_key(&settings, row);
        TextList *lone = &diff->lone_settings[has[SIDE_NEW]];
        if (has[SIDE_OLD] != has[SIDE_NEW])
            ARRAY_PUSH(*lone, profile_text(&diff->pairing.rows, *name));
    }
    table_free(&settings);
    const Profile *old = summaries[SIDE_OLD].profile, *new = summaries[SIDE_NEW].profile;
    Error differs;
    if (!architectures_comparable(old, new, &differs) ||
        !cycle_models_comparable(old, new, &differs))
        ARRAY_PUSH(diff->warnings[SIDE_NEW],
                   interner_keep(&diff->pairing.rows.strings, differs.text));
}

static void list_functions(Diff *diff)
{
    for (uint32_t i = 0; i < diff->pairing.rows.functions.count; i++) {
        Change self = {.function = {i}}, inclusive = self;
        for (Side side = 0; side < SIDES; side++) {
            const FunctionSummary *function = &diff->sides[side].functions[i];
            self.costs[side] = function->present ? function->self : NULL;
            inclusive.costs[side] = function->present ? function->inclusive : NULL;
            inclusive.estimated |= function->estimated;
        }
        ARRAY_PUSH(diff->changes[CHANGES_SELF], self);
        if (!profile_is_stand_in(&diff->pairing.rows, self.function))
            ARRAY_PUSH(diff->changes[CHANGES_INCLUSIVE], inclusive);
    }
}

static void list_calls(Diff *diff)
{
    for (Side side = 0; side < SIDES; side++) {
        const Table *edges = &diff->sides[side].edges, *others = &diff->sides[!side].edges;
        for (uint32_t row = 0; row < edges->count; row++) {
            const Edge *edge = table_key(edges, row);
            const uint32_t other = table_find(others, edge);
            Change change = {.function = edge->caller, .callee = edge->callee};
            change.costs[side] = table_values(edges, row) + CALL_COUNT;
            if (other != TABLE_NO_ROW)
                change.costs[!side] = table_values(others, other) + CALL_COUNT;
            if (side == SIDE_OLD || other == TABLE_NO_ROW)
                ARRAY_PUSH(diff->changes[CHANGES_CALLS], change);
        }
    }
}

void diff_list_lines(ChangeList *changes, const Table *const tables[SIDES])
{
    const LinePairs pairs = line_pairs_find(tables);
    for (size_t i = 0; i < pairs.count; i++) {
        Change change = {0};
        for (Side side = 0; side < SIDES; side++) {
            const uint32_t row = pairs.items[i].rows[side];
            if (row == TABLE_NO_ROW)
                continue;
            const Line *line = table_key(tables[side], row);
            change.function = line->function;
            change.file = line->file;
            change.lines[side] = line->line;
            change.costs[side] = table_values(tables[side], row);
        }
        ARRAY_PUSH(*changes, change);
    }
    free(pairs.items);
}

bool diff_build(Diff *diff, const Summary summaries[SIDES], const Renaming *renaming, Error *error)
{
    const Summary *old = &summaries[SIDE_OLD], *new = &summaries[SIDE_NEW];
    *diff =
        (Diff){.pairing = pairing_make((const Profile *[]){old->profile, new->profile}, renaming)};
    if (!substitution_check(renaming->files, error) ||
        !substitution_check(renaming->functions, error) || !choose_events(diff, summaries, error))
        return false;
    for (Side side = 0; side < SIDES; side++) {
        if (!side_build(&diff->sides[side], &summaries[side], &diff->pairing, side, false))
            return FAIL(error, COST_OVERFLOW_TEXT);

        diff->totals.costs[side] = diff->sides[side].totals;
    }
    diff->cycles = cycle_columns_find(&diff->pairing.rows);
    compare_notes(diff, summaries);
    list_functions(diff);
    /* Calls and lines are compared only if both files have them. */
    if (!old->from_baseline && (old->profile->calls.count == 0 || new->profile->calls.count == 0))
        diff->changes[CHANGES_INCLUSIVE].count = 0;
    else if (!old->from_contexts && !new->from_contexts && !filter_narrows(&old->filter))
        list_calls(diff);
    if (diff->sides[SIDE_OLD].lines.count > 0 && diff->sides[SIDE_NEW].lines.count > 0 &&
        !filter_narrows(&old->filter))
        diff_list_lines(
            &diff->changes[CHANGES_LINES],
            (const Table *[]){&diff->sides[SIDE_OLD].lines, &diff->sides[SIDE_NEW].lines});
    return true;
}

/* Inlining differs from build to build, so own lines are aligned within their whole file. */
static bool pair_own_lines(Diff *diff, const OwnLines *own, const Profile *profile, Side side)
{
    Profile *rows = &diff->pairing.rows;
    diff->own_lines[side] = table_make(sizeof(Line), rows->event_count + 1);
    const SideEvents events = side_events_make(rows, profile);
    bool ok = true;
    for (uint32_t row = 0; row < own->lines.count; row++) {
        const OwnLine *line = table_key(&own->lines, row);
        const Cost *costs = table_values(&own->lines, row);
        if (line->line == 0 || !costs_any(costs, own->lines.width))
            continue;
        const StringId file = diff->pairing.file_of[side][line->file.index];
        const Line key = {profile_add_function(rows, (Function){.file = file}), file, line->line};
        Cost *sums = table_add_values(&diff->own_lines[side], &key);
        ok &= side_events_add(&events, sums, costs);
        sums[rows->event_count] |= own->facts.items[row].estimated;
    }
    return ok;
}

bool diff_add_given_lines(Diff *diff, const Summary summaries[SIDES], const OwnLines own[SIDES],
                          Error *error)
{
    if (!own[SIDE_OLD].known || !own[SIDE_NEW].known)
        return true;
    for (Side side = 0; side < SIDES; side++)
        if (!pair_own_lines(diff, &own[side], summaries[side].profile, side))
            return FAIL(error, COST_OVERFLOW_TEXT);
    ChangeList *changes = &diff->changes[CHANGES_OWN_LINES];
    diff_list_lines(changes,
                    (const Table *[]){&diff->own_lines[SIDE_OLD], &diff->own_lines[SIDE_NEW]});
    for (size_t i = 0; i < changes->count; i++) {
        Change *change = &changes->items[i];
        for (Side side = 0; side < SIDES; side++)
            change->estimated |= change->costs[side] != NULL &&
                                 change->costs[side][diff->pairing.rows.event_count] != 0;
    }
    return true;
}

bool diff_add_own_lines(Diff *diff, const Summary summaries[SIDES], Error *error)
{
    OwnLines own[SIDES] = {0};
    const bool ok = own_lines_build(&own[SIDE_OLD], &summaries[SIDE_OLD], error) &&
                    own_lines_build(&own[SIDE_NEW], &summaries[SIDE_NEW], error) &&
                    diff_add_given_lines(diff, summaries, own, error);
    for (Side side = 0; side < SIDES; side++)
        own_lines_free(&own[side]);
    return ok;
}

void diff_free(Diff *diff)
{
    for (Side side = 0; side < SIDES; side++) {
        table_free(&diff->own_lines[side]);
        table_free(&diff->data[side]);
        summary_free(&diff->sides[side]);
        free(diff->lone_events[side].items);
        free(diff->lone_settings[side].items);
        free(diff->warnings[side].items);
    }
    for (ChangeKind kind = 0; kind < CHANGE_KINDS; kind++)
        free(diff->changes[kind].items);
    pairing_free(&diff->pairing);
}
