#include "runtime/state/collection.h"

#include "base/memory.h"
#include "base/warnings.h"
#include "model/counts/regions.h"
#include "options/options.h"

enum {
    MAX_THREADS_WITH_LINES = 64
};

Thread *current_thread;

static UInt toggle_resets, counted_loops;
static ULong instructions_before, opened_at; /* the latest opening, by the Ir clock */
static Bool has_dropped_a_name;              /* past the limit on regions */

/* With nothing else to start it, --collect-atstart=no counts in every named region. */
static Bool is_selected(UInt region)
{
    if (options.rules_given & (RULE_REGION | RULE_TOGGLE))
        return region_get(region)->is_selected;
    return region != 0 && !options.collect_atstart;
}

Bool collection_is_in_region(const Thread *thread)
{
    Bool inside = thread->born_in_region || is_selected(thread->region);
    inside |= thread->home != NULL && thread->home->region_frames > 0;
    for (const Stack *stack = thread->stack; !inside && stack != NULL; stack = stack->interrupted)
        inside = stack->region_frames > 0;
    return inside;
}

Bool collection_is_in_benchmark(void)
{
    const BenchmarkLoop *loop = &current_thread->loop;
    if (options.inherited.is_measured)
        return True;
    if (options.google_benchmark)
        return loop->state != 0 ? loop->is_counted : counted_loops > 0;
    return options.marked_region == NULL || region_get(current_thread->region)->is_marked;
}

static Bool should_collect(void)
{
    return current_thread->toggle != collection_is_in_region(current_thread) &&
           collection_is_in_benchmark();
}

ULong collection_instructions(void)
{
    return instructions_before +
           (running.collecting ? live->shared.clock[EVENT_IR] - opened_at : 0);
}

/* Writing a bank takes a walk through all blocks. */
Bool collection_has_own_bank(const Thread *thread)
{
    return options.separate_threads || thread->number <= MAX_THREADS_WITH_LINES;
}

void collection_reopen(void)
{
    Thread *thread = current_thread;
    frames_close();
    if (thread->toggle_resets != toggle_resets)
        thread->toggle = options.collect_atstart;
    thread->toggle_resets = toggle_resets;
    instructions_before = collection_instructions();
    opened_at = live->shared.clock[EVENT_IR];
    running.collecting = should_collect();
    live_use_bank(
        running.collecting
            ? bank_for(collection_has_own_bank(thread) ? thread->number : 0, thread->region)
            : bank_discarded());
    frames_open(thread->stack, context_root(thread->number, thread->region));
}

void collection_time_thread(Bool is_counted)
{
    counted_loops += is_counted - current_thread->loop.is_counted;
    current_thread->loop.is_counted = is_counted;
    collection_reopen();
}

void collection_toggle(void)
{
    current_thread->toggle = !current_thread->toggle;
    collection_reopen();
}

/* Other threads catch up when they next run. */
void collection_reset_toggles(void)
{
    toggle_resets++;
    if (current_thread != NULL)
        collection_reopen();
}

/* Looks outwards from the current region, and returns the limit if it gets that far. */
static UInt find_open_region(const HChar *name, UInt limit)
{
    UInt region = current_thread->region;
    while (region != limit && !VG_STREQ(region_get(region)->name->text, name))
        region = region_get(region)->parent;
    return region;
}

void collection_begin_region(const HChar *name)
{
    Thread *thread = current_thread;
    const UInt region = region_enter(thread->region, name);
    if (region == thread->region) {
        has_dropped_a_name |= find_open_region(name, 0) == 0;
        thread->repeats++;
        return;
    }
    if (thread->outer_repeats == NULL)
        thread->outer_repeats = array_new(sizeof thread->repeats);
    VG_(addToXA)(thread->outer_repeats, &thread->repeats);
    thread->repeats = 0;
    thread->region = region;
    collection_reopen();
}

static void leave_region(Thread *thread)
{
    const Word last = VG_(sizeXA)(thread->outer_repeats) - 1;
    thread->repeats = ARRAY_AT(UInt, thread->outer_repeats, last);
    VG_(dropTailXA)(thread->outer_repeats, 1);
    thread->region = region_get(thread->region)->parent;
}

/* Regions that were begun inside the named one and never ended, end with it. */
void collection_end_region(const HChar *name)
{
    Thread *thread = current_thread;
    if (thread->repeats > 0 && (find_open_region(name, 0) != 0 || has_dropped_a_name)) {
        thread->repeats--;
        return;
    }
    const UInt region = find_open_region(name, thread->base_region);
    if (region == thread->base_region) {
        static Bool warned;
        if (!warned)
            warning_add(memory_format("region '%s' ends without having begun in its thread", name));
        warned = True;
        return;
    }
    while (thread->region != region_get(region)->parent)
        leave_region(thread);
    collection_reopen();
}

void collection_cross_function(UInt rules, Bool entering)
{
    if (rules & RULE_REGION)
        running.stack->region_frames += entering ? 1 : -1;
    if (rules & RULE_TOGGLE)
        current_thread->toggle = !current_thread->toggle;
    if (should_collect() != running.collecting)
        collection_reopen();
}

void collection_set_inlined_region(Guest *guest, UWord is_inside)
{
    if (((running.top->flags & FRAME_IN_INLINED_REGION) != 0) == (is_inside != 0))
        return;
    live = guest;
    running.top->flags ^= FRAME_IN_INLINED_REGION;
    collection_cross_function(RULE_REGION, is_inside != 0);
}
