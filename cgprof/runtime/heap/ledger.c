#include "runtime/heap/ledger.h"

#include "base/memory.h"
#include "base/warnings.h"
#include "options/options.h"
#include "runtime/data/layout.h"
#include "runtime/state/collection.h"
#include "runtime/state/parts.h"

/* Noting the callers of every block would slow down programs that allocate much. Until a pool is
 * seen it is done for the first blocks, and for those large enough to supply one. */
enum {
    FIRST_BLOCKS = 10000,
    SMALLEST_SUPPLY = 512,
    MAX_CALLS_IN_PATH = 256,
    MAX_CALLS_IN_ALL_PATHS = 1 << 20
};

/* In HeapBlock.site: the other bits are the index of a CallPath, and not a HeapSiteId. */
#define HAS_PATH 0x80000000U

/* Every counter that an allocation was added to. Interned; lives to the end of the run. */
typedef struct {
    VgHashNode node;
    UInt index, call_count;
    HeapSite *site;
    Bank *bank;
    const Edge *calls[]; /* the open calls, whose inclusive cost has it */
} CallPath;

static VgHashTable *path_table;
static XArray *paths;
static UInt calls_in_all_paths;
static Long small_blocks_to_note = FIRST_BLOCKS;

static ULong now(void)
{
    return live->shared.clock[EVENT_IR];
}

void ledger_expect_pools(void)
{
    small_blocks_to_note = __LONG_LONG_MAX__;
}

/* Wrappers stand between the requesting line and malloc. So do stubs and the lazy binder, under
 * --skip-plt=no. */
static Bool is_go_between(const Frame *frame)
{
    const Function *function = frame->edge->callee;
    if (function->is_stub || function->is_wrapper)
        return !site_is_origin(frame->edge->site);
    return (frame->flags & FRAME_TAIL) && frame[-1].edge->callee->is_stub &&
           function->object->is_loader;
}

Requester ledger_requester(Site *site, const Frame *frame)
{
    if (UNLIKELY(!options.skip_plt || (options.rules_given & RULE_ALLOC_FN))) {
        for (; is_go_between(frame); frame--)
            site = frame->edge->site;
        site = site_outside_inlined_wrappers(site);
    }
    return (Requester){!site_is_origin(site) ? site : NULL, frame};
}

static Bool is_counted(Requester requester)
{
    return requester.site != NULL && running.collecting;
}

static SizeT size_of(const CallPath *path)
{
    return sizeof *path + path->call_count * sizeof(Edge *);
}

static Word paths_differ(const void *first, const void *second)
{
    const CallPath *a = first, *b = second;
    return a->call_count != b->call_count ||
           VG_(memcmp)(&a->site, &b->site, size_of(a) - offsetof(CallPath, site)) != 0;
}

/* False if it is too long. */
static Bool trace_calls(CallPath *path, const Frame *frame)
{
    path->node.key = hash_mix((UWord)path->site, (UWord)path->bank);
    for (frame = frame_active_from(frame); frame > running.stack->frames;
         frame = frame_active_from(frame - 1)) {
        if (path->call_count == MAX_CALLS_IN_PATH)
            return False;
        path->calls[path->call_count++] = frame->edge;
        path->node.key = path->node.key * 31 + (UWord)frame->edge;
    }
    return True;
}

/* The value for HeapBlock.site. */
static NEVER_INLINE UInt note_path(HeapSite *site, const Frame *frame)
{
    static CallPath *draft;
    if (draft == NULL) {
        draft = memory_permanent(sizeof *draft + MAX_CALLS_IN_PATH * sizeof(Edge *));
        path_table = VG_(HT_construct)("cgprof.paths");
        paths = array_new(sizeof(CallPath *));
    }
    *draft = (CallPath){.site = site, .bank = live_bank()};
    if (site->context != frame->context->id || !trace_calls(draft, frame))
        return site->id;
    CallPath *path = VG_(HT_gen_lookup)(path_table, draft, paths_differ);
    if (path == NULL) {
        if (calls_in_all_paths > MAX_CALLS_IN_ALL_PATHS)
            return site->id;
        calls_in_all_paths += draft->call_count;
        path = VG_(memcpy)(memory_permanent(size_of(draft)), draft, size_of(draft));
        path->index = VG_(addToXA)(paths, &path);
        VG_(HT_add_node)(path_table, path);
    }
    return HAS_PATH | path->index;
}

static const CallPath *path_of(const HeapBlock *block)
{
    return block->site & HAS_PATH ? ARRAY_AT(CallPath *, paths, block->site & ~HAS_PATH) : NULL;
}

HeapSite *ledger_site(const HeapBlock *block)
{
    if (block->site & HAS_PATH)
        return path_of(block)->site;
    return block->site != 0 ? heap_site_get(block->site) : NULL;
}

HeapBlock ledger_allocate(Requester requester, ULong size)
{
    if (!is_counted(requester))
        return (HeapBlock){size, now(), 0};
    HeapSite *site = heap_site_for(requester.site, requester.frame->context);
    frames_charge_site_pair(requester.frame, requester.site, EVENT_ALLOCS, size);
    heap_site_allocate(site, size, now());
    const Bool may_supply_a_pool = size >= SMALLEST_SUPPLY || --small_blocks_to_note >= 0;
    return (HeapBlock){size, now(),
                       may_supply_a_pool ? note_path(site, requester.frame) : site->id};
}

void ledger_place_block(Requester requester, Addr address, ULong size)
{
    if (UNLIKELY(options.data) && requester.site != NULL)
        layout_add_block((Range){address, address + size},
                         heap_site_for(requester.site, requester.frame->context),
                         running.collecting);
}

void ledger_note_resize(const HeapBlock *block, ULong old_size)
{
    HeapSite *site = ledger_site(block);
    if (site == NULL)
        return;
    site->counts.reallocations++;
    site->counts.growth += block->size - VG_MIN(block->size, old_size);
}

static void note_death(const HeapBlock *block, Bool is_temporary)
{
    HeapSite *site = ledger_site(block);
    if (site == NULL)
        return;
    heap_site_free(site, block->size, now());
    site->counts.freed++;
    site->counts.temporary += is_temporary;
    site->counts.lifetime =
        VG_MIN(site->counts.lifetime + (now() - block->birth), CGPROF_HEAP_MAX_LIFETIME);
}

void ledger_free(Requester requester, const HeapBlock *block, Bool is_temporary)
{
    if (is_counted(requester))
        frames_charge_site_pair(requester.frame, requester.site, EVENT_FREES, block->size);
    note_death(block, is_temporary);
}

void ledger_lose(const HeapBlock *block)
{
    note_death(block, False);
}

HeapBlock ledger_hold(Requester requester, ULong size)
{
    const HeapBlock block = {
        size, now(),
        is_counted(requester) ? heap_site_for(requester.site, requester.frame->context)->id : 0};
    ledger_resize_held(&block, 0, size);
    return block;
}

void ledger_resize_held(const HeapBlock *block, ULong old_size, ULong new_size)
{
    HeapSite *site = ledger_site(block);
    if (site != NULL && old_size > 0)
        heap_site_free(site, old_size, now());
    if (site != NULL && new_size > 0)
        heap_site_hold(site, new_size, now());
}

/* `allocations` is the counter of EVENT_ALLOCS, which that of the bytes follows. */
static void subtract(ULong *allocations, ULong size)
{
    tl_assert(allocations[0] >= 1 && allocations[1] >= size);
    allocations[0]--;
    allocations[1] -= size;
}

void ledger_strike_out(const HeapBlock *block)
{
    const CallPath *path = path_of(block);
    if (block->site == 0 || block->birth <= parts_zeroed_at())
        return;
    if (path == NULL) {
        warning_add("a pool's blocks lie in a block that stays counted as an allocation, so "
                    "Allocs and AllocBytes include both");
        return;
    }
    frames_close(); /* which settles the calls that are still open */
    ULong *counts = bank_counts(path->bank);
    subtract(&counts[path->site->site->cost_slot + EVENT_ALLOCS], block->size);
    subtract(&context_get(path->site->context)->cost[EVENT_ALLOCS], block->size);
    for (UInt i = 0; i < path->call_count; i++)
        subtract(&counts[path->calls[i]->dynamic_slot + EVENT_ALLOCS - events.first_dynamic],
                 block->size);
    heap_site_strike_out(path->site, block->size);
    collection_reopen();
}
