/* The pools' tree against a flat list of blocks. Three pools each hand out parts of the blocks of
 * the one before, and the ledger is a stand-in that only keeps totals. */
#include "base/warnings.h"
#include "runtime/data/layout.h"
#include "runtime/heap/pools.h"
#include "trial.h"

enum {
    POOLS = 3,
    STEPS = 1500,
    SPACE = 1 << 14
};

typedef struct {
    Long allocations, frees, live_bytes;
} Books;

static Books books, expected;

HeapBlock ledger_allocate(Requester requester, ULong size)
{
    (void)requester;
    books.allocations++;
    books.live_bytes += (Long)size;
    return (HeapBlock){.size = size};
}

/* A block that has ended unseen has no requester, and its free is no event. */
void ledger_free(Requester requester, const HeapBlock *block, Bool is_temporary)
{
    (void)is_temporary;
    books.frees += requester.site != NULL;
    books.live_bytes -= (Long)block->size;
}

void ledger_strike_out(const HeapBlock *block)
{
    (void)block;
    books.allocations--;
}

void ledger_resize_held(const HeapBlock *block, ULong old_size, ULong new_size)
{
    assert_true(old_size <= block->size && new_size <= block->size);
    books.live_bytes += (Long)new_size - (Long)old_size;
}

void ledger_note_resize(const HeapBlock *block, ULong old_size)
{
    (void)block, (void)old_size;
}

void ledger_place_block(Requester requester, Addr address, ULong size)
{
    (void)requester, (void)address, (void)size;
}

void layout_end_blocks(Range range, BlockEnd how)
{
    (void)range, (void)how;
}

void ledger_expect_pools(void) {}

void warning_add(const HChar *text)
{
    fail_msg("%s", text);
}

/* Nothing comes from malloc. */

Bool live_blocks_find_before(Addr address, Addr *start, HeapBlock *block)
{
    (void)address, (void)start, (void)block;
    return False;
}

Bool live_blocks_take(Addr address, HeapBlock *block)
{
    return live_blocks_find_before(address, NULL, block);
}

Bool live_blocks_add(Addr address, const HeapBlock *block, HeapBlock *replaced)
{
    (void)address, (void)block, (void)replaced;
    fail();
    return False;
}

typedef struct {
    PoolId pool;
    Range range;
    Bool is_supply;
} PlainBlock;

static PlainBlock blocks[STEPS];
static UInt block_count;

static Bool overlap(Range a, Range b)
{
    return a.start < b.end && b.start < a.end;
}

/* Ends the pool's blocks that overlap the range, and all that they hold. */
static Bool end_blocks(PoolId pool, Range range, Bool is_seen)
{
    const UInt old_count = block_count;
    const Range asked = range;
    for (UInt i = 0; i < block_count; i++) {
        if (blocks[i].pool == pool && overlap(blocks[i].range, asked))
            range = (Range){VG_MIN(range.start, blocks[i].range.start),
                            VG_MAX(range.end, blocks[i].range.end)};
    }
    for (UInt i = block_count; i-- > 0;) {
        if (blocks[i].pool < pool || !overlap(blocks[i].range, range))
            continue;
        expected.frees += is_seen && !blocks[i].is_supply;
        blocks[i] = blocks[--block_count];
    }
    return block_count < old_count;
}

/* Takes a block from a supply, or for NULL from memory that no pool has. */
static void allocate(Requester requester, PlainBlock *supply)
{
    const PoolId pool = supply != NULL ? supply->pool + 1 : 0;
    const Range room = supply != NULL ? supply->range : (Range){SPACE, 2UL * SPACE};
    const Addr start = room.start + random_below(room.end - room.start);
    const ULong size = 1 + random_below((room.end - start) / 4);
    const Range range = {start, start + size};
    expected.allocations += supply == NULL || supply->is_supply;
    if (supply != NULL)
        supply->is_supply = True;
    assert_int_equal(pools_overlap(pool, start, size), end_blocks(pool, range, False));
    blocks[block_count++] = (PlainBlock){.pool = pool, .range = range};
    pools_allocate(requester, pool, start, size);
}

static void assert_books_agree(void)
{
    expected.live_bytes = 0;
    for (const PlainBlock *block = blocks; block < blocks + block_count; block++) {
        const ULong size = block->range.end - block->range.start;
        const HeapBlock *found = pools_find(block->pool, block->range.start);
        assert_true(found != NULL && found->size == size);
        expected.live_bytes += block->pool == 0 ? (Long)size : 0; /* no byte counts twice */
    }
    assert_int_equal(books.allocations, expected.allocations);
    assert_int_equal(books.frees, expected.frees);
    assert_int_equal(books.live_bytes, expected.live_bytes);
}

static void nested_pools_count_each_byte_once(void)
{
    static Site site;
    const Requester requester = {.site = &site};
    allocate(requester, NULL);
    for (UInt step = 1; step < STEPS; step++) {
        PlainBlock *block = &blocks[random_below(block_count)];
        const PlainBlock chosen = *block;
        if (block_count == 0 || one_in(10)) {
            allocate(requester, NULL);
        } else if (one_in(200)) {
            pools_destroy(requester, chosen.pool);
            end_blocks(chosen.pool, (Range){0, ~(Addr)0}, True);
        } else if (one_in(8)) {
            assert_true(pools_free(requester, chosen.pool, chosen.range.start, False));
            assert_false(pools_free(requester, chosen.pool, chosen.range.start, False));
            end_blocks(chosen.pool, chosen.range, True);
        } else if (chosen.pool + 1 < POOLS) {
            allocate(requester, block);
        }
        assert_books_agree();
    }
    assert_true(expected.frees > STEPS / 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {TRIALS(nested_pools_count_each_byte_once, 10)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
