/* Builds a profile's tables. */
#include "model/profile.h"

#include "base/text.h"
#include "cgprof_format.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* The values of a row of runs. A part number is 0 until such a file is read. */
enum {
    RUN_PID,
    RUN_LATEST_DUMP,
    RUN_LAST_PART,
    RUN_VALUES
};

_Static_assert(sizeof(Site) == 24 && sizeof(Call) == 40 && sizeof(Jump) == 48,
               "keys must have no padding");

void profile_init(Profile *profile, unsigned detail)
{
    *profile = (Profile){
        .detail = detail,
        .functions = table_make(sizeof(Function), 0),
        .scopes = table_make(sizeof(Scope), 0),
        .costs = table_make(sizeof(Site), 0),
        .calls = table_make(sizeof(Call), CALL_COSTS),
        .jumps = table_make(sizeof(Jump), JUMP_VALUES),
        .notes = table_make(sizeof(Note), 0),
        .formulas = table_make(sizeof(StringId), 1),
        .objects = table_make(sizeof(LoadedObject), 0),
        .runs = table_make(sizeof(StringId), RUN_VALUES),
        .threads = table_make(sizeof(uint32_t), 1),
        .regions = table_make(sizeof(Region), 0),
        .copies = table_make(sizeof(InlinedCopy), COPY_VALUES),
        .inlined = table_make(sizeof(FunctionId), 0),
        .contexts = table_make(sizeof(Context), 0),
        .tree_costs = table_make(sizeof(ScopeId), 0),
        .heap = heap_records_make(),
        .data = data_records_make(),
    };
    profile->heap.by_part = detail & DETAIL_PARTS;
    interner_add_text(&profile->strings, CGPROF_UNKNOWN_NAME);
}

/* Every table outside the records of the heap and of data. */
static void visit_tables(Profile *profile, void (*visit)(Table *))
{
    Table *const tables[] = {
        &profile->functions,      &profile->scopes,         &profile->costs,
        &profile->calls,          &profile->jumps,          &profile->notes,
        &profile->formulas,       &profile->objects,        &profile->runs,
        &profile->threads,        &profile->regions,        &profile->copies,
        &profile->inlined,        &profile->contexts,       &profile->tree_costs,
        &profile->replaced.costs, &profile->replaced.calls, &profile->replaced.contexts};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        visit(tables[i]);
}

static void replace_by_copy(Table *table)
{
    *table = table_copy(table);
}

void profile_copy_without_heap(Profile *copy, const Profile *profile)
{
    *copy = *profile;
    visit_tables(copy, replace_by_copy);
    copy->strings = (Interner){0};
    for (uint32_t i = 0; i < profile->strings.strings.count; i++)
        interner_add_text(&copy->strings, profile_text(profile, (StringId){i}));
    copy->heap = heap_records_make();
    copy->data = data_records_make();
    copy->detail &= ~(unsigned)(DETAIL_HEAP | DETAIL_DATA);
}

void profile_free(Profile *profile)
{
    interner_free(&profile->strings);
    visit_tables(profile, table_free);
    heap_records_free(&profile->heap);
    data_records_free(&profile->data);
}

StringId profile_add_name(Profile *profile, const char *text, size_t length)
{
    return length == 0 ? UNKNOWN_NAME : interner_add(&profile->strings, text, length);
}

StringId profile_add_text(Profile *profile, const char *text)
{
    return profile_add_name(profile, text, strlen(text));
}

FunctionId profile_add_function(Profile *profile, Function function)
{
    return (FunctionId){table_add(&profile->functions, &function)};
}

void profile_add_note(Profile *profile, NoteKind kind, const char *text)
{
    const Note note = {kind, profile_add_text(profile, text)};
    table_add(&profile->notes, &note);
}

ScopeId profile_add_scope(Profile *profile, Scope scope)
{
    if (!(profile->detail & DETAIL_PARTS))
        scope.part = 0;
    return (ScopeId){table_add(&profile->scopes, &scope)};
}

void profile_add_run_file(Profile *profile, const char *name, RunFile file)
{
    const StringId id = profile_add_text(profile, name);
    const uint32_t known = profile->runs.count, row = table_add(&profile->runs, &id);
    int64_t *run = table_values(&profile->runs, row);
    int64_t *number = &run[file.ends_run ? RUN_LAST_PART : RUN_LATEST_DUMP];
    const bool differs = row < known && (run[RUN_PID] != (int64_t)file.pid ||
                                         (file.ends_run && *number != 0 && *number != file.number));
    run[RUN_PID] = (int64_t)file.pid;
    *number = MAX(*number, file.number);
    /* In a container every run can have the same pid. */
    if (!differs && (run[RUN_LAST_PART] == 0 || run[RUN_LATEST_DUMP] < run[RUN_LAST_PART]))
        return;
    char *text =
        memory_printf("the files of %s are from more than one run, and are added up. A "
                      "run does not remove the dumps and threads' files of an earlier one.",
                      name);
    profile_add_note(profile, NOTE_WARNING, text);
    free(text);
}

void profile_add_run_files(Profile *profile, const Profile *from)
{
    for (uint32_t row = 0; row < from->runs.count; row++) {
        const int64_t *run = table_values(&from->runs, row);
        const char *name = profile_text(from, *(const StringId *)table_key(&from->runs, row));
        for (size_t i = RUN_LATEST_DUMP; i <= RUN_LAST_PART; i++)
            if (run[i] != 0)
                profile_add_run_file(
                    profile, name,
                    (RunFile){(uint64_t)run[RUN_PID], (uint32_t)run[i], i == RUN_LAST_PART});
    }
}

void profile_add_thread(Profile *profile, uint32_t number, StringId name)
{
    const uint32_t row = table_add(&profile->threads, &number);
    if (!same_string(name, UNKNOWN_NAME))
        *table_values(&profile->threads, row) = name.index;
}

const char *profile_thread_name(const Profile *profile, uint32_t number)
{
    if (number == 0)
        return "(later threads)";
    const uint32_t row = table_find(&profile->threads, &number);
    const StringId name = {row == TABLE_NO_ROW ? 0
                                               : (uint32_t)*table_values(&profile->threads, row)};
    return same_string(name, UNKNOWN_NAME) ? "" : profile_text(profile, name);
}

bool profile_is_stand_in(const Profile *profile, FunctionId id)
{
    const char *name = profile_function_name(profile, id);
    return strcmp(name, CGPROF_ORIGIN_THREAD) == 0 || strcmp(name, CGPROF_ORIGIN_SIGNAL) == 0 ||
           strcmp(name, CGPROF_ORIGIN_COROUTINE) == 0;
}

bool profile_add_event(Profile *profile, StringId name, size_t *event, Error *error)
{
    for (*event = 0; *event < profile->event_count; ++*event)
        if (same_string(profile->events[*event], name))
            return true;
    if (profile->event_count == MAX_EVENTS)
        return FAIL(error, "there are more than %d events", MAX_EVENTS);
    profile->events[profile->event_count++] = name;
    table_widen(&profile->costs, profile->event_count);
    table_widen(&profile->contexts, profile->event_count);
    table_widen(&profile->tree_costs, profile->event_count);
    table_widen(&profile->calls, CALL_COSTS + profile->event_count);
    return true;
}

size_t profile_find_event(const Profile *profile, const char *name)
{
    for (size_t event = 0; event < profile->event_count; event++)
        if (strcmp(profile_event_name(profile, event), name) == 0)
            return event;
    return NO_EVENT;
}

/* No record names the file of an inlined function. Line tables can give a copy a stray line of its
 * caller's, so any other file wins over that of the call. */
void profile_note_copy_file(Profile *profile, uint32_t row, StringId file)
{
    const InlinedCopy *copy = table_key(&profile->copies, row);
    int64_t *values = table_values(&profile->copies, row);
    if (values[COPY_FILE] == UNKNOWN_NAME.index ||
        (values[COPY_FILE] == copy->call_file.index && !values[COPY_HAS_INNER]))
        values[COPY_FILE] = file.index;
}

FunctionId profile_add_inlined(Profile *profile, FunctionId outer, uint32_t row)
{
    const InlinedCopy *copy = table_key(&profile->copies, row);
    const StringId file = {(uint32_t)table_values(&profile->copies, row)[COPY_FILE]};
    const FunctionId id = profile_add_function(
        profile, (Function){profile_function(profile, outer)->object, file, copy->name});
    table_add(&profile->inlined, &id);
    return id;
}

Profile profile_as_read(const Profile *profile)
{
    Profile as_read = *profile;
    if (profile->replaced.costs.count == 0)
        return as_read;
    as_read.costs = profile->replaced.costs;
    as_read.calls = profile->replaced.calls;
    if (profile->replaced.contexts.count > 0)
        as_read.contexts = profile->replaced.contexts;
    as_read.inlined = table_make(sizeof(FunctionId), 0);
    return as_read;
}

bool description_is_of_one_dump(const char *text)
{
    return text_starts_with(text, "Timerange:") || text_starts_with(text, CGPROF_DESC_TRIGGER ":");
}

const char *profile_next_note(const Profile *profile, NoteKind kind, uint32_t *cursor)
{
    while (*cursor < profile->notes.count) {
        const Note *note = table_key(&profile->notes, (*cursor)++);
        if (note->kind == kind)
            return profile_text(profile, note->text);
    }
    return NULL;
}

bool profile_describes(const Profile *profile, const char *text)
{
    uint32_t cursor = 0;
    for (const char *note; (note = profile_next_note(profile, NOTE_DESCRIPTION, &cursor)) != NULL;)
        if (strstr(note, text) != NULL)
            return true;
    return false;
}

int profile_compare_functions(const Profile *profile, FunctionId a, FunctionId b)
{
    const Function *left = profile_function(profile, a), *right = profile_function(profile, b);
    int order = strcmp(profile_text(profile, left->name), profile_text(profile, right->name));
    if (order == 0)
        order = strcmp(profile_text(profile, left->file), profile_text(profile, right->file));
    if (order == 0)
        order = strcmp(profile_text(profile, left->object), profile_text(profile, right->object));
    return order;
}
