/* The qualified name of a function in DWARF. */
#ifndef SYMBOLIZE_NAMES_H
#define SYMBOLIZE_NAMES_H

#include <elfutils/libdw.h>

/* For an inlined call or a function's entry. The caller frees it. */
char *qualified_name(Dwarf_Die *function);

#endif
