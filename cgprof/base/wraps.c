#include "base/wraps.h"

#include "base/warnings.h"

#define MISSED(name) "this build of Valgrind bypasses cgprof's wrapper of " name

static Bool is_reached[WRAP_COUNT];

void wraps_note_reached(Wrap wrap)
{
    is_reached[wrap] = True;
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
    if (!is_reached[WRAP_TRANSLATE]) {
        VG_(fmsg)
        (MISSED("LibVEX_Translate") ", so nothing can be counted. Configure and build cgprof "
                                    "again, against the Valgrind that is installed now.\n");
        VG_(exit)(2);
    }
    if (!is_reached[WRAP_NOTIFY_MMAP])
        warning_add(MISSED("di_notify_mmap") ", so inlined calls need --read-inline-info=yes");
    if (VALGRIND_MISREADS_DWARF_5 && !is_reached[WRAP_READ_LINES] && core_has_read_lines())
        warning_add(MISSED("read_debuginfo_dwarf3") ", so clang's code needs -gdwarf-4");
    if (!is_reached[WRAP_IR_CHECK])
        VG_(umsg)("cgprof: " MISSED("sanityCheckIRSB") ", so it runs a little slower\n");
    if (!is_reached[WRAP_MAP_PAGES])
        VG_(umsg)
    ("cgprof: " MISSED("am_mmap_anon_float_valgrind") ", so it runs a little slower\n");
}
