/* Chooses the fewest tests for a hit that cover a block's accesses.
 *
 * A *run* is consecutive accesses from one base that fit in the size of a line. They touch the line
 * of their first byte and that of their last, so two tests cover any number of them. A fetch is a
 * run by itself. */
#ifndef CGPROF_BACKEND_AMD64_HIT_TESTS_H
#define CGPROF_BACKEND_AMD64_HIT_TESTS_H

#include "instrument/backend.h"

void hit_tests_start_superblock(void);
/* Groups the next block's accesses into runs. */
void hit_tests_plan(Access *accesses, IRExpr *const *addresses, UInt count);
/* For the block that was planned last, after its count. */
void hit_tests_emit(IRSB *out, const Step *step);
/* A tick for an access that is simulated without a test. */
UInt hit_tests_take_tick(void);

#endif
