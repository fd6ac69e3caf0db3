#include "base/wraps.h"

#include "base/warnings.h"

static Bool is_reached[WRAP_COUNT];

void wraps_note_reached(Wrap wrap)
{
    is_reached[wrap] = True;
}

Bool wraps_is_reached(Wrap wrap)
{
    return is_reached[wrap];
}

static Bool core_has_read_lines(void)
{
    UInt line;
    return VG_(get_linenum)(VG_(current_DiEpoch)(), (Addr)wraps_verify, &line);
}

void wraps_verify(void)
{
    static Bool is_done;
    if (is_done)
        return;
    is_done = True;
    if (VALGRIND_MISREADS_DWARF_5 && !is_reached[WRAP_READ_LINES] && core_has_read_lines())
        warning_add(WRAPS_MISSED("read_debuginfo_dwarf3") ", so clang's code needs -gdwarf-4");
    if (!is_reached[WRAP_IR_CHECK])
        VG_(umsg)("cgprof: " WRAPS_MISSED("sanityCheckIRSB") ", so it runs a little slower\n");
    if (!is_reached[WRAP_MAP_PAGES])
        VG_(umsg)
    ("cgprof: " WRAPS_MISSED("am_mmap_anon_float_valgrind") ", so it runs a little slower\n");
}
