/* The heap records of a part. All that was read becomes the heap of one dump of one process. */
#include "render/export/callgrind_writer.h"

#include <inttypes.h>

static void write_timeline(FILE *out, const HeapTimeline *timeline)
{
    fprintf(out, RECORD(HEAP) " %" PRId64 " %" PRId64, timeline->peak_time, timeline->step);
    for (uint32_t i = 0; i < timeline->count; i++)
        fprintf(out, " %" PRId64, timeline->bytes[i]);
    fputc('\n', out);
}

static uint32_t line_id(CallgrindWriter *writer, Table *lines, const HeapSite *site)
{
    const uint32_t known = lines->count;
    const FunctionPlace line = {site->function, {site->file, site->line, site->inlined}};
    const uint32_t id = table_add(lines, &line) + 1;
    if (id <= known)
        return id;
    if (writer->defined[DEFINED_FUNCTION][site->function.index] != writer->part)
        callgrind_write_function(writer, site->function);
    if (site->inlined != 0) /* the heap line has the rest of its place */
        callgrind_write_from(writer, line);
    fprintf(writer->out, RECORD(HEAP_LINE) " %u %u %u %s\n", id, site->function.index + 1,
            site->line, profile_text(writer->profile, site->file));
    return id;
}

static void write_values(const CallgrindWriter *writer, uint32_t row)
{
    Cost values[HEAP_FIELDS];
    heap_site_values(&writer->heap, row, values);
    size_t count = HEAP_FIELDS;
    while (count > HEAP_SIZES && values[count - 1] == 0)
        count--;
    for (size_t i = 0; i < count; i++)
        fprintf(writer->out, " %" PRId64, values[i]);
    fputc('\n', writer->out);
}

void callgrind_write_heap(CallgrindWriter *writer, uint32_t last_thread)
{
    if (writer->heap.processes == 0)
        return;
    const Table *sites = &writer->profile->heap.sites;
    Table lines = table_make(sizeof(FunctionPlace), 0);
    write_timeline(writer->out, &writer->heap.timeline);
    for (uint32_t row = 0; row < sites->count; row++) {
        const HeapSite *site = table_key(sites, row);
        const Scope *scope = profile_scope(writer->profile, site->scope);
        if (scope->thread < writer->next_heap_thread || scope->thread > last_thread)
            continue;
        const uint32_t line = line_id(writer, &lines, site);
        const uint32_t place = writer->context_places[site->context];
        fprintf(writer->out, RECORD(HEAP_SITE) " %u %u %u %u", line, scope->thread, scope->region,
                place > writer->earlier_contexts ? place - writer->earlier_contexts : 0);
        write_values(writer, row);
    }
    writer->next_heap_thread = (uint64_t)last_thread + 1;
    table_free(&lines);
}
