/* The events of --cycle-sim=yes, which the tool and the front end must agree on. docs/cycles.md
 * describes them.
 *
 * Each cycle has exactly one cause, and an event is a part of its WHOLE: a stall's detail is also
 * counted in that kind of stall, and that in Cycles. What the details leave of a whole has the
 * meaning given here. An event that is its own whole is part of nothing. */
#ifndef CGPROF_CYCLES_H
#define CGPROF_CYCLES_H

/* X(ID, NAME, WHOLE), in the order of the file's columns. */
#define CGPROF_CYCLE_EVENTS(X)                                                                     \
    X(CYCLES, "Cycles", CYCLES)                    /* the rest: useful work */                     \
    X(STALL_FRONT, "StallFront", CYCLES)           /* the rest: taken branches */                  \
    X(STALL_BRANCH, "StallBranch", CYCLES)         /* the rest: conditional branches */            \
    X(STALL_MEM, "StallMem", CYCLES)               /* the rest: misses of independent accesses */  \
    X(STALL_CORE, "StallCore", CYCLES)             /* the rest: chains of simple instructions */   \
    X(BRANCHES, "Branches", BRANCHES)              /* conditional and indirect ones */             \
    X(MISPREDICTS, "Mispredicts", MISPREDICTS)     /* of those, and of returns */                  \
    X(FRONT_MISS, "FrontMiss", STALL_FRONT)        /* code or a branch's target is not cached */   \
    X(BRANCH_TARGET, "BranchTarget", STALL_BRANCH) /* indirect calls and jumps, and returns */     \
    X(MEM_CHAIN, "MemChain", STALL_MEM)            /* misses that waited for their address */      \
    X(MEM_STREAM, "MemStream", STALL_MEM)          /* prefetched lines: bandwidth */               \
    X(MEM_TLB, "MemTlb", STALL_MEM)                /* translating addresses */                     \
    X(MEM_FORWARD, "MemForward", STALL_MEM)        /* loads that wait for a recent store */        \
    X(MEM_FAULT, "MemFault", STALL_MEM)            /* the first touch of a page */                 \
    X(CORE_DIVIDE, "CoreDivide", STALL_CORE)       /* divisions and square roots */                \
    X(CORE_FLOAT, "CoreFloat", STALL_CORE)         /* chains of floating-point operations */       \
    X(CORE_UNITS, "CoreUnits", STALL_CORE)         /* busy execution units */                      \
    X(CORE_ATOMIC, "CoreAtomic", STALL_CORE)       /* atomic operations, fences and pauses */      \
    X(CORE_MICROCODE, "CoreMicrocode", STALL_CORE) /* rep and other long instructions */           \
    X(CORE_SYSCALL, "CoreSyscall", STALL_CORE)     /* system calls */

#define CGPROF_CYCLE_ID(id, name, whole) CYCLE_##id,
typedef enum {
    CGPROF_CYCLE_EVENTS(CGPROF_CYCLE_ID) CYCLE_EVENT_COUNT
} CycleEvent;

static inline const char *cycle_event_name(CycleEvent event)
{
#define CGPROF_CYCLE_NAME(id, name, whole) name,
    static const char *const names[] = {CGPROF_CYCLE_EVENTS(CGPROF_CYCLE_NAME)};
    return names[event];
}

/* It never comes after the event itself. */
static inline CycleEvent cycle_event_whole(CycleEvent event)
{
#define CGPROF_CYCLE_WHOLE(id, name, whole) CYCLE_##whole,
    static const CycleEvent wholes[] = {CGPROF_CYCLE_EVENTS(CGPROF_CYCLE_WHOLE)};
    return wholes[event];
}

#endif
