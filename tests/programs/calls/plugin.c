/* A library whose one function, NAME, does MILLIONS of work. */
#include "work.h"

#ifndef NAME
#define NAME first_plugin
#define MILLIONS 1
#endif

void NAME(void);

FUNCTION void NAME(void)
{
    work(MILLIONS);
}

void (*const plugin_entry)(void) = NAME;
