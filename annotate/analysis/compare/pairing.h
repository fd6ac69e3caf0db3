/* Which functions of two profiles are the same one, built twice. */
#ifndef ANNOTATE_ANALYSIS_COMPARE_PAIRING_H
#define ANNOTATE_ANALYSIS_COMPARE_PAIRING_H

#include "analysis/names/substitution.h"
#include "model/profile.h"

/* Indexes every array that has an item for each of the two profiles. */
typedef enum {
    SIDE_OLD,
    SIDE_NEW,
    SIDES
} Side;

/* Either can be NULL. `files` applies to objects too. */
typedef struct {
    Substitution *files, *functions;
} Renaming;

typedef struct {
    /* Its functions are the paired rows, with comparable names and the new profile's paths. */
    Profile rows;
    /* By a side's FunctionId. Clones share a row, so their inclusive costs can overlap. */
    FunctionId *row_of[SIDES];
    /* By a side's StringId of a source file: its name in `rows`. */
    StringId *file_of[SIDES];
} Pairing;

/* Takes time in proportion to the profiles' rows. */
Pairing pairing_make(const Profile *const profiles[SIDES], const Renaming *renaming);
void pairing_free(Pairing *pairing);

/* Pairs two lists of paths by the same rule. For each old one: the index of its partner, or
 * TABLE_NO_ROW. The caller frees them. */
uint32_t *pairing_match_paths(const Interner *const paths[SIDES]);

#endif
