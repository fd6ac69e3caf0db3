#include "model/counts/heap_sites.h"

#include "base/memory.h"
#include "sim/geometry.h"

enum {
    MAX_SITES_WITH_CONTEXT = 100000,
    SMALLEST_CLASS_BITS = 4
};

static VgHashTable *table;
static HeapSite **sites; /* by id */
static HeapSiteId sites_end = 1;
static ULong live_bytes, peak_bytes, peak_number;
static HeapTimeline timeline = {.start = 1, .peak_time = 1};

static Word differ(const void *first, const void *second)
{
    const HeapSite *a = first, *b = second;
    return a->site != b->site || a->context != b->context;
}

static UWord key_of(const Site *site, ContextId context)
{
    return hash_mix((UWord)site, context);
}

static HeapSite *find(const Site *site, ContextId context)
{
    static HeapSite wanted;
    wanted.node.key = key_of(site, context);
    wanted.site = site;
    wanted.context = context;
    return VG_(HT_gen_lookup)(table, &wanted, differ);
}

static HeapSite *add(const Site *site, ContextId context)
{
    if (sites == NULL || is_power_of_two(sites_end))
        sites = VG_(realloc)("cgprof.heap", sites, 2UL * sites_end * sizeof(HeapSite *));
    HeapSite *added = sites[sites_end] = memory_permanent_lines(sizeof *added);
    *added = (HeapSite){
        .node.key = key_of(site, context), .site = site, .context = context, .id = sites_end++};
    VG_(HT_add_node)(table, added);
    return added;
}

static NEVER_INLINE HeapSite *intern(const Site *site, const Context *context)
{
    if (table == NULL)
        table = VG_(HT_construct)("cgprof.heap");
    HeapSite *found = find(site, context->id);
    if (found != NULL || sites_end <= MAX_SITES_WITH_CONTEXT)
        return found != NULL ? found : add(site, context->id);
    const ContextId root = tree_get(context->tree)->root;
    found = find(site, root);
    return found != NULL ? found : add(site, root);
}

HeapSite *heap_site_for(Site *site, const Context *context)
{
    if (site->last_heap_site == NULL || site->last_heap_site->context != context->id)
        site->last_heap_site = intern(site, context);
    return site->last_heap_site;
}

HeapSite *heap_site_get(HeapSiteId id)
{
    return sites[id];
}

HeapSiteId heap_sites_end(void)
{
    return sites_end;
}

static void double_step_length(void)
{
    for (SizeT step = 0; step < HEAP_TIMELINE_STEPS / 2; step++)
        timeline.bytes[step] = VG_MAX(timeline.bytes[2 * step], timeline.bytes[2 * step + 1]);
    timeline.last_step /= 2;
    timeline.step_bits++;
}

static NEVER_INLINE void extend_timeline(ULong now)
{
    while (timeline.last_step < (now - timeline.start) >> timeline.step_bits) {
        if (timeline.last_step == HEAP_TIMELINE_STEPS - 1)
            double_step_length();
        else
            timeline.bytes[++timeline.last_step] = live_bytes;
    }
}

const HeapTimeline *heap_timeline(ULong now)
{
    extend_timeline(now);
    return &timeline;
}

HeapAmount heap_site_at_peak(const HeapSite *site)
{
    return site->peak_number == peak_number ? site->at_peak : site->live;
}

/* A site that has not changed since the peak still has its figures of then, so a new peak costs
 * nothing but a number. */
static inline void prepare_change(HeapSite *site, ULong now)
{
    if (site->peak_number != peak_number) {
        site->at_peak = site->live;
        site->peak_number = peak_number;
    }
    if (UNLIKELY(timeline.last_step != (now - timeline.start) >> timeline.step_bits))
        extend_timeline(now);
}

static UInt size_class(ULong size)
{
    const UInt bits = 64 - __builtin_clzll((size - (size > 0)) | ((1 << SMALLEST_CLASS_BITS) - 1));
    return VG_MIN(bits - SMALLEST_CLASS_BITS, CGPROF_HEAP_SIZE_CLASSES - 1);
}

static inline void add_live_block(HeapSite *site, ULong size, ULong now, ULong least_peak)
{
    prepare_change(site, now);
    site->live.blocks++;
    site->live.bytes += size;
    live_bytes += size;
    timeline.bytes[timeline.last_step] = VG_MAX(timeline.bytes[timeline.last_step], live_bytes);
    if (live_bytes >= least_peak) {
        peak_bytes = live_bytes;
        peak_number++;
        timeline.peak_time = now;
    }
}

void heap_site_allocate(HeapSite *site, ULong size, ULong now)
{
    add_live_block(site, size, now, peak_bytes); /* of equal peaks the last counts, as in DHAT */
    site->counts.allocated.blocks++;
    site->counts.allocated.bytes += size;
    site->counts.sizes[size_class(size)]++;
}

void heap_site_hold(HeapSite *site, ULong size, ULong now)
{
    add_live_block(site, size, now, peak_bytes + 1);
}

void heap_site_strike_out(HeapSite *site, ULong size)
{
    tl_assert(site->counts.sizes[size_class(size)] > 0);
    site->counts.allocated.blocks--;
    site->counts.allocated.bytes -= size;
    site->counts.sizes[size_class(size)]--;
}

void heap_site_free(HeapSite *site, ULong size, ULong now)
{
    prepare_change(site, now);
    site->live.blocks--;
    site->live.bytes -= size;
    live_bytes -= size;
}

/* Sites that come to share a context stay apart, since live blocks refer to them. Readers add them.
 */
void heap_sites_follow_contexts(const ContextId *new_ids)
{
    if (table == NULL)
        return;
    VG_(HT_ResetIter)(table);
    while (VG_(HT_Next)(table) != NULL)
        VG_(HT_remove_at_Iter)(table);
    for (HeapSiteId id = 1; id < sites_end; id++) {
        HeapSite *site = sites[id];
        site->context = new_ids[site->context];
        site->node.key = key_of(site->site, site->context);
        if (find(site->site, site->context) == NULL)
            VG_(HT_add_node)(table, site);
    }
}

void heap_sites_zero(UInt thread, ULong now)
{
    for (HeapSiteId id = 1; id < sites_end; id++) {
        if (context_is_of_thread(sites[id]->context, thread))
            VG_(memset)(&sites[id]->counts, 0, sizeof sites[id]->counts);
    }
    if (thread != 0)
        return;
    peak_bytes = live_bytes;
    peak_number++;
    timeline = (HeapTimeline){.start = now, .peak_time = now, .bytes = {live_bytes}};
}
