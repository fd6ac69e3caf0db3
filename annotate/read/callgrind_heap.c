/* The heap records of docs/format.md. Without DETAIL_HEAP they are skipped unread. */
#include "read/callgrind_state.h"
#include "read/scan.h"

#include <sys/param.h>

static bool is_wanted(const CallgrindReader *reader)
{
    return reader->profile->detail & DETAIL_HEAP;
}

/* Reads the rest of the line. */
static bool take_counts(CallgrindReader *reader, const char *fields, Cost *counts, size_t least,
                        size_t most, size_t *found)
{
    for (*found = 0, fields = skip_blanks(fields); *fields != '\0'; ++*found) {
        const char *start = fields;
        if (*found == most)
            return FAIL(reader->error, "the heap record has more than %zu counts", most);
        if (!scan_cost(&fields, &counts[*found]) || counts[*found] < 0)
            return scan_failed(start, "a count from 0 to 2^63 - 1", reader->error);
    }
    return *found >= least ||
           FAIL(reader->error, "the heap record needs at least %zu counts, and has %zu", least,
                *found);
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
    if (!take_counts(reader, fields, counts, BYTES + 1, COUNT_OF(counts), &found))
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
    heap_records_add_part(&reader->profile->heap,
                          (HeapPart){part->scope.part, 0, part->number, reader->pid, timeline},
                          part->scope.thread);
    reader->part.has_heap = true;
    return true;
}

bool callgrind_heap_line(CallgrindReader *reader, const char *fields)
{
    if (!is_wanted(reader))
        return true;
    uint32_t id = 0, function = 0;
    HeapSite site = {0};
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

bool callgrind_heap_site(CallgrindReader *reader, const char *fields)
{
    if (!is_wanted(reader))
        return true;
    if (!reader->part.has_heap)
        return FAIL(reader->error, "a heap site comes before the heap record");
    Profile *profile = reader->profile;
    Scope scope = {.part = reader->part.scope.part};
    uint32_t line = 0, context = 0;
    Cost values[HEAP_FIELDS] = {0};
    size_t found = 0;
    if (!callgrind_take_id(reader, &fields, IDS_HEAP_LINE, &line) ||
        !callgrind_take_number(reader, &fields, "a thread number", &scope.thread) ||
        !callgrind_take_id(reader, &fields, IDS_REGION, &scope.region) ||
        !callgrind_take_number(reader, &fields, "a context number", &context) ||
        !take_counts(reader, fields, values, HEAP_SIZES, HEAP_FIELDS, &found))
        return false;
    if (line == 0)
        return FAIL(reader->error, "a heap site needs a heap line");
    if (context > reader->contexts.count)
        return FAIL(reader->error, "context %u is not defined", context);
    HeapSite site = reader->heap_lines.items[line - 1];
    site.scope = profile_add_scope(profile, scope);
    site.context = context == 0 ? 0 : reader->contexts.items[context - 1];
    site.part = (uint32_t)profile->heap.parts.count - 1;
    return heap_values_add(table_add_values(&profile->heap.sites, &site), values) ||
           FAIL(reader->error, COST_OVERFLOW_TEXT);
}
