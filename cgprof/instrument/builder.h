/* Gathers instructions and their accesses into blocks, and has the back end count each block. */
#ifndef CGPROF_INSTRUMENT_BUILDER_H
#define CGPROF_INSTRUMENT_BUILDER_H

#include "arch.h"
#include "instrument/accesses.h"
#include "instrument/backend.h"
#include "model/counts/sites.h"

typedef struct {
    const Backend *backend;
    IRSB *out;
    Int position;  /* in the superblock, of the statement that is being copied */
    Extent extent; /* of the current instruction */
    Addr address;  /* of the current instruction */
    Instruction current;
    Block *finished; /* the latest block */

    Instruction instructions[BLOCK_MAX_INSTRUCTIONS];
    Accesses accesses;
    Int mark_index; /* of the statement that can say that the block is running */
    Bool may_fault;
    Bool is_at_end;   /* of the superblock */
    Bool leaves_stub; /* the helper for that will charge the caller */
    Block header;     /* of the block being gathered; it has no instructions between blocks */
} Builder;

void builder_start(Builder *builder, const Backend *backend, IRSB *out);
/* The instruction must be in builder->extent. */
void builder_add_instruction(Builder *builder, Addr address, UInt length);
/* Call these before the statement in question is copied. */
void builder_add_access(Builder *builder, Event kind, IRExpr *address, UInt size);
void builder_note_fault_risk(Builder *builder);
void builder_finish(Builder *builder);
/* Also runs the cycle model up to here. For an exit, or where somebody else will be charged. */
void builder_finish_and_time(Builder *builder);
/* Ends a block that is one access, and is counted only if the guard holds. */
void builder_finish_guarded(Builder *builder, IRExpr *guard);
/* After the site's own block: a block for the stub that it calls, charged to the site. */
void builder_count_stub(Builder *builder, const Site *site, Addr address, const Stub *stub);

#endif
