/* Lets a return go straight to the code after its call, and the host predict that.
 *
 * The translation of a call holds a landing: an ordinary exit to the return address. A host call
 * jumps over it and leaves its address in this table, by the stack pointer. A return that finds its
 * target there takes a host return to the landing; any other is looked up by the core. An entry is
 * right for whoever finds it, so threads, signals and longjmp need no care. It serves one return
 * only: a landing skips the end of a time slice, so a loop of them would never be interrupted. */
#ifndef CGPROF_BACKEND_AMD64_HOST_LANDINGS_H
#define CGPROF_BACKEND_AMD64_HOST_LANDINGS_H

#include "base/valgrind.h"

enum {
    LANDING_COUNT = 1024
};

typedef struct {
    Addr target, code;
} Landing;

/* An entry has the offset of the stack pointer after the return, modulo the table's size. */
extern Landing landings[LANDING_COUNT];

void landings_on_discard(void);
/* Call before translated code runs. */
void landings_forget_discarded(void);

#endif
