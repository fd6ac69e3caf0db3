/* Counter banks. Every counter has a slot, the same in all banks, so that counting for another
 * thread, for another region or for nobody is a change of base address. */
#ifndef CGPROF_MODEL_COUNTS_BANKS_H
#define CGPROF_MODEL_COUNTS_BANKS_H

#include "base/valgrind.h"

/* 0 means that none is taken yet. */
typedef UInt Slot;

enum {
    SLOT_BITS = 28
};

typedef struct Bank {
    struct Bank *next;
    ULong *counts;
    Slot capacity;
    UInt thread; /* 0 holds the threads that have no bank of their own */
    UInt region;
} Bank;

/* Slots that are written all the time are kept together, away from the rest. */
Slot slots_take_hot(UInt count);
Slot slots_take_cold(UInt count);

Bank *bank_for(UInt thread, UInt region);
/* Takes the counts while collection is off. It is not in the list. */
Bank *bank_discarded(void);
/* In order of creation. */
Bank *banks_first(void);

/* Whether it has counts for the part of this thread, or of all for 0. */
static inline Bool bank_is_in_part(const Bank *bank, UInt thread)
{
    return bank->counts != NULL && (thread == 0 || bank->thread == thread);
}

#define FOR_EACH_BANK(bank, thread)                                                                \
    for (Bank * (bank) = banks_first(); (bank) != NULL; (bank) = (bank)->next)                     \
        if (bank_is_in_part(bank, thread))

/* The counters, with room for every slot taken so far. They move when the bank grows. */
ULong *bank_counts(Bank *bank);
void bank_zero(Bank *bank);

#endif
