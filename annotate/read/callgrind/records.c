/* The records of docs/format.md: what cgprof adds to the callgrind format. */
#include "cgprof_format.h"
#include "read/callgrind/state.h"
#include "read/input/scan.h"

#include <inttypes.h>

enum {
    MAX_INLINE_DEPTH = 1000
};

static const char *const id_names[ID_KINDS] = {"region",    "inlined copy", "function",   "line",
                                               "heap line", "data file",    "data object"};

void callgrind_forget_ids(CallgrindReader *reader)
{
    for (size_t kind = 0; kind < ID_KINDS; kind++) {
        table_free(&reader->ids[kind]);
        reader->ids[kind] = table_make(sizeof(uint32_t), 1);
    }
    reader->places.count = reader->contexts.count = reader->heap_lines.count = 0;
}

/* Steps over a number and one blank, since a name that follows can start with another. */
bool callgrind_take_number(CallgrindReader *reader, const char **fields, const char *what,
                           uint32_t *number)
{
    const char *next = *fields;
    uint64_t value = 0;
    if (!scan_number(&next, &value) || value > UINT32_MAX || !ends_field(*next))
        return scan_failed(*fields, what, reader->error);
    *fields = next + (*next != '\0');
    *number = (uint32_t)value;
    return true;
}

bool callgrind_take_new_id(CallgrindReader *reader, const char **fields, IdKind kind, uint32_t *id)
{
    if (!callgrind_take_number(reader, fields, "an id", id))
        return false;
    if (*id == 0)
        return FAIL(reader->error, "%s ids start at 1", id_names[kind]);
    return table_find(&reader->ids[kind], id) == TABLE_NO_ROW ||
           FAIL(reader->error, "%s %u is defined twice", id_names[kind], *id);
}

static void define_id(CallgrindReader *reader, IdKind kind, uint32_t id, uint32_t row)
{
    *table_add_values(&reader->ids[kind], &id) = row + 1;
}

bool callgrind_take_id(CallgrindReader *reader, const char **fields, IdKind kind, uint32_t *number)
{
    uint32_t id = 0;
    if (!callgrind_take_number(reader, fields, "an id", &id))
        return false;
    const uint32_t row = table_find(&reader->ids[kind], &id);
    if (id != 0 && row == TABLE_NO_ROW)
        return FAIL(reader->error, "%s %u is not defined", id_names[kind], id);
    *number = id == 0 ? 0 : (uint32_t)*table_values(&reader->ids[kind], row);
    return true;
}

static bool read_format(CallgrindReader *reader, const char *fields)
{
    uint64_t version = 0;
    if (!scan_number(&fields, &version))
        return scan_failed(fields, "a format version", reader->error);
    if (version > CGPROF_FORMAT_VERSION)
        return FAIL(reader->error,
                    "the profile has format version %" PRIu64
                    ", and this cgprof reads up to %d. Use a newer cgprof.",
                    version, CGPROF_FORMAT_VERSION);
    reader->part.own = true;
    reader->part.has_places = version > CGPROF_FORMAT_WITHOUT_PLACES;
    Profile *profile = reader->profile;
    if (reader->part.has_places && (profile->detail & DETAIL_OWN_LINES) &&
        profile->costs.count == 0)
        profile->detail |= DETAIL_LINES | DETAIL_INLINES | DETAIL_CONTEXTS;
    return true;
}

static bool read_open(CallgrindReader *reader, const char *fields)
{
    (void)fields;
    reader->call.open = true;
    return true;
}

static bool read_more(CallgrindReader *reader, const char *fields)
{
    (void)fields;
    reader->part.promises_more = true;
    return true;
}

static bool read_iterations(CallgrindReader *reader, const char *fields)
{
    return scan_number(&fields, &reader->profile->iterations) ||
           scan_failed(fields, "a number of iterations", reader->error);
}

static bool read_timed_work(CallgrindReader *reader, const char *fields)
{
    (void)fields;
    reader->profile->times_its_work = true;
    return true;
}

static bool read_region(CallgrindReader *reader, const char *fields)
{
    uint32_t id = 0;
    Region region = {0};
    if (!callgrind_take_new_id(reader, &fields, IDS_REGION, &id) ||
        !callgrind_take_id(reader, &fields, IDS_REGION, &region.parent))
        return false;
    region.name = profile_add_text(reader->profile, fields);
    define_id(reader, IDS_REGION, id, table_add(&reader->profile->regions, &region));
    return true;
}

static bool read_in_region(CallgrindReader *reader, const char *fields)
{
    callgrind_sum_thread(reader);
    if (!callgrind_take_id(reader, &fields, IDS_REGION, &reader->part.scope.region))
        return false;
    callgrind_enter_scope(reader);
    return true;
}

static bool add_copy(CallgrindReader *reader, uint32_t id, const InlinedCopy *copy)
{
    Table *copies = &reader->profile->copies;
    const uint32_t row = table_add(copies, copy);
    define_id(reader, IDS_COPY, id, row);
    if (copy->parent == 0)
        return true;
    int64_t *parent = table_values(copies, copy->parent - 1);
    parent[COPY_FILE] = copy->call_file.index;
    parent[COPY_HAS_INNER] = true;
    table_values(copies, row)[COPY_DEPTH] = parent[COPY_DEPTH] + 1;
    return parent[COPY_DEPTH] + 1 < MAX_INLINE_DEPTH ||
           FAIL(reader->error, "inlined copies nest more than %d deep", MAX_INLINE_DEPTH);
}

static bool read_inline(CallgrindReader *reader, const char *fields)
{
    uint32_t id = 0;
    InlinedCopy copy = {.call_file = reader->line_file};
    if (!callgrind_take_new_id(reader, &fields, IDS_COPY, &id) ||
        !callgrind_take_id(reader, &fields, IDS_COPY, &copy.parent) ||
        !callgrind_take_number(reader, &fields, "a line number", &copy.call_line))
        return false;
    if (!(reader->profile->detail & DETAIL_INLINES)) {
        table_add(&reader->ids[IDS_COPY], &id); /* known, and stands for no copy */
        return true;
    }
    copy.name = profile_add_text(reader->profile, fields);
    return add_copy(reader, id, &copy);
}

static bool read_in_inline(CallgrindReader *reader, const char *fields)
{
    const uint32_t before = reader->part.scope.inlined;
    if (!callgrind_take_id(reader, &fields, IDS_COPY, &reader->part.scope.inlined))
        return false;
    if (reader->part.scope.inlined != before)
        callgrind_enter_scope(reader);
    return true;
}

static bool read_function(CallgrindReader *reader, const char *fields)
{
    uint32_t id = 0;
    if (!callgrind_take_new_id(reader, &fields, IDS_FUNCTION, &id))
        return false;
    if (!reader->part.in_body)
        return FAIL(reader->error, "a function id comes before any fn= line");
    define_id(reader, IDS_FUNCTION, id,
              profile_add_function(reader->profile, reader->function).index);
    return true;
}

static bool read_line_id(CallgrindReader *reader, const char *fields)
{
    uint32_t id = 0;
    Place place = {.file = reader->line_file, .inlined = reader->part.scope.inlined};
    if (!callgrind_take_new_id(reader, &fields, IDS_LINE, &id) ||
        !callgrind_take_number(reader, &fields, "a line number", &place.line))
        return false;
    if (place.inlined != 0)
        profile_note_copy_file(reader->profile, place.inlined - 1, place.file);
    define_id(reader, IDS_LINE, id, (uint32_t)reader->places.count);
    ARRAY_PUSH(reader->places, place);
    return true;
}

static bool read_from(CallgrindReader *reader, const char *fields)
{
    uint32_t number = 0;
    if (!callgrind_take_id(reader, &fields, IDS_LINE, &number))
        return false;
    const bool is_kept = number != 0 && (reader->profile->detail & DETAIL_INLINES);
    reader->part.from = is_kept ? reader->places.items[number - 1] : (Place){0};
    return true;
}

Place callgrind_take_from(CallgrindReader *reader)
{
    const Place from = reader->part.from;
    reader->part.from = (Place){0};
    return from;
}

static bool read_thread(CallgrindReader *reader, const char *fields)
{
    uint32_t thread = 0;
    if (!callgrind_take_number(reader, &fields, "a thread number", &thread))
        return false;
    profile_add_thread(reader->profile, thread, profile_add_text(reader->profile, fields));
    return true;
}

static bool read_object(CallgrindReader *reader, const char *fields)
{
    const size_t length = strcspn(fields, " ");
    if (fields[length] == '\0')
        return scan_failed(fields, "a build id and a path", reader->error);
    const LoadedObject object = {
        profile_add_text(reader->profile, fields + length + 1),
        profile_add_name(reader->profile, fields, *fields == '-' ? 0 : length)};
    table_add(&reader->profile->objects, &object);
    return true;
}

static bool read_tree(CallgrindReader *reader, const char *fields)
{
    Scope scope = {.part = reader->part.scope.part};
    if (!callgrind_take_number(reader, &fields, "a thread number", &scope.thread) ||
        !callgrind_take_id(reader, &fields, IDS_REGION, &scope.region))
        return false;
    profile_add_thread(reader->profile, scope.thread, UNKNOWN_NAME);
    reader->part.tree_scope = profile_add_scope(reader->profile, scope);
    reader->part.has_tree = true;
    reader->path.count = 0;
    return true;
}

/* Adds a node under the end of the path. `function` is a FunctionId plus one, or 0 for pruned
 * callees. */
static bool add_context(CallgrindReader *reader, uint32_t function, const Cost *costs)
{
    Profile *profile = reader->profile;
    const ScopeId scope = reader->part.tree_scope;
    const Place from = callgrind_take_from(reader);
    uint32_t number = 0;
    bool ok = reader->part.thread != 0 || costs_add(table_add_values(&profile->tree_costs, &scope),
                                                    costs, profile->event_count);
    if (profile->detail & DETAIL_CONTEXTS) {
        const size_t depth = reader->path.count;
        Context context = {
            depth > 0 ? reader->path.items[depth - 1] : 0, {function - 1}, scope, from};
        if (function == 0)
            context.function = profile_add_function(
                profile, (Function){.name = profile_add_text(reader->profile, SMALL_CALLEES_NAME)});
        number = table_add(&profile->contexts, &context) + 1;
        ok &= costs_add(table_values(&profile->contexts, number - 1), costs, profile->event_count);
    }
    ARRAY_PUSH(reader->path, number);
    if (profile->detail & (DETAIL_HEAP | DETAIL_DATA))
        ARRAY_PUSH(reader->contexts, number);
    return ok || FAIL(reader->error, COST_OVERFLOW_TEXT);
}

static bool read_context(CallgrindReader *reader, const char *fields)
{
    uint32_t depth = 0, function = 0;
    Cost costs[MAX_EVENTS] = {0};
    if (!reader->part.has_tree)
        return FAIL(reader->error, "a context comes before any tree record");
    if (!callgrind_take_number(reader, &fields, "a depth", &depth))
        return false;
    if (depth == 0 || depth > reader->path.count + 1)
        return FAIL(reader->error, "expected a depth from 1 to %zu, found %u",
                    reader->path.count + 1, depth);
    reader->path.count = depth - 1;
    return callgrind_take_id(reader, &fields, IDS_FUNCTION, &function) &&
           callgrind_add_costs(reader, fields, costs, reader->part.tree_sums) &&
           add_context(reader, function, costs);
}

/* The most frequent first. */
static const struct {
    const char *name;
    bool (*read)(CallgrindReader *reader, const char *fields);
} records[] = {
    {CGPROF_RECORD_IN_INLINE, read_in_inline},
    {CGPROF_RECORD_CONTEXT, read_context},
    {CGPROF_RECORD_FROM, read_from},
    {CGPROF_RECORD_INLINE, read_inline},
    {CGPROF_RECORD_LINE, read_line_id},
    {CGPROF_RECORD_FUNCTION, read_function},
    {CGPROF_RECORD_HEAP_SITE, callgrind_heap_site},
    {CGPROF_RECORD_HEAP_LINE, callgrind_heap_line},
    {CGPROF_RECORD_IN_REGION, read_in_region},
    {CGPROF_RECORD_IN_THREAD, callgrind_in_thread},
    {CGPROF_RECORD_REGION, read_region},
    {CGPROF_RECORD_THREAD, read_thread},
    {CGPROF_RECORD_TREE, read_tree},
    {CGPROF_RECORD_FORMAT, read_format},
    {CGPROF_RECORD_OPEN, read_open},
    {CGPROF_RECORD_OBJECT, read_object},
    {CGPROF_RECORD_HEAP, callgrind_heap},
    {CGPROF_RECORD_HEAP_SINCE, callgrind_heap_since},
    {CGPROF_RECORD_MORE, read_more},
    {CGPROF_RECORD_ITERATIONS, read_iterations},
    {CGPROF_RECORD_TIMED_WORK, read_timed_work},
    {CGPROF_RECORD_DATA, callgrind_data},
};

bool callgrind_record(CallgrindReader *reader, const char *record)
{
    for (size_t i = 0; i < COUNT_OF(records); i++)
        if (scan_word(&record, records[i].name))
            return records[i].read(reader, record);
    return callgrind_data_record(reader, record);
}
