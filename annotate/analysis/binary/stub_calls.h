/* Calls as the source has them, from a profile that shows the stubs of the PLT as functions. */
#ifndef ANNOTATE_ANALYSIS_BINARY_STUB_CALLS_H
#define ANNOTATE_ANALYSIS_BINARY_STUB_CALLS_H

#include "model/profile.h"
#include "read/binary/machine.h"

/* Makes a table from Call to a count, in which a stub's callers call its target themselves. Every
 * function keeps its number of calls. `scopes` says which count, and the profile needs addresses.
 * False if a sum overflows. The caller frees the table in either case. */
bool stub_calls_bypass(const Profile *profile, const Machine *machine, const bool *scopes,
                       Table *calls);

/* Whether it is the loader's lazy binder, which a stub's first call goes through. */
bool stub_calls_is_binder(const Profile *profile, FunctionId id);

#endif
