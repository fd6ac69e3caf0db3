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

uint32_t callgrind_define_heap_line(CallgrindWriter *writer, FunctionPlace line)
{
    const uint32_t known = writer->heap_lines.count, id = table_add(&writer->heap_lines, &line) + 1;
    if (id <= known)
        return id;
    const uint32_t function = callgrind_define_function(writer, line.function);
    if (line.place.inlined != 0) /* the heap line has the rest of its place */
        callgrind_write_from(writer, line);
    fprintf(writer->out, RECORD(HEAP_LINE) " %u %u %u %s\n", id, function, line.place.line,
            profile_text(writer->profile, line.place.file));
    return id;
}

void callgrind_write_circumstances(const CallgrindWriter *writer, ScopeId scope, uint32_t context)
{
    const Scope *named = profile_scope(writer->profile, scope);
    const uint32_t place = writer->context_places[context];
    fprintf(writer->out, " %u %u %u", named->thread, named->region,
            place > writer->earlier_contexts ? place - writer->earlier_contexts : 0);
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
    write_timeline(writer->out, &writer->heap.timeline);
    for (uint32_t row = 0; row < sites->count; row++) {
        const HeapSite *site = table_key(sites, row);
        const Scope *scope = profile_scope(writer->profile, site->scope);
        if (scope->thread < writer->next_heap_thread || scope->thread > last_thread)
            continue;
        const uint32_t line = callgrind_define_heap_line(
            writer, (FunctionPlace){site->function, {site->file, site->line, site->inlined}});
        fprintf(writer->out, RECORD(HEAP_SITE) " %u", line);
        callgrind_write_circumstances(writer, site->scope, site->context);
        write_values(writer, row);
    }
    writer->next_heap_thread = (uint64_t)last_thread + 1;
}
