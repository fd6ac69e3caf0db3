#include "runtime/data/observer.h"

#include "base/memory.h"
#include "options/options.h"
#include "runtime/data/layout.h"
#include "runtime/data/sharing.h"
#include "runtime/data/uses.h"
#include "runtime/state/frames.h"

ULong observer_last_level_misses;

static Probe *latest_probes;

static inline ULong lowest_bits(UInt count)
{
    return ~0ULL >> (DATA_LINE_SIZE - count);
}

ALWAYS_INLINE void mark_bytes(Page *page, Addr address, ULong bytes, Way *way, const Probe *probe)
{
    way->used |= bytes;
    page->lines[line_index(address)].read |= bytes & -(ULong)probe->reads;
    if (UNLIKELY(sharing_is_possible) && probe->writes)
        sharing_note_write(page, address, bytes, probe);
}

static NEVER_INLINE void add_offset(Use *use, ULong offset)
{
    offsets_add(&use->offsets, offset);
}

/* Returns the use that has counted it. */
ALWAYS_INLINE Use *count(Probe *probe, const Page *page, Addr address, ContextId context)
{
    const Piece *piece = page_piece_at(page, address);
    const ULong offset = address - piece->base;
    if (piece->small_size != 0)
        data_object_count_offsets(piece->object, offset, probe->size, probe->reads + probe->writes);
    Use *use = probe->use;
    if (UNLIKELY(use->object != piece->object || use->context != context))
        use = use_for(probe, piece->object, context, offset);
    use->accesses++;
    if (UNLIKELY(!offsets_try_add(&use->offsets, offset)))
        add_offset(use, offset);
    return use;
}

ALWAYS_INLINE ContextId context_of_hit(const Probe *probe)
{
    const Context *const choices[] = {running.top->context, running.stack->root};
    return choices[probe->has_many_contexts]->id;
}

ALWAYS_INLINE Visit visit_line(const Probe *probe, Addr address, ULong bytes)
{
    Page *page = layout_page(address);
    const Visit visit = residency_visit(&data_cache, &page->lines[line_index(address)].state,
                                        address >> DATA_LINE_BITS);
    uses_settle_line(visit.evicted_owner, visit.evicted_used);
    mark_bytes(page, address, bytes, visit.way, probe);
    return visit;
}

static void take_line(Use *use, const Visit *visit)
{
    if (visit->cause == CAUSE_NONE)
        return;
    use->misses->fetched += DATA_LINE_SIZE;
    visit->way->owner = use_id(use);
}

/* An access to two lines is one miss at most, with the cause of the first line that missed. */
static NEVER_INLINE void observe_slowly(Probe *probe, Addr address)
{
    const UInt in_line = address % DATA_LINE_SIZE;
    const Visit first = visit_line(probe, address, lowest_bits(probe->size) << in_line);
    Visit second = {.cause = CAUSE_NONE};
    if (in_line + probe->size > DATA_LINE_SIZE)
        second = visit_line(probe, address - in_line + DATA_LINE_SIZE,
                            lowest_bits(in_line + probe->size - DATA_LINE_SIZE));
    if (!running.collecting)
        return;
    const MissCause cause = first.cause != CAUSE_NONE ? first.cause : second.cause;
    Use *use = count(probe, layout_page(address), address,
                     cause != CAUSE_NONE ? running.top->context->id : context_of_hit(probe));
    if (cause == CAUSE_NONE)
        return;
    Misses *misses = use_misses(use);
    misses->by_cause[cause]++;
    misses->last_level += observer_last_level_misses >> probe->access & 1;
    observer_last_level_misses &= ~(1ULL << probe->access);
    steps_add(&misses->steps, address);
    take_line(use, &first);
    take_line(use, &second);
}

ALWAYS_INLINE void observe(Probe *probe, Addr address)
{
    Page *page = recent_pages[(address >> PAGE_BITS) % RECENT_PAGES];
    const UInt in_line = address % DATA_LINE_SIZE;
    Way *way = NULL;
    if (LIKELY(page->node.key == address >> PAGE_BITS && in_line + probe->size <= DATA_LINE_SIZE))
        way = residency_hit(&data_cache, page->lines[line_index(address)].state);
    if (UNLIKELY(way == NULL)) {
        observe_slowly(probe, address);
        return;
    }
    mark_bytes(page, address, lowest_bits(probe->size) << in_line, way, probe);
    if (LIKELY(running.collecting))
        count(probe, page, address, context_of_hit(probe));
}

ALWAYS_INLINE void observe_all(Probe *probes, const Addr *addresses, UInt count)
{
    latest_probes = probes;
#pragma GCC unroll 5
    for (UInt i = 0; i < count; i++)
        observe(&probes[i], addresses[i]);
}

static void observe_1(Probe *probes, Addr a)
{
    observe_all(probes, (Addr[]){a}, 1);
}

static void observe_2(Probe *probes, Addr a, Addr b)
{
    observe_all(probes, (Addr[]){a, b}, 2);
}

static void observe_3(Probe *probes, Addr a, Addr b, Addr c)
{
    observe_all(probes, (Addr[]){a, b, c}, 3);
}

static void observe_4(Probe *probes, Addr a, Addr b, Addr c, Addr d)
{
    observe_all(probes, (Addr[]){a, b, c, d}, 4);
}

static void observe_5(Probe *probes, Addr a, Addr b, Addr c, Addr d, Addr e)
{
    observe_all(probes, (Addr[]){a, b, c, d, e}, 5);
}

Observer *const observers[] = {NULL,
                               (Observer *)observe_1,
                               (Observer *)observe_2,
                               (Observer *)observe_3,
                               (Observer *)observe_4,
                               (Observer *)observe_5};

static Use *unknown_use(Bool writes)
{
    return use_remainder(data_object_named(CGPROF_UNKNOWN_NAME), running.top->context->id, writes);
}

void observer_count_unseen(const Block *block)
{
    for (Event kind = EVENT_DR; kind <= EVENT_DW; kind++) {
        if (running.collecting && block->cost[kind] > 0)
            unknown_use(kind == EVENT_DW)->accesses += block->cost[kind];
    }
}

void observer_charge_stall(Addr instruction, ULong cycles)
{
    if (cycles == 0)
        return;
    const Probe *probe = NULL;
    if (latest_probes != NULL)
        probe = probe_at(probes_of(block_get(latest_probes->block), &no_use), instruction);
    Use *use = probe != NULL && probe->use != &no_use ? probe->use : unknown_use(False);
    use_misses(use)->stalled += cycles;
}

static void note_kernel_in_page(Page *page, Range part, Bool reads)
{
    FOR_EACH_LINE(address, part)
    page->lines[line_index(address)].read |= reads ? line_bytes_in(address, part) : 0;
    for (PieceId id; running.collecting && (id = page_find_piece(page, part)) != 0;) {
        const Piece *piece = &pieces[id];
        const Range touched = range_overlap(part, piece_range(page, piece));
        if (piece->small_size != 0)
            data_object_count_offsets(piece->object, touched.start - piece->base,
                                      touched.end - touched.start, 1);
        part.start = touched.end;
    }
}

void observer_note_kernel(Range range, Bool reads)
{
    if (range.start >= range.end || client_readable(range.start, range.end - range.start) == NULL)
        return;
    for (Range part = {.end = range.start}; part.end < range.end;) {
        Page *page = layout_page(part.end);
        part = range_overlap(range, page_range(page));
        note_kernel_in_page(page, part, reads);
    }
}
