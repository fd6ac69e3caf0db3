#include "backend/portable/helpers.h"

#include "runtime/memory/misses.h"
#include "runtime/state/execution.h"

static NEVER_INLINE void simulate(Guest *guest, Block *block, UWord index, Addr address)
{
    const Outcome outcome = hierarchy_access(&caches, access_at(&block->accesses[index], address));
    if (outcome.missed_levels > 0) {
        live = guest;
        misses_charge(block, index, outcome);
    }
}

ALWAYS_INLINE void run_access(Guest *guest, Block *block, UWord index, Addr address)
{
    if (UNLIKELY(!hierarchy_is_repeat(&caches, access_at(&block->accesses[index], address))))
        simulate(guest, block, index, address);
}

static void count_0(Guest *guest, const Block *block)
{
    Shared *shared = &guest->shared;
    *(UInt *)((UChar *)guest + ARCH_SPARE_OFFSET) = 0;
    shared->counts[block->slot]++;
    shared->blocks += block->cost[EVENT_IR] > 0;
#pragma GCC unroll 3
    for (UInt i = 0; i < CLOCK_COUNT; i++)
        shared->clock[i] += block->cost[i];
}

#define FLATTEN __attribute__((flatten))

static FLATTEN void access_1(Guest *guest, Block *block, UWord index, Addr first)
{
    run_access(guest, block, index, first);
}

static FLATTEN void access_2(Guest *guest, Block *block, UWord index, Addr first, Addr second)
{
    run_access(guest, block, index, first);
    run_access(guest, block, index + 1, second);
}

static FLATTEN void access_3(Guest *guest, Block *block, UWord index, Addr first, Addr second,
                             Addr third)
{
    access_2(guest, block, index, first, second);
    run_access(guest, block, index + 2, third);
}

static FLATTEN void count_1(Guest *guest, Block *block, Addr first)
{
    count_0(guest, block);
    access_1(guest, block, 0, first);
}

static FLATTEN void count_2(Guest *guest, Block *block, Addr first, Addr second)
{
    count_0(guest, block);
    access_2(guest, block, 0, first, second);
}

static FLATTEN void count_3(Guest *guest, Block *block, Addr first, Addr second, Addr third)
{
    count_0(guest, block);
    access_3(guest, block, 0, first, second, third);
}

static FLATTEN void count_4(Guest *guest, Block *block, Addr first, Addr second, Addr third,
                            Addr fourth)
{
    count_3(guest, block, first, second, third);
    run_access(guest, block, 3, fourth);
}

AnyHelper *const count_helpers[] = {(AnyHelper *)count_0, (AnyHelper *)count_1,
                                    (AnyHelper *)count_2, (AnyHelper *)count_3,
                                    (AnyHelper *)count_4};
AnyHelper *const access_helpers[] = {NULL, (AnyHelper *)access_1, (AnyHelper *)access_2,
                                     (AnyHelper *)access_3};

void count_guarded(Guest *guest, Block *block, Addr address)
{
    live = guest;
    execution_count(block);
    simulate(guest, block, 0, address);
}
