#include "runtime/memory/caches.h"

#include "base/memory.h"
#include "options/options.h"
#include "runtime/data/data.h"
#include "runtime/memory/cycles.h"

static LruCache last_level;
static void (*reset_copies)(void);

Hierarchy caches = {.shared = &last_level, .shared_count = 1};

void caches_also_reset(void (*reset)(void))
{
    reset_copies = reset;
}

static void reset_level(LruCache *cache, const CacheGeometry *geometry)
{
    const SizeT size = geometry_lines(geometry) * sizeof *cache->tags;
    memory_release_pages(cache->tags, size);
    lru_cache_init(cache, geometry, memory_pages(size));
}

void caches_reset(void)
{
    cycles_reset();
    data_empty_cache();
    if (!options.cache_sim)
        return;
    reset_level(&caches.code, &options.i1);
    reset_level(&caches.data, &options.d1);
    reset_level(&last_level, &options.ll);
    if (reset_copies != NULL)
        reset_copies();
}
