#include "model/counts/blocks.h"

#include "base/memory.h"

#define DESCRIPTION_OFFSET offsetof(Block, address)

static VgHashTable *table;
static XArray *by_id;

static SizeT size_of(const Block *block)
{
    return (Addr)(block_instructions(block) + block->instruction_count) - (Addr)block;
}

Block *block_get(BlockId id)
{
    return ARRAY_AT(Block *, by_id, id - 1);
}

Addr block_end(const Block *block)
{
    Addr end = block->address;
    for (UInt i = 0; i < block->instruction_count; i++)
        end += block_instructions(block)[i].length;
    return end;
}

static Word differ(const void *first, const void *second)
{
    const Block *a = first, *b = second;
    return a->function != b->function || a->bias != b->bias || size_of(a) != size_of(b) ||
           VG_(memcmp)(&a->address, &b->address, size_of(a) - DESCRIPTION_OFFSET) != 0;
}

/* Lays the description out in one piece. */
static Block *assemble(const Block *header, const Access *accesses, const Instruction *instructions)
{
    static Block *draft;
    if (draft == NULL)
        draft = memory_permanent(sizeof *draft + BLOCK_MAX_ACCESSES * sizeof *accesses +
                                 BLOCK_MAX_INSTRUCTIONS * sizeof *instructions);
    *draft = *header;
    draft->is_skipped = header->function->is_skipped;
    for (UInt i = 0; i < header->access_count; i++)
        draft->accesses[i] = accesses[i];

    Instruction *copies = (Instruction *)block_instructions(draft);
    draft->cost[EVENT_IR] = header->instruction_count - header->resumes;
    draft->cost[EVENT_DR] = draft->cost[EVENT_DW] = 0;
    for (UInt i = 0; i < header->instruction_count; i++) {
        copies[i] = instructions[i];
        draft->cost[EVENT_DR] += instructions[i].reads;
        draft->cost[EVENT_DW] += instructions[i].writes;
    }
    return draft;
}

Block *block_intern(const Block *header, const Access *accesses, const Instruction *instructions)
{
    if (table == NULL) {
        table = VG_(HT_construct)("cgprof.blocks");
        by_id = array_new(sizeof(Block *));
    }
    Block *draft = assemble(header, accesses, instructions);
    const SizeT size = size_of(draft);
    draft->node.key = hash_bytes(draft->bias, &draft->address, size - DESCRIPTION_OFFSET);
    Block *block = VG_(HT_gen_lookup)(table, draft, differ);
    if (block != NULL)
        return block;

    block = VG_(memcpy)(memory_permanent(size), draft, size);
    block->id = VG_(addToXA)(by_id, &block) + 1;
    tl_assert2(block->id < 1U << BLOCK_ID_BITS, "too much code: cgprof can follow 2^24 blocks");
    block->slot = slots_take_hot(1);
    block->miss_slot = slots_take_cold(block->access_count);
    block->next = block->function->blocks;
    block->function->blocks = block;
    VG_(HT_add_node)(table, block);
    return block;
}

static Block header_like(const Block *block, UInt instruction_count)
{
    return (Block){.function = block->function,
                   .bias = block->bias,
                   .address = block->address,
                   .instruction_count = instruction_count};
}

Block *block_prefix(const Block *block, UInt count)
{
    Block header = header_like(block, count);
    header.resumes = block->resumes;
    return block_intern(&header, NULL, block_instructions(block));
}

Block *block_first_instruction(const Block *block)
{
    const Block header = header_like(block, 1);
    Instruction first = block_instructions(block)[0];
    first.reads = first.writes = 0;
    return block_intern(&header, NULL, &first);
}
