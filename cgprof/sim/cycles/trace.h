/* What the cycle model is told about a stretch of code: its micro-operations, and what each waits
 * for. It says nothing of an instruction set. */
#ifndef CGPROF_SIM_CYCLES_TRACE_H
#define CGPROF_SIM_CYCLES_TRACE_H

#include "sim/cycles/branches.h"

typedef enum {
    /* These compute. An instruction that does several of them counts as the last in this list. */
    UOP_NONE,
    UOP_ALU,
    UOP_BRANCH,
    UOP_VECTOR,
    UOP_MULTIPLY,
    UOP_VECTOR_MULTIPLY,
    UOP_FLOAT_ADD,
    UOP_FLOAT_MULTIPLY,
    UOP_FLOAT_FUSED,
    UOP_FLOAT_CONVERT,
    UOP_MICROCODE,
    UOP_DIVIDE_32,
    UOP_DIVIDE_64,
    UOP_FLOAT_DIVIDE_32,
    UOP_FLOAT_DIVIDE_64,
    UOP_FLOAT_ROOT_32,
    UOP_FLOAT_ROOT_64,
    UOP_TRANSCENDENTAL,
    /* These have an address. The first input is a store's value, and the others make the address.
     */
    UOP_LOAD,
    UOP_LOAD_VECTOR,
    UOP_STORE,
    UOP_STORE_VECTOR,
    UOP_STRING_LOAD, /* one element of a string instruction */
    UOP_STRING_STORE,
    UOP_ATOMIC,
    /* These wait for all that came before. */
    UOP_FENCE,
    UOP_PAUSE,
    UOP_SERIALIZE,
    UOP_SYSCALL,
    UOP_KIND_COUNT
} UopKind;

/* Holds the time at which one value is ready: a register's, or a micro-operation's result. */
typedef uint8_t Cell;

enum {
    CELL_CONSTANT = 0, /* always ready, and never written */
    CELL_COUNT = 256,
    UOP_INPUTS = 3,
    UOP_MAX_SIZE = 32,
    TRACE_MAX_INSTRUCTIONS = 255,
    TRACE_MAX_UOPS = 1024
};

typedef struct {
    uint8_t kind;
    uint8_t size;        /* of an access */
    uint8_t cause;       /* a CycleEvent, from trace_prepare */
    uint8_t instruction; /* the index of the one that is charged */
    Cell result, inputs[UOP_INPUTS];
} Uop;

typedef struct {
    Cell to, from;
} CellCopy;

/* Where the end has a condition or a computed target, the last uop is a UOP_BRANCH. */
typedef enum {
    END_NONE,
    END_STRING, /* the test of a string instruction, which is over at the trace's `exit` */
    END_JUMP,
    END_CALL,
    END_RETURN,
    END_CONDITIONAL,
    END_INDIRECT_JUMP,
    END_INDIRECT_CALL
} TraceEnd;

/* Straight-line code that runs as a whole. */
typedef struct {
    uint64_t start, end; /* of its instructions */
    uint64_t exit;       /* the copies are made only if it goes on there; 0 for always */
    Uop *uops;
    CellCopy *copies; /* of results into registers' cells, in order */
    uint16_t uop_count;
    uint8_t copy_count;
    uint8_t ending;
    uint8_t last_instruction;
    uint8_t slots; /* of dispatch: one for each instruction, or fused pair */

    /* From trace_prepare: the unit that needs longer for the trace than its slots take, if any. */
    uint8_t busy_unit, busy_instruction;
    uint32_t busy_time;

    BranchRecord branch; /* zeroed at first */
} Trace;

static inline bool uop_has_address(UopKind kind)
{
    return UOP_LOAD <= kind && kind <= UOP_ATOMIC;
}

#endif
