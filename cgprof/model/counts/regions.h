/* The regions that a program names with cgprof.h. A name entered from within another region is a
 * region of its own. */
#ifndef CGPROF_MODEL_COUNTS_REGIONS_H
#define CGPROF_MODEL_COUNTS_REGIONS_H

#include "model/code/names.h"

enum {
    REGION_MAX_NAME = 256
};

/* Region 0 is the outside of all named ones. */
typedef struct {
    const Name *name;
    UInt parent;
    Bool is_selected; /* --region matches it or one around it */
    Bool is_marked;   /* the same for --marked-region */
} Region;

/* Returns `parent` if that is already inside a region of this name, or if there are too many. */
UInt region_enter(UInt parent, const HChar *name);
const Region *region_get(UInt id);
UInt regions_end(void);

#endif
