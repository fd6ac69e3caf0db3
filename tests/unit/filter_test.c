/* The filters by name and the pruning of trees, against the same job done on a list of stacks. */
#include "analysis/filter/frames.h"
#include "analysis/filter/query.h"
#include "analysis/trees/pruning.h"
#include "read/read.h"
#include "seeded.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum {
    ROUNDS = 400,
    STACKS = 12,
    MAX_DEPTH = 6,
    FUNCTIONS = 6,
    ALL = (1 << FUNCTIONS) - 1
};

/* Two overloads for each short name. A set of functions is a mask with a bit for each. */
static const char *const names[FUNCTIONS] = {"a(int)",  "a(char)", "b(int)",
                                             "b(char)", "c(int)",  "c(char)"};
static const char *const short_names[FUNCTIONS / 2] = {"a", "b", "c"};

typedef struct {
    uint32_t frames[MAX_DEPTH], depth; /* outermost first */
    uint32_t functions;                /* the set of those */
    Cost cost;
} Stack;

typedef struct {
    Stack stacks[STACKS];
    Cost total;
} Run;

typedef struct {
    Profile profile;
    Summary summary;
} Result;

static Run random_run(uint64_t *seed, bool recursive)
{
    Run run = {0};
    for (Stack *stack = run.stacks; stack < run.stacks + STACKS; stack++) {
        for (uint32_t left = 1 + seeded_below(seed, MAX_DEPTH); left > 0; left--) {
            const uint32_t function = seeded_below(seed, FUNCTIONS);
            if (recursive || !(stack->functions >> function & 1))
                stack->frames[stack->depth++] = function;
            stack->functions |= 1U << function;
        }
        stack->cost = 1 + seeded_below(seed, 1000);
        run.total += stack->cost;
    }
    return run;
}

static Globs globs_of(uint32_t functions)
{
    Globs globs = {0};
    for (uint32_t i = 0; i < FUNCTIONS; i++)
        if (functions >> i & 1)
            globs.items[globs.count++] = names[i];
    return globs;
}

static void query_file(Result *result, FILE *file, const Filter *filter)
{
    assert_int_equal(fflush(file), 0);
    char *path = memory_printf("/dev/fd/%d", fileno(file));
    Error error;
    profile_init(&result->profile, DETAIL_CONTEXTS);
    if (!read_profile(&result->profile, path, &error) ||
        !query_prepare(&result->profile, filter, &error) ||
        !query_run(&result->summary, &result->profile, filter, &error))
        fail_msg("%s", error.text);
    free(path);
    fclose(file);
}

static void query(Result *result, const Run *run, const Filter *filter)
{
    FILE *file = tmpfile();
    for (const Stack *stack = run->stacks; stack < run->stacks + STACKS; stack++) {
        for (uint32_t i = 0; i < stack->depth; i++)
            fprintf(file, "%s%s", i > 0 ? ";" : "", names[stack->frames[i]]);
        fprintf(file, " %d\n", (int)stack->cost);
    }
    query_file(result, file, filter);
}

static void result_free(Result *result)
{
    summary_free(&result->summary);
    profile_free(&result->profile);
}

typedef struct {
    Cost self, inclusive;
    bool estimated;
} Row;

/* Zeros if there is none. */
static Row row_named(const Result *result, const char *name)
{
    for (uint32_t i = 0; i < result->summary.function_count; i++) {
        const FunctionSummary *function = &result->summary.functions[i];
        if (function->present &&
            strcmp(profile_function_name(&result->profile, (FunctionId){i}), name) == 0)
            return (Row){function->self[0], function->inclusive[0], function->estimated};
    }
    return (Row){0};
}

typedef struct {
    uint32_t focus, ignore, hide;
} Sets;

/* The row that shows a set of functions. An empty set gives that of hidden code without a caller.
 */
static Row expected_row(const Run *run, Sets sets, uint32_t functions)
{
    Row row = {0};
    for (const Stack *stack = run->stacks; stack < run->stacks + STACKS; stack++) {
        if ((sets.focus != 0 && !(stack->functions & sets.focus)) ||
            (stack->functions & sets.ignore))
            continue;
        uint32_t innermost = 0;
        for (uint32_t i = 0; i < stack->depth; i++)
            if (!(sets.hide >> stack->frames[i] & 1))
                innermost = 1U << stack->frames[i];
        const bool is_own = functions != 0 ? (innermost & functions) != 0 : innermost == 0;
        row.self += is_own ? stack->cost : 0;
        row.inclusive += is_own || (stack->functions & functions & ~sets.hide) ? stack->cost : 0;
    }
    return row;
}

static void assert_row(Row actual, Row expected)
{
    assert_int_equal(actual.self, expected.self);
    assert_int_equal(actual.inclusive, expected.inclusive);
}

/* Each function is in it with a chance of one in four. */
static uint32_t random_set(uint64_t *seed)
{
    const uint32_t first = seeded_below(seed, ALL + 1);
    return first & seeded_below(seed, ALL + 1);
}

static void filters_are_exact_without_recursion(void **state)
{
    (void)state;
    for (uint64_t round = 0, seed = 1; round < ROUNDS; round++) {
        const Run run = random_run(&seed, false);
        Sets sets = {.focus = random_set(&seed)};
        sets.ignore = random_set(&seed);
        sets.hide = random_set(&seed);
        const Filter filter = {.focus = globs_of(sets.focus),
                               .ignore = globs_of(sets.ignore),
                               .hide = globs_of(sets.hide),
                               .short_names = round % 2};
        Result result;
        query(&result, &run, &filter);
        for (uint32_t i = 0; i < FUNCTIONS; i += 1 + filter.short_names)
            assert_row(row_named(&result, filter.short_names ? short_names[i / 2] : names[i]),
                       expected_row(&run, sets, (filter.short_names ? 3U : 1U) << i));
        assert_row(row_named(&result, HIDDEN_NAME), expected_row(&run, sets, 0));
        const Cost total = expected_row(&run, (Sets){sets.focus, sets.ignore, 0}, ALL).self;
        assert_int_equal(result.summary.totals[0], total);
        assert_int_equal(result.summary.tree.nodes[CONTEXT_ROOT].inclusive[0], total);
        assert_int_equal(result.summary.unplaced, 0);
        result_free(&result);
    }
}

static void focus_and_ignore_split_a_recursive_run_and_say_what_they_miss(void **state)
{
    (void)state;
    for (uint64_t round = 0, seed = 2; round < ROUNDS; round++) {
        const Run run = random_run(&seed, true);
        const uint32_t chosen = seeded_below(&seed, FUNCTIONS);
        Result focused, ignored;
        query(&focused, &run, &(Filter){.focus = globs_of(1U << chosen)});
        query(&ignored, &run, &(Filter){.ignore = globs_of(1U << chosen)});
        assert_int_equal(focused.summary.totals[0] + ignored.summary.totals[0], run.total);
        assert_int_equal(focused.summary.totals[0] + focused.summary.unplaced,
                         expected_row(&run, (Sets){0}, 1U << chosen).inclusive);
        assert_int_equal(row_named(&focused, names[chosen]).estimated,
                         focused.summary.unplaced > 0);
        result_free(&focused);
        result_free(&ignored);
    }
}

static void hiding_keeps_other_inclusive_costs_in_a_recursive_run(void **state)
{
    (void)state;
    for (uint64_t round = 0, seed = 3; round < ROUNDS; round++) {
        const Run run = random_run(&seed, true);
        const Sets sets = {.hide = random_set(&seed)};
        Result result;
        query(&result, &run, &(Filter){.hide = globs_of(sets.hide)});
        assert_int_equal(result.summary.totals[0], run.total);
        for (uint32_t i = 0; i < FUNCTIONS; i++)
            assert_int_equal(row_named(&result, names[i]).inclusive,
                             expected_row(&run, sets, 1U << i).inclusive);
        result_free(&result);
    }
}

static void pruning_accounts_for_every_node(void **state)
{
    (void)state;
    for (uint64_t round = 0, seed = 4; round < ROUNDS; round++) {
        const Run run = random_run(&seed, true);
        Result result;
        query(&result, &run, &(Filter){0});
        const ContextTree *tree = &result.summary.tree;
        const uint32_t percent = seeded_below(&seed, 30), depth = seeded_below(&seed, MAX_DEPTH);
        const MetricList keys = {{metric_of_event(&result.profile, 0)}, 1};
        TreeRows rows =
            prune_to_limits(tree, &(TreeLimits){&result.profile, &keys, percent, depth});
        size_t within = 0;
        for (const ContextNode *node = tree->nodes; node < tree->nodes + tree->count; node++)
            within += node->depth <= depth + 1 && 100 * node->inclusive[0] >= percent * run.total;
        assert_int_equal(rows.count, within);
        free(rows.items);

        const uint32_t most = seeded_below(&seed, 30);
        Table pruned = table_make(sizeof(uint32_t), 1);
        rows = prune_to_count(tree, 0, most, &pruned);
        assert_in_range(rows.count, 1, most + 1);
        Cost sum = 0;
        for (size_t i = 0; i < rows.count; i++)
            sum += tree->nodes[rows.items[i].node].self[0];
        for (uint32_t row = 0; row < pruned.count; row++)
            sum += *table_values(&pruned, row);
        assert_int_equal(sum, run.total);
        table_free(&pruned);
        free(rows.items);
        result_free(&result);
    }
}

static void views_list_lambdas_and_filters_do_not(void **state)
{
    (void)state;
    FILE *file = tmpfile();
    fputs("main;f(int) 1\nmain;f(int)::{lambda()#1}::operator()() 2\n", file);
    Result result;
    query_file(&result, file, &(Filter){.hide = {.items = {"f"}, .count = 1}});
    assert_row(row_named(&result, "main"), (Row){.self = 1, .inclusive = 3});
    Error error;
    bool *chosen = query_find_functions(&result.summary, "f", &error);
    assert_non_null(chosen);
    free(chosen);
    assert_null(query_find_functions(&result.summary, "g", &error));
    result_free(&result);
}

static void hiding_everything_counts_pruned_callees_once(void **state)
{
    (void)state;
    FILE *file = tmpfile();
    fputs("creator: cgprof-0.1.0\nevents: Ir\n#:format 1\n"
          "fn=main\n#:function 1\n1 10\ncfn=f\ncalls=1 1\n1 3\nfn=f\n1 3\n"
          "#:tree 1 0\n#:context 1 1 10\n#:context 2 0 3\ntotals: 13\n",
          file);
    Result result;
    query_file(&result, file, &(Filter){.hide = {.items = {"*"}, .count = 1}});
    assert_int_equal(row_named(&result, HIDDEN_NAME).self, 10);
    assert_int_equal(row_named(&result, SMALL_CALLEES_NAME).self, 3);
    result_free(&result);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(filters_are_exact_without_recursion),
        cmocka_unit_test(focus_and_ignore_split_a_recursive_run_and_say_what_they_miss),
        cmocka_unit_test(hiding_keeps_other_inclusive_costs_in_a_recursive_run),
        cmocka_unit_test(hiding_everything_counts_pruned_callees_once),
        cmocka_unit_test(pruning_accounts_for_every_node),
        cmocka_unit_test(views_list_lambdas_and_filters_do_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
