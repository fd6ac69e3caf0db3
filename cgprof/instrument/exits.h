/* Instruments the ways out of a block: branches, calls, returns and falling into other code. Each
 * of these first finishes the block. */
#ifndef CGPROF_INSTRUMENT_EXITS_H
#define CGPROF_INSTRUMENT_EXITS_H

#include "instrument/builder.h"

/* The next instruction, at `target`, is in another function. */
void exits_fall_into(Builder *builder, Addr target);
/* Statement `index` of the superblock is a side exit. */
void exits_side(Builder *builder, const IRSB *in, Int index);

/* What the last instruction and the ones before it were seen to do. */
typedef struct {
    Bool has_side_exit; /* the last one */
    Bool stores;
    Bool replaces_sp;
} ExitFacts;

void exits_final(Builder *builder, const IRSB *in, ExitFacts facts);

#endif
