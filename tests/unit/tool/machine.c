#include "machine.h"

#include <string.h>

#include "cgprof_format.h"
#include "runtime/calls/calls.h"
#include "runtime/calls/entry.h"
#include "runtime/calls/google_benchmark.h"
#include "runtime/calls/retranslation.h"
#include "runtime/calls/returns.h"
#include "runtime/heap/heap.h"
#include "runtime/heap/unseen.h"
#include "runtime/state/collection.h"
#include "runtime/state/parts.h"
#include "trial.h"

enum {
    FUNCTION_SIZE = 256,
    POINT_SPACING = 16,
    INSTRUCTION_LENGTH = 5
};

static Function functions[FUNCTIONS_END];
static Block *blocks[FUNCTIONS_END][POINT_COUNT];
static Guest guest;

Addr entry_of(UInt function)
{
    return (Addr)function * FUNCTION_SIZE;
}

Addr address_after(UInt function, Point point)
{
    return entry_of(function) + (Addr)(point + 1) * POINT_SPACING + INSTRUCTION_LENGTH;
}

/* Stand-ins for the tool's view of the program's code. */

Extent extent_at(Addr address, Function *reached_from)
{
    (void)reached_from;
    const UInt id = address / FUNCTION_SIZE;
    assert_true(id >= FIRST_FUNCTION && id < FUNCTIONS_END);
    return (Extent){.function = &functions[id], .range = {entry_of(id), entry_of(id + 1)}};
}

Function *function_stand_in(const HChar *name)
{
    const Origin origin = strcmp(name, CGPROF_ORIGIN_THREAD) == 0   ? ORIGIN_THREAD
                          : strcmp(name, CGPROF_ORIGIN_SIGNAL) == 0 ? ORIGIN_SIGNAL
                                                                    : ORIGIN_COROUTINE;
    return &functions[FIRST_ORIGIN + origin];
}

void function_match_rules(Function *function)
{
    function->has_matched = True;
}

Addr block_end(const Block *block)
{
    return block->address + INSTRUCTION_LENGTH;
}

/* The program has no allocators or PLT stubs, and no option names a function. */

void google_benchmark_match(Function *function)
{
    fail_msg("function %u is taken for a harness's", function->id);
}

void google_benchmark_enter(const Function *function)
{
    fail_msg("function %u is taken for a harness's", function->id);
}

void google_benchmark_leave(const Function *function, Bool returned)
{
    (void)returned;
    google_benchmark_enter(function);
}

Bool heap_enter(const Edge *edge)
{
    fail_msg("function %u is taken for an allocator", edge->callee_id);
    return False;
}

void heap_leave(Bool returned)
{
    (void)returned;
    fail();
}

void unseen_note_allocator(const Edge *edge)
{
    heap_enter(edge);
}

void retranslation_request(Site *site)
{
    (void)site;
    fail();
}

void parts_write(PartKind kind, const HChar *trigger, Bool own_thread)
{
    (void)kind, (void)trigger, (void)own_thread;
    fail();
}

void parts_zero(Bool own_thread)
{
    (void)own_thread;
    fail();
}

static void define_function(UInt id)
{
    functions[id] = (Function){.id = id, .offset = entry_of(id)};
    for (Point point = 0; point < POINT_COUNT; point++) {
        Block *block = blocks[id][point] = memory_permanent(sizeof *block + sizeof(Instruction));
        block->function = &functions[id];
        block->address = address_after(id, point) - INSTRUCTION_LENGTH;
        block->instruction_count = 1;
        ((Instruction *)block_instructions(block))->length = INSTRUCTION_LENGTH;
    }
}

void machine_start(UInt function, Addr sp)
{
    static Thread thread = {.number = 1, .toggle = True};
    for (UInt id = FIRST_ORIGIN; id < FUNCTIONS_END; id++)
        define_function(id);
    events_init();
    contexts_init(NULL);
    live = &guest;
    live_init();
    thread.stack = thread.home = stack_new(ORIGIN_THREAD);
    thread.home->home_link = &thread.home;
    current_thread = &thread;
    collection_reopen();
    entry_enter_root(entry_of(function), sp);
}

void machine_charge(Event event, ULong amount, UInt frames_down)
{
    const Frame *owner = running.top - frames_down;
    if (event < (Event)CLOCK_COUNT)
        guest.shared.clock[event] += amount;
    else
        frames_charge_site(owner, site_ending(blocks[owner->edge->callee_id][POINT_CALL]), event,
                           amount);
}

void machine_transfer(UInt function, Point point, Addr target, Addr sp)
{
    *(Addr *)((UChar *)&guest.registers + ARCH_SP_OFFSET) = sp;
    if (point == POINT_RETURN) {
        returns_helper()(&guest, blocks[function][point], target);
        return;
    }
    const CallHelpers *helpers = calls_helpers();
    Site *site = site_ending(blocks[function][point]);
    site->is_call = point != POINT_JUMP;
    if (target % FUNCTION_SIZE != 0 || one_in(2))
        (site->is_call ? helpers->call_indirect : helpers->jump_indirect)(&guest, site, target);
    else
        (site->is_call ? helpers->call : helpers->jump)(&guest, calls_edge_to(site, target));
}

void machine_enter_handler(UInt function, Addr interrupted_sp, Addr sp)
{
    stacks_enter_handler(interrupted_sp);
    entry_enter_root(entry_of(function), sp);
}

static void add_edge_cost(EdgeCost *cost, const Edge *edge)
{
    for (Bank *bank = banks_first(); bank != NULL; bank = bank->next) {
        const ULong *counts = bank_counts(bank);
        cost->calls += counts[edge->slot];
        for (UInt column = 0; column < events.column_count; column++) {
            const UInt event = events.columns[column];
            if (event < CLOCK_COUNT)
                cost->inclusive[event] += counts[edge->slot + 1 + event];
            else if (edge->dynamic_slot != 0)
                cost->inclusive[event] += counts[edge->dynamic_slot + event - events.first_dynamic];
        }
    }
}

void machine_add_edge_costs(EdgeCosts costs)
{
    for (UInt id = FIRST_ORIGIN; id < FUNCTIONS_END; id++) {
        for (const Site *site = functions[id].sites; site != NULL; site = site->next) {
            const Point point = site_is_origin(site)
                                    ? POINT_CALL
                                    : site->offset % FUNCTION_SIZE / POINT_SPACING - 1;
            for (const Edge *edge = site->edges; edge != NULL; edge = edge->next)
                add_edge_cost(&costs[id][point][edge->callee_id], edge);
        }
    }
}
