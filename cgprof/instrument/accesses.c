#include "instrument/accesses.h"

#include "instrument/ir.h"
#include "options/options.h"

enum {
    LONGEST_ACCESS = 128
};

void accesses_start_superblock(Accesses *accesses)
{
    accesses->fetched_line = ~(Addr)0;
}

static void add(Accesses *accesses, UInt instruction, Event kind, IRExpr *address, UInt size)
{
    tl_assert(accesses->count < BLOCK_MAX_ACCESSES);
    accesses->addresses[accesses->count] = address;
    accesses->list[accesses->count++] =
        (Access){.size = size, .instruction = instruction, .kind = kind};
}

/* A fetch from the line that was used last changes nothing. */
void accesses_add_fetch(Accesses *accesses, UInt instruction, Addr address, UInt length)
{
    const UInt line_bits = __builtin_ctzll(options.i1.line_size);
    const Addr first = address >> line_bits, last = (address + length - 1) >> line_bits;
    if (first != accesses->fetched_line || last != first)
        add(accesses, instruction, EVENT_IR, ir_word(address), length);
    accesses->fetched_line = last;
}

/* Like its peers, cgprof simulates only the first line's worth of a huge access such as xsave's. */
static UInt simulated_size(UInt size)
{
    const ULong line_size =
        VG_MIN(options.i1.line_size, VG_MIN(options.d1.line_size, options.ll.line_size));
    return VG_MIN(size, VG_MIN(line_size, LONGEST_ACCESS));
}

void accesses_add_data(Accesses *accesses, UInt instruction, Event kind, IRExpr *address, UInt size)
{
    add(accesses, instruction, kind, address, simulated_size(size));
}

Bool accesses_turn_into_write(Accesses *accesses, UInt instruction, const IRExpr *address,
                              UInt size)
{
    if (accesses->count == 0)
        return False;
    Access *last = &accesses->list[accesses->count - 1];
    if (last->kind != EVENT_DR || last->instruction != instruction ||
        last->size != simulated_size(size) ||
        !eqIRAtom(accesses->addresses[accesses->count - 1], address))
        return False;
    last->kind = EVENT_DW;
    last->is_update = True;
    return True;
}
