/* The file of an inlined function, which no record names.
 *
 * A copy with others inlined in it has its file for certain, from their calls. For any other copy
 * the reader takes a line from outside the caller's file (profile_note_copy_file). That is wrong if
 * the function is in its caller's file, and the optimiser left it a line of some header's. It would
 * then stand in two rows, and one of them perhaps in a library. */
#ifndef ANNOTATE_ANALYSIS_FILTER_INLINE_FILES_H
#define ANNOTATE_ANALYSIS_FILTER_INLINE_FILES_H

#include "model/profile.h"

/* Moves such a copy to its caller's file, if more speaks for its function being there. */
void inline_files_settle(Profile *profile);

#endif
