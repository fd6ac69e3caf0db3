/* A made-up program for the shadow stack to follow: its symbols, and one function for each thing
 * that its code can do. Each tells the tool what instrument/exits.c or the core would. */
#ifndef TESTS_UNIT_TOOL_MACHINE_H
#define TESTS_UNIT_TOOL_MACHINE_H

#include "runtime/state/live.h"

/* Functions are known by their ids. */
enum {
    FIRST_ORIGIN = 1, /* the stand-in callers, in the order of Origin */
    FIRST_FUNCTION = FIRST_ORIGIN + ORIGIN_COUNT,
    FUNCTIONS_END = 48
};

/* The instructions that every function has. */
typedef enum {
    POINT_CALL,
    POINT_OTHER_CALL,
    POINT_JUMP,
    POINT_RETURN,
    POINT_COUNT
} Point;

Addr entry_of(UInt function);
/* The address after an instruction, which is in the middle of the function. */
Addr address_after(UInt function, Point point);

/* Takes the events from `options`, and starts a thread in the function. */
void machine_start(UInt function, Addr sp);
/* A block that advances a clock, or a dynamic event of the top frame or one so far below it. */
void machine_charge(Event event, ULong amount, UInt frames_down);

/* `sp` is the stack pointer after the instruction. */
void machine_transfer(UInt function, Point point, Addr target, Addr sp);
void machine_enter_handler(UInt function, Addr interrupted_sp, Addr sp);

typedef struct {
    ULong calls, inclusive[EVENT_LIMIT];
} EdgeCost;

/* By caller, point and callee. A stand-in caller has only POINT_CALL. */
typedef EdgeCost EdgeCosts[FUNCTIONS_END][POINT_COUNT][FUNCTIONS_END];

/* Adds what the tool has counted in all banks. The running stack must be closed. */
void machine_add_edge_costs(EdgeCosts costs);

#endif
