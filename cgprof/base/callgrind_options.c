#include "base/callgrind_options.h"

#define USE_CONTEXTS "the calling-context tree (--contexts=yes, the default) keeps callers apart"
#define USE_LRU "use --cache-sim=yes, which models plain LRU caches"
#define USE_INSTR "use --dump-instr=yes --collect-jumps=yes"

static const struct {
    const HChar *glob;
    const HChar *advice;
} alternatives[] = {
    {"--separate-callers*", USE_CONTEXTS},
    {"--mangle-names*", USE_CONTEXTS},
    {"--compress-mangled*", "use --compress-strings"},
    {"--separate-recs*", "a recursive function is always one row, counted once"},
    {"--skip-direct-rec*", "recursive calls are always counted, and add no inclusive cost"},
    {"--pop-on-jump*", "tail calls and the lazy binder are followed without it; see --fn-skip"},
    {"--fn-group*", "use --fn-skip to charge a function to its callers"},
    {"--trace-jump*", "use --collect-jumps"},
    {"--dump-bb*", USE_INSTR},
    {"--collect-alloc*", "use --heap=yes, the default"},
    {"--collect-bus*", "atomic instructions count as writes under --cache-sim=yes"},
    {"--simulate-cache*", "use --cache-sim"},
    {"--simulate-wb*", USE_LRU},
    {"--simulate-hwpref*", USE_LRU},
    {"--simulate-sectors*", USE_LRU},
    {"--cacheuse*", USE_LRU},
    {"--L2=*", "use --LL"},
    {"--ct-v*", "use Valgrind's -v"},
};

const HChar *callgrind_option_advice(const HChar *argument)
{
    for (UInt i = 0; i < COUNT_OF(alternatives); i++) {
        if (VG_(string_match)(alternatives[i].glob, argument))
            return alternatives[i].advice;
    }
    return NULL;
}
