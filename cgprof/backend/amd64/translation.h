/* Stands between the core and VEX, to see a superblock's final IR and to splice its code.
 *
 * - A translation that is not as expected is never run. If it is the first,
 * translation_has_failed() says so and the superblock is instrumented again. Later it ends the run,
 * since the caches cannot change hands.
 * - A translation that grows too large is made again from half as many instructions. */
#ifndef CGPROF_BACKEND_AMD64_TRANSLATION_H
#define CGPROF_BACKEND_AMD64_TRANSLATION_H

#include "base/valgrind.h"

/* Call before the superblock's first placeholder. Without this, VEX's code stays as it is. */
void translation_start(const IRSB *in, const IRSB *out);
Bool translation_has_failed(void);
/* False where the core needs to get control back after this superblock, as in a function wrapper.
 */
Bool translation_may_chain(void);

extern IRSB *__real_cprop_BB(IRSB *superblock), *__wrap_cprop_BB(IRSB *superblock);
extern void __real_do_deadcode_BB(IRSB *superblock), __wrap_do_deadcode_BB(IRSB *superblock);

#endif
