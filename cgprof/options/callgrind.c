#include "options/callgrind.h"

#include "arch/cpu.h"
#include "pub_tool_machine.h"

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

static Bool is_wanted(HostCache which, const VexCache *cache, UInt levels)
{
    if (which == HOST_LL)
        return cache->level == levels && levels > 1 && cache->kind == UNIFIED_CACHE;
    return cache->level == 1 && cache->kind == (which == HOST_I1 ? INSN_CACHE : DATA_CACHE);
}

/* The number of sets is rounded down to a power of two, and more ways make up for it. */
static CacheGeometry fit_sets(const VexCache *cache)
{
    const ULong lines = cache->sizeB / VG_MAX(cache->line_sizeB, 1);
    ULong sets = 1;
    while (2 * sets * VG_MAX(cache->assoc, 1) <= lines)
        sets *= 2;
    const ULong ways = VG_MAX((lines + sets / 2) / sets, 1);
    return (CacheGeometry){sets * ways * cache->line_sizeB, ways, cache->line_sizeB};
}

void callgrind_default_cache(HostCache which, CacheGeometry *geometry)
{
    if (!arch_core_finds_caches) {
        *geometry =
            which == HOST_LL ? (CacheGeometry){256 << 10, 8, 64} : (CacheGeometry){16 << 10, 4, 64};
        return;
    }
    VexArchInfo host;
    VG_(machine_get_VexArchInfo)(NULL, &host);
    const VexCacheInfo *info = &host.hwcache_info;
    for (UInt i = 0; i < info->num_caches; i++) {
        const CacheGeometry fitted = fit_sets(&info->caches[i]);
        if (is_wanted(which, &info->caches[i], info->num_levels) &&
            geometry_problem(&fitted) == NULL)
            *geometry = fitted;
    }
}
