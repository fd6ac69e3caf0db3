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

/* The core does not say where in a thread's record the registers are, so a mark is looked for. */
static Guest *state_of(ThreadId tid)
{
    static SizeT offset;
    UChar *record = VG_(get_ThreadState)(tid);
    if (offset == 0) {
        const ULong mark = 0x666f72706763;
        LIVE_EXCHANGE(tid, self, mark);
        for (; ((Guest *)(record + offset))->self != (void *)mark; offset += sizeof mark)
            tl_assert(offset < sizeof(Guest));
    }
    return (Guest *)(record + offset);
}

void live_start(ThreadId tid)
{
    static ThreadId last;
    tl_assert(!is_running && live == &parked);
    if (ARCH_HAS_LOAD_LINKED && tid != last) /* another thread may have written there */
        LIVE_EXCHANGE(tid, linked_address, 0);
    last = tid;
    if (!ARCH_VEX_PASSES_STATE)
        state_of(tid)->self = state_of(tid);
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

ULong live_exchange(ThreadId tid, SizeT offset, ULong value)
{
    ULong old;
    const PtrdiffT place = (PtrdiffT)(offset - sizeof(Registers));
    VG_(get_shadow_regs_area)(tid, (UChar *)&old, FIRST_SHADOW, place, sizeof old);
    VG_(set_shadow_regs_area)(tid, FIRST_SHADOW, place, sizeof value, (const UChar *)&value);
    return old;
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
