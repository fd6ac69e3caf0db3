#include "runtime/state/live.h"

enum {
    FIRST_SHADOW = 1
};

/* The cache model wants times above 0. */
static Guest parked = {.shared.clock = {[EVENT_IR] = 1}};
static Bank *current_bank;
static Bool is_running;

Guest *live = &parked;

void live_declare_use(IRDirty *call)
{
    call->nFxState = 1;
    call->fxState[0].fx = Ifx_Modify;
    call->fxState[0].offset = 0;
    call->fxState[0].size = sizeof(Guest);
    call->fxState[0].nRepeats = call->fxState[0].repeatLen = 0;
}

void live_init(void)
{
    live_use_bank(bank_discarded());
}

void live_start(ThreadId tid)
{
    tl_assert(!is_running && live == &parked);
    live_counts();
    VG_(set_shadow_regs_area)(tid, FIRST_SHADOW, 0, sizeof(Shared), (const UChar *)&parked.shared);
    is_running = True;
}

void live_stop(ThreadId tid)
{
    tl_assert(is_running);
    const SizeT size = offsetof(Guest, quotient) - offsetof(Guest, shared);
    VG_(get_shadow_regs_area)(tid, (UChar *)&parked.shared, FIRST_SHADOW, 0, size);
    live = &parked;
    is_running = False;
}

Bool live_is_running(void)
{
    return is_running;
}

Bank *live_bank(void)
{
    return current_bank;
}

void live_use_bank(Bank *bank)
{
    current_bank = bank;
    live_counts();
}

ULong *live_counts(void)
{
    return live->shared.counts = bank_counts(current_bank);
}
