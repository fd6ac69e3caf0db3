/* The state that translated code reads and writes. It lies in the shadow guest state, right after
 * the registers, where one instruction reaches it.
 *
 * The core copies that state at clone and restores it at sigreturn. So the part that all threads
 * share is taken out whenever translated code stops, and put back whenever it starts. */
#ifndef CGPROF_RUNTIME_STATE_LIVE_H
#define CGPROF_RUNTIME_STATE_LIVE_H

#include "arch.h"
#include "model/counts/sites.h"

typedef struct {
    ULong *counts;            /* the current bank */
    ULong clock[CLOCK_COUNT]; /* runs on, whether or not anything is collected */
    ULong blocks;             /* right only with --dump-every-bb */
    Long budget;              /* see determinism/scheduler/checkpoints.h */
} Shared;

typedef struct {
    Registers registers;
    Shared shared;
    Site *calling;       /* from a call or jump into a skipped PLT stub, until the stub is left */
    Site *trap;          /* the latest client request, or system call with --collect-systime */
    ULong quotient;      /* only written, to keep a division in its place */
    ULong asks_kernel;   /* see determinism/scheduler/checkpoints.h */
    Addr linked_address; /* see instrument/linked.h; 0 for none */
    ULong linked_value[2];
    void *self; /* where all this lies, unless ARCH_VEX_PASSES_STATE */
} Guest;

_Static_assert(offsetof(Guest, shared) == sizeof(Registers), "the shadow state has no gap");
_Static_assert(sizeof(Guest) <= 2 * sizeof(Registers), "it all fits in one shadow state");

/* The thread's own state inside a helper, and a copy otherwise. A helper sets it before it calls
 * anything that is not given the state as an argument. */
extern Guest *live;

/* Tells VEX that a call is given the state, and may change it. */
void live_declare_use(IRDirty *call);

void live_init(void);
void live_start(ThreadId tid);
void live_stop(ThreadId tid);
Bool live_is_running(void);

/* Sets a word of a thread's own state while no translated code runs, and gives its old value. */
#define LIVE_EXCHANGE(tid, field, value) live_exchange(tid, offsetof(Guest, field), value)
ULong live_exchange(ThreadId tid, SizeT offset, ULong value);

Bank *live_bank(void);
void live_use_bank(Bank *bank);
/* Call after taking slots or zeroing a bank, before counting. Returns the counters. */
ULong *live_counts(void);

/* The site's cost slot, ready to be counted in. */
static inline Slot live_cost_slot(Site *site)
{
    if (UNLIKELY(site->cost_slot == 0)) {
        site->cost_slot = slots_take_cold(events.end);
        live_counts();
    }
    return site->cost_slot;
}

#endif
