/* The cycle model on traces whose time follows from the core's constants. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "seeded.h"
#include "sim/cycles/pipeline.h"

#include <cmocka.h>

enum {
    ROUNDS = 4096,
    PAGE = 1 << CORE_PAGE_BITS,
    CODE = 0x400000,
    HEAP = 0x10000000,
    REGISTERS = 6,
    LOCAL = 64 /* the first cell that is no register */
};

typedef struct {
    Pipeline *pipeline;
    uint64_t *tags, *fresh;
    Ticks spent[CYCLE_EVENT_COUNT];
} Machine;

static const Core *core;
static Machine machine;

static void stop(Machine *it)
{
    free(it->pipeline);
    free(it->tags);
    free(it->fresh);
    *it = (Machine){0};
}

static void start(Machine *it)
{
    stop(it);
    it->pipeline = memset(aligned_alloc(_Alignof(Pipeline), sizeof(Pipeline)), 0, sizeof(Pipeline));
    it->tags = calloc(timed_memory_tag_count(core), sizeof *it->tags);
    it->fresh = calloc(MEMORY_FRESH_WORDS, sizeof *it->fresh);
    pipeline_init(it->pipeline, core, it->tags, it->fresh, 0);
}

/* Also checks that every tick is charged, and once. */
static void run_on(Machine *it, Trace *trace, const uint64_t *addresses, uint64_t next)
{
    Pipeline *pipeline = it->pipeline;
    Ticks time = pipeline->retired + pipeline_work(pipeline, trace);
    pipeline_run(pipeline, trace, addresses, next);
    it->spent[CYCLE_CYCLES] += pipeline_work(pipeline, trace);
    for (const Charge *charge = pipeline->charges; charge < pipeline->charges_end; charge++) {
        assert_true(charge->instruction <= trace->last_instruction);
        it->spent[charge->event] += charge->ticks;
        time += charge->event == CYCLE_MISPREDICTS ? 0 : charge->ticks;
    }
    assert_int_equal(time, pipeline->retired);
    assert_true(pipeline->dispatched < pipeline->retired);
}

static void run(Trace *trace, uint64_t address, uint64_t next)
{
    run_on(&machine, trace, &address, next);
}

static Trace trace_of(Uop *uop, TraceEnd ending)
{
    Trace trace = {
        .start = CODE, .end = CODE + 4, .uops = uop, .uop_count = 1, .slots = 1, .ending = ending};
    trace_prepare(&trace, core);
    return trace;
}

static void zero(void)
{
    memset(machine.spent, 0, sizeof machine.spent);
}

static Ticks total(void)
{
    Ticks sum = 0;
    for (CycleEvent event = CYCLE_CYCLES; event < CYCLE_EVENT_COUNT; event++)
        sum += event == CYCLE_MISPREDICTS ? 0 : machine.spent[event];
    return sum;
}

/* Within 5%, and for the most part with that cause. */
static void assert_each_round_takes(Ticks expected, CycleEvent cause)
{
    assert_in_range(total() * 100 / ROUNDS, expected * 95, expected * 105);
    assert_true(2 * machine.spent[cause] > total() - machine.spent[CYCLE_CYCLES]);
}

static void repeat(Uop uop)
{
    start(&machine);
    Trace trace = trace_of(&uop, END_NONE);
    run(&trace, HEAP, 0);
    zero();
    for (unsigned i = 0; i < ROUNDS; i++)
        run(&trace, HEAP, 0);
}

static void a_chain_takes_its_latencies_and_the_rest_their_units(void **state)
{
    (void)state;
    static const struct {
        UopKind kind;
        CycleEvent chained, independent;
    } cases[] = {{UOP_MULTIPLY, CYCLE_STALL_CORE, CYCLE_CORE_UNITS},
                 {UOP_FLOAT_FUSED, CYCLE_CORE_FLOAT, CYCLE_CORE_UNITS},
                 {UOP_DIVIDE_64, CYCLE_CORE_DIVIDE, CYCLE_CORE_DIVIDE}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        repeat((Uop){.kind = cases[i].kind, .result = 1, .inputs = {2, 1}});
        assert_each_round_takes(core->uops[cases[i].kind].latency, cases[i].chained);
        repeat((Uop){.kind = cases[i].kind, .result = 1, .inputs = {2}});
        assert_each_round_takes(core->uops[cases[i].kind].interval, cases[i].independent);
    }
    repeat((Uop){.kind = UOP_SYSCALL, .result = 1});
    assert_each_round_takes(core->uops[UOP_SYSCALL].latency + core->slot, CYCLE_CORE_SYSCALL);
}

/* Goes round the lines of some pages. Unless it is to be cold, the first two rounds do not count.
 */
static void walk(bool is_chained, bool is_in_order, unsigned pages, bool is_cold)
{
    Uop uop = {.kind = UOP_LOAD, .size = 8, .result = 1, .inputs = {0, is_chained}};
    Trace trace = trace_of(&uop, END_NONE);
    const unsigned lines = pages * (PAGE / CORE_LINE_SIZE);
    start(&machine);
    for (unsigned round = 0, line = 0; round < (is_cold ? ROUNDS : 2 * lines + ROUNDS); round++) {
        if (round == 2 * lines)
            zero();
        line = (is_in_order ? line + 1 : line * 1237 + 1291) % lines;
        run(&trace, HEAP + (uint64_t)line * CORE_LINE_SIZE, 0);
    }
}

static void misses_overlap_unless_they_depend_on_each_other(void **state)
{
    (void)state;
    const Ticks hit = core->uops[UOP_LOAD].latency;
    walk(true, false, 4, false);
    assert_each_round_takes(hit, CYCLE_STALL_CORE);
    walk(true, false, 32, false);
    assert_each_round_takes(hit + core->levels[LEVEL_2].latency, CYCLE_MEM_CHAIN);
    walk(true, false, 64, true);
    assert_each_round_takes(hit + core->levels[LEVEL_MEMORY].latency, CYCLE_MEM_CHAIN);
    walk(false, false, 64, true);
    assert_each_round_takes(later(core->levels[LEVEL_MEMORY].latency / core->misses,
                                  core->levels[LEVEL_MEMORY].interval * 3 / 2),
                            CYCLE_STALL_MEM);
}

static void a_stream_takes_its_bandwidth(void **state)
{
    (void)state;
    walk(false, true, 1024, false);
    assert_each_round_takes(core->levels[LEVEL_3].interval, CYCLE_MEM_STREAM);
}

static void a_fresh_page_faults_once(void **state)
{
    (void)state;
    Uop uop = {.kind = UOP_STORE, .size = 8};
    Trace trace = trace_of(&uop, END_NONE);
    start(&machine);
    for (unsigned time = 1; time <= 2; time++) {
        timed_memory_set_fresh(&machine.pipeline->memory, HEAP + PAGE, (uint64_t)100 * PAGE, true);
        timed_memory_set_fresh(&machine.pipeline->memory, HEAP + 60 * PAGE, (uint64_t)10 * PAGE,
                               false);
        for (uint64_t offset = 0; offset < (uint64_t)110 * PAGE; offset += PAGE / 2)
            run(&trace, HEAP + offset, 0);
        assert_int_equal(machine.spent[CYCLE_MEM_FAULT], (Ticks)time * 90 * core->page_fault);
    }
}

static void store_then_load(uint8_t stored, uint8_t loaded, uint64_t offset)
{
    Uop uops[] = {{.kind = UOP_STORE, .size = stored, .inputs = {1}},
                  {.kind = UOP_LOAD, .size = loaded, .result = 1}};
    Trace store = trace_of(&uops[0], END_NONE), load = trace_of(&uops[1], END_NONE);
    start(&machine);
    run(&load, HEAP, 0);
    zero();
    for (unsigned i = 0; i < ROUNDS; i++) {
        run(&store, HEAP, 0);
        run(&load, HEAP + offset, 0);
    }
}

static void a_load_waits_for_the_store_that_it_reads(void **state)
{
    (void)state;
    store_then_load(8, 4, 4);
    assert_each_round_takes(core->forward, CYCLE_MEM_FORWARD);
    store_then_load(4, 8, 0);
    assert_each_round_takes(core->forward_failed + 2 * core->slot, CYCLE_MEM_FORWARD);
    store_then_load(8, 8, 0); /* the same word by the same registers */
    assert_true(total() < (Ticks)ROUNDS * TICKS_PER_CYCLE);
    store_then_load(4, 4, 4);
    assert_true(total() < (Ticks)ROUNDS * TICKS_PER_CYCLE);
}

/* In percent, of a branch whose ways repeat after `period`, once it has had time to learn. */
static unsigned mispredictions(TraceEnd ending, unsigned ways, unsigned period)
{
    Uop uop = {.kind = UOP_BRANCH, .result = LOCAL};
    Trace trace = trace_of(&uop, ending), back = trace_of(&uop, END_JUMP);
    uint64_t seed = 0;
    start(&machine);
    for (unsigned i = 0; i < 2 * ROUNDS; i++) {
        if (i == ROUNDS)
            zero();
        seed = i % period == 0 ? 1 : seed;
        run(&trace, 0, trace.end + (uint64_t)16 * seeded_below(&seed, ways));
        run(&back, 0, trace.start);
    }
    const Ticks count = machine.spent[CYCLE_MISPREDICTS] / TICKS_PER_CYCLE;
    assert_true(
        machine.spent[ending == END_CONDITIONAL ? CYCLE_STALL_BRANCH : CYCLE_BRANCH_TARGET] >=
        count * core->mispredict * 9 / 10);
    return (unsigned)(count * 100 / ROUNDS);
}

static void patterns_are_learnt_and_chance_is_not(void **state)
{
    (void)state;
    assert_int_equal(mispredictions(END_CONDITIONAL, 2, 100), 0);
    assert_int_equal(mispredictions(END_INDIRECT_JUMP, 8, 100), 0);
    assert_in_range(mispredictions(END_CONDITIONAL, 2, 2 * ROUNDS), 46, 54);
    assert_in_range(mispredictions(END_INDIRECT_JUMP, 8, 2 * ROUNDS), 84, 91);
}

static void returns_are_predicted_as_deep_as_the_stack(void **state)
{
    (void)state;
    Uop uop = {.kind = UOP_BRANCH, .result = LOCAL};
    Trace call = trace_of(&uop, END_CALL), back = trace_of(&uop, END_RETURN);
    start(&machine);
    for (unsigned depth = 1; depth <= BRANCH_RETURNS + 5; depth++) {
        call.end = CODE + depth;
        run(&call, 0, CODE);
    }
    for (unsigned depth = BRANCH_RETURNS + 5; depth > 0; depth--)
        run(&back, 0, CODE + depth);
    assert_int_equal(machine.spent[CYCLE_MISPREDICTS], 5 * TICKS_PER_CYCLE);
}

enum {
    RANDOM_UOPS = 12
};

typedef struct {
    Trace trace;
    Uop uops[RANDOM_UOPS];
    CellCopy copies[REGISTERS];
} RandomTrace;

/* With an exit, trace_prepare has to keep every copy. */
static void make_random_trace(RandomTrace *made, uint64_t seed, uint64_t exit)
{
    const uint16_t count = (uint16_t)(1 + seeded_below(&seed, RANDOM_UOPS));
    for (uint8_t i = 0; i < count; i++) {
        Uop *uop = &made->uops[i];
        *uop = (Uop){.kind = (uint8_t)(1 + seeded_below(&seed, UOP_ATOMIC)),
                     .size = (uint8_t)(1 << seeded_below(&seed, 6)),
                     .instruction = i,
                     .result = (Cell)(LOCAL + i)};
        if (i + 1 == count)
            uop->kind = UOP_BRANCH;
        for (Cell *input = uop->inputs; input < uop->inputs + UOP_INPUTS; input++) {
            const uint32_t choice = seeded_below(&seed, REGISTERS + 1 + i);
            *input = (Cell)(choice <= REGISTERS ? choice : LOCAL + choice - REGISTERS - 1);
            if (*input >= LOCAL && made->uops[*input - LOCAL].kind >= UOP_STORE)
                *input = CELL_CONSTANT; /* it has no result */
        }
    }
    uint8_t copy_count = 0;
    for (unsigned to = 1; to <= REGISTERS; to++) {
        const Uop *from = &made->uops[seeded_below(&seed, count)];
        if (from->kind < UOP_STORE && seeded_below(&seed, 2))
            made->copies[copy_count++] = (CellCopy){(Cell)to, from->result};
    }
    const uint64_t start = CODE + seeded_below(&seed, 1 << 20);
    made->trace = (Trace){.start = start,
                          .end = start + (uint64_t)4 * count,
                          .exit = exit,
                          .uops = made->uops,
                          .copies = made->copies,
                          .uop_count = count,
                          .copy_count = copy_count,
                          .ending = (uint8_t)seeded_below(&seed, END_INDIRECT_CALL + 1),
                          .last_instruction = (uint8_t)(count - 1),
                          .slots = (uint8_t)count};
    trace_prepare(&made->trace, core);
}

static void dropping_copies_changes_no_time(void **state)
{
    (void)state;
    static RandomTrace kept[100], dropped[100];
    Machine other = {0};
    uint64_t seed = 7, addresses[RANDOM_UOPS];
    unsigned saved = 0;
    start(&machine);
    start(&other);
    for (unsigned i = 0; i < 100; i++) {
        make_random_trace(&kept[i], i, CODE);
        make_random_trace(&dropped[i], i, 0);
        saved += kept[i].trace.copy_count - dropped[i].trace.copy_count;
    }
    assert_true(saved > 50);
    for (unsigned round = 0; round < 10 * ROUNDS; round++) {
        const uint32_t choice = seeded_below(&seed, 100);
        for (unsigned i = 0; i < RANDOM_UOPS; i++)
            addresses[i] = HEAP + seeded_below(&seed, 64U << seeded_below(&seed, 20));
        run_on(&machine, &kept[choice].trace, addresses, CODE);
        run_on(&other, &dropped[choice].trace, addresses, CODE);
        assert_int_equal(machine.pipeline->retired, other.pipeline->retired);
    }
    assert_memory_equal(machine.spent, other.spent, sizeof other.spent);
    stop(&other);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chain_takes_its_latencies_and_the_rest_their_units),
        cmocka_unit_test(misses_overlap_unless_they_depend_on_each_other),
        cmocka_unit_test(a_stream_takes_its_bandwidth),
        cmocka_unit_test(a_fresh_page_faults_once),
        cmocka_unit_test(a_load_waits_for_the_store_that_it_reads),
        cmocka_unit_test(patterns_are_learnt_and_chance_is_not),
        cmocka_unit_test(returns_are_predicted_as_deep_as_the_stack),
        cmocka_unit_test(dropping_copies_changes_no_time)};
    int failures = 0;
    for (const Core *const *each = cores; *each != NULL; each++) {
        core = *each;
        failures += cmocka_run_group_tests_name(core->name, tests, NULL, NULL);
    }
    stop(&machine);
    return failures;
}
