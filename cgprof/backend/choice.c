#include "backend/choice.h"

#include "backend/portable/portable.h"
#include "options/options.h"
#include "runtime/data/observer.h"

#if defined(VGA_amd64)
#include "backend/amd64/native.h"
static const NativeBackend *const native = &amd64_backend;
#else
static const NativeBackend *const native = NULL;
#endif

static const Backend *chosen = &portable_backend;

static Bool is_native(void)
{
    return native != NULL && chosen == &native->backend;
}

void backend_init(void)
{
    if (native == NULL || options.wants_portable_backend)
        return;
    native->init();
    chosen = &native->backend;
}

const Backend *backend_choose(void)
{
    const HChar *obstacle = is_native() ? native->obstacle() : NULL;
    if (obstacle != NULL) {
        VG_(umsg)("cgprof: %s, so it counts with --backend=portable, which is slower\n", obstacle);
        chosen = &portable_backend;
    }
    observer_after_miss = chosen->after_data_miss;
    return chosen;
}

void backend_on_discard(Addr address, VexGuestExtents extents)
{
    if (is_native())
        native->on_discard(address, extents);
}

void backend_on_start(void)
{
    if (is_native())
        native->on_start();
}

void backend_before_syscall(UInt number, const UWord *arguments)
{
    if (is_native())
        native->before_syscall(number, arguments);
}
