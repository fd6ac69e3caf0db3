#include "runtime/process/requests.h"

#include "base/memory.h"
#include "callgrind.h"
#include "cgprof.h"
#include "model/counts/regions.h"
#include "options/options.h"
#include "runtime/heap/requests.h"
#include "runtime/memory/caches.h"
#include "runtime/process/instrumentation.h"
#include "runtime/process/threads.h"
#include "runtime/state/parts.h"

/* From cachegrind.h, which Valgrind has only since 3.22. */
enum {
    CACHEGRIND_START = VG_USERREQ_TOOL_BASE('C', 'G'),
    CACHEGRIND_STOP
};

enum {
    MAX_DUMP_NAME = 4096
};

static void dump_named(Addr name)
{
    static const HChar prefix[] = "Client Request: ";
    HChar trigger[sizeof prefix + MAX_DUMP_NAME];
    client_copy_string(VG_(strcpy)(trigger, prefix) + sizeof prefix - 1, MAX_DUMP_NAME, name);
    parts_write(PART_DUMP, trigger, True);
}

/* What ran before a benchmark's region must not leave it hits. */
static void empty_caches_once(void)
{
    static Bool is_done;
    if (is_done || !region_get(current_thread->region)->is_marked)
        return;
    is_done = True;
    caches_reset();
}

static void mark_region(Addr name_address, Bool begins)
{
    HChar name[REGION_MAX_NAME];
    client_copy_string(name, sizeof name, name_address);
    if (begins)
        collection_begin_region(name);
    else
        collection_end_region(name);
    empty_caches_once();
    instrumentation_follow_marker();
}

Bool requests_handle(ThreadId tid, UWord *arguments, UWord *result)
{
    threads_select(tid);
    *result = 0;
    switch (arguments[0]) {
    case VG_USERREQ__DUMP_STATS:
        parts_write(PART_DUMP, "Client Request", True);
        return True;
    case VG_USERREQ__DUMP_STATS_AT:
        dump_named(arguments[1]);
        return True;
    case VG_USERREQ__ZERO_STATS:
        parts_zero(True);
        return True;
    case VG_USERREQ__TOGGLE_COLLECT:
        collection_toggle();
        return True;
    case VG_USERREQ__START_INSTRUMENTATION:
    case CACHEGRIND_START:
        instrumentation_set(True);
        return True;
    case VG_USERREQ__STOP_INSTRUMENTATION:
    case CACHEGRIND_STOP:
        instrumentation_set(False);
        return True;
    case CGPROF_REQUEST_REGION_BEGIN:
    case CGPROF_REQUEST_REGION_END:
        mark_region(arguments[1], arguments[0] == CGPROF_REQUEST_REGION_BEGIN);
        return True;
    default:
        return options.heap && heap_requests_handle(live->trap, arguments, result);
    }
}
