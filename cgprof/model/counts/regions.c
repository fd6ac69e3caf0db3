#include "model/counts/regions.h"

#include "base/warnings.h"
#include "options/options.h"

#define MAX_REGIONS 1000

static Region regions[MAX_REGIONS + 1];
static UInt last_id;

UInt region_enter(UInt parent, const HChar *name)
{
    for (UInt id = parent; id != 0; id = regions[id].parent) {
        if (VG_STREQ(regions[id].name->text, name))
            return parent;
    }
    for (UInt id = 1; id <= last_id; id++) {
        if (regions[id].parent == parent && VG_STREQ(regions[id].name->text, name))
            return id;
    }
    if (last_id == MAX_REGIONS) {
        warning_add("the program names more than " VG_STRINGIFY(
            MAX_REGIONS) " regions; later ones count as the region around them");
        return parent;
    }
    const Bool matches = patterns_match_region(name);
    regions[++last_id] =
        (Region){name_intern(name), parent, matches || regions[parent].is_selected};
    return last_id;
}

const Region *region_get(UInt id)
{
    return &regions[id];
}

UInt regions_end(void)
{
    return last_id + 1;
}
