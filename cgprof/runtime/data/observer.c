#include "runtime/data/observer.h"

#include "base/memory.h"
#include "options/options.h"
#include "runtime/data/layout.h"
#include "runtime/data/sharing.h"
#include "runtime/data/uses.h"
#include "runtime/data/windows.h"
#include "runtime/state/frames.h"

void (*observer_after_miss)(Block *block, UInt access, Addr address);
ULong observer_last_level_misses;

static Probe *latest_probes;

/* Where hits count. Both are 0 while nothing is collected. */
typedef struct {
    ContextId current, root;
} Contexts;

ALWAYS_INLINE Contexts contexts_now(void)
{
    return running.collecting ? (Contexts){running.top->context->id, running.stack->root->id}
                              : (Contexts){0};
}

ALWAYS_INLINE ContextId context_of_hit(const Probe *probe, Contexts contexts)
{
    return probe->context_count < many_contexts ? contexts.current : contexts.root;
}

ALWAYS_INLINE void mark_bytes(const Window *window, Addr address, ULong bytes, const Probe *probe,
                              Bool may_share)
{
    const ULong read = bytes & -(ULong)probe->reads;
    window->way->used |= bytes;
    *window->read |= read;
    if (may_share && probe->writes)
        sharing_note_write(window->page, address, bytes, probe);
}

static NEVER_INLINE void add_offset(Use *use, ULong offset)
{
    offsets_add(&use->offsets, offset);
}

/* In the probe's use, unless the context is 0. `size` is that of the part within the block. */
ALWAYS_INLINE void count(Probe *probe, const Window *window, Addr address, ULong size,
                         ContextId context)
{
    Use *use = probe->use;
    if (UNLIKELY(use->object != window->object || use->context != context)) {
        if (context == 0)
            return;
        use = use_for(probe, window->object, context, address - window->base);
    }
    use->accesses++;
    if (window->base == 0)
        return;
    const ULong offset = address - window->base;
    if (window->offset_changes != NULL)
        offset_changes_add(window->offset_changes, offset, size, probe->reads + probe->writes);
    if (UNLIKELY(!offsets_try_add(&use->offsets, offset)))
        add_offset(use, offset);
}

/* Leaves a window open around the address. */
ALWAYS_INLINE Visit visit_line(const Probe *probe, Addr address, ULong bytes)
{
    Page *page = layout_page(address);
    LineState *state = &page->lines[line_index(address)].state;
    Visit visit = {.way = residency_way(&data_cache, *state), .cause = CAUSE_NONE};
    if (visit.way == NULL || !residency_hit(&data_cache, visit.way))
        visit = residency_visit(&data_cache, state, address >> DATA_LINE_BITS);
    if (visit.cause != CAUSE_NONE) {
        window_close(visit.evicted_number);
        uses_settle_line(visit.evicted_owner, visit.evicted_used);
    }
    /* Half of a large program's uses would be hits on the stack, which tell the least. A stall has
     * to find its object through the probe, though. */
    page_open_window(page, address, visit.way, uses_are_crowded() && !options.cycle_sim);
    mark_bytes(window_of_line(address >> DATA_LINE_BITS), address, bytes, probe,
               sharing_is_possible);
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
    const UInt room = DATA_LINE_SIZE - address % DATA_LINE_SIZE;
    const Visit first = visit_line(probe, address, probe->bytes << address % DATA_LINE_SIZE);
    Visit second = {.cause = CAUSE_NONE};
    if (probe->size > room)
        second = visit_line(probe, address + room, probe->bytes >> room);
    const MissCause cause = first.cause != CAUSE_NONE ? first.cause : second.cause;
    if (cause != CAUSE_NONE && observer_after_miss != NULL)
        observer_after_miss(block_get(probe->block), probe->access, address);
    if (!running.collecting)
        return;
    const Window *window = window_of_line(address >> DATA_LINE_BITS);
    ULong size = probe->size;
    if (window->offset_changes != NULL)
        size = VG_MIN(size, window->base + data_objects[window->object].heap.largest - address);
    count(probe, window, address, size,
          cause != CAUSE_NONE ? contexts_now().current : context_of_hit(probe, contexts_now()));
    if (cause == CAUSE_NONE)
        return;
    Misses *misses = use_misses(probe->use);
    misses->by_cause[cause]++;
    misses->last_level += observer_last_level_misses >> probe->access & 1;
    observer_last_level_misses &= ~(1ULL << probe->access);
    steps_add(&misses->steps, address);
    take_line(probe->use, &first);
    take_line(probe->use, &second);
}

ALWAYS_INLINE void observe(Probe *probe, Addr address, Contexts contexts, Bool may_share)
{
    const Window *window = window_of_line(address >> DATA_LINE_BITS);
    if (UNLIKELY(address < window->start || address + probe->size > window->end ||
                 !residency_hit(&data_cache, window->way))) {
        observe_slowly(probe, address);
        return;
    }
    mark_bytes(window, address, probe->bytes << address % DATA_LINE_SIZE, probe, may_share);
    Probe *counter = window->is_pooled ? &remainder_probes[probe->writes] : probe;
    count(counter, window, address, probe->size, context_of_hit(counter, contexts));
}

static NEVER_INLINE void observe_among_threads(Probe *probe, Addr address)
{
    observe(probe, address, contexts_now(), True);
}

ALWAYS_INLINE void observe_all(Guest *guest, Probe *probes, const Addr *addresses, UInt count)
{
    live = guest;
    latest_probes = probes;
    if (UNLIKELY(sharing_is_possible)) {
#pragma GCC unroll 4
        for (UInt i = 0; i < count; i++)
            observe_among_threads(&probes[i], addresses[i]);
        return;
    }
    const Contexts contexts = contexts_now();
#pragma GCC unroll 4
    for (UInt i = 0; i < count; i++)
        observe(&probes[i], addresses[i], contexts, False);
}

static void observe_1(Guest *guest, Probe *probes, Addr a)
{
    observe_all(guest, probes, (Addr[]){a}, 1);
}

static void observe_2(Guest *guest, Probe *probes, Addr a, Addr b)
{
    observe_all(guest, probes, (Addr[]){a, b}, 2);
}

static void observe_3(Guest *guest, Probe *probes, Addr a, Addr b, Addr c)
{
    observe_all(guest, probes, (Addr[]){a, b, c}, 3);
}

static void observe_4(Guest *guest, Probe *probes, Addr a, Addr b, Addr c, Addr d)
{
    observe_all(guest, probes, (Addr[]){a, b, c, d}, 4);
}

Observer *const observers[] = {NULL, (Observer *)observe_1, (Observer *)observe_2,
                               (Observer *)observe_3, (Observer *)observe_4};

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
        ULong *changes = piece->small_size != 0 ? data_object_offset_changes(piece->object) : NULL;
        if (changes != NULL)
            offset_changes_add(changes, touched.start - piece->base, touched.end - touched.start,
                               1);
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
