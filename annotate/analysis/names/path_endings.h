/* Short names for a set of files: the base name, or as many more parts of the path as it takes to
 * tell namesakes apart, such as parser/mod.rs and value/mod.rs. */
#ifndef ANNOTATE_ANALYSIS_NAMES_PATH_ENDINGS_H
#define ANNOTATE_ANALYSIS_NAMES_PATH_ENDINGS_H

#include "base/interner.h"

/* Gives each path's ending the id that the path has. The caller frees the interner. */
Interner path_endings_make(const Interner *paths);

#endif
