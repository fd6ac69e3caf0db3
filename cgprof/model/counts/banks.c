#include "model/counts/banks.h"

#include "base/memory.h"

enum {
    CHUNK_SLOTS = 512,
    FIRST_CAPACITY = 1 << 16
};

typedef struct {
    Slot next, end;
} Chunk;

static Slot slots_end = CHUNK_SLOTS;
static Bank *first_bank, **last_link = &first_bank;
static WordFM *banks;

static Slot take(Chunk *chunk, UInt count)
{
    if (chunk->next + count > chunk->end) {
        chunk->next = slots_end;
        slots_end += VG_ROUNDUP(count, CHUNK_SLOTS);
        chunk->end = slots_end;
        tl_assert2(slots_end < 1U << SLOT_BITS, "too much code: cgprof has 2^28 counters");
    }
    chunk->next += count;
    return chunk->next - count;
}

Slot slots_take_hot(UInt count)
{
    static Chunk chunk;
    return take(&chunk, count);
}

Slot slots_take_cold(UInt count)
{
    static Chunk chunk;
    return take(&chunk, count);
}

Bank *bank_for(UInt thread, UInt region)
{
    if (banks == NULL)
        banks = VG_(newFM)(VG_(malloc), "cgprof.banks", VG_(free), NULL);
    const UWord key = (UWord)thread << 32 | region;
    UWord found;
    if (VG_(lookupFM)(banks, NULL, &found, key))
        return (Bank *)found;
    Bank *bank = memory_permanent(sizeof *bank);
    *bank = (Bank){.thread = thread, .region = region};
    VG_(addToFM)(banks, key, (UWord)bank);
    *last_link = bank;
    last_link = &bank->next;
    return bank;
}

Bank *bank_discarded(void)
{
    static Bank discarded;
    return &discarded;
}

Bank *banks_first(void)
{
    return first_bank;
}

static void grow(Bank *bank)
{
    const Slot capacity = slots_end < FIRST_CAPACITY ? FIRST_CAPACITY : 2 * slots_end;
    ULong *counts = memory_pages(capacity * sizeof *counts);
    for (Slot slot = 0; slot < bank->capacity; slot++) {
        if (bank->counts[slot] != 0) /* a page of zeros stays untouched */
            counts[slot] = bank->counts[slot];
    }
    bank_zero(bank);
    bank->counts = counts;
    bank->capacity = capacity;
}

ULong *bank_counts(Bank *bank)
{
    if (UNLIKELY(bank->capacity < slots_end))
        grow(bank);
    return bank->counts;
}

void bank_zero(Bank *bank)
{
    memory_release_pages(bank->counts, bank->capacity * sizeof *bank->counts);
    bank->counts = NULL;
    bank->capacity = 0;
}
