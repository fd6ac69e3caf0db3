/* Labels for functions that are shown together: the short name, and what tells it from the others
 * of that name. The instances of std::vector::push_back become "std::vector::push_back [int]" and
 * "std::vector::push_back [Rec*]". */
#ifndef ANNOTATE_ANALYSIS_NAMES_LABELS_H
#define ANNOTATE_ANALYSIS_NAMES_LABELS_H

#include "model/profile.h"

typedef struct {
    const char *brief;    /* the short name */
    const char *instance; /* empty if the short name is enough */
} NameLabel;

/* One label for each of the functions, or for all of the profile's if `ids` is NULL. Different full
 * names get different labels. */
NameLabel *name_labels_make(const Profile *profile, const FunctionId *ids, size_t count);
void name_labels_free(NameLabel *labels, size_t count);

/* "BRIEF [INSTANCE]", or the short name alone. The caller frees it. */
char *name_label_text(NameLabel label);

/* Where a short name goes on after its namespaces and classes. */
const char *name_without_scope(const char *brief);

#endif
