#include "instrument/probes.h"

#include "options/options.h"
#include "backend/amd64/splice.h"
#include "runtime/memory/caches.h"

enum {
    LONGEST_ACCESS = 128
};

void probes_start_superblock(Probes *probes)
{
    probes->fetched_line = ~(Addr)0;
    probes->tick = 0;
}

void probes_start_block(Probes *probes)
{
    probes->count = probes->run_count = 0;
}

static Run *start_run(Probes *probes, UInt instruction, Event kind, Value address, UInt size)
{
    Run *run = &probes->runs[probes->run_count++];
    *run =
        (Run){address.base, address.offset, address.offset + size - 1, size, probes->count, False};
    probes->list[probes->count++] = (Probe){.size = size, .instruction = instruction, .kind = kind};
    return run;
}

/* A fetch from the line that was used last changes nothing. */
void probes_add_fetch(Probes *probes, UInt instruction, Addr address, UInt length)
{
    const UInt line_bits = __builtin_ctzll(options.i1.line_size);
    const Addr first = address >> line_bits, last = (address + length - 1) >> line_bits;
    const Value value = {.base = IRTemp_INVALID, .offset = (Word)address};
    if (first != probes->fetched_line || last != first)
        start_run(probes, instruction, EVENT_IR, value, length)->starts_in_newest_line =
            first == probes->fetched_line;
    probes->fetched_line = last;
}

/* Like its peers, cgprof simulates only the first line's worth of a huge access such as xsave's. */
static UInt simulated_size(UInt size)
{
    const ULong line_size =
        VG_MIN(options.i1.line_size, VG_MIN(options.d1.line_size, options.ll.line_size));
    return VG_MIN(size, VG_MIN(line_size, LONGEST_ACCESS));
}

/* The latest run, if that is of data from the same base. */
static Run *run_from_base_of(Probes *probes, Value address)
{
    if (probes->count == 0 || probes->list[probes->count - 1].kind == EVENT_IR)
        return NULL;
    Run *run = &probes->runs[probes->run_count - 1];
    return run->base == address.base ? run : NULL;
}

static Bool extend_run(Probes *probes, Run *run, Probe probe, Word offset)
{
    const Word distance = (Word)((UWord)offset - run->low);
    if (distance <= -STAMP_LINE_SIZE || distance >= STAMP_LINE_SIZE)
        return False;
    const Word low = VG_MIN(run->low, offset), high = VG_MAX(run->high, offset + probe.size - 1);
    if (high - low >= STAMP_LINE_SIZE)
        return False;
    for (UInt i = run->first_probe; i < probes->count; i++) {
        probes->list[i].offset += run->low - low;
        probes->list[i].has_next = True;
    }
    probe.offset = offset - low;
    probes->list[probes->count++] = probe;
    run->low = low;
    run->high = high;
    run->longest = VG_MAX(run->longest, probe.size);
    return True;
}

void probes_add_data(Probes *probes, UInt instruction, Event kind, Value address, UInt size)
{
    const Probe probe = {.size = simulated_size(size), .instruction = instruction, .kind = kind};
    Run *run = caches_are_stamped() ? run_from_base_of(probes, address) : NULL;
    if (run == NULL || !extend_run(probes, run, probe, address.offset))
        start_run(probes, instruction, kind, address, probe.size);
}

Bool probes_turn_into_write(Probes *probes, UInt instruction, Value address, UInt size)
{
    const Run *run = run_from_base_of(probes, address);
    if (run == NULL)
        return False;
    Probe *last = &probes->list[probes->count - 1];
    if (last->kind != EVENT_DR || last->instruction != instruction ||
        last->size != simulated_size(size) || run->low + last->offset != address.offset)
        return False;
    last->kind = EVENT_DW;
    return True;
}

static void emit_test(IRSB *out, const Run *run, Step test, Word offset, UInt span)
{
    test.offset = offset;
    test.span = span;
    addStmtToIRSB(out, run->base == IRTemp_INVALID ? splice_step(&test)
                                                   : splice_step_with_value(&test, run->base));
}

static void emit_run(IRSB *out, const Run *run, Step test)
{
    const Bool is_fixed = run->base == IRTemp_INVALID;
    /* One access seldom straddles two lines, but a longer run often does. */
    const Bool needs_two = is_fixed ? (UWord)(run->low ^ run->high) >= STAMP_LINE_SIZE
                                    : run->high - run->low >= run->longest;
    test.is_only_test = !needs_two || run->starts_in_newest_line;
    if (!needs_two || !caches_are_stamped()) {
        emit_test(out, run, test, run->low, run->high - run->low);
        return;
    }
    if (!run->starts_in_newest_line)
        emit_test(out, run, test, run->low, 0);
    emit_test(out, run, test, run->high, 0);
}

void probes_emit_tests(Probes *probes, IRSB *out, const Block *block)
{
    if (block->cost[EVENT_IR] > 0)
        probes->tick = 0;
    /* Each cache needs a new tick only if it has used this one. */
    Bool has_fetched = False, has_accessed = False;
    for (const Run *run = probes->runs; run < probes->runs + probes->run_count; run++) {
        Bool *is_used =
            probes->list[run->first_probe].kind == EVENT_IR ? &has_fetched : &has_accessed;
        if (*is_used) {
            probes->tick++;
            has_fetched = has_accessed = False;
        }
        *is_used = True;
        emit_run(out, run,
                 (Step){.kind = STEP_TEST,
                        .block = block,
                        .probe = run->first_probe,
                        .probe_offset = run->low,
                        .tick = probes->tick});
    }
    probes->tick++;
}
