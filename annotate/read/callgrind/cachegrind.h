/* What sets a cachegrind file apart from a callgrind one, once it has been read. */
#ifndef ANNOTATE_READ_CALLGRIND_CACHEGRIND_H
#define ANNOTATE_READ_CALLGRIND_CACHEGRIND_H

#include "model/profile.h"

/* Makes one function of those that share a name, in the file that has most of its first event.
 * The lines keep their files. Functions of other kinds of file stay apart. False on overflow. */
bool cachegrind_join_functions(Profile *profile);

#endif
