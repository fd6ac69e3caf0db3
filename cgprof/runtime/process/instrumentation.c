#include "runtime/process/instrumentation.h"

#include "model/code/inlined_regions.h"
#include "model/code/inlines.h"
#include "options/options.h"
#include "runtime/memory/caches.h"
#include "runtime/memory/cycles.h"
#include "runtime/process/threads.h"
#include "runtime/state/tracking.h"

static Bool was_started_by_region;
/* Each restart translates everything again, so the wait doubles each time. */
static ULong idle_limit = 5000000, idle_since;

static Bool watches_functions(void)
{
    return !options.instr_atstart && (options.rules_given & RULE_REGION);
}

/* When it chases branches, VEX can merge two conditions and mark instructions that never run. It
 * also hides the start of a function in the middle of a translation. */
static void set_state(Bool on)
{
    VG_(clo_vex_control).guest_chase = vex_control.guest_chase = !on && !watches_functions();
    tracking_set(on);
    if (on)
        caches_reset();
    else
        cycles_forget_fresh();
}

void instrumentation_init(void)
{
    set_state(options.instr_atstart);
}

void instrumentation_set(Bool on)
{
    was_started_by_region = False;
    if (on == tracking_is_on())
        return;
    threads_unwind_all();
    collection_reset_toggles(); /* as callgrind does */
    set_state(on);
    valgrind_discard(ALL_CODE_START, ALL_CODE_SIZE);
}

void instrumentation_follow_marker(void)
{
    if (tracking_is_on() || options.instr_atstart || !collection_is_in_region(current_thread))
        return;
    instrumentation_set(True);
    was_started_by_region = True;
}

static Bool starts_region_function(Addr address)
{
    Symbol symbol;
    return mapping_symbol(mapping_at(address), address, &symbol) && symbol.range.start == address &&
           VG_(strstr)(symbol.name, ".cold") == NULL &&
           patterns_match_function(extent_at(address, NULL).function->name->text, RULE_REGION)
                   .rules != 0;
}

static Bool reaches_inlined_region(const IRSB *superblock, const Mapping *mapping)
{
    for (Int i = 0; inlines_are_wanted(mapping->object) && i < superblock->stmts_used; i++) {
        const IRStmt *statement = superblock->stmts[i];
        if (statement->tag == Ist_IMark &&
            range_holds(mapping->image.code, statement->Ist.IMark.addr) &&
            source_is_in_region(source_at(mapping, statement->Ist.IMark.addr)))
            return True;
    }
    return False;
}

Bool instrumentation_starts_in(const IRSB *superblock, Addr address)
{
    if (!watches_functions() || !(starts_region_function(address) ||
                                  reaches_inlined_region(superblock, mapping_at(address))))
        return False;
    set_state(True);
    return was_started_by_region = True;
}

void instrumentation_note_progress(ULong blocks)
{
    if (!was_started_by_region || running.collecting)
        idle_since = blocks;
    if (blocks - idle_since < idle_limit)
        return;
    idle_since = blocks;
    if (threads_any_in_region())
        return;
    idle_limit *= 2;
    instrumentation_set(False);
}
