/* Writes a profile in the format of docs/format.md, with all the detail that it was read with. */
#ifndef ANNOTATE_RENDER_EXPORT_CALLGRIND_H
#define ANNOTATE_RENDER_EXPORT_CALLGRIND_H

#include "model/profile.h"

#include <stdio.h>

#define CALLGRIND_DETAIL                                                                           \
    (DETAIL_LINES | DETAIL_ADDRESSES | DETAIL_INLINES | DETAIL_CONTEXTS | DETAIL_HEAP |            \
     DETAIL_JUMPS | DETAIL_THREADS | DETAIL_DATA)

/* Writes one part, which is all that callgrind_annotate reads. With `part_per_thread`, a profile
 * whose threads are all separate keeps them so. A foreign profile stays marked as foreign, and one
 * that lacks places gets the format version that promises none. */
bool render_callgrind(FILE *out, const Profile *profile, bool part_per_thread, Error *error);

#endif
