/* The compilation units of one file, and the inlined calls in each. A unit is read when an address
 * in it is first asked for. Addresses are the file's own. */
#ifndef SYMBOLIZE_UNITS_H
#define SYMBOLIZE_UNITS_H

#include "base/memory.h"

#include <elfutils/libdwfl.h>
#include <stdbool.h>
#include <stdint.h>

/* One inlined call. */
typedef struct {
    Dwarf_Die die;
    uint32_t parent; /* an index into the unit's copies plus one, or 0 for the real function */
    uint32_t number; /* for the reader's use; starts as 0 */
} Copy;

typedef struct {
    Dwarf_Addr start, end;
    uint32_t index; /* of a copy or a unit */
} Span;

typedef struct {
    Dwarf_Die outer; /* has the lines, and in split DWARF little else */
    Dwarf_Die inner;
    bool is_read;
    ARRAY(Copy) copies;
    ARRAY(Span) spans; /* of the copies; each comes after those of its parent */
} Unit;

typedef struct {
    ARRAY(Unit) units;
    ARRAY(Span) spans; /* of the units, by start */
} DebugFile;

/* Has no units if the file is gone, has another build id or has no DWARF. Lives to the end. */
DebugFile *debug_file_open(const char *path, const char *build_id);
/* The index of the first span that can reach the address or beyond. */
size_t debug_file_first_span(const DebugFile *file, Dwarf_Addr address);
Unit *debug_file_unit(DebugFile *file, const Span *span);

/* The caller frees it. */
char *unit_path(Unit *unit, const char *name);

#endif
