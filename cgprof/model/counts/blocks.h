/* Basic blocks: straight-line stretches of one function that run as a whole. One counter for each
 * gives Ir, Dr and Dw for all of its instructions. */
#ifndef CGPROF_MODEL_COUNTS_BLOCKS_H
#define CGPROF_MODEL_COUNTS_BLOCKS_H

#include "model/code/functions.h"
#include "model/counts/banks.h"
#include "model/counts/events.h"

enum {
    BLOCK_MAX_INSTRUCTIONS = 128,
    BLOCK_MAX_ACCESSES = 64,
    BLOCK_ID_BITS = 24
};

typedef struct {
    SourceId source;
    UChar length, reads, writes, unused;
} Instruction;

/* A fetch, read or write that reaches the caches. Its address is known only when the block runs. */
typedef struct {
    UChar size;
    UChar instruction;  /* its index in the block */
    UChar kind : 6;     /* EVENT_IR, EVENT_DR or EVENT_DW */
    Bool is_update : 1; /* a write that reads the same bytes first */
    /* These two are for a back end that handles neighbours as a run, and are else 0. */
    Bool has_next : 1;
    UChar offset; /* from the lowest address of its run */
} Access;

/* Dense, from 1. */
typedef UInt BlockId;

/* Keyed by its whole description, so that a retranslation finds its counters again. Lives to the
 * end of the run. */
typedef struct Block {
    VgHashNode node;
    struct Block *next; /* of the same function */
    Function *function;
    Addr bias;
    BlockId id;
    Slot slot;
    Slot miss_slot;       /* of the first level, for each access */
    Slot last_level_slot; /* the same; taken at the first such miss */
    Addr address;
    UChar cost[CLOCK_COUNT];
    UChar instruction_count, access_count;
    Bool resumes; /* the first instruction began in the block before, and was counted there */
    Bool is_skipped;
    Bool is_at_one_offset; /* a stub, counted as a part of the instruction that calls it */
    Access accesses[];     /* in the order of access; the instructions follow */
} Block;

static inline const Instruction *block_instructions(const Block *block)
{
    return (const Instruction *)&block->accesses[block->access_count];
}

Block *block_get(BlockId id);
/* The address after its last instruction. */
Addr block_end(const Block *block);

/* Copies the description, unless an equal block exists. */
Block *block_intern(const Block *header, const Access *accesses, const Instruction *instructions);
/* A block of the first `count` instructions of another, without probes. */
Block *block_prefix(const Block *block, UInt count);
/* A block that is one execution of another's first instruction, without its accesses. */
Block *block_first_instruction(const Block *block);

#endif
