/* Decides whether a profile fits a merge, and keeps what the merged file says about itself. */
#include "analysis/merge/merge.h"

#include "analysis/merge/rows.h"
#include "model/architecture.h"
#include "model/cycle_model.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_COMMANDS = 10
};

static Table sums_for(const Table *table)
{
    return table_make(table->key_size, table->width * sizeof(Exact) / sizeof(Cost));
}

void merge_init(Merge *merge, unsigned detail)
{
    *merge = (Merge){.builds = table_make(sizeof(StringId), 1)};
    profile_init(&merge->result, detail);
    interner_add(&merge->file_names, "", 0);
}

void merge_free(Merge *merge)
{
    profile_free(&merge->result);
    Table *const tables[] = {&merge->costs,    &merge->calls,      &merge->jumps,
                             &merge->contexts, &merge->heap_sites, &merge->builds};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        table_free(tables[i]);
    for (DataTable i = 0; i < DATA_TABLES; i++)
        table_free(&merge->data[i]);
    interner_free(&merge->file_names);
    free(merge->timeline.bytes);
}

static StringId keep_name(Merge *merge, const Profile *profile, StringId name)
{
    return profile_add_text(&merge->result, profile_text(profile, name));
}

static bool take_events(Merge *merge, const Profile *profile, const char *file, Error *error)
{
    Profile *result = &merge->result;
    merge->first_file = interner_add_text(&merge->file_names, file);
    for (size_t i = 0, event = 0; i < profile->event_count; i++)
        if (!profile_add_event(result, keep_name(merge, profile, profile->events[i]), &event,
                               error))
            return false;
    merge->costs = sums_for(&result->costs);
    merge->calls = sums_for(&result->calls);
    merge->jumps = sums_for(&result->jumps);
    merge->contexts = sums_for(&result->contexts);
    merge->heap_sites = sums_for(&result->heap.sites);
    for (DataTable i = 0; i < DATA_TABLES; i++)
        merge->data[i] = sums_for(&result->data.tables[i]);
    return true;
}

static bool check_has_events(const Profile *of, const char *of_file, const Profile *other,
                             const char *other_file, Error *error)
{
    for (size_t i = 0; i < of->event_count; i++) {
        const char *name = profile_event_name(of, i);
        if (profile_find_event(other, name) == NO_EVENT)
            return FAIL(error,
                        "the events differ: %s has %s, and %s does not. Profile every run with "
                        "the same options.",
                        of_file, name, other_file);
    }
    return true;
}

static bool check_events(const Merge *merge, const Profile *profile, const char *file, Error *error)
{
    const char *first = interner_text(&merge->file_names, merge->first_file);
    return check_has_events(&merge->result, first, profile, file, error) &&
           check_has_events(profile, file, &merge->result, first, error);
}

static bool check_cycle_model(const Merge *merge, const Profile *profile, const char *file,
                              Error *error)
{
    if (cycle_models_agree(&merge->result, profile, error))
        return true;
    error_prefix(error, "%s", file);
    error_append(error, ". Profile every run with the same cgprof and the same --core.");
    return false;
}

static bool check_architecture(const Merge *merge, const Profile *profile, const char *file,
                               Error *error)
{
    if (architectures_agree(profile, profile, error) &&
        architectures_agree(&merge->result, profile, error))
        return true;
    error_prefix(error, "%s", file);
    error_append(error, ". Merge the runs of each architecture apart.");
    return false;
}

static bool take_line_size(Merge *merge, const Profile *profile, const char *file, Error *error)
{
    uint32_t *known = &merge->result.data.line_size;
    const uint32_t size = profile->data.line_size;
    merge->some_lack_data |= size == 0 && profile->costs.count > 0;
    if (*known == 0)
        *known = size;
    return size == 0 || size == *known ||
           FAIL(error, "%s: " DATA_LINE_SIZES_TEXT, file, *known, size);
}

static bool check_addresses(Merge *merge, const Profile *profile, const char *file, Error *error)
{
    bool found = false;
    for (uint32_t row = 0; row < profile->costs.count && !found; row++)
        found = ((const Site *)table_key(&profile->costs, row))->address != 0;
    StringId *example = found ? &merge->with_addresses : &merge->without_addresses;
    if (example->index == 0 && profile->costs.count > 0)
        *example = interner_add_text(&merge->file_names, file);
    return merge->with_addresses.index == 0 || merge->without_addresses.index == 0 ||
           FAIL(error, "%s has addresses, and %s has none. --no-addresses merges them by line.",
                interner_text(&merge->file_names, merge->with_addresses),
                interner_text(&merge->file_names, merge->without_addresses));
}

static LoadedObject keep_object(Merge *merge, const Profile *profile, uint32_t row)
{
    const LoadedObject *object = table_key(&profile->objects, row);
    return (LoadedObject){keep_name(merge, profile, object->path),
                          keep_name(merge, profile, object->build_id)};
}

/* Refuses two builds of one object if there are addresses, which differ from build to build. */
static bool add_objects(Merge *merge, const Profile *profile, const char *file, Error *error)
{
    Profile *result = &merge->result;
    for (uint32_t row = 0; merge->with_addresses.index != 0 && row < profile->objects.count;
         row++) {
        const LoadedObject object = keep_object(merge, profile, row);
        const uint32_t known = table_find(&merge->builds, &object.path);
        if (known == TABLE_NO_ROW || table_find(&result->objects, &object) != TABLE_NO_ROW)
            continue;
        const StringId other = {(uint32_t)*table_values(&merge->builds, known)};
        return FAIL(error,
                    "%s and %s are of different builds of %s, so their addresses do not match. "
                    "Profile one build, or merge by line with --no-addresses.",
                    interner_text(&merge->file_names, other), file,
                    profile_text(result, object.path));
    }
    for (uint32_t row = 0; row < profile->objects.count; row++) {
        const LoadedObject object = keep_object(merge, profile, row);
        table_add(&result->objects, &object);
        int64_t *first = table_add_values(&merge->builds, &object.path);
        if (*first == 0)
            *first = interner_add_text(&merge->file_names, file).index;
    }
    return true;
}

/* Leaves out what would grow with the number of files. */
static void add_notes(Merge *merge, const Profile *profile)
{
    for (uint32_t row = 0; row < profile->notes.count; row++) {
        const Note *note = table_key(&profile->notes, row);
        const char *text = profile_text(profile, note->text);
        const uint32_t before = merge->result.notes.count;
        if (note->kind == NOTE_COMMAND && merge->commands < MAX_COMMANDS) {
            profile_add_note(&merge->result, note->kind, text);
            merge->commands += merge->result.notes.count - before;
        } else if (note->kind == NOTE_WARNING ||
                   (note->kind == NOTE_DESCRIPTION && !description_is_of_one_dump(text))) {
            profile_add_note(&merge->result, note->kind, text);
        }
    }
    profile_add_run_files(&merge->result, profile);
}

static void add_traits(Merge *merge, const Profile *profile)
{
    Profile *result = &merge->result;
    result->foreign |= profile->foreign;
    result->implies_x86_64 |= profile->implies_x86_64;
    result->mixes_threads |= profile->mixes_threads;
    result->lacks_contexts |= profile->lacks_contexts;
    result->lacks_places |= profile->lacks_places;
    result->lacks_calls |= profile->lacks_calls;
    if (result->lacks_calls && (merge->calls.count > 0 || profile->calls.count > 0))
        profile_add_note(result, NOTE_WARNING, PARTIAL_CALLS_WARNING);
    merge->some_have_trees |= profile->contexts.count > 0;
    merge->some_have_jumps |= profile->jumps.count > 0;
    merge->some_lack_jumps |= !same_string(profile->without_jumps, UNKNOWN_NAME);
    merge->some_lack_heap |= profile->heap.parts.count == 0 && profile->costs.count > 0;
    if (profile->heap.parts.count > 0 && profile->heap.parts.items[0].number > 1)
        profile_add_note(
            result, NOTE_DOUBT,
            "some files are later dumps of a process. Each file counts as a run, so "
            "their heap peaks and live blocks add up; --combine-dumps=yes avoids that.");
}

bool merge_add(Merge *merge, const Profile *profile, const char *file, Exact weight, Error *error)
{
    if (!check_architecture(merge, profile, file, error))
        return false;
    const bool fits = merge->first_file.index == 0 ? take_events(merge, profile, file, error)
                                                   : check_events(merge, profile, file, error);
    if (!fits || !check_cycle_model(merge, profile, file, error) ||
        !take_line_size(merge, profile, file, error) ||
        !check_addresses(merge, profile, file, error) || !add_objects(merge, profile, file, error))
        return false;
    add_notes(merge, profile);
    add_traits(merge, profile);
    return merge_add_rows(merge, profile, weight) ||
           FAIL(error, "%s: with the factor %s, " COST_OVERFLOW_TEXT ". Use smaller weights.", file,
                weight_text(weight).text);
}

void merge_finish(Merge *merge)
{
    Profile *result = &merge->result;
    profile_add_note(result, NOTE_DESCRIPTION, CGPROF_DESC_TRIGGER ": cgprof merge");
    if (merge->some_have_trees && result->lacks_contexts)
        profile_add_note(result, NOTE_DOUBT,
                         "only some profiles have calling contexts, so the result has none");
    if (merge->some_have_jumps && merge->some_lack_jumps) {
        profile_add_note(result, NOTE_DOUBT,
                         "only some profiles have jumps, so the result's are of those runs alone");
        profile_add_note(result, NOTE_DESCRIPTION, PARTIAL_JUMPS_NOTE);
    }
    if (merge->timeline.count > 0 && merge->some_lack_heap)
        profile_add_note(
            result, NOTE_DOUBT,
            "only some profiles have heap data, so the result's is of those runs alone");
    if (result->data.line_size != 0 && merge->some_lack_data)
        profile_add_note(
            result, NOTE_DOUBT,
            "only some runs had --data=yes, so the result's objects are of those alone");
    if (merge->timeline.count > 0)
        profile_add_note(result, NOTE_DESCRIPTION,
                         "Heap: the peak is the weighted sum of the runs' peaks");
    merge_round(merge);
}
