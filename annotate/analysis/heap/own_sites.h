/* Charges a heap site to its own line: the innermost frame of its stack, inlined ones included,
 * whose source is the user's.
 *
 * The path of an own line has the own frames around it, with their lines. Library code between two
 * of them is one frame, named after the function that the outer one called, and the start-up code
 * around them all is left out. Time is linear in the contexts and their inlined calls. */
#ifndef ANNOTATE_ANALYSIS_HEAP_OWN_SITES_H
#define ANNOTATE_ANALYSIS_HEAP_OWN_SITES_H

#include "analysis/filter/frames.h"
#include "analysis/heap/heap.h"
#include "analysis/own/own_contexts.h"

/* All is private. A zeroed one leaves every site on its allocating line. */
typedef struct {
    Ownership ownership;
    const Frame *frames;
    Table *paths;
    OwnContext *contexts;    /* by context number; NULL if the profile can have no own lines */
    struct OwnStack *stacks; /* likewise */
    Table lines;             /* a file and line -> the function that it is listed under */
    ARRAY(Place) chain;
} OwnSites;

/* `frames` are the filter's, or NULL. HeapCalls are added to `paths`, unless that is NULL. */
OwnSites own_sites_make(const Profile *profile, const Filter *filter, const Frame *frames,
                        Table *paths);
void own_sites_free(OwnSites *sites);

/* Takes the site's allocating line and its path, and gives what the site is listed under. */
HeapContext own_sites_charge(OwnSites *sites, const HeapSite *site, HeapContext allocating);

/* By context number: whether a heap site is in it or below it. The caller frees them. */
bool *heap_contexts_with_sites(const Profile *profile);

#endif
