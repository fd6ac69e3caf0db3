/* The cache models against the definition of LRU, access by access. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include "sim/hierarchy.h"
#include "sim/stamp_cache.h"
#ifdef __x86_64__
#include "backend/amd64/vector_cache.h"
#endif

#include <cmocka.h>

enum {
    ACCESSES = 4000
};

/* A line hits if it was used before, and fewer than `ways` other lines of its set were since. */
static bool misses_by_definition(const CacheGeometry *cache, const uint64_t *history, size_t now)
{
    uint64_t others[STAMP_MAX_WAYS];
    size_t other_count = 0;
    for (size_t past = now; past-- > 0 && other_count < cache->ways;) {
        if (history[past] == history[now])
            return false;
        bool is_new = (history[past] - history[now]) % geometry_sets(cache) == 0;
        for (size_t i = 0; i < other_count; i++)
            is_new &= others[i] != history[past];
        if (is_new)
            others[other_count++] = history[past];
    }
    return true;
}

/* The lines that one cache has been asked for. */
typedef struct {
    CacheGeometry geometry;
    uint64_t lines[2 * ACCESSES];
    size_t count;
} History;

static bool access_misses_by_definition(History *history, uint64_t address, uint64_t size)
{
    const uint64_t line_size = history->geometry.line_size;
    bool missed = false;
    for (uint64_t line = address / line_size; line <= (address + size - 1) / line_size; line++) {
        history->lines[history->count] = line;
        missed |= misses_by_definition(&history->geometry, history->lines, history->count++);
    }
    return missed;
}

static void compare_models(CacheGeometry geometry)
{
    static StampCache stamped;
    static History history;
    history = (History){.geometry = geometry};
    LruCache plain;
    uint64_t *tags = calloc(geometry_lines(&geometry), sizeof *tags);
    lru_cache_init(&plain, &geometry, tags);
    assert_true(stamp_cache_fits(&geometry));
    stamp_cache_init(&stamped, &geometry, STAMP_MAX_LINES);

    unsigned short seed[3] = {1, 2, 3};
    size_t misses = 0;
    for (uint64_t time = 1; time <= ACCESSES; time++) {
        /* Two areas whose lines share their hints. */
        const uint64_t address = (uint64_t)nrand48(seed) % geometry.size +
                                 (uint64_t)nrand48(seed) % 2 * STAMP_MAX_LINES * STAMP_LINE_SIZE;
        const uint64_t size = (uint64_t)nrand48(seed) % 32 + 1;
        const bool expected = access_misses_by_definition(&history, address, size);
        assert_int_equal(lru_cache_misses(&plain, address, size), expected);
        assert_int_equal(stamp_cache_misses(&stamped, address, size, time), expected);
        misses += expected;
    }
    assert_in_range(misses, ACCESSES / 4, ACCESSES * 3 / 4);
    free(tags);
}

static void both_models_are_lru(void **state)
{
    (void)state;
    compare_models((CacheGeometry){32768, 8, 64});
    compare_models((CacheGeometry){256, 1, 64});
    compare_models((CacheGeometry){1536, 3, 64});
    compare_models((CacheGeometry){4096, 16, 64});
}

#ifdef __x86_64__
static void the_vector_cache_agrees_with_the_plain_one(void **state)
{
    (void)state;
    const CacheGeometry geometry = {1 << 20, 16, 64};
    static uint64_t tags[1 << 14];
    LruCache plain;
    VectorCache vector;
    assert_true(vector_cache_fits(&geometry));
    lru_cache_init(&plain, &geometry, tags);
    static VectorSet sets[1 << 11];
    assert_true(vector_cache_memory(&geometry) <= sizeof sets);
    vector_cache_init(&vector, &geometry, sets);

    unsigned short seed[3] = {4, 5, 6};
    size_t misses = 0;
    for (int i = 0; i < ACCESSES; i++) {
        /* 32 lines for each of a few sets, from all over the address space. */
        const uint64_t address =
            ((uint64_t)nrand48(seed) % 32 << 42) + (uint64_t)nrand48(seed) % 256;
        const bool expected = lru_cache_misses(&plain, address, 8);
        assert_int_equal(vector_cache_misses(&vector, address, 8), expected);
        assert_true(vector_cache_is_newest(&vector, (address + 7) / geometry.line_size));
        misses += expected;
    }
    assert_in_range(misses, ACCESSES / 4, ACCESSES * 3 / 4);
}
#endif

static void compare_hierarchy(unsigned levels)
{
    enum {
        CODE,
        DATA,
        SHARED,
        CACHES = SHARED + 2
    };
    static const CacheGeometry geometries[CACHES] = {
        {512, 2, 32}, {768, 3, 64}, {2048, 4, 64}, {4096, 8, 128}};
    static History histories[CACHES];
    uint64_t tags[CACHES][32] = {{0}};
    LruCache caches[CACHES];
    for (size_t i = 0; i < CACHES; i++) {
        histories[i] = (History){.geometry = geometries[i]};
        lru_cache_init(&caches[i], &geometries[i], tags[i]);
    }
    Hierarchy hierarchy = {caches[CODE], caches[DATA], &caches[SHARED], levels - 1};
    assert_int_equal(hierarchy_levels(&hierarchy), levels);

    unsigned short seed[3] = {7, 8, 9};
    size_t outcomes[CACHES] = {0}, repeats = 0;
    for (int i = 0; i < ACCESSES; i++) {
        const uint64_t span = 128U << nrand48(seed) % 8;
        MemoryAccess access = {.address = (uint64_t)nrand48(seed) % span};
        access.size = (uint32_t)nrand48(seed) % 32 + 1;
        access.kind = (AccessKind)(nrand48(seed) % 3);
        unsigned missed = 0;
        History *level = &histories[access.kind == ACCESS_FETCH ? CODE : DATA];
        while (missed < levels && access_misses_by_definition(level, access.address, access.size))
            level = &histories[SHARED + missed++];
        outcomes[missed]++;

        /* A repeat is left out, as callers do: later outcomes show that it changes nothing. */
        const bool is_repeat = lru_cache_is_newest(hierarchy_first_level(&hierarchy, access.kind),
                                                   access.address, access.size);
        repeats += is_repeat;
        assert_int_equal(is_repeat ? 0 : hierarchy_access(&hierarchy, access).missed_levels,
                         missed);
    }
    assert_true(repeats > ACCESSES / 50);
    for (unsigned missed = 0; missed <= levels; missed++)
        assert_true(outcomes[missed] > ACCESSES / 50);
}

static void each_level_sees_the_misses_of_the_one_before(void **state)
{
    (void)state;
    for (unsigned levels = 1; levels <= 3; levels++)
        compare_hierarchy(levels);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_models_are_lru),
#ifdef __x86_64__
        cmocka_unit_test(the_vector_cache_agrees_with_the_plain_one),
#endif
        cmocka_unit_test(each_level_sees_the_misses_of_the_one_before)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
