#include "backend/amd64/hit_tests.h"

#include "backend/amd64/fast_caches.h"
#include "backend/amd64/placeholders.h"
#include "instrument/observing.h"
#include "instrument/values.h"
#include "options/options.h"

typedef struct {
    Word low, high; /* its first and last byte, from the base */
    IRTemp base;
    UInt longest;
    UInt first_access;
    Bool is_fetch, starts_in_newest_line;
} Run;

static Run runs[BLOCK_MAX_ACCESSES];
static UInt run_count;
/* These go on from block to block. */
static Addr fetched_line;
static UInt tick;

void hit_tests_start_superblock(void)
{
    fetched_line = ~(Addr)0;
    tick = 0;
}

UInt hit_tests_take_tick(void)
{
    return tick++;
}

static void start_run(const Access *accesses, UInt index, Value address)
{
    Run *run = &runs[run_count++];
    *run = (Run){.base = address.base,
                 .low = address.offset,
                 .high = address.offset + accesses[index].size - 1,
                 .longest = accesses[index].size,
                 .first_access = index,
                 .is_fetch = accesses[index].kind == EVENT_IR};
    if (run->is_fetch) {
        run->starts_in_newest_line = (Addr)run->low >> STAMP_LINE_BITS == fetched_line;
        fetched_line = (Addr)run->high >> STAMP_LINE_BITS;
    }
}

static Bool extend_run(Run *run, Access *accesses, UInt index, Value address)
{
    Access *access = &accesses[index];
    const Word distance = (Word)((UWord)address.offset - run->low);
    if (run->is_fetch || access->kind == EVENT_IR || run->base != address.base ||
        distance <= -STAMP_LINE_SIZE || distance >= STAMP_LINE_SIZE)
        return False;
    const Word low = VG_MIN(run->low, address.offset);
    const Word high = VG_MAX(run->high, address.offset + access->size - 1);
    if (high - low >= STAMP_LINE_SIZE)
        return False;
    for (UInt i = run->first_access; i < index; i++) {
        accesses[i].offset += run->low - low;
        accesses[i].has_next = True;
    }
    access->offset = address.offset - low;
    run->low = low;
    run->high = high;
    run->longest = VG_MAX(run->longest, access->size);
    return True;
}

void hit_tests_plan(Access *accesses, IRExpr *const *addresses, UInt count)
{
    run_count = 0;
    for (UInt i = 0; i < count; i++) {
        const Value address = value_of(addresses[i]);
        if (i == 0 || !fast_caches_are_stamped() ||
            !extend_run(&runs[run_count - 1], accesses, i, address))
            start_run(accesses, i, address);
    }
}

static void emit_test(IRSB *out, const Run *run, Patch test, Word offset, UInt span)
{
    test.offset = offset;
    test.span = span;
    addStmtToIRSB(out, run->base == IRTemp_INVALID ? placeholder_for(&test)
                                                   : placeholder_with_value(&test, run->base));
}

static void emit_run(IRSB *out, const Run *run, Patch test)
{
    const Bool is_fixed = run->base == IRTemp_INVALID;
    /* One access seldom straddles two lines, but a longer run often does. */
    const Bool needs_two = is_fixed ? (UWord)(run->low ^ run->high) >= STAMP_LINE_SIZE
                                    : run->high - run->low >= run->longest;
    test.is_only_test = !needs_two || run->starts_in_newest_line;
    if (!needs_two || !fast_caches_are_stamped()) {
        emit_test(out, run, test, run->low, run->high - run->low);
        return;
    }
    if (!run->starts_in_newest_line)
        emit_test(out, run, test, run->low, 0);
    emit_test(out, run, test, run->high, 0);
}

void hit_tests_emit(IRSB *out, const Step *step)
{
    const Block *block = step->block;
    UInt observed = 0;
    if (block->cost[EVENT_IR] > 0)
        tick = 0;
    /* Each cache needs a new tick only if it has used this one. */
    Bool has_fetched = False, has_accessed = False;
    for (const Run *run = runs; run < runs + run_count; run++) {
        if (options.data) {
            if (!run->is_fetch)
                continue;
            observing_add_calls(out, step, observed, run->first_access);
            observed = run->first_access;
        }
        Bool *is_used = run->is_fetch ? &has_fetched : &has_accessed;
        if (*is_used) {
            tick++;
            has_fetched = has_accessed = False;
        }
        *is_used = True;
        emit_run(out, run,
                 (Patch){.kind = PATCH_TEST,
                         .block = block,
                         .access = run->first_access,
                         .run_offset = run->low,
                         .tick = tick});
    }
    if (options.data)
        observing_add_calls(out, step, observed, block->access_count);
    tick++;
}
