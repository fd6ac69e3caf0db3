/* The helpers that translated code calls when control leaves a function. Each has a quick path for
 * the plain case, and hands everything else to entry.c and stacks.c. */
#ifndef CGPROF_RUNTIME_CALLS_H
#define CGPROF_RUNTIME_CALLS_H

#include "runtime/live.h"

typedef struct {
    void (*call)(Guest *guest, Edge *edge);
    void (*call_indirect)(Guest *guest, Site *site, Addr target);
    void (*jump)(Guest *guest, Edge *edge);
    void (*jump_indirect)(Guest *guest, Site *site, Addr target);
    void (*leave_stub)(Guest *guest, Block *block, Addr target, UWord block_slot);
    void (*enter_binder)(Guest *guest, Block *block, Addr target);
    void (*ret)(Guest *guest, Block *block, Addr target);
} CallHelpers;

/* They come in two builds, for one running clock and for all. */
const CallHelpers *calls_helpers(void);

/* A signal handler has returned to another place than it interrupted. */
void calls_redirect(Addr ip, Addr sp);

#endif
