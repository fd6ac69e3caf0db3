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
    BLOCK_MAX_CELLS = 12
};

typedef struct {
    SourceId source;
    UChar length, reads, writes, unused;
} Instruction;

/* An access to the caches. Its address is an offset from the block's for a fetch, and otherwise
 * from a cell. */
typedef struct {
    Short offset;
    UChar size;
    UChar kind; /* EVENT_IR, EVENT_DR or EVENT_DW */
    UChar cell;
    UChar instruction;
} Probe;

/* An address that a block leaves behind when it runs, to be tested for a hit. */
typedef struct {
    UChar span;        /* from it to the last byte that is tested with it */
    UChar first_probe; /* of its run, counted from the first that is no fetch */
} Cell;

/* Keyed by its whole description, so that a retranslation finds its counters again. Lives to the
 * end of the run. What a miss reads comes last. */
typedef struct Block {
    VgHashNode node;
    struct Block *next; /* of the same function */
    Function *function;
    Addr bias;
    Slot slot;
    Slot miss_slot; /* first- and last-level misses for each probe */
    Addr address;
    UChar cost[CLOCK_COUNT];
    UChar instruction_count, fetch_count, probe_count, cell_count;
    Bool resumes : 1; /* the first instruction began in the block before, and was counted there */
    Bool is_skipped : 1;
    Bool is_at_one_offset : 1; /* a stub, counted as a part of the instruction that calls it */
    UChar unused : 5;
    Cell cells[BLOCK_MAX_CELLS];
    Probe probes[]; /* the fetches, then the rest; the instructions follow */
} Block;

static inline const Instruction *block_instructions(const Block *block)
{
    return (const Instruction *)VG_ROUNDUP(&block->probes[block->probe_count], sizeof(SourceId));
}

/* The address after its last instruction. */
Addr block_end(const Block *block);

/* Copies the description, unless an equal block exists. */
Block *block_intern(const Block *header, const Probe *probes, const Instruction *instructions);
/* A block of the first `count` instructions of another, without probes. */
Block *block_prefix(const Block *block, UInt count);
/* A block that is one execution of another's first instruction, without its accesses. */
Block *block_first_instruction(const Block *block);

#endif
