/* Adds the profile's objects up by name, and their uses by own line. */
#include "analysis/data/steps.h"

#include "analysis/names/spellings.h"
#include "base/text.h"
#include "cgprof_format.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

enum {
    LAYOUT_SHARE = 5000, /* an object gets layouts if it has one in this many misses */
    HEADROOM = 8         /* so that a few values can be added to each other */
};

typedef struct {
    uint64_t address;
    DataKind kind;
    CodeLine line;
    StringId name, file;
} ObjectKey;

const char *data_kind_name(DataKind kind)
{
    static const char *const names[] = {"heap", "global", "stack", "other"};
    return names[kind];
}

const char *use_value_event(UseValue value)
{
    static const char *const events[USE_VALUES] = {[USE_READS] = "Dr",
                                                   [USE_WRITES] = "Dw",
                                                   [USE_READ_MISSES] = "D1mr",
                                                   [USE_WRITE_MISSES] = "D1mw",
                                                   [USE_LAST_READ_MISSES] = "DLmr",
                                                   [USE_LAST_WRITE_MISSES] = "DLmw",
                                                   [USE_STALLS] = "StallMem"};
    return events[value];
}

char *code_line_name(const Profile *profile, CodeLine line)
{
    if (line.line != 0)
        return memory_printf("%s:%u", text_base_name(profile_text(profile, line.file)), line.line);
    return same_string(line.function, UNKNOWN_NAME)
               ? memory_printf("(small uses)")
               : short_function_name(profile_text(profile, line.function));
}

const char *data_object_type(const ObjectSummary *object)
{
    const LayoutSummary *first = object->layouts.items;
    return first != NULL && first->type != NULL &&
                   2 * use_misses(first->values) >= use_misses(object->values)
               ? first->type->name
               : NULL;
}

bool data_object_is_falsely_shared(const ObjectSummary *object)
{
    return object->sharing[SHARING_FALSE].contended >= LEAST_CONTENDED_WRITES;
}

int use_values_compare(const Cost *a, const Cost *b)
{
    return use_misses(a) != use_misses(b) ? COMPARE(use_misses(b), use_misses(a))
                                          : COMPARE(use_accesses(b), use_accesses(a));
}

Cost data_run_total(const DataBuild *build, const char *name)
{
    const size_t event = profile_find_event(build->profile, name);
    return event != NO_EVENT ? build->data->summary->totals[event] : 0;
}

static bool sums_fit(const DataRecords *records)
{
    for (DataTable table = 0; table < DATA_TABLES; table++) {
        const Table *rows = &records->tables[table];
        Cost sums[USE_VALUES] = {0};
        for (uint32_t row = 0; row < rows->count; row++)
            if (!costs_add(sums, table_values(rows, row), rows->width))
                return false;
        for (size_t i = 0; i < rows->width; i++)
            if (sums[i] > INT64_MAX / HEADROOM)
                return false;
    }
    return true;
}

static char *name_object(const Profile *profile, const ObjectKey *key)
{
    if (key->kind == DATA_HEAP)
        return code_line_name(profile, key->line);
    return key->kind == DATA_STACK ? memory_printf("stack of thread %" PRIu64, key->address)
                                   : memory_printf("%s", profile_text(profile, key->name));
}

static void add_objects(DataBuild *build)
{
    DataSummary *data = build->data;
    const Table *objects = &build->profile->data.tables[DATA_OBJECTS];
    Table keys = table_make(sizeof(ObjectKey), 0);
    for (uint32_t row = 0; row < objects->count; row++) {
        const DataObject *from = table_key(objects, row);
        ObjectKey key = {from->address, from->kind, .name = from->name, .file = from->file};
        if (from->kind == DATA_HEAP)
            key.line = data_places_line(&build->places, &from->at);
        build->owners[row] = table_add(&keys, &key);
        if (build->owners[row] == data->objects.count)
            ARRAY_PUSH(
                data->objects,
                ((ObjectSummary){key.kind, data_keep_text(data, name_object(build->profile, &key)),
                                 key.line, key.file, .smallest = from->smallest}));
        ObjectSummary *object = &data->objects.items[build->owners[row]];
        object->smallest = MIN(object->smallest, from->smallest);
        object->largest = MAX(object->largest, from->largest);
        costs_add(object->blocks, table_values(objects, row), OBJECT_VALUES);
    }
    table_free(&keys);
}

static void add_uses(DataBuild *build)
{
    const Table *uses = &build->profile->data.tables[DATA_USES];
    for (uint32_t row = 0; row < uses->count; row++) {
        const DataUse *use = table_key(uses, row);
        if (!data_places_keep(&build->places, &use->at))
            continue;
        ObjectSummary *object = &build->data->objects.items[build->owners[use->object]];
        ARRAY_PUSH(object->uses, row);
        use_values_add(object->values, table_values(uses, row));
        use_values_add(build->data->totals, table_values(uses, row));
        build->site_misses[use->object] += use_misses(table_values(uses, row));
    }
}

static void add_offsets(DataBuild *build)
{
    const Table *runs = &build->profile->data.tables[DATA_OFFSETS];
    for (uint32_t row = 0; row < runs->count; row++) {
        const DataOffsets *run = table_key(runs, row);
        ObjectSummary *object = &build->data->objects.items[build->owners[run->object]];
        if (object->smallest != object->largest || object->largest > CGPROF_DATA_MAX_COUNTED_SIZE)
            continue;
        while (object->offsets.count < object->largest)
            ARRAY_PUSH(object->offsets, 0);
        for (size_t at = run->first; at < MIN((size_t)run->first + run->length, object->largest);
             at++)
            object->offsets.items[at] += *table_values(runs, row);
    }
}

static int compare_line_rows(const void *a, const void *b, void *lines)
{
    return use_values_compare(table_values(lines, *(const uint32_t *)a),
                              table_values(lines, *(const uint32_t *)b));
}

static void add_lines(DataBuild *build, ObjectSummary *object)
{
    const Table *uses = &build->profile->data.tables[DATA_USES];
    Table lines = table_make(sizeof(CodeLine), USE_VALUES);
    for (size_t i = 0; i < object->uses.count; i++) {
        const DataUse *use = table_key(uses, object->uses.items[i]);
        const CodeLine line = data_places_access_line(&build->places, &use->at);
        use_values_add(table_add_values(&lines, &line), table_values(uses, object->uses.items[i]));
    }
    uint32_t *rows = table_sorted_rows(&lines, compare_line_rows, &lines);
    for (uint32_t i = 0; i < lines.count; i++) {
        LineSummary line = {.line = *(const CodeLine *)table_key(&lines, rows[i])};
        use_values_add(line.values, table_values(&lines, rows[i]));
        ARRAY_PUSH(object->lines, line);
    }
    free(rows);
    table_free(&lines);
}

static void explain_object(DataBuild *build, ObjectSummary *object)
{
    DataSummary *data = build->data;
    const Cost misses = use_misses(object->values);
    add_lines(build, object);
    data->named += object->kind != DATA_OTHER || *object->name != '(' ? misses : 0;
    if (build->typing == NULL)
        return;
    if (misses > use_misses(data->totals) / LAYOUT_SHARE || is_contended(object))
        data_add_layouts(build, object);
    for (size_t i = 0; i < object->layouts.count; i++) {
        const LayoutSummary *layout = &object->layouts.items[i];
        data->typed += layout->type != NULL ? use_misses(layout->values) : 0;
    }
    data_add_findings(build, object);
}

static void free_object(ObjectSummary *object)
{
    for (size_t i = 0; i < object->layouts.count; i++)
        free(object->layouts.items[i].fields.items);
    for (SharingKind kind = 0; kind < SHARING_KINDS; kind++)
        free(object->sharing[kind].sides.items);
    free(object->layouts.items);
    free(object->uses.items);
    free(object->lines.items);
    free(object->findings.items);
    free(object->offsets.items);
}

static int compare_objects(const void *a, const void *b)
{
    const ObjectSummary *left = a, *right = b;
    int order = COMPARE(right->values[USE_STALLS], left->values[USE_STALLS]);
    if (order == 0)
        order = use_values_compare(left->values, right->values);
    if (order == 0)
        order = strcmp(left->name, right->name);
    return order != 0 ? order : COMPARE(left->uses.items[0], right->uses.items[0]);
}

static void rank_objects(DataSummary *data)
{
    size_t kept = 0;
    for (size_t i = 0; i < data->objects.count; i++) {
        if (data->objects.items[i].uses.count > 0)
            data->objects.items[kept++] = data->objects.items[i];
        else
            free_object(&data->objects.items[i]);
    }
    data->objects.count = kept;
    if (kept > 0)
        qsort(data->objects.items, kept, sizeof(ObjectSummary), compare_objects);
}

static void add_warnings(DataBuild *build)
{
    DataSummary *data = build->data;
    for (size_t i = 0; build->typing != NULL && i < build->typing->problems.strings.count; i++)
        ARRAY_PUSH(data->warnings, build->typing->problems.strings.items[i]);
    const double all = (double)data_run_total(build, "Dr") + (double)data_run_total(build, "Dw");
    const double percent = all > 0 ? 100 * (double)use_accesses(data->totals) / all : 100;
    if (percent < 99 || percent > 101)
        ARRAY_PUSH(
            data->warnings,
            data_keep_text(data, memory_printf("the objects have %.0f%% of the accesses, since %s",
                                               percent,
                                               filter_narrows(&data->summary->filter)
                                                   ? "some hits have no calling context"
                                                   : "not every run had --data=yes")));
}

static void run_steps(DataBuild *build)
{
    const Filter *filter = &build->data->summary->filter;
    add_objects(build);
    add_uses(build);
    if (filter->part == 0 && filter->region == NULL && filter->thread == NULL &&
        !filter_narrows(filter))
        add_offsets(build);
    data_add_sharing(build);
    rank_objects(build->data);
    for (size_t i = 0; i < build->data->objects.count; i++)
        explain_object(build, &build->data->objects.items[i]);
    add_warnings(build);
}

bool data_summary_build(DataSummary *data, const Summary *summary, DataTyping *typing, Error *error)
{
    const Profile *profile = summary->profile;
    *data = (DataSummary){summary, profile->data.line_size,
                          .has_stalls =
                              profile_find_event(profile, use_value_event(USE_STALLS)) != NO_EVENT};
    if (data->line_size == 0)
        return true;
    const uint32_t count = profile->data.tables[DATA_OBJECTS].count;
    DataBuild build = {data, profile, .typing = typing,
                       .owners = memory_zeroed(count, sizeof(uint32_t)),
                       .site_misses = memory_zeroed(count, sizeof(Cost))};
    const bool ok = data_places_init(&build.places, summary, error) &&
                    (sums_fit(&profile->data) || FAIL(error, COST_OVERFLOW_TEXT));
    if (ok)
        run_steps(&build);
    data_places_free(&build.places);
    free(build.owners);
    free(build.site_misses);
    return ok;
}

void data_summary_free(DataSummary *data)
{
    for (size_t i = 0; i < data->objects.count; i++)
        free_object(&data->objects.items[i]);
    free(data->objects.items);
    free(data->warnings.items);
    interner_free(&data->texts);
}
