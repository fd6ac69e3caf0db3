/* Gathers instructions and their accesses into blocks, and emits the IR that counts each block. */
#ifndef CGPROF_INSTRUMENT_BUILDER_H
#define CGPROF_INSTRUMENT_BUILDER_H

#include "base/arch.h"
#include "instrument/values.h"
#include "model/sites.h"

/* Consecutive accesses from one base that fit in the size of a line. They touch the line of their
 * first byte and that of their last, so two tests cover any number of them. */
typedef struct {
    IRExpr *address; /* of the first access; NULL if there is no run */
    Value value;     /* of that address */
    Word low, high;  /* the first and last byte, from that address */
    UInt longest;
    UInt first_probe, fetches_before;
} Run;

typedef struct {
    IRSB *out;
    Extent extent; /* of the current instruction */
    Addr address;  /* of the current instruction */
    Instruction current;
    Addr fetched_line;
    Block *finished; /* the latest block */

    Instruction instructions[BLOCK_MAX_INSTRUCTIONS];
    Probe probes[BLOCK_MAX_PROBES];
    Run run;
    Int marker_index; /* of the statement that can say that the block is running */
    Bool may_fault;
    Bool is_at_end;   /* of the superblock */
    Bool leaves_stub; /* the helper for that will charge the payer */
    Block header;     /* of the block being gathered; it has no instructions between blocks */
} Builder;

void builder_start(Builder *builder, IRSB *out);
/* The instruction must be in builder->extent. */
void builder_add_instruction(Builder *builder, Addr address, UInt length);
/* Call these before the statement in question is copied. */
void builder_add_access(Builder *builder, Event kind, IRExpr *address, UInt size);
void builder_note_fault_risk(Builder *builder);
/* Ends the block, which is counted only if the guard holds; that can be NULL. */
void builder_finish(Builder *builder, IRExpr *guard);
/* After the site's own block: a block for the stub that it calls, charged to the site. */
void builder_count_stub(Builder *builder, const Site *site, Addr address, const Stub *stub);

#endif
