#include "model/counts/regions.h"

#include "base/warnings.h"
#include "cgprof_format.h"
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
        warning_add(CGPROF_WARNING_MANY_REGIONS VG_STRINGIFY(
            MAX_REGIONS) " regions; later ones count as the region around them");
        return parent;
    }
    const Bool matches = patterns_match_region(name);
    const Bool is_marked = options.marked_region != NULL && VG_STREQ(options.marked_region, name);
    regions[++last_id] = (Region){name_intern(name), parent, matches || regions[parent].is_selected,
                                  is_marked || regions[parent].is_marked};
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
