/* The compilation units of one file, their functions, and the inlined calls in those. Each is read
 * when an address in it is first asked for. Addresses are the file's own. */
#ifndef SYMBOLIZE_UNITS_H
#define SYMBOLIZE_UNITS_H

#include "symbolize/spans.h"

/* One inlined call. */
typedef struct {
    Dwarf_Die die;
    uint32_t parent; /* an index into the function's copies plus one, or 0 for the real function */
    uint32_t number; /* for the reader's use; starts as 0 */
} Copy;

typedef struct {
    Dwarf_Die die;
    bool is_read;
    ARRAY(Copy) copies;
    Spans spans; /* of the copies; each comes after those of its parent */
} Function;

/* Where functions have been looked for. Most of a unit's entries are within its types. */
typedef enum {
    SEARCHED_NOWHERE,
    SEARCHED_TOP,        /* where gcc defines most */
    SEARCHED_NAMESPACES, /* where clang and rustc do */
    SEARCHED_EVERYWHERE
} Search;

typedef struct {
    Dwarf_Die outer; /* has the lines, and in split DWARF little else */
    Search search;
    ARRAY(Function) functions;
    Spans spans; /* of the functions */
} Unit;

typedef struct {
    ARRAY(Unit) units;
    Spans spans; /* of the units */
} DebugFile;

/* Has no units if the file is gone, has another build id or has no DWARF. Lives to the end. */
DebugFile *debug_file_open(const char *path, const char *build_id);
/* These give what has the address, or NULL. They narrow `around` to where the answer is the same.
 */
Unit *debug_file_unit(DebugFile *file, Dwarf_Addr address, Span *around);
Function *unit_function(Unit *unit, Dwarf_Addr address, Span *around);

/* The caller frees it. */
char *unit_path(Unit *unit, const char *name);

#endif
