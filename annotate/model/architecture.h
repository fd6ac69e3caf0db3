/* The processor that a profile was made on, by the names in cgprof_format.h. Counts from two
 * architectures are of different machine code, and are never comparable. */
#ifndef ANNOTATE_MODEL_ARCHITECTURE_H
#define ANNOTATE_MODEL_ARCHITECTURE_H

#include "model/profile.h"

/* The one that this build of cgprof runs programs on. */
const char *architecture_of_host(void);

/* Whether cgprof runs on an architecture of this name. */
bool architecture_is_known(const char *name);

/* The name in a description such as "Architecture: arm64". NULL for any other description. */
const char *architecture_in_description(const char *text);

/* NULL if the files do not say, as those of other tools, or if they are of several. */
const char *profile_architecture(const Profile *profile);

/* False if some part of `a` and some part of `b` are known to differ. They can be one profile. */
bool architectures_agree(const Profile *a, const Profile *b, Error *error);

/* The same, with a warning for a comparison. */
bool architectures_comparable(const Profile *old, const Profile *new, Error *warning);

#endif
