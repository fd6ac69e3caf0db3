#include "output/heap_records.h"

#include "base/memory.h"
#include "options/options.h"
#include "output/file.h"
#include "output/lines.h"
#include "runtime/state/live.h"

typedef struct {
    ULong number;
    UInt generation; /* of the contexts: pruning gives sites other paths than the reader knows */
} WrittenPart;

static XArray *latest_parts; /* in the current file, by thread */
static WordFM *line_ids;     /* in the latest part, by function and source */

void heap_records_forget_parts(void)
{
    if (latest_parts == NULL)
        latest_parts = array_new(sizeof(WrittenPart));
    VG_(dropTailXA)(latest_parts, VG_(sizeXA)(latest_parts));
}

static WrittenPart *latest_part(UInt thread)
{
    while (VG_(sizeXA)(latest_parts) <= thread)
        VG_(addToXA)(latest_parts, &(WrittenPart){0});
    return VG_(indexXA)(latest_parts, thread);
}

ULong heap_records_base(UInt thread)
{
    const WrittenPart *latest = latest_part(thread);
    return latest->generation == contexts_generation() ? latest->number : 0;
}

static const Tree *tree_of(const HeapSite *site)
{
    return tree_get(context_get(site->context)->tree);
}

static HeapAmount base_of(const HeapSite *site, Bool as_changes)
{
    return as_changes ? site->written : (HeapAmount){0};
}

static Bool differ(HeapAmount a, HeapAmount b)
{
    return a.blocks != b.blocks || a.bytes != b.bytes;
}

Bool heap_records_include(const HeapSite *site, UInt thread, Bool as_changes)
{
    const HeapAmount base = base_of(site, as_changes);
    return context_is_of_thread(site->context, thread) &&
           (site->counts.allocated.blocks != 0 || site->counts.freed != 0 ||
            differ(site->live, base) || differ(heap_site_at_peak(site), base) ||
            (base.blocks != 0 && site->counts.allocating + site->counts.freeing != 0));
}

static void write_timeline(Bool counts_repeats)
{
    const HeapTimeline *timeline = heap_timeline(live->shared.clock[EVENT_IR]);
    file_printf(CGPROF_RECORD_PREFIX CGPROF_RECORD_HEAP " %llu %llu",
                timeline->peak_time - timeline->start, 1ULL << timeline->step_bits);
    for (UInt step = 0, repeats; step <= timeline->last_step; step += repeats) {
        const ULong *bytes = &timeline->bytes[step];
        repeats = 1;
        while (counts_repeats && step + repeats <= timeline->last_step && bytes[repeats] == *bytes)
            repeats++;
        file_numbers(bytes, 1);
        if (repeats > 1)
            file_printf("*%u", repeats);
    }
    file_character('\n');
}

UWord heap_records_line_id(const Site *site)
{
    const UWord key = (UWord)site->function->id << 32 | site->source;
    UWord id;
    if (VG_(lookupFM)(line_ids, NULL, &id, key))
        return id;
    id = VG_(sizeFM)(line_ids) + 1;
    VG_(addToFM)(line_ids, key, id);
    const Source *source = source_get(site->source);
    lines_write_from(site->function, site->source);
    file_printf(CGPROF_RECORD_PREFIX CGPROF_RECORD_HEAP_LINE " %lu %u %u ", id, site->function->id,
                source->line);
    file_name(source->file->text);
    file_character('\n');
    return id;
}

static void write_change(HeapAmount amount, HeapAmount base)
{
    file_printf(" %lld %lld", (Long)(amount.blocks - base.blocks),
                (Long)(amount.bytes - base.bytes));
}

static void write_site(const HeapSite *site, UWord line, UInt context, HeapAmount base)
{
    const ULong opening[] = {line,    tree_of(site)->thread,         tree_of(site)->region,
                             context, site->counts.allocated.blocks, site->counts.allocated.bytes};
    const ULong counts[] = {site->counts.freed,    site->counts.temporary,
                            site->counts.lifetime, site->counts.allocating,
                            site->counts.freeing,  site->counts.reallocations,
                            site->counts.growth};
    UInt classes = CGPROF_HEAP_SIZE_CLASSES;
    while (classes > 0 && site->counts.sizes[classes - 1] == 0)
        classes--;
    file_text(CGPROF_RECORD_PREFIX CGPROF_RECORD_HEAP_SITE);
    file_numbers(opening, COUNT_OF(opening));
    write_change(heap_site_at_peak(site), base);
    write_change(site->live, base);
    file_numbers(counts, COUNT_OF(counts));
    file_numbers(site->counts.sizes, classes);
    file_character('\n');
}

void heap_records_write(UInt thread, const UInt *ordinals)
{
    if (line_ids != NULL)
        VG_(deleteFM)(line_ids, NULL, NULL);
    line_ids = VG_(newFM)(VG_(malloc), "cgprof.lines", VG_(free), NULL);
    const ULong base = heap_records_base(thread);
    const Bool as_changes = base != 0;
    if (as_changes)
        file_printf(CGPROF_RECORD_PREFIX CGPROF_RECORD_HEAP_SINCE " %llu\n", base);
    write_timeline(as_changes);
    for (HeapSiteId id = 1; id < heap_sites_end(); id++) {
        HeapSite *site = heap_site_get(id);
        if (heap_records_include(site, thread, as_changes))
            write_site(site, heap_records_line_id(site->site), ordinals[site->context],
                       base_of(site, as_changes));
        if (context_is_of_thread(site->context, thread))
            site->written = site->live;
    }
    *latest_part(thread) = (WrittenPart){options.inherited.parts, contexts_generation()};
}
