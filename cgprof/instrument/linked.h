/* Load-linked and store-conditional. The host's own pair fails at an interrupt, which would make
 * counts vary, and can fail for ever with the tool's stores in between. So the load notes its
 * address and value, and the store becomes a compare-and-swap with that. Only another thread's
 * turn, or another value in memory, makes it fail. */
#ifndef CGPROF_INSTRUMENT_LINKED_H
#define CGPROF_INSTRUMENT_LINKED_H

#include "base/valgrind.h"

/* Whether it makes, uses or cancels a link. */
static inline Bool linked_concerns(const IRStmt *statement)
{
    return statement->tag == Ist_LLSC ||
           (statement->tag == Ist_MBE && statement->Ist.MBE.event == Imbe_CancelReservation);
}

/* Appends what does the work of such a statement. */
void linked_append(IRSB *out, const IRStmt *statement);

#endif
