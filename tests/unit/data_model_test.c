/* The models of sim/data/ against plain ones, on seeded random input. */
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "sim/data/patterns.h"
#include "sim/data/residency.h"
#include "sim/data/thread_order.h"
#include "sim/lru_cache.h"

#include <cmocka.h>

enum {
    MAX_CACHE_LINES = 64,
    MEMORY_LINES = 256,
    ACCESSES = 40000,
    THREADS = 12
};

static unsigned short seed[3] = {1, 2, 3};

static uint64_t below(uint64_t limit)
{
    return (uint64_t)nrand48(seed) % limit;
}

typedef struct {
    LruCache sets, whole;
    uint64_t set_tags[MAX_CACHE_LINES], whole_tags[MAX_CACHE_LINES];
    bool was_held[MEMORY_LINES];
} PlainModel;

static void start_plain_model(PlainModel *model, const CacheGeometry *geometry)
{
    const CacheGeometry one_set = {geometry->size, geometry_lines(geometry), geometry->line_size};
    *model = (PlainModel){0};
    lru_cache_init(&model->sets, geometry, model->set_tags);
    lru_cache_init(&model->whole, &one_set, model->whole_tags);
}

static MissCause plain_cause(PlainModel *model, uint64_t line)
{
    const bool whole_missed = lru_cache_line_misses(&model->whole, line);
    const bool was_held = model->was_held[line];
    model->was_held[line] = true;
    if (!lru_cache_line_misses(&model->sets, line))
        return CAUSE_NONE;
    return !was_held ? CAUSE_COLD : whole_missed ? CAUSE_CAPACITY : CAUSE_CONFLICT;
}

/* The working set and its stride change now and then, and the cache is emptied once. */
static void compare_causes(CacheGeometry geometry, unsigned *seen)
{
    PlainModel plain;
    Residency cache;
    LineState lines[MEMORY_LINES] = {0};
    void *storage = calloc(1, residency_storage_size(&geometry));
    residency_init(&cache, &geometry, storage);
    start_plain_model(&plain, &geometry);
    for (uint64_t i = 0, width = 1, stride = 1; i < ACCESSES; i++) {
        if (below(500) == 0) {
            width = 1 + below(2 * geometry_lines(&geometry));
            stride = 1 + below(8);
        }
        if (i == ACCESSES / 2) {
            residency_empty(&cache);
            start_plain_model(&plain, &geometry);
        }
        const uint64_t line = below(width) * stride % MEMORY_LINES;
        Way *way = residency_way(&cache, lines[line]);
        const MissCause cause = way != NULL && residency_hit(&cache, way)
                                    ? CAUSE_NONE
                                    : residency_visit(&cache, &lines[line], line).cause;
        assert_int_equal(cause, plain_cause(&plain, line));
        seen[cause]++;
    }
    free(storage);
}

static void causes_are_those_of_two_plain_caches(void **state)
{
    (void)state;
    const CacheGeometry geometries[] = {
        {4096, 8, 64}, {4096, 1, 64}, {3072, 12, 64}, {1024, 16, 64}, {128, 1, 64}};
    unsigned seen[CAUSE_COUNT + 1] = {0};
    for (size_t i = 0; i < sizeof geometries / sizeof *geometries; i++)
        compare_causes(geometries[i], seen);
    for (size_t cause = 0; cause <= CAUSE_COUNT; cause++)
        assert_true(seen[cause] > 100);
}

static void a_stride_is_the_greatest_that_fits_all_offsets(void **state)
{
    (void)state;
    for (unsigned trial = 0; trial < 2000; trial++) {
        const uint64_t unit = trial % 2 ? 1 : (uint64_t)1 << 30, step = 1 + below(12);
        uint64_t values[6], lowest = UINT64_MAX, highest = 0;
        const size_t count = 1 + below(6);
        Offsets halves[2] = {0};
        for (size_t i = 0; i < count; i++) {
            values[i] = 3 + step * below(9);
            lowest = values[i] < lowest ? values[i] : lowest;
            highest = values[i] > highest ? values[i] : highest;
            if (i < 2)
                halves[i] = offsets_of(values[i] * unit, values[i] * unit, 0);
            offsets_add(&halves[i % 2], values[i] * unit);
        }
        if (count > 1)
            offsets_merge(&halves[0], &halves[1]);
        uint64_t stride = highest - lowest;
        for (size_t i = 0; stride > 0 && i < count;) {
            const bool fits = (values[i] - lowest) % stride == 0;
            stride -= !fits;
            i = fits ? i + 1 : 0;
        }
        assert_int_equal(halves[0].lowest, lowest * unit);
        assert_int_equal(halves[0].highest, highest * unit);
        assert_int_equal(halves[0].stride, stride * unit);
    }
}

static void a_walk_up_the_columns_has_the_step_of_a_row(void **state)
{
    (void)state;
    Steps steps = {0};
    for (uint64_t column = 0; column < 10; column++) {
        for (uint64_t row = 20; row > 0; row--)
            steps_add(&steps, 1000 * row + 4 * column);
    }
    assert_int_equal(steps.usual, -1000);
    assert_int_equal(steps.regular, 10 * 18);
}

/* In vector clocks, a thread's own entry is one more than the threads created so far. */
static void compare_orders(void)
{
    ThreadLife lives[THREADS + 1] = {0};
    uint32_t clocks[THREADS + 1][THREADS + 1] = {0};
    for (uint32_t created = 1; created < THREADS;) {
        const uint32_t actor = 1 + below(created), other = 1 + below(created);
        if (lives[actor].joined.thread != 0)
            continue;
        if (below(2) == 0) {
            clocks[actor][actor] = created + 1;
            lives[++created].parent = actor;
            memcpy(clocks[created], clocks[actor], sizeof *clocks);
        } else if (other != actor && lives[other].joined.thread == 0) {
            lives[other].joined = (Moment){actor, created};
            clocks[other][other] = THREADS + 1;
            for (uint32_t i = 1; i <= THREADS; i++)
                clocks[actor][i] =
                    clocks[other][i] > clocks[actor][i] ? clocks[other][i] : clocks[actor][i];
        }
        for (uint32_t earlier = 1; earlier <= created; earlier++) {
            for (uint32_t then = earlier; earlier != actor && then <= created; then++) {
                if (clocks[actor][earlier] <= then)
                    assert_false(moment_precedes(lives, (Moment){earlier, then}, actor));
            }
        }
    }
}

static void only_starts_and_joins_order_threads(void **state)
{
    (void)state;
    /* 1 starts 2 and 3, joins 2, and starts 4. */
    const ThreadLife lives[] = {{0}, {0}, {1, {1, 3}}, {.parent = 1}, {.parent = 1}};
    assert_true(moment_precedes(lives, (Moment){1, 1}, 3));
    assert_false(moment_precedes(lives, (Moment){1, 3}, 3));
    assert_false(moment_precedes(lives, (Moment){2, 2}, 3));
    assert_true(moment_precedes(lives, (Moment){2, 3}, 1));
    assert_true(moment_precedes(lives, (Moment){2, 3}, 4));
    assert_false(moment_precedes(lives, (Moment){3, 3}, 4));
    for (unsigned trial = 0; trial < 200; trial++)
        compare_orders();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(causes_are_those_of_two_plain_caches),
        cmocka_unit_test(a_stride_is_the_greatest_that_fits_all_offsets),
        cmocka_unit_test(a_walk_up_the_columns_has_the_step_of_a_row),
        cmocka_unit_test(only_starts_and_joins_order_threads)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
