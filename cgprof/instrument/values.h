/* What is known about the temporaries of the superblock at hand, without running it. */
#ifndef CGPROF_INSTRUMENT_VALUES_H
#define CGPROF_INSTRUMENT_VALUES_H

#include "base/valgrind.h"

enum {
    VALUE_MAX_OFFSET = 1 << 30 /* from a base, so that an instruction can hold it */
};

/* A value is base + offset. A constant has the base IRTemp_INVALID. */
typedef struct {
    IRTemp base;
    Bool is_from_stack; /* computed from the stack pointer or the frame pointer */
    Word offset;
    Addr loaded_from; /* if it is the word at a constant address; else 0 */
} Value;

void values_reset(const IRSB *in);
void values_note(IRTemp temporary, const IRExpr *expression);
Value value_of(const IRExpr *atom);

#endif
