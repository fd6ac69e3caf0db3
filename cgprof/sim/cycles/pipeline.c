#include "sim/cycles/pipeline.h"

#define FAST_PATH static inline __attribute__((always_inline))
#define SLOW_PATH static __attribute__((noinline))
#define RARELY(condition) __builtin_expect(!!(condition), 0)

enum {
    /* The least time from dispatch to retirement. After a flush it hides the first latencies, which
     * would otherwise be blamed on the instructions that follow. */
    DEPTH = 7 * TICKS_PER_CYCLE,
    /* While retirement is no further behind than this, the back end is keeping up, and a late
     * dispatch is what costs time. */
    KEEPING_UP = 40 * TICKS_PER_CYCLE,
    SHADOW = 10 * TICKS_PER_CYCLE,    /* see finish_miss */
    FETCH_LEAD = 4 * TICKS_PER_CYCLE, /* how far the front end can run ahead */
    UNIT_QUEUE = 16 * TICKS_PER_CYCLE /* how far a unit can fall behind */
};

/* The time of a value is odd if the last thing that it waited for was a miss. Taking the later of
 * two times and adding a latency carry that along a chain at no cost. The clocks are always even.
 */
enum {
    AFTER_MISS = 1,
    LATELY = 60 * TICKS_PER_CYCLE /* an older miss is no part of a chain */
};

FAST_PATH Ticks even(Ticks time)
{
    return time & ~(Ticks)AFTER_MISS;
}

void pipeline_init(Pipeline *pipeline, const Core *core, uint64_t *tags, uint64_t *fresh,
                   uint64_t queued)
{
    SIM_ASSERT(core->window <= CORE_MAX_WINDOW && core->stores <= CORE_MAX_STORES);
    pipeline->core = *core;
    pipeline->dispatched = 2; /* the caches want times above 0 */
    pipeline->retired = pipeline->dispatched + DEPTH;
    branches_init(&pipeline->predictor, core->targets, queued);
    timed_memory_init(&pipeline->memory, core, tags, fresh);
}

FAST_PATH void retire_after(Pipeline *pipeline, Ticks time, CycleEvent cause, unsigned instruction)
{
    time = even(time);
    if (time <= pipeline->retired)
        return;
    *pipeline->charges_end++ =
        (Charge){(uint32_t)(time - pipeline->retired), (uint8_t)cause, (uint8_t)instruction};
    pipeline->retired = time;
}

FAST_PATH void dispatch_after(Pipeline *pipeline, Ticks time, CycleEvent cause,
                              unsigned instruction)
{
    if (time <= pipeline->dispatched)
        return;
    const Ticks lag = pipeline->retired - pipeline->dispatched;
    pipeline->dispatched = even(time);
    retire_after(pipeline, time + (lag < KEEPING_UP ? lag : KEEPING_UP), cause, instruction);
}

/* Starts again with nothing in flight. */
static void restart_at(Pipeline *pipeline, Ticks time, CycleEvent cause, unsigned instruction)
{
    pipeline->fetched = pipeline->dispatched = later(pipeline->dispatched, even(time));
    retire_after(pipeline, pipeline->dispatched + DEPTH, cause, instruction);
}

/* Nothing overlaps with this. */
static void stop_for(Pipeline *pipeline, Ticks duration, CycleEvent cause, unsigned instruction)
{
    restart_at(pipeline, pipeline->retired + duration - DEPTH, cause, instruction);
}

FAST_PATH void delay_front_end(Pipeline *pipeline, Ticks duration, CycleEvent cause,
                               unsigned instruction)
{
    pipeline->fetched =
        later(pipeline->fetched + FETCH_LEAD, pipeline->dispatched) - FETCH_LEAD + duration;
    dispatch_after(pipeline, pipeline->fetched, cause, instruction);
}

FAST_PATH Arrival latest(Arrival a, Arrival b)
{
    return b.time > a.time ? b : a;
}

static Arrival reach_line(Pipeline *pipeline, const Uop *uop, uint64_t address, Ticks addressed)
{
    if (timed_memory_faults(&pipeline->memory, address))
        stop_for(pipeline, pipeline->core.page_fault, CYCLE_MEM_FAULT, uop->instruction);
    const bool is_store = uop->kind >= UOP_STORE && uop->kind != UOP_STRING_LOAD;
    const TimedAccess access = {.address = address,
                                .instruction =
                                    branch_hash(pipeline->trace->start + uop->instruction) >> 40,
                                .dispatched = pipeline->dispatched,
                                .ready = later(addressed, pipeline->dispatched),
                                .is_store = is_store,
                                .follows_miss = !is_store && (addressed & AFTER_MISS) &&
                                                addressed + LATELY > pipeline->dispatched};
    return timed_memory_access(&pipeline->memory, &access);
}

SLOW_PATH Arrival reach_slowly(Pipeline *pipeline, const Uop *uop, uint64_t address,
                               Ticks addressed)
{
    const uint64_t last = address + uop->size - 1;
    const Arrival first = reach_line(pipeline, uop, address, addressed);
    return (address ^ last) < CORE_LINE_SIZE
               ? first
               : latest(first, reach_line(pipeline, uop, last, addressed));
}

/* When the bytes are in the first level, which may have been long ago. */
FAST_PATH Arrival reach(Pipeline *pipeline, const Uop *uop, uint64_t address, Ticks addressed)
{
    TimedMemory *memory = &pipeline->memory;
    const StampWay *way = hinted_hit(&memory->data, address, uop->size, pipeline->dispatched);
    return way != NULL ? memory->arrivals[way - memory->data.all_ways]
                       : reach_slowly(pipeline, uop, address, addressed);
}

FAST_PATH uint8_t *latest_store_at(Pipeline *pipeline, uint64_t address)
{
    return &pipeline->latest_store[address / STORE_GRAIN % STORE_GRAINS];
}

FAST_PATH Arrival forward(const Pipeline *pipeline, const Uop *uop, const PendingStore *store,
                          uint64_t address, Ticks addressed)
{
    const Core *core = &pipeline->core;
    const Ticks ready = later(addressed, pipeline->dispatched);
    /* The same registers name the same word, so the value is passed on like a register's. */
    if (addressed == store->addressed && address == store->address && uop->kind == UOP_LOAD &&
        uop->size >= STORE_GRAIN && address + uop->size <= store->end)
        return (Arrival){later(store->ready, pipeline->dispatched), uop->cause};
    /* The load has to wait for the cache, and such loads do not overlap. */
    if (RARELY(address < store->address || address + uop->size > store->end))
        return (Arrival){later(later(store->ready, ready), pipeline->retired) +
                             core->forward_failed,
                         CYCLE_MEM_FORWARD};
    const Ticks latency = uop->kind == UOP_LOAD_VECTOR ? core->forward_vector : core->forward;
    return latest((Arrival){ready + core->uops[uop->kind].latency, uop->cause},
                  (Arrival){store->ready + latency, CYCLE_MEM_FORWARD});
}

FAST_PATH void finish(Pipeline *pipeline, const Uop *uop, Arrival result)
{
    pipeline->cells[uop->result] = result.time;
    retire_after(pipeline, result.time, result.cause, uop->instruction);
}

/* Where misses overlap, the work that follows each overlaps with the next ones. It would be blamed
 * for a part of the wait, if the load did not retire a little late. */
static void finish_miss(Pipeline *pipeline, const Uop *uop, Arrival result)
{
    pipeline->cells[uop->result] = even(result.time) | (result.cause != CYCLE_MEM_STREAM);
    retire_after(pipeline, result.time + (result.cause == CYCLE_MEM_CHAIN ? 0 : SHADOW),
                 result.cause, uop->instruction);
}

FAST_PATH void load(Pipeline *pipeline, const Uop *uop, uint64_t address, Ticks addressed)
{
    const Ticks ready = later(addressed, pipeline->dispatched);
    const Arrival line = reach(pipeline, uop, address, addressed);
    const Ticks latency = pipeline->core.uops[uop->kind].latency;
    const PendingStore *store = &pipeline->stores[*latest_store_at(pipeline, address)];
    if (ready < store->committed && address < store->end && store->address < address + uop->size)
        finish(pipeline, uop, forward(pipeline, uop, store, address, addressed));
    else if (RARELY(line.time > ready))
        finish_miss(pipeline, uop, (Arrival){line.time + latency, line.cause});
    else
        finish(pipeline, uop, (Arrival){ready + latency, uop->cause});
}

/* A store retires at once, and then waits in a queue for its line. Only a full queue is felt. */
FAST_PATH void store(Pipeline *pipeline, const Uop *uop, uint64_t address, Ticks value,
                     Ticks addressed)
{
    const uint64_t number = pipeline->store_count++;
    const Ticks room =
        pipeline->stores[(number - pipeline->core.stores) % CORE_MAX_STORES].committed;
    if (RARELY(room > pipeline->dispatched))
        dispatch_after(pipeline, room, pipeline->commit_cause, uop->instruction);
    const Arrival line = reach(pipeline, uop, address, addressed);
    const Ticks committed = later(pipeline->committed, pipeline->retired);
    if (RARELY(line.time > committed))
        pipeline->commit_cause = line.cause;
    else if (pipeline->committed < pipeline->retired)
        pipeline->commit_cause = uop->cause;
    pipeline->committed = later(committed, line.time);

    const uint8_t index = number % CORE_MAX_STORES;
    pipeline->stores[index] =
        (PendingStore){address, address + uop->size, addressed, later(value, pipeline->dispatched),
                       pipeline->committed};
    uint8_t *grains = latest_store_at(pipeline, address);
    grains[0] = grains[uop->size > STORE_GRAIN] = index;
    for (unsigned i = 2; RARELY(i < uop->size / STORE_GRAIN); i++)
        grains[i] = index;
}

/* The core moves a line at a time. */
static void move_string(Pipeline *pipeline, const Uop *uop, uint64_t address, Ticks ready)
{
    if (address % CORE_LINE_SIZE >= uop->size)
        return;
    dispatch_after(pipeline, pipeline->dispatched + pipeline->core.uops[uop->kind].interval,
                   uop->cause, uop->instruction);
    if (uop->kind == UOP_STRING_LOAD)
        load(pipeline, uop, address, ready);
    else
        store(pipeline, uop, address, ready, ready);
}

SLOW_PATH void execute_rare(Pipeline *pipeline, const Uop *uop, uint64_t address, Ticks ready)
{
    const Ticks latency = pipeline->core.uops[uop->kind].latency;
    if (uop->kind < UOP_ATOMIC) {
        move_string(pipeline, uop, address, ready);
        return;
    }
    if (uop->kind == UOP_ATOMIC) {
        const Arrival line = reach(pipeline, uop, address, ready);
        retire_after(pipeline, line.time, line.cause, uop->instruction);
        finish(pipeline, uop,
               (Arrival){later(pipeline->retired, pipeline->committed) + latency, uop->cause});
        return;
    }
    if (uop->kind == UOP_FENCE)
        retire_after(pipeline, pipeline->committed, uop->cause, uop->instruction);
    stop_for(pipeline, latency, uop->cause, uop->instruction);
    pipeline->cells[uop->result] = pipeline->dispatched;
}

FAST_PATH void execute(Pipeline *pipeline, const Trace *trace, const uint64_t *addresses)
{
    const Ticks *cells = pipeline->cells;
    for (const Uop *uop = trace->uops, *end = uop + trace->uop_count; uop < end; uop++) {
        const UopKind kind = uop->kind;
        const Ticks first = cells[uop->inputs[0]];
        const Ticks others = later(cells[uop->inputs[1]], cells[uop->inputs[2]]);
        const Ticks ready = later(later(first, others), pipeline->dispatched);
        if (kind < UOP_LOAD)
            finish(pipeline, uop, (Arrival){ready + pipeline->core.uops[kind].latency, uop->cause});
        else if (kind <= UOP_LOAD_VECTOR)
            load(pipeline, uop, *addresses++, others);
        else if (kind <= UOP_STORE_VECTOR)
            store(pipeline, uop, *addresses++, first, others);
        else
            execute_rare(pipeline, uop, uop_has_address(kind) ? *addresses++ : 0, ready);
    }
}

SLOW_PATH void fetch_slowly(Pipeline *pipeline, uint64_t line)
{
    const Ticks wait = timed_memory_fetch(&pipeline->memory, line, pipeline->dispatched);
    if (wait > 0)
        delay_front_end(pipeline, wait, CYCLE_FRONT_MISS, 0);
}

FAST_PATH void fetch(Pipeline *pipeline, const Trace *trace)
{
    uint64_t line = trace->start - trace->start % CORE_LINE_SIZE;
    do {
        if (hinted_hit(&pipeline->memory.code, line, CORE_LINE_SIZE, pipeline->dispatched) == NULL)
            fetch_slowly(pipeline, line);
        line += CORE_LINE_SIZE;
    } while (line < trace->end);
}

/* A unit is a queue that is fed at dispatch, so a uop that waits for an input holds up no other. */
FAST_PATH void use_unit(Pipeline *pipeline, const Trace *trace)
{
    Ticks *free = &pipeline->unit_free[trace->busy_unit];
    *free = later(*free, pipeline->dispatched) + trace->busy_time;
    if (RARELY(*free > pipeline->dispatched + UNIT_QUEUE + trace->busy_time))
        dispatch_after(pipeline, *free - UNIT_QUEUE - trace->busy_time,
                       unit_cause(trace->busy_unit), trace->busy_instruction);
}

SLOW_PATH void recover(Pipeline *pipeline, const Trace *trace)
{
    const Ticks resolved =
        later(pipeline->cells[trace->uops[trace->uop_count - 1].result], pipeline->dispatched);
    restart_at(pipeline, resolved + pipeline->core.mispredict,
               trace->ending == END_CONDITIONAL ? CYCLE_STALL_BRANCH : CYCLE_BRANCH_TARGET,
               trace->last_instruction);
    *pipeline->charges_end++ =
        (Charge){TICKS_PER_CYCLE, CYCLE_MISPREDICTS, trace->last_instruction};
}

FAST_PATH void branch(Pipeline *pipeline, Trace *trace, uint64_t next)
{
    BranchPredictor *predictor = &pipeline->predictor;
    const Core *core = &pipeline->core;
    const TraceEnd ending = trace->ending;
    const bool is_taken = next != trace->end || ending != END_CONDITIONAL;
    const bool is_known = branches_know(predictor, &trace->branch, is_taken);
    bool is_wrong = false;
    if (ending >= END_CONDITIONAL)
        is_wrong =
            branches_miss(predictor, &trace->branch.first, trace->end,
                          ending == END_CONDITIONAL ? is_taken : branch_outcome_of_target(next));
    else if (ending == END_RETURN)
        is_wrong = branches_miss_return(predictor, next);
    if (RARELY(is_wrong))
        recover(pipeline, trace);
    if (!is_taken)
        return;
    branches_note_taken(predictor, trace->end, next);
    if (ending == END_CALL || ending == END_INDIRECT_CALL)
        branches_note_call(predictor, trace->end);
    if (RARELY(is_wrong))
        return;
    if (RARELY(!is_known))
        delay_front_end(pipeline, core->unknown_target, CYCLE_FRONT_MISS, trace->last_instruction);
    const Ticks duration = ending == END_CONDITIONAL || ending == END_JUMP ? core->taken
                           : trace->branch.first.tag == 0                  ? core->taken_call
                                                                           : core->taken_varying;
    delay_front_end(pipeline, duration, CYCLE_STALL_FRONT, trace->last_instruction);
}

FAST_PATH Ticks *retirement_of(Pipeline *pipeline, uint64_t slot)
{
    return &pipeline->retirements[slot / WINDOW_GRAIN % WINDOW_GRAINS];
}

void pipeline_run(Pipeline *pipeline, Trace *trace, const uint64_t *addresses, uint64_t next)
{
    const Ticks work = pipeline_work(pipeline, trace);
    const uint64_t first_slot = pipeline->slot_count,
                   end_slot = pipeline->slot_count += trace->slots;
    pipeline->trace = trace;
    pipeline->charges_end = pipeline->charges;
    fetch(pipeline, trace);
    pipeline->dispatched =
        later(pipeline->dispatched,
              *retirement_of(pipeline, (first_slot + end_slot) / 2 - pipeline->core.window));
    if (trace->busy_unit != UNIT_NONE)
        use_unit(pipeline, trace);
    pipeline->retired += work;
    execute(pipeline, trace, addresses);
    pipeline->dispatched += work;
    for (uint64_t slot = first_slot; slot < end_slot; slot += WINDOW_GRAIN)
        *retirement_of(pipeline, slot) = pipeline->retired;
    *retirement_of(pipeline, end_slot) = pipeline->retired;

    const bool exits = trace->exit == 0 || trace->exit == next;
    if (trace->ending > END_STRING)
        branch(pipeline, trace, next);
    else if (trace->ending == END_STRING && exits)
        stop_for(pipeline, pipeline->core.string_start, CYCLE_CORE_MICROCODE,
                 trace->last_instruction);
    for (unsigned i = 0, count = exits ? trace->copy_count : 0; i < count; i++)
        pipeline->cells[trace->copies[i].to] = pipeline->cells[trace->copies[i].from];
}
