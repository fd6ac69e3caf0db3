#include "backend/portable/helpers.h"

#include "runtime/memory/misses.h"
#include "runtime/state/execution.h"

/* The first level that most runs have. */
static const LruCache default_shape = {.set_mask = 63, .ways = 8, .line_bits = 6};

static NEVER_INLINE void charge(Guest *guest, Block *block, UWord index, Outcome outcome)
{
    live = guest;
    misses_charge(block, index, outcome);
}

static NEVER_INLINE void in_any_shape(Guest *guest, Block *block, UWord index, Addr address)
{
    const Outcome outcome = hierarchy_access(&caches, access_at(&block->accesses[index], address));
    if (outcome.missed_levels > 0)
        charge(guest, block, index, outcome);
}

static NEVER_INLINE void after_first_level(Guest *guest, Block *block, UWord index, Addr address)
{
    charge(guest, block, index,
           hierarchy_access_shared(&caches, access_at(&block->accesses[index], address)));
}

/* The same as in_any_shape, inline and with the first level's shape as constants. */
ALWAYS_INLINE void in_default_shape(Guest *guest, Block *block, UWord index, Addr address)
{
    const MemoryAccess access = access_at(&block->accesses[index], address);
    LruCache level = default_shape;
    level.tags = hierarchy_first_level(&caches, access.kind)->tags;
    if (UNLIKELY(!lru_cache_is_newest(&level, address, access.size)) &&
        lru_cache_misses(&level, address, access.size))
        after_first_level(guest, block, index, address);
}

ALWAYS_INLINE void count(Guest *guest, const Block *block)
{
    Shared *shared = &guest->shared;
    *(UInt *)((UChar *)guest + ARCH_SPARE_OFFSET) = 0;
    shared->counts[block->slot]++;
    shared->blocks += block->cost[EVENT_IR] > 0;
#pragma GCC unroll 3
    for (UInt i = 0; i < CLOCK_COUNT; i++)
        shared->clock[i] += block->cost[i];
}

static void count_only(Guest *guest, const Block *block)
{
    count(guest, block);
}

#define ADDRESSES_1 Addr a
#define ADDRESSES_2 ADDRESSES_1, Addr b
#define ADDRESSES_3 ADDRESSES_2, Addr c
#define ADDRESSES_4 ADDRESSES_3, Addr d
#define SIMULATE_1(index, shape) (shape)(guest, block, index, a)
#define SIMULATE_2(index, shape) SIMULATE_1(index, shape), (shape)(guest, block, (index) + 1, b)
#define SIMULATE_3(index, shape) SIMULATE_2(index, shape), (shape)(guest, block, (index) + 2, c)
#define SIMULATE_4(index, shape) SIMULATE_3(index, shape), (shape)(guest, block, (index) + 3, d)

#define DEFINE_COUNT(name, shape, n)                                                               \
    static void name##_count_##n(Guest *guest, Block *block, ADDRESSES_##n)                        \
    {                                                                                              \
        count(guest, block);                                                                       \
        SIMULATE_##n(0, shape);                                                                    \
    }

#define DEFINE_GO_ON(name, shape, n)                                                               \
    static void name##_go_on_##n(Guest *guest, Block *block, UWord index, ADDRESSES_##n)           \
    {                                                                                              \
        SIMULATE_##n(index, shape);                                                                \
    }

#define DEFINE_HELPERS(name, shape)                                                                \
    DEFINE_COUNT(name, shape, 1)                                                                   \
    DEFINE_COUNT(name, shape, 2)                                                                   \
    DEFINE_COUNT(name, shape, 3)                                                                   \
    DEFINE_COUNT(name, shape, 4)                                                                   \
    DEFINE_GO_ON(name, shape, 1)                                                                   \
    DEFINE_GO_ON(name, shape, 2)                                                                   \
    DEFINE_GO_ON(name, shape, 3)                                                                   \
    static const BlockHelpers name = {{(AnyHelper *)count_only, (AnyHelper *)name##_count_1,       \
                                       (AnyHelper *)name##_count_2, (AnyHelper *)name##_count_3,   \
                                       (AnyHelper *)name##_count_4},                               \
                                      {NULL, (AnyHelper *)name##_go_on_1,                          \
                                       (AnyHelper *)name##_go_on_2, (AnyHelper *)name##_go_on_3}};

DEFINE_HELPERS(for_default_shape, in_default_shape)
DEFINE_HELPERS(for_any_shape, in_any_shape)

static Bool is_default_shape(const LruCache *level)
{
    return level->set_mask == default_shape.set_mask && level->ways == default_shape.ways &&
           level->line_bits == default_shape.line_bits;
}

const BlockHelpers *block_helpers(void)
{
    return is_default_shape(&caches.code) && is_default_shape(&caches.data) ? &for_default_shape
                                                                            : &for_any_shape;
}

void count_guarded(Guest *guest, Block *block, Addr address)
{
    live = guest;
    execution_count(block);
    in_any_shape(guest, block, 0, address);
}
