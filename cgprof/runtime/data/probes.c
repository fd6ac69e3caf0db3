#include "runtime/data/probes.h"

#include "base/memory.h"

static XArray *by_block;

static Probe *make_probes(const Block *block, struct Use *no_use)
{
    const UInt count = block->cost[EVENT_DR] + block->cost[EVENT_DW];
    Probe *const probes = count > 0 ? memory_permanent(count * sizeof *probes) : NULL;
    for (UInt i = 0, made = 0; made < count; i++) {
        const Access *access = &block->accesses[i];
        if (access->kind == EVENT_IR)
            continue;
        probes[made++] = (Probe){.use = no_use,
                                 .earlier_use = no_use,
                                 .bytes = ~0ULL >> (64 - access->size),
                                 .block = block->id,
                                 .access = i,
                                 .size = access->size,
                                 .reads = access->kind == EVENT_DR || access->is_update,
                                 .writes = access->kind == EVENT_DW};
    }
    return probes;
}

Probe *probes_of(const Block *block, struct Use *no_use)
{
    if (by_block == NULL)
        by_block = array_new(sizeof(Probe *));
    while (VG_(sizeXA)(by_block) <= block->id)
        VG_(addToXA)(by_block, &(Probe *){NULL});
    Probe **probes = VG_(indexXA)(by_block, block->id);
    if (*probes == NULL)
        *probes = make_probes(block, no_use);
    return *probes;
}

static Addr instruction_address(const Block *block, UInt instruction)
{
    Addr address = block->address;
    for (UInt i = 0; i < instruction && !block->is_at_one_offset; i++)
        address += block_instructions(block)[i].length;
    return address;
}

ProbePlace probe_place(const Probe *probe)
{
    const Block *block = probe->block != 0 ? block_get(probe->block) : NULL;
    if (block == NULL || block->is_skipped)
        return (ProbePlace){0};
    const UInt instruction = block->accesses[probe->access].instruction;
    return (ProbePlace){block->function, block_instructions(block)[instruction].source,
                        instruction_address(block, instruction) - block->bias};
}

Probe *probe_at(Probe *probe, Addr address)
{
    const Block *block = block_get(probe->block);
    for (UInt i = probe->access; i < block->access_count; i++) {
        if (block->accesses[i].kind == EVENT_IR)
            continue;
        if (instruction_address(block, block->accesses[i].instruction) == address)
            return probe;
        probe++;
    }
    return NULL;
}
