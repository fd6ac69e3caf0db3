#include "runtime/heap/pools.h"

#include "base/memory.h"
#include "base/warnings.h"
#include "runtime/data/data.h"

#define LARGEST_BLOCK (1ULL << 40)

typedef struct Chunk Chunk;

typedef struct {
    VgHashNode node; /* the key is its PoolId */
    Chunk *chunks;
} Pool;

/* A pool's block, or a supply. They form a tree by containment, and siblings never overlap. */
struct Chunk {
    Addr start;
    ULong extent; /* its size, less any part that reaches past its supply */
    HeapBlock block;
    Pool *pool;          /* NULL for a supply from a native allocator */
    Chunk *next, **link; /* in its pool */
    Chunk *parent;
    WordFM *children; /* by start; NULL unless it is a supply */
    ULong handed_out; /* to them */
};

Bool pools_are_used;

static VgHashTable *pools;
static Chunk address_space; /* the root */

static const Requester nobody;

static WordFM *new_children(void)
{
    return VG_(newFM)(VG_(malloc), "cgprof.pools", VG_(free), NULL);
}

static void start_using_pools(void)
{
    if (pools_are_used)
        return;
    pools_are_used = True;
    pools = VG_(HT_construct)("cgprof.pools");
    address_space.children = new_children();
    ledger_expect_pools();
}

static Pool *find_pool(PoolId id)
{
    return pools_are_used ? VG_(HT_lookup)(pools, id) : NULL;
}

static Pool *intern_pool(PoolId id)
{
    start_using_pools();
    Pool *pool = find_pool(id);
    if (pool == NULL) {
        pool = memory_new(sizeof *pool);
        pool->node.key = id;
        VG_(HT_add_node)(pools, pool);
    }
    return pool;
}

/* An empty block takes one byte here, so that it has a place of its own. */
static Range place_of(Addr start, ULong size)
{
    return (Range){start, start + VG_MIN(VG_MAX(size, 1), ~start)};
}

static Range place_of_chunk(const Chunk *chunk)
{
    return place_of(chunk->start, chunk->extent);
}

static Bool contains(Range outer, Range inner)
{
    return outer.start <= inner.start && inner.end <= outer.end;
}

/* The last child that overlaps the range, or NULL. */
static Chunk *child_in(const Chunk *parent, Range range)
{
    Chunk *child = parent->children != NULL ? map_floor(parent->children, range.end - 1) : NULL;
    return child != NULL && place_of_chunk(child).end > range.start ? child : NULL;
}

static void hand_out(Chunk *supply, Long bytes)
{
    if (supply == &address_space)
        return;
    const ULong left = supply->block.size - supply->handed_out;
    tl_assert(bytes <= (Long)left);
    ledger_resize_held(&supply->block, left, left - bytes);
    supply->handed_out += bytes;
}

static void remove_leaf(Requester requester, Chunk *chunk, Bool is_temporary)
{
    if (chunk->children != NULL) {
        tl_assert(chunk->handed_out == 0);
        ledger_resize_held(&chunk->block, chunk->block.size, 0);
        VG_(deleteFM)(chunk->children, NULL, NULL);
    } else {
        ledger_free(requester, &chunk->block, is_temporary);
        data_end_block(chunk->start, chunk->extent, BLOCK_FREED);
    }
    hand_out(chunk->parent, -(Long)chunk->extent);
    VG_(delFromFM)(chunk->parent->children, NULL, NULL, chunk->start);
    if (chunk->pool != NULL && (*chunk->link = chunk->next) != NULL)
        chunk->next->link = chunk->link;
    VG_(free)(chunk);
}

/* With all that it holds. */
static void remove_chunk(Requester requester, Chunk *top, Bool is_temporary)
{
    for (Chunk *chunk = top, *child;
         (child = child_in(chunk, place_of_chunk(chunk))) != NULL || chunk != top;) {
        if (child != NULL) {
            chunk = child;
            continue;
        }
        Chunk *parent = chunk->parent;
        remove_leaf(requester, chunk, False);
        chunk = parent;
    }
    remove_leaf(requester, top, is_temporary);
}

/* A native supply that has been overrun stays among the live blocks, with nothing left to count. */
static void write_off(const Chunk *supply)
{
    HeapBlock entry;
    if (!live_blocks_take(supply->start, &entry))
        return;
    if (entry.birth == supply->block.birth)
        entry = (HeapBlock){.birth = entry.birth};
    live_blocks_add(supply->start, &entry, &entry);
}

static void clear(Chunk *parent, Range range)
{
    for (Chunk *stale; (stale = child_in(parent, range)) != NULL;) {
        if (stale->pool == NULL)
            write_off(stale);
        remove_chunk(nobody, stale, False);
    }
}

/* The caller fills in the rest of its block. */
static Chunk *insert(Chunk *parent, Pool *pool, Addr start, ULong size)
{
    const ULong extent =
        parent != &address_space ? VG_MIN(size, parent->start + parent->extent - start) : size;
    clear(parent, place_of(start, extent));
    hand_out(parent, (Long)extent);
    Chunk *chunk = memory_new(sizeof *chunk);
    *chunk = (Chunk){
        .start = start, .extent = extent, .block.size = size, .pool = pool, .parent = parent};
    VG_(addToFM)(parent->children, start, (UWord)chunk);
    if (pool != NULL) {
        chunk->link = &pool->chunks;
        if ((chunk->next = pool->chunks) != NULL)
            chunk->next->link = &chunk->next;
        pool->chunks = chunk;
    }
    return chunk;
}

static Chunk *insert_native(Addr address, const HeapBlock *block)
{
    Chunk *chunk = insert(&address_space, NULL, address, block->size);
    chunk->block = *block;
    return chunk;
}

void pools_add_supply(Addr address, const HeapBlock *block)
{
    start_using_pools();
    insert_native(address, block)->children = new_children();
}

/* A block belongs where it starts, since a pool may use the slack at the end of its supply. */
static Bool can_supply(const Chunk *chunk, const Pool *pool, Addr address)
{
    return chunk != NULL && chunk->pool != pool && address - chunk->start < chunk->extent;
}

/* The root if there is none. */
static Chunk *innermost_around(const Pool *pool, Addr address)
{
    Chunk *supply = &address_space;
    for (Chunk *child; can_supply(child = child_in(supply, place_of(address, 1)), pool, address);)
        supply = child;
    return supply;
}

Bool pools_overlap(PoolId id, Addr address, ULong size)
{
    const Pool *pool = find_pool(id);
    const Chunk *older = child_in(innermost_around(pool, address), place_of(address, size));
    return older != NULL && pool != NULL && older->pool == pool && older->block.size > 0;
}

/* Makes the block around a new one a supply, if it is not one yet. */
static Chunk *supply_for(const Pool *pool, Addr address)
{
    Chunk *supply = innermost_around(pool, address);
    Addr start;
    HeapBlock native;
    if (supply == &address_space && live_blocks_find_before(address, &start, &native) &&
        address - start < native.size)
        supply = insert_native(start, &native);
    if (supply->children == NULL) {
        ledger_strike_out(&supply->block);
        data_end_block(supply->start, supply->extent, BLOCK_WITHDRAWN);
        supply->children = new_children();
    }
    return supply;
}

Bool pools_accept_size(Addr address, ULong size)
{
    const Bool fits = size < LARGEST_BLOCK && address + size >= address && address != ~(Addr)0;
    if (!fits)
        warning_add("a block that is larger than any memory is left out. If it comes from "
                    "--allocator, that names the wrong argument");
    return fits;
}

HeapBlock pools_allocate(Requester requester, PoolId id, Addr address, ULong size)
{
    if (!pools_accept_size(address, size))
        return (HeapBlock){0};
    Pool *pool = intern_pool(id);
    Chunk *chunk = insert(supply_for(pool, address), pool, address, size);
    ledger_place_block(requester, address, chunk->extent);
    return chunk->block = ledger_allocate(requester, size);
}

static Chunk *find_chunk(const Pool *pool, Addr address)
{
    Chunk *chunk = &address_space;
    do
        chunk = child_in(chunk, place_of(address, 1));
    while (chunk != NULL && (chunk->start != address || chunk->pool != pool));
    return chunk;
}

static Chunk *find_in_pool(PoolId id, Addr address)
{
    const Pool *pool = find_pool(id);
    return pool != NULL ? find_chunk(pool, address) : NULL;
}

const HeapBlock *pools_find(PoolId id, Addr address)
{
    const Chunk *chunk = find_in_pool(id, address);
    return chunk != NULL ? &chunk->block : NULL;
}

Bool pools_free(Requester requester, PoolId id, Addr address, Bool is_temporary)
{
    Chunk *chunk = find_in_pool(id, address);
    if (chunk != NULL)
        remove_chunk(requester, chunk, is_temporary);
    return chunk != NULL;
}

void pools_resize(Requester requester, PoolId id, Addr old_address, Addr address, ULong size)
{
    const HeapBlock *old = pools_find(id, old_address);
    const ULong old_size = old != NULL ? old->size : 0;
    data_end_block(old_address, old_size, BLOCK_MOVED);
    const Bool was_known = pools_free(requester, id, old_address, False);
    const HeapBlock block = pools_allocate(requester, id, address, size);
    if (was_known)
        ledger_note_resize(&block, old_size);
}

Bool pools_end_supply(Requester requester, Addr address)
{
    Chunk *chunk = find_chunk(NULL, address);
    if (chunk != NULL)
        remove_chunk(requester, chunk, False);
    return chunk != NULL;
}

void pools_create(PoolId id)
{
    intern_pool(id);
}

Bool pools_exist(PoolId id)
{
    return find_pool(id) != NULL;
}

void pools_rename(PoolId id, PoolId new_id)
{
    if (id == new_id || !pools_exist(id))
        return;
    pools_destroy(nobody, new_id);
    Pool *pool = VG_(HT_remove)(pools, id);
    pool->node.key = new_id;
    VG_(HT_add_node)(pools, pool);
}

/* A cut block is put at the head of the list again, so this does not come to it twice. No chunk
 * holds another of its own pool, so none but the current one leaves the list. */
void pools_trim(Requester requester, PoolId id, Range kept)
{
    const Pool *pool = find_pool(id);
    for (Chunk *chunk = pool != NULL ? pool->chunks : NULL, *next; chunk != NULL; chunk = next) {
        next = chunk->next;
        const Range place = place_of_chunk(chunk);
        const Range rest = range_overlap(place, kept);
        if (rest.start >= rest.end)
            remove_chunk(requester, chunk, False);
        else if (!contains(kept, place))
            pools_resize(requester, id, place.start, rest.start, rest.end - rest.start);
    }
}

void pools_destroy(Requester requester, PoolId id)
{
    if (!pools_exist(id))
        return;
    pools_trim(requester, id, (Range){0});
    VG_(free)(VG_(HT_remove)(pools, id));
}

void pools_forget(Range range)
{
    /* A native allocator may unmap a part of a block, or move it, before its call returns. */
    for (Chunk *chunk;
         range.start < range.end && (chunk = child_in(&address_space, range)) != NULL;) {
        range.end = chunk->start;
        if (chunk->pool != NULL)
            remove_chunk(nobody, chunk, False);
    }
}
