#include "runtime/state/tracking.h"

static Bool is_on, has_gaps;

void tracking_set(Bool on)
{
    is_on = on;
    has_gaps |= !on;
}

Bool tracking_is_on(void)
{
    return is_on;
}

Bool tracking_has_gaps(void)
{
    return has_gaps;
}
