#include "sim/cycles/pipeline.h"

#define INLINE static inline __attribute__((always_inline))
#define RARELY(condition) __builtin_expect(!!(condition), 0)

enum {
    /* The least time from dispatch to retirement. After a flush it hides the first latencies, which
     * would otherwise be blamed on the instructions that follow. */
    DEPTH = 7 * TICKS_PER_CYCLE,
    FETCH_LEAD = 4 * TICKS_PER_CYCLE /* how far the front end can run ahead */
};

static const struct {
    uint8_t unit;
    uint8_t cause, busy_cause; /* of a wait for its result, and if its unit held it up */
} kinds[UOP_KIND_COUNT] = {
    [UOP_ALU] = {UNIT_ALU, CYCLE_STALL_CORE, CYCLE_CORE_UNITS},
    [UOP_BRANCH] = {UNIT_BRANCH, CYCLE_STALL_CORE, CYCLE_CORE_UNITS},
    [UOP_VECTOR] = {UNIT_VECTOR, CYCLE_STALL_CORE, CYCLE_CORE_UNITS},
    [UOP_MULTIPLY] = {UNIT_MULTIPLIER, CYCLE_STALL_CORE, CYCLE_CORE_UNITS},
    [UOP_VECTOR_MULTIPLY] = {UNIT_FLOAT_MULTIPLIER, CYCLE_STALL_CORE, CYCLE_CORE_UNITS},
    [UOP_FLOAT_ADD] = {UNIT_FLOAT_ADDER, CYCLE_CORE_FLOAT, CYCLE_CORE_UNITS},
    [UOP_FLOAT_MULTIPLY] = {UNIT_FLOAT_MULTIPLIER, CYCLE_CORE_FLOAT, CYCLE_CORE_UNITS},
    [UOP_FLOAT_FUSED] = {UNIT_FLOAT_MULTIPLIER, CYCLE_CORE_FLOAT, CYCLE_CORE_UNITS},
    [UOP_FLOAT_CONVERT] = {UNIT_FLOAT_ADDER, CYCLE_CORE_FLOAT, CYCLE_CORE_UNITS},
    [UOP_MICROCODE] = {UNIT_MICROCODE, CYCLE_CORE_MICROCODE, CYCLE_CORE_MICROCODE},
    [UOP_DIVIDE_32] = {UNIT_DIVIDER, CYCLE_CORE_DIVIDE, CYCLE_CORE_DIVIDE},
    [UOP_DIVIDE_64] = {UNIT_DIVIDER, CYCLE_CORE_DIVIDE, CYCLE_CORE_DIVIDE},
    [UOP_FLOAT_DIVIDE_32] = {UNIT_FLOAT_DIVIDER, CYCLE_CORE_DIVIDE, CYCLE_CORE_DIVIDE},
    [UOP_FLOAT_DIVIDE_64] = {UNIT_FLOAT_DIVIDER, CYCLE_CORE_DIVIDE, CYCLE_CORE_DIVIDE},
    [UOP_FLOAT_ROOT_32] = {UNIT_FLOAT_DIVIDER, CYCLE_CORE_DIVIDE, CYCLE_CORE_DIVIDE},
    [UOP_FLOAT_ROOT_64] = {UNIT_FLOAT_DIVIDER, CYCLE_CORE_DIVIDE, CYCLE_CORE_DIVIDE},
    [UOP_TRANSCENDENTAL] = {UNIT_MICROCODE, CYCLE_CORE_MICROCODE, CYCLE_CORE_MICROCODE},
    [UOP_LOAD] = {UNIT_LOAD, CYCLE_STALL_CORE, CYCLE_CORE_UNITS},
    [UOP_LOAD_LOCAL] = {UNIT_LOAD, CYCLE_STALL_CORE, CYCLE_CORE_UNITS},
    [UOP_LOAD_VECTOR] = {UNIT_LOAD, CYCLE_STALL_CORE, CYCLE_CORE_UNITS},
    [UOP_STORE] = {UNIT_STORE, CYCLE_STALL_CORE, CYCLE_CORE_UNITS},
    [UOP_STORE_VECTOR] = {UNIT_STORE, CYCLE_STALL_CORE, CYCLE_CORE_UNITS},
    [UOP_STRING_LOAD] = {UNIT_LOAD, CYCLE_CORE_MICROCODE, CYCLE_CORE_MICROCODE},
    [UOP_STRING_STORE] = {UNIT_STORE, CYCLE_CORE_MICROCODE, CYCLE_CORE_MICROCODE},
    [UOP_ATOMIC] = {.cause = CYCLE_CORE_ATOMIC},
    [UOP_FENCE] = {.cause = CYCLE_CORE_ATOMIC},
    [UOP_PAUSE] = {.cause = CYCLE_CORE_ATOMIC},
    [UOP_SERIALIZE] = {.cause = CYCLE_CORE_MICROCODE},
    [UOP_SYSCALL] = {.cause = CYCLE_CORE_SYSCALL},
};

/* The part of the state that stays in the host's registers during a trace. */
typedef struct {
    Pipeline *pipeline;
    const Core *core;
    Ticks dispatched, retired;
    Charge *next_charge; /* amounts are in ticks until the trace is over */
} Run;

size_t pipeline_tag_count(const Core *core)
{
    return core->targets.entries + timed_memory_tag_count(core);
}

void pipeline_init(Pipeline *pipeline, const Core *core, uint64_t *tags, uint64_t *fresh)
{
    SIM_ASSERT(core->window <= CORE_MAX_WINDOW && core->stores <= CORE_MAX_STORES);
    pipeline->core = core;
    pipeline->retired = DEPTH;
    pipeline->commit_cause = CYCLE_CORE_UNITS;
    timed_memory_init(&pipeline->memory, core, table_init(&pipeline->targets, core->targets, tags),
                      fresh);
}

/* Has no branch, since the host could not predict it. */
INLINE void retire_after(Run *run, Arrival result, unsigned instruction)
{
    *run->next_charge = (Charge){(uint32_t)(result.time - run->retired), (uint8_t)result.cause,
                                 (uint8_t)instruction};
    run->next_charge += result.time > run->retired;
    run->retired = later(run->retired, result.time);
}

INLINE void dispatch_after(Run *run, Ticks time, CycleEvent cause, unsigned instruction)
{
    run->dispatched = later(run->dispatched, time);
    retire_after(run, (Arrival){run->dispatched + DEPTH, cause}, instruction);
}

/* Nothing overlaps with this. */
INLINE void stop_for(Run *run, Ticks duration, CycleEvent cause, unsigned instruction)
{
    dispatch_after(run, run->retired + duration - DEPTH, cause, instruction);
}

INLINE void delay_front_end(Run *run, Ticks duration, CycleEvent cause, unsigned instruction)
{
    Ticks *fetched = &run->pipeline->fetched;
    *fetched = later(*fetched + FETCH_LEAD, run->dispatched) - FETCH_LEAD + duration;
    dispatch_after(run, *fetched, cause, instruction);
}

INLINE void take_slots(Run *run, unsigned slots)
{
    run->dispatched += (Ticks)slots * run->core->slot;
    run->retired += (Ticks)slots * run->core->slot;
}

/* When the uop starts, and the cause if it then takes too long. */
INLINE Arrival issue(Run *run, UopKind kind, Ticks ready)
{
    Ticks *unit = &run->pipeline->unit_free[kinds[kind].unit];
    const Ticks free = later(*unit, run->dispatched);
    *unit = free + run->core->uops[kind].interval;
    return (Arrival){later(free, ready), free > ready ? kinds[kind].busy_cause : kinds[kind].cause};
}

INLINE Arrival latest(Arrival a, Arrival b)
{
    return b.time > a.time ? b : a;
}

/* Moves `start` on to the time at which the address's line is in the first level. */
INLINE Arrival reach_line(Run *run, const Uop *uop, uint64_t address, Arrival start, bool is_store)
{
    TimedMemory *memory = &run->pipeline->memory;
    const uint64_t line = address >> CORE_LINE_BITS;
    LineArrival *recent = &memory->arrivals[line % MEMORY_ARRIVALS];
    const bool misses_tlb = table_misses(&memory->data_tlb, physical_page(address));
    const bool misses = table_misses(&memory->data, line);
    if (!RARELY(misses | misses_tlb))
        return RARELY((recent->line == line) & (recent->arrival.time > start.time))
                   ? recent->arrival
                   : start;

    if (misses_tlb && timed_memory_faults(memory, address))
        stop_for(run, run->core->page_fault, CYCLE_MEM_FAULT, uop->instruction);
    TimedAccess access = {.address = address,
                          .instruction = run->pipeline->fetched_line * 37 + uop->result,
                          .dispatched = run->dispatched,
                          .ready = later(start.time, run->dispatched),
                          .is_store = is_store};
    const Ticks asked = access.ready;
    if (misses_tlb)
        access.ready = timed_memory_translate(memory, &access);
    Arrival arrival = {access.ready, CYCLE_MEM_TLB};
    if (misses)
        arrival = latest(arrival, timed_memory_miss(memory, &access));
    if (arrival.time == asked)
        return start;
    if (access.ready - asked > arrival.time - access.ready)
        arrival.cause = CYCLE_MEM_TLB;
    /* It could not be started while earlier work was still under way. */
    else if (arrival.cause == CYCLE_STALL_MEM && !is_store && asked > run->dispatched + DEPTH &&
             asked + (arrival.time - asked) / 2 > run->retired)
        arrival.cause = CYCLE_MEM_CHAIN;
    *recent = (LineArrival){line, arrival};
    return arrival;
}

INLINE Arrival reach(Run *run, const Uop *uop, uint64_t address, Arrival start, bool is_store)
{
    const uint64_t last = address + uop->size - 1;
    Arrival arrival = start;
    for (;;) {
        arrival = latest(arrival, reach_line(run, uop, address, start, is_store));
        if (!RARELY((address ^ last) >> CORE_LINE_BITS != 0))
            return arrival;
        address = last;
        start = issue(run, uop->kind, start.time); /* each line takes a turn */
    }
}

INLINE uint8_t *latest_store_at(Pipeline *pipeline, uint64_t address)
{
    return &pipeline->latest_store[address / STORE_GRAIN % STORE_GRAINS];
}

INLINE Arrival load(Run *run, const Uop *uop, uint64_t address, Ticks ready)
{
    const Core *core = run->core;
    const Arrival start = issue(run, uop->kind, ready);
    Arrival result = reach(run, uop, address, start, false);
    result.time += core->uops[uop->kind].latency;

    const PendingStore *store = &run->pipeline->stores[*latest_store_at(run->pipeline, address)];
    const uint64_t end = address + uop->size;
    if (!((address < store->end) & (store->address < end) & (start.time < store->committed)))
        return result;
    if (RARELY(address < store->address || end > store->end)) {
        /* Such loads do not overlap one another. */
        const Ticks time = later(store->ready, start.time) + core->forward_failed;
        return latest(result, (Arrival){later(time, run->retired + core->forward_failed / 2),
                                        CYCLE_MEM_FORWARD});
    }
    if (uop->kind == UOP_LOAD_LOCAL) /* the value is passed on like a register's */
        return latest(start, (Arrival){store->ready + core->forward_local, CYCLE_STALL_CORE});
    const Ticks forward = uop->kind == UOP_LOAD_VECTOR ? core->forward_vector : core->forward;
    return latest((Arrival){start.time + core->uops[uop->kind].latency, start.cause},
                  (Arrival){store->ready + forward, CYCLE_MEM_FORWARD});
}

/* A store retires at once, and then waits in a queue for its line. Only a full queue is felt. */
INLINE Arrival store(Run *run, const Uop *uop, uint64_t address, Ticks value, Ticks ready)
{
    Pipeline *pipeline = run->pipeline;
    const uint64_t number = pipeline->store_count++;
    const Ticks room = pipeline->stores[(number - run->core->stores) % CORE_MAX_STORES].committed;
    if (RARELY(room > run->dispatched))
        dispatch_after(run, room, pipeline->commit_cause, uop->instruction);
    const Arrival start = issue(run, uop->kind, later(ready, run->dispatched));
    const Arrival arrival = reach(run, uop, address, start, true);
    const Ticks done = later(start.time, value);
    const Ticks in_order =
        later(pipeline->committed + run->core->uops[uop->kind].interval, later(done, run->retired));
    if (RARELY(arrival.time > in_order))
        pipeline->commit_cause = arrival.cause;
    else if (pipeline->committed <= run->retired)
        pipeline->commit_cause = kinds[uop->kind].busy_cause;
    pipeline->committed = later(in_order, arrival.time);

    const uint8_t index = number % CORE_MAX_STORES;
    pipeline->stores[index] = (PendingStore){address, address + uop->size,
                                             later(value, run->dispatched), pipeline->committed};
    uint8_t *grains = latest_store_at(pipeline, address);
    grains[0] = grains[uop->size > STORE_GRAIN] = index;
    for (unsigned i = 2; RARELY(i < uop->size / STORE_GRAIN); i++)
        grains[i] = index;
    return (Arrival){done, start.cause};
}

INLINE Arrival execute_rare(Run *run, const Uop *uop, const uint64_t **addresses, Ticks ready)
{
    const Pipeline *pipeline = run->pipeline;
    const Ticks latency = run->core->uops[uop->kind].latency;
    const CycleEvent cause = kinds[uop->kind].cause;
    const uint64_t address = uop_has_address(uop->kind) ? *(*addresses)++ : 0;
    switch (uop->kind) {
    case UOP_STRING_LOAD:
    case UOP_STRING_STORE:
        if (address % CORE_LINE_SIZE >= uop->size) /* the core moves a line at a time */
            return (Arrival){0, cause};
        return uop->kind == UOP_STRING_LOAD ? load(run, uop, address, ready)
                                            : store(run, uop, address, ready, ready);
    case UOP_ATOMIC:
        retire_after(run, reach(run, uop, address, (Arrival){ready, cause}, true),
                     uop->instruction);
        return (Arrival){later(run->retired, pipeline->committed) + latency, cause};
    case UOP_FENCE:
        retire_after(run, (Arrival){pipeline->committed, cause}, uop->instruction);
        break;
    default:
        break;
    }
    stop_for(run, latency, cause, uop->instruction);
    return (Arrival){run->dispatched, cause};
}

INLINE void execute(Run *run, const Uop *uop, const uint64_t **addresses, uint64_t number)
{
    Pipeline *pipeline = run->pipeline;
    Ticks *cells = pipeline->cells;
    take_slots(run, uop->slots);
    run->dispatched = later(run->dispatched,
                            pipeline->retirements[(number - run->core->window) % CORE_MAX_WINDOW]);
    const Ticks first = cells[uop->inputs[0]];
    const Ticks others =
        later(later(cells[uop->inputs[1]], cells[uop->inputs[2]]), run->dispatched);
    Arrival result;
    if (uop->kind < UOP_LOAD) {
        result = issue(run, uop->kind, later(first, others));
        result.time += run->core->uops[uop->kind].latency;
    } else if (uop->kind <= UOP_LOAD_VECTOR) {
        result = load(run, uop, *(*addresses)++, later(first, others));
    } else if (uop->kind <= UOP_STORE_VECTOR) {
        result = store(run, uop, *(*addresses)++, first, others);
    } else {
        result = execute_rare(run, uop, addresses, later(first, others));
    }
    cells[uop->result] = result.time;
    retire_after(run, result, uop->instruction);
    pipeline->retirements[number % CORE_MAX_WINDOW] = run->retired;
}

INLINE void fetch(Run *run, const Trace *trace)
{
    Pipeline *pipeline = run->pipeline;
    const uint64_t last = (trace->end - 1) >> CORE_LINE_BITS;
    for (uint64_t line = trace->start >> CORE_LINE_BITS; line <= last; line++) {
        if (RARELY(table_misses(&pipeline->memory.code, line)))
            delay_front_end(run, timed_memory_fetch(&pipeline->memory, line << CORE_LINE_BITS),
                            CYCLE_FRONT_MISS, 0);
    }
    pipeline->fetched_line = trace->start;
}

INLINE bool is_mispredicted(BranchPredictor *predictor, const Trace *trace, uint64_t next)
{
    switch (trace->ending) {
    case END_CONDITIONAL:
        return branches_miss(predictor, trace->end, next != trace->end);
    case END_RETURN:
        return branches_miss_return(predictor, next);
    case END_INDIRECT_JUMP:
    case END_INDIRECT_CALL:
        return branches_miss(predictor, trace->end, branch_outcome_of_target(next));
    default:
        return false;
    }
}

INLINE void branch(Run *run, const Trace *trace, uint64_t next)
{
    Pipeline *pipeline = run->pipeline;
    const Core *core = run->core;
    const unsigned instruction = trace->last_instruction;
    const bool is_conditional = trace->ending == END_CONDITIONAL;
    const bool is_wrong = is_mispredicted(&pipeline->predictor, trace, next);
    if (is_wrong) {
        const Ticks resolved = pipeline->cells[trace->uops[trace->uop_count - 1].result];
        dispatch_after(run, resolved + core->mispredict,
                       is_conditional ? CYCLE_STALL_BRANCH : CYCLE_BRANCH_TARGET, instruction);
        pipeline->fetched = run->dispatched;
        *run->next_charge++ = (Charge){TICKS_PER_CYCLE, CYCLE_MISPREDICTS, (uint8_t)instruction};
    }
    if (is_conditional && next == trace->end)
        return;
    branches_note_taken(&pipeline->predictor, trace->end, next);
    if (trace->ending == END_CALL || trace->ending == END_INDIRECT_CALL)
        branches_note_call(&pipeline->predictor, trace->end);
    const bool is_unknown = table_misses(&pipeline->targets, branch_hash(trace->end) >> 24);
    if (is_wrong)
        return;
    if (RARELY(is_unknown))
        delay_front_end(run, core->unknown_target, CYCLE_FRONT_MISS, instruction);
    const bool is_direct = is_conditional || trace->ending < END_RETURN;
    delay_front_end(run, is_direct ? core->taken : core->taken_indirect, CYCLE_STALL_FRONT,
                    instruction);
}

/* Keeps the fraction for the next time, so that nothing is lost. */
INLINE uint32_t whole_cycles(Pipeline *pipeline, CycleEvent event, Ticks ticks)
{
    const Ticks owed = pipeline->unpaid[event] + ticks;
    pipeline->unpaid[event] = owed % TICKS_PER_CYCLE;
    return (uint32_t)(owed / TICKS_PER_CYCLE);
}

void pipeline_run(Pipeline *pipeline, const Trace *trace, const uint64_t *addresses, uint64_t next)
{
    Run run = {pipeline, pipeline->core, pipeline->dispatched, pipeline->retired,
               pipeline->charges};
    fetch(&run, trace);
    uint64_t number = pipeline->uop_count;
    for (const Uop *uop = trace->uops, *end = uop + trace->uop_count; uop < end; uop++)
        execute(&run, uop, &addresses, number++);
    pipeline->uop_count = number;
    take_slots(&run, trace->late_slots);

    const bool exits = trace->exit == 0 || trace->exit == next;
    if (trace->ending > END_STRING)
        branch(&run, trace, next);
    else if (trace->ending == END_STRING && exits)
        stop_for(&run, run.core->string_start, CYCLE_CORE_MICROCODE, trace->last_instruction);
    for (unsigned i = 0, count = exits ? trace->copy_count : 0; i < count; i++)
        pipeline->cells[trace->copies[i].to] = pipeline->cells[trace->copies[i].from];

    pipeline->dispatched = run.dispatched;
    pipeline->retired = run.retired;
    pipeline->work = whole_cycles(pipeline, CYCLE_CYCLES, (Ticks)trace->slots * run.core->slot);
    pipeline->charge_count = (unsigned)(run.next_charge - pipeline->charges);
    for (Charge *charge = pipeline->charges; charge < run.next_charge; charge++)
        charge->amount = whole_cycles(pipeline, charge->event, charge->amount);
}
