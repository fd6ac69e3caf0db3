/* The heap records of docs/format.md. Without DETAIL_HEAP they are skipped unread. */
#include "read/callgrind/state.h"
#include "read/input/scan.h"

#include <sys/param.h>

static bool is_wanted(const CallgrindReader *reader)
{
    return reader->profile->detail & DETAIL_HEAP;
}

static bool take_count(const CallgrindReader *reader, const char **fields, Cost *count)
{
    const char *start = *fields;
    uint64_t number = 0;
    if (!scan_number(fields, &number) || number > INT64_MAX ||
        !(ends_field(**fields) || **fields == '*'))
        return scan_failed(start, "a count from 0 to 2^63 - 1", reader->error);
    *count = (Cost)number;
    return true;
}

static bool has_enough(const CallgrindReader *reader, size_t found, size_t least)
{
    return found >= least ||
           FAIL(reader->error, "the heap record needs at least %zu counts, and has %zu", least,
                found);
}

static bool refuse_more(const CallgrindReader *reader, size_t most)
{
    return FAIL(reader->error, "the record has more than %zu counts", most);
}

bool callgrind_take_runs(const CallgrindReader *reader, const char *fields, Cost *counts,
                         size_t most, size_t *found)
{
    for (*found = 0; *(fields = skip_blanks(fields)) != '\0';) {
        Cost count = 0, repeats = 1;
        if (!take_count(reader, &fields, &count) ||
            (scan_prefix(&fields, "*") && !take_count(reader, &fields, &repeats)))
            return false;
        if ((size_t)repeats > most - *found)
            return refuse_more(reader, most);
        while (repeats-- > 0)
            counts[(*found)++] = count;
    }
    return true;
}

/* Reads the rest of the line. */
static bool take_site_values(const CallgrindReader *reader, const char *fields, Cost *values)
{
    size_t found = 0;
    for (; *(fields = skip_blanks(fields)) != '\0'; found++) {
        if (found == HEAP_FIELDS)
            return refuse_more(reader, HEAP_FIELDS);
        const bool is_loss = reader->part.has_heap_changes && found >= HEAP_PEAK_BLOCKS &&
                             found <= HEAP_LIVE_BYTES && scan_prefix(&fields, "-");
        if (!take_count(reader, &fields, &values[found]))
            return false;
        values[found] = is_loss ? -values[found] : values[found];
    }
    return has_enough(reader, found, HEAP_SIZES);
}

/* The index plus one of this thread's latest part in the run, or 0. */
static int64_t *latest_heap_part(CallgrindReader *reader)
{
    return table_add_values(&reader->latest_heap_parts, &reader->part.thread);
}

/* Likewise, if it can have come before this one in one process. */
static uint32_t previous_heap_part(CallgrindReader *reader)
{
    const uint32_t latest = (uint32_t)*latest_heap_part(reader);
    const HeapPart *parts = reader->profile->heap.parts.items;
    return latest != 0 && parts[latest - 1].number < reader->part.number ? latest : 0;
}

bool callgrind_heap_since(CallgrindReader *reader, const char *fields)
{
    uint32_t number = 0;
    if (!is_wanted(reader))
        return true;
    if (!callgrind_take_number(reader, &fields, "a part number", &number))
        return false;
    const uint32_t previous = previous_heap_part(reader);
    if (previous == 0 || reader->profile->heap.parts.items[previous - 1].number != number)
        return FAIL(reader->error,
                    "the heap is given as changes since part %u, which does not come before it. "
                    "Read the whole file, and choose a part with --part.",
                    number);
    reader->part.has_heap_changes = true;
    return true;
}

bool callgrind_heap(CallgrindReader *reader, const char *fields)
{
    enum {
        STEP,
        BYTES
    };
    if (!is_wanted(reader))
        return true;
    if (reader->part.has_heap)
        return FAIL(reader->error, "the part has a second heap record");
    uint64_t peak_time = 0;
    if (!scan_number(&fields, &peak_time) || !ends_field(*fields))
        return scan_failed(fields, "the time of the peak", reader->error);
    Cost counts[BYTES + HEAP_MAX_STEPS] = {0};
    size_t found = 0;
    if (!callgrind_take_runs(reader, fields, counts, COUNT_OF(counts), &found) ||
        !has_enough(reader, found, BYTES + 1))
        return false;
    if (counts[STEP] == 0 || counts[STEP] > INT64_MAX / HEAP_MAX_STEPS)
        return FAIL(reader->error, "the step of the heap's timeline is not from 1 to 2^53 - 1");
    HeapTimeline timeline = {.step = counts[STEP],
                             .count = (uint32_t)(found - BYTES),
                             .bytes = memory_zeroed(found - BYTES, sizeof(Cost))};
    for (uint32_t i = 0; i < timeline.count; i++) {
        timeline.bytes[i] = counts[BYTES + i];
        timeline.peak_bytes = MAX(timeline.peak_bytes, timeline.bytes[i]);
    }
    /* A heap that stayed empty has no peak, whatever time it gives. */
    if (timeline.peak_bytes > 0)
        timeline.peak_time = (Cost)MIN(peak_time, (uint64_t)(timeline.step * timeline.count));
    const Part *part = &reader->part;
    const uint32_t previous = previous_heap_part(reader);
    heap_records_add_part(&reader->profile->heap,
                          (HeapPart){.part = part->scope.part,
                                     .number = part->number,
                                     .pid = reader->pid,
                                     .timeline = timeline,
                                     .previous = previous,
                                     .has_changes = part->has_heap_changes && previous != 0},
                          part->thread);
    *latest_heap_part(reader) = (int64_t)reader->profile->heap.parts.count;
    reader->part.has_heap = true;
    return true;
}

bool callgrind_heap_line(CallgrindReader *reader, const char *fields)
{
    HeapSite site = {.inlined = callgrind_take_from(reader).inlined};
    if (!(reader->profile->detail & (DETAIL_HEAP | DETAIL_DATA)))
        return true;
    uint32_t id = 0, function = 0;
    if (!callgrind_take_new_id(reader, &fields, IDS_HEAP_LINE, &id) ||
        !callgrind_take_id(reader, &fields, IDS_FUNCTION, &function) ||
        !callgrind_take_number(reader, &fields, "a line number", &site.line))
        return false;
    if (function == 0)
        return FAIL(reader->error, "a heap line needs a function");
    site.function = (FunctionId){function - 1};
    site.file = profile_add_text(reader->profile, fields);
    ARRAY_PUSH(reader->heap_lines, site);
    *table_add_values(&reader->ids[IDS_HEAP_LINE], &id) = (int64_t)reader->heap_lines.count;
    return true;
}

bool callgrind_take_circumstances(CallgrindReader *reader, const char **fields, ScopeId *scope,
                                  uint32_t *context)
{
    Scope named = {.part = reader->part.scope.part};
    uint32_t number = 0;
    if (!callgrind_take_number(reader, fields, "a thread number", &named.thread) ||
        !callgrind_take_id(reader, fields, IDS_REGION, &named.region) ||
        !callgrind_take_number(reader, fields, "a context number", &number))
        return false;
    if (number > reader->contexts.count)
        return FAIL(reader->error, "context %u is not defined", number);
    *scope = profile_add_scope(reader->profile, named);
    *context = number == 0 ? 0 : reader->contexts.items[number - 1];
    return true;
}

bool callgrind_heap_site(CallgrindReader *reader, const char *fields)
{
    if (!is_wanted(reader))
        return true;
    if (!reader->part.has_heap)
        return FAIL(reader->error, "a heap site comes before the heap record");
    Profile *profile = reader->profile;
    ScopeId scope = {0};
    uint32_t line = 0, context = 0;
    Cost values[HEAP_FIELDS] = {0};
    if (!callgrind_take_id(reader, &fields, IDS_HEAP_LINE, &line) ||
        !callgrind_take_circumstances(reader, &fields, &scope, &context) ||
        !take_site_values(reader, fields, values))
        return false;
    if (line == 0)
        return FAIL(reader->error, "a heap site needs a heap line");
    HeapSite site = reader->heap_lines.items[line - 1];
    site.scope = scope;
    site.context = context;
    site.series = profile->heap.parts.items[profile->heap.parts.count - 1].series;
    return heap_records_add_site(&profile->heap, &site, values, reader->error);
}
