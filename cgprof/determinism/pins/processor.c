#include "determinism/pins/processor.h"

#include "base/memory.h"
#include "determinism/pins/random.h"
#include "determinism/time/clocks.h"
#include "options/options.h"
#include "runtime/state/live.h"

static ULong read_counter(void *guest)
{
    live = guest;
    return clocks_read(VKI_CLOCK_MONOTONIC);
}

static ULong read_random(void)
{
    return random_next(VG_(get_running_tid)());
}

void processor_init(void)
{
    const HChar *problem =
        arch_pin_cpu(options.deterministic ? (PinnedCpu){options.cpu, read_counter, read_random}
                                           : (PinnedCpu){.model = options.cpu});
    if (problem != NULL)
        options_refuse(memory_format("--cpu=%s", arch_cpu_names[options.cpu]), problem);
}

void processor_pin_call(IRDirty *call)
{
    if (arch_pin_call(call))
        live_declare_use(call);
}
