/* What docs/format.md ("Inclusive cost") and docs/numbers.md ("Calls") say that calls cost. The
 * model is told the true stack, and adds each event to every call on it as the event occurs. */
#ifndef TESTS_UNIT_TOOL_CALL_MODEL_H
#define TESTS_UNIT_TOOL_CALL_MODEL_H

#include "machine.h"

enum {
    MAX_DEPTH = 40
};

typedef struct {
    UInt caller, function;
    Point point;   /* in the caller; POINT_JUMP for a tail call */
    Addr entry_sp; /* where the return address is */
    Addr body_sp;  /* below the local variables */
    UInt popped;   /* bytes of arguments that the return removes */
} Call;

/* A thread, coroutine or running signal handler. */
typedef struct Task {
    Call calls[MAX_DEPTH];
    UInt depth;
    struct Task *starter;     /* that called it on a new stack, until it first yields */
    struct Task *interrupted; /* by the signal whose handler this is */
    Bool was_collecting;      /* when that signal came */
    Addr memory;              /* the lowest address of its stack */
} Task;

typedef struct {
    Bool collecting;
    UInt region;
} Collection;

extern Collection model_collection;

/* Whether the call at this index is into a function that was already on the stack. */
Bool model_is_recursive(const Task *task, UInt index);
void model_count_call(const Call *call);
/* For an event in the last of the task's first `depth` calls. */
void model_charge(const Task *task, UInt depth, Event event, ULong amount);

/* Compares every edge and context. Closes the running stack, and opens it again. */
void assert_tool_matches_model(void);

#endif
