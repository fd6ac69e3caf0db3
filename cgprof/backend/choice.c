#include "backend/choice.h"

#include "backend/amd64/native.h"
#include "backend/portable/portable.h"
#include "options/options.h"
#include "runtime/data/observer.h"

static const Backend *chosen = &portable_backend;

void backend_init(void)
{
    if (options.wants_portable_backend)
        return;
    native_init();
    chosen = &native_backend;
}

const Backend *backend_choose(void)
{
    const HChar *obstacle = chosen == &native_backend ? native_obstacle() : NULL;
    if (obstacle != NULL) {
        VG_(umsg)("cgprof: %s, so it counts with --backend=portable, which is slower\n", obstacle);
        chosen = &portable_backend;
    }
    observer_after_miss = chosen->after_data_miss;
    return chosen;
}
