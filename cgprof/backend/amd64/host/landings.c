#include "backend/amd64/host/landings.h"

/* Neither an address nor a likely content of a smashed stack. */
#define NO_TARGET 0x9e3779b97f4a7c15UL

_Alignas(64) Landing landings[LANDING_COUNT];
static Bool are_valid;

void landings_on_discard(void)
{
    are_valid = False;
}

void landings_forget_discarded(void)
{
    for (UInt i = 0; !are_valid && i < LANDING_COUNT; i++)
        landings[i].target = NO_TARGET;
    are_valid = True;
}
