/* Reduces a superblock's IR to micro-operations for the cycle model, without decoding instructions.
 *
 * An instruction becomes its loads, at most one uop that computes, and its stores. Copies, changes
 * of width, the arithmetic within an address and steps of the stack pointer need no uop. VEX has
 * already folded constants, so `xor %eax,%eax` depends on nothing.
 *
 * Each uop has a cell of its own. The registers' cells keep the times at which the superblock was
 * entered, and are brought up to date only where it is left. */
#ifndef CGPROF_INSTRUMENT_DATAFLOW_H
#define CGPROF_INSTRUMENT_DATAFLOW_H

#include "arch.h"

enum {
    DATAFLOW_MAX_COPIES = 2 * ARCH_REGISTER_END
};

typedef enum {
    ITEM_INSTRUCTION,
    ITEM_UOP,
    ITEM_EXIT
} ItemKind;

typedef struct {
    ItemKind kind;
    Int statement; /* all that it needs is defined before this one */
    union {
        struct {
            Addr address;
            UInt length, slots;
        } instruction;
        struct {
            Uop uop;                 /* without its instruction */
            IRExpr *address, *guard; /* atoms, or NULL */
        } uop;
        struct {
            TraceEnd ending;
            IRExpr *guard;      /* NULL at the superblock's end */
            IRExpr *next;       /* if the guard holds */
            Addr otherwise;     /* 0 if that is not known */
            Bool always_copies; /* and not only if the guard holds */
            UInt copy_count;
            CellCopy copies[DATAFLOW_MAX_COPIES];
        } exit;
    };
} DataflowItem;

/* In program order, and ended by an exit. Valid until the next call. */
const DataflowItem *dataflow_of(const IRSB *superblock, UInt *count);

#endif
