/* Blocks: straight-line stretches of one function that run as a whole. One counter for each gives
 * Ir, Dr and Dw for all of its instructions. */
#ifndef CGPROF_MODEL_BLOCKS_H
#define CGPROF_MODEL_BLOCKS_H

#include "base/events.h"
#include "model/banks.h"
#include "model/functions.h"

enum {
    BLOCK_MAX_INSTRUCTIONS = 128,
    BLOCK_MAX_PROBES = 128,
    BLOCK_MAX_CELLS = 16
};

typedef struct {
    SourceId source;
    UChar length, reads, writes, unused;
} Instruction;

/* An access to the caches. Its address is an offset from the block's for a fetch, and otherwise
 * from a cell: one of the addresses that the block leaves behind when it runs. */
typedef struct {
    Short offset;
    UChar size;
    UChar kind; /* EVENT_IR, EVENT_DR or EVENT_DW */
    UChar cell;
    UChar instruction;
} Probe;

/* Keyed by its whole description, so that a retranslation finds its counters again. Lives to the
 * end of the run. What every execution reads comes last, next to the probes. */
typedef struct Block {
    VgHashNode node;
    struct Block *next; /* of the same function */
    Slot miss_slot;     /* first- and last-level misses for each probe */
    Slot slot;

    Function *function;
    Addr bias;
    Addr address;
    UChar cost[CLOCK_COUNT];
    UChar instruction_count, probe_count, cell_count;
    Bool resumes;     /* the first instruction began in the block before, and was counted there */
    UChar line_count; /* of the 64-byte lines that it is fetched from */
    UChar cell_spans[BLOCK_MAX_CELLS]; /* from a cell to the last byte that is tested with it */
    Probe probes[];                    /* in program order; the instructions follow */
} Block;

static inline const Instruction *block_instructions(const Block *block)
{
    return (const Instruction *)VG_ROUNDUP(&block->probes[block->probe_count], sizeof(SourceId));
}

/* Copies the description, unless an equal block exists. */
Block *block_intern(const Block *header, const Probe *probes, const Instruction *instructions);
/* A block of the first `count` instructions of another, without probes. */
Block *block_prefix(const Block *block, UInt count);
/* A block that is one execution of another's first instruction, without its accesses. */
Block *block_first_instruction(const Block *block);

#endif
