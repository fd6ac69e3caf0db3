/* The order that starting and joining threads puts their work in. Work in no such order could run
 * at the same time on real cores, however the threads took turns here. */
#ifndef CGPROF_SIM_DATA_THREAD_ORDER_H
#define CGPROF_SIM_DATA_THREAD_ORDER_H

#include "sim/geometry.h"

/* Threads are numbered from 1 in order of creation. */
typedef struct {
    uint32_t thread;
    uint32_t created; /* how many threads had been by then */
} Moment;

typedef struct {
    uint32_t parent; /* 0 for the first */
    Moment joined;   /* by thread 0 until then */
} ThreadLife;

/* Whether that moment comes before all that the thread does from now on. `lives` is by number. */
static inline bool moment_precedes(const ThreadLife *lives, Moment moment, uint32_t thread)
{
    for (; moment.thread != 0; moment = lives[moment.thread].joined) {
        if (moment.thread == thread)
            return true;
        for (uint32_t child = thread; child > moment.created; child = lives[child].parent) {
            if (lives[child].parent == moment.thread)
                return true;
        }
    }
    return false;
}

#endif
