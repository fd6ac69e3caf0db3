#include "runtime/calls/retranslation.h"

static Site *requested[16];
static UInt count;

void retranslation_request(Site *site)
{
    if (site->is_retranslated || count == COUNT_OF(requested))
        return;
    site->is_retranslated = True;
    requested[count++] = site;
}

void retranslation_discard_requested(void)
{
    for (; count > 0; count--)
        valgrind_discard(requested[count - 1]->node.key, 1);
}
