#include "runtime/instrumentation.h"

#include "base/options.h"
#include "runtime/caches.h"
#include "runtime/threads.h"

static Bool is_on;

/* When it chases branches, VEX can merge two conditions and mark instructions that never run. */
static void set_state(Bool on)
{
    is_on = on;
    VG_(clo_vex_control).guest_chase = vex_control.guest_chase = !on;
    threads_set_tracking(on);
    if (on)
        caches_reset();
}

void instrumentation_init(void)
{
    set_state(options.instr_atstart);
}

Bool instrumentation_is_on(void)
{
    return is_on;
}

void instrumentation_set(Bool on)
{
    if (on == is_on)
        return;
    threads_unwind_all();
    collection_reset_toggles(); /* as callgrind does */
    set_state(on);
    VG_(discard_translations_safely)(VKI_PAGE_SIZE, ~(SizeT)0 - VKI_PAGE_SIZE, "cgprof");
}
