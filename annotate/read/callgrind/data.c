/* The data records of docs/format.md. Without DETAIL_DATA, only the first is read. */
#include "cgprof_format.h"
#include "read/callgrind/state.h"
#include "read/input/scan.h"

#include <inttypes.h>

enum {
    MAX_LINE_SIZE = 4096
};

/* So that sums and differences of a few offsets fit. */
#define MAX_OFFSET (UINT64_C(1) << 60)

static bool take_wide(const CallgrindReader *reader, const char **fields, const char *what,
                      uint64_t most, uint64_t *number)
{
    const char *next = *fields;
    if (!scan_number(&next, number) || *number > most || !ends_field(*next))
        return scan_failed(*fields, what, reader->error);
    *fields = next + (*next != '\0');
    return true;
}

static bool take_offset(const CallgrindReader *reader, const char **fields, uint64_t *offset)
{
    return take_wide(reader, fields, "a size or an offset", MAX_OFFSET, offset);
}

static bool take_count(const CallgrindReader *reader, const char **fields, Cost *count)
{
    return take_wide(reader, fields, "a count from 0 to 2^63 - 1", INT64_MAX, (uint64_t *)count);
}

static bool take_object(CallgrindReader *reader, const char **fields, uint32_t *row)
{
    return callgrind_take_id(reader, fields, IDS_DATA_OBJECT, row) &&
           ((*row)-- != 0 || FAIL(reader->error, "the record needs a data object"));
}

static bool take_place(CallgrindReader *reader, const char **fields, DataPlace *at)
{
    uint32_t function = 0, line = 0;
    if (!callgrind_take_circumstances(reader, fields, &at->scope, &at->context) ||
        !callgrind_take_id(reader, fields, IDS_FUNCTION, &function) ||
        !callgrind_take_id(reader, fields, IDS_LINE, &line) ||
        !take_wide(reader, fields, "an address", UINT64_MAX, &at->address))
        return false;
    if (function == 0)
        at->address = 0;
    if (at->address != 0) {
        at->function = (FunctionId){function - 1};
        at->place = line != 0 ? reader->places.items[line - 1] : (Place){0};
    }
    return true;
}

static bool add_row(const CallgrindReader *reader, DataTable table, const void *key,
                    const Cost *values)
{
    return costs_add_row(&reader->profile->data.tables[table], key, values) ||
           FAIL(reader->error, COST_OVERFLOW_TEXT);
}

static bool has_ended(const CallgrindReader *reader, const char *fields)
{
    fields = skip_blanks(fields);
    return *fields == '\0' || scan_failed(fields, "the end of the record", reader->error);
}

bool callgrind_data(CallgrindReader *reader, const char *fields)
{
    uint32_t size = 0, *known = &reader->profile->data.line_size;
    if (!callgrind_take_number(reader, &fields, "a line size", &size))
        return false;
    if (size == 0 || size > MAX_LINE_SIZE || (size & (size - 1)) != 0)
        return FAIL(reader->error, "the line size is not a power of two up to %d", MAX_LINE_SIZE);
    if (*known != 0 && *known != size && (reader->profile->detail & DETAIL_DATA))
        return FAIL(reader->error, DATA_LINE_SIZES_TEXT, *known, size);
    *known = size;
    reader->part.has_data = true;
    return true;
}

static bool read_file(CallgrindReader *reader, const char *fields)
{
    uint32_t id = 0;
    if (!callgrind_take_new_id(reader, &fields, IDS_DATA_FILE, &id))
        return false;
    *table_add_values(&reader->ids[IDS_DATA_FILE], &id) =
        profile_add_text(reader->profile, fields).index;
    return true;
}

static bool take_heap(CallgrindReader *reader, const char *fields, DataObject *object, Cost *values)
{
    uint32_t line = 0;
    if (!callgrind_take_id(reader, &fields, IDS_HEAP_LINE, &line) ||
        !callgrind_take_circumstances(reader, &fields, &object->at.scope, &object->at.context) ||
        !take_count(reader, &fields, &values[OBJECT_BLOCKS]) ||
        !take_count(reader, &fields, &values[OBJECT_BYTES]) ||
        !take_offset(reader, &fields, &object->smallest) ||
        !take_offset(reader, &fields, &object->largest) ||
        !take_count(reader, &fields, &values[OBJECT_UNREAD]))
        return false;
    if (line == 0)
        return FAIL(reader->error, "a heap object needs a heap line");
    const HeapSite *site = &reader->heap_lines.items[line - 1];
    object->at.function = site->function;
    object->at.place = (Place){site->file, site->line, site->inlined};
    return has_ended(reader, fields);
}

static bool take_global(CallgrindReader *reader, const char *fields, DataObject *object)
{
    if (!callgrind_take_id(reader, &fields, IDS_DATA_FILE, &object->file.index) ||
        !take_wide(reader, &fields, "an address", UINT64_MAX, &object->address) ||
        !take_offset(reader, &fields, &object->largest))
        return false;
    object->smallest = object->largest;
    object->name = profile_add_text(reader->profile, fields);
    return true;
}

static bool read_object(CallgrindReader *reader, const char *fields, DataKind kind)
{
    DataObject object = {.kind = kind};
    Cost values[OBJECT_VALUES] = {0};
    uint32_t id = 0;
    if (!callgrind_take_new_id(reader, &fields, IDS_DATA_OBJECT, &id) ||
        (kind == DATA_HEAP && !take_heap(reader, fields, &object, values)) ||
        (kind == DATA_GLOBAL && !take_global(reader, fields, &object)) ||
        (kind == DATA_STACK &&
         !take_wide(reader, &fields, "a thread number", UINT32_MAX, &object.address)))
        return false;
    if (kind == DATA_OTHER)
        object.name = profile_add_text(reader->profile, fields);
    *table_add_values(&reader->ids[IDS_DATA_OBJECT], &id) =
        table_add(&reader->profile->data.tables[DATA_OBJECTS], &object) + 1;
    return add_row(reader, DATA_OBJECTS, &object, values);
}

static bool read_offsets(CallgrindReader *reader, const char *fields)
{
    DataOffsets run = {0};
    Cost counts[CGPROF_DATA_MAX_COUNTED_SIZE];
    size_t count = 0;
    bool ok = take_object(reader, &fields, &run.object) &&
              callgrind_take_runs(reader, fields, counts, COUNT_OF(counts), &count);
    for (size_t end = 1; ok && end <= count; end++) {
        if (end < count && counts[end] == counts[run.first])
            continue;
        run.length = (uint16_t)(end - run.first);
        ok = counts[run.first] == 0 || add_row(reader, DATA_OFFSETS, &run, &counts[run.first]);
        run.first = (uint16_t)end;
    }
    return ok;
}

static bool take_pattern(const CallgrindReader *reader, const char **fields, DataUse *use)
{
    uint64_t size = 0, step = 0;
    uint64_t *const numbers[] = {&size, &use->lowest, &use->highest, &use->stride, &step};
    bool is_negative = false;
    for (size_t i = 0; i < COUNT_OF(numbers) && **fields != '\0'; i++) {
        is_negative = numbers[i] == &step && scan_prefix(fields, "-");
        if (!take_offset(reader, fields, numbers[i]))
            return false;
    }
    use->size = (uint32_t)size;
    use->step = is_negative ? -(int64_t)step : (int64_t)step;
    if (size > UINT32_MAX)
        return FAIL(reader->error, "an access cannot have %" PRIu64 " bytes", size);
    return use->lowest <= use->highest ||
           FAIL(reader->error, "the lowest offset is above the highest");
}

static bool read_use(CallgrindReader *reader, const char *fields)
{
    ReadUse record = {0};
    bool ok = take_object(reader, &fields, &record.use.object) &&
              take_place(reader, &fields, &record.use.at) &&
              take_pattern(reader, &fields, &record.use);
    for (size_t i = 0; ok && i < USE_VALUES && *fields != '\0'; i++)
        ok = take_count(reader, &fields, &record.values[i]);
    ARRAY_PUSH(reader->uses, record);
    return ok && has_ended(reader, fields);
}

static bool read_shared(CallgrindReader *reader, const char *fields)
{
    reader->part.shared_line = ++reader->profile->data.shared_lines;
    return has_ended(reader, fields);
}

static bool read_writer(CallgrindReader *reader, const char *fields)
{
    DataWriter writer = {.line = reader->part.shared_line};
    Cost writes = 0;
    if (writer.line == 0)
        return FAIL(reader->error, "a writer comes before any shared line");
    return take_object(reader, &fields, &writer.object) &&
           take_place(reader, &fields, &writer.at) &&
           take_offset(reader, &fields, &writer.offset) &&
           take_wide(reader, &fields, "a mask of bytes", UINT64_MAX, &writer.mask) &&
           take_count(reader, &fields, &writes) && has_ended(reader, fields) &&
           add_row(reader, DATA_WRITERS, &writer, &writes);
}

bool callgrind_data_record(CallgrindReader *reader, const char *record)
{
    static const struct {
        const char *name;
        bool (*read)(CallgrindReader *reader, const char *fields);
        DataKind kind; /* of the object, if `read` is NULL */
    } records[] = {
        {CGPROF_RECORD_DATA_USE, .read = read_use},
        {CGPROF_RECORD_DATA_HEAP, .kind = DATA_HEAP},
        {CGPROF_RECORD_DATA_OFFSETS, .read = read_offsets},
        {CGPROF_RECORD_DATA_WRITER, .read = read_writer},
        {CGPROF_RECORD_DATA_SHARED, .read = read_shared},
        {CGPROF_RECORD_DATA_GLOBAL, .kind = DATA_GLOBAL},
        {CGPROF_RECORD_DATA_STACK, .kind = DATA_STACK},
        {CGPROF_RECORD_DATA_OTHER, .kind = DATA_OTHER},
        {CGPROF_RECORD_DATA_FILE, .read = read_file},
    };
    for (size_t i = 0; i < COUNT_OF(records) && (reader->profile->detail & DETAIL_DATA); i++) {
        if (!scan_word(&record, records[i].name))
            continue;
        if (!reader->part.has_data)
            return FAIL(reader->error, "%s comes before the data record", records[i].name);
        return records[i].read != NULL ? records[i].read(reader, record)
                                       : read_object(reader, record, records[i].kind);
    }
    return true;
}
