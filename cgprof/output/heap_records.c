#include "output/heap_records.h"

#include "output/file.h"
#include "runtime/live.h"

static const Tree *tree_of(const HeapSite *site)
{
    return tree_get(context_get(site->context)->tree);
}

Bool heap_records_include(const HeapSite *site, UInt thread)
{
    return (thread == 0 || tree_of(site)->thread == thread) &&
           (site->counts.allocated.blocks != 0 || site->counts.freed != 0 ||
            site->live.blocks != 0 || heap_site_at_peak(site).blocks != 0);
}

static void write_numbers(const ULong *numbers, UInt count)
{
    for (UInt i = 0; i < count; i++) {
        file_character(' ');
        file_number(numbers[i]);
    }
}

static void write_timeline(void)
{
    const HeapTimeline *timeline = heap_timeline(live->shared.clock[EVENT_IR]);
    file_printf(CGPROF_RECORD_PREFIX CGPROF_RECORD_HEAP " %llu %llu",
                timeline->peak_time - timeline->start, 1ULL << timeline->step_bits);
    write_numbers(timeline->bytes, timeline->last_step + 1);
    file_character('\n');
}

static UWord line_id(WordFM *ids, const Site *site)
{
    const UWord key = (UWord)site->function->id << 32 | site->source;
    UWord id;
    if (VG_(lookupFM)(ids, NULL, &id, key))
        return id;
    id = VG_(sizeFM)(ids) + 1;
    VG_(addToFM)(ids, key, id);
    const Source *source = source_get(site->source);
    file_printf(CGPROF_RECORD_PREFIX CGPROF_RECORD_HEAP_LINE " %lu %u %u ", id, site->function->id,
                source->line);
    file_name(source->file->text);
    file_character('\n');
    return id;
}

static void write_site(const HeapSite *site, UWord line, UInt context)
{
    const HeapAmount at_peak = heap_site_at_peak(site);
    const ULong fields[] = {line,
                            tree_of(site)->thread,
                            tree_of(site)->region,
                            context,
                            site->counts.allocated.blocks,
                            site->counts.allocated.bytes,
                            at_peak.blocks,
                            at_peak.bytes,
                            site->live.blocks,
                            site->live.bytes,
                            site->counts.freed,
                            site->counts.temporary,
                            site->counts.lifetime,
                            site->counts.allocating,
                            site->counts.freeing,
                            site->counts.reallocations,
                            site->counts.growth};
    UInt classes = CGPROF_HEAP_SIZE_CLASSES;
    while (classes > 0 && site->counts.sizes[classes - 1] == 0)
        classes--;
    file_text(CGPROF_RECORD_PREFIX CGPROF_RECORD_HEAP_SITE);
    write_numbers(fields, COUNT_OF(fields));
    write_numbers(site->counts.sizes, classes);
    file_character('\n');
}

void heap_records_write(UInt thread, const UInt *ordinals)
{
    WordFM *line_ids = VG_(newFM)(VG_(malloc), "cgprof.lines", VG_(free), NULL);
    write_timeline();
    for (HeapSiteId id = 1; id < heap_sites_end(); id++) {
        const HeapSite *site = heap_site_get(id);
        if (heap_records_include(site, thread))
            write_site(site, line_id(line_ids, site->site), ordinals[site->context]);
    }
    VG_(deleteFM)(line_ids, NULL, NULL);
}
