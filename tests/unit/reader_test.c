/* The reader at each level of detail, and seeded write-and-read-back properties. */
#include "analysis/filter/query.h"
#include "read/read.h"

#include <inttypes.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

/* Reads the temporary file, and closes it. */
static void read_back(FILE *file, Profile *profile, unsigned detail)
{
    assert_int_equal(fflush(file), 0);
    char *path = memory_printf("/dev/fd/%d", fileno(file));
    Error error;
    profile_init(profile, detail);
    if (!read_profile(profile, path, &error))
        fail_msg("%s", error.text);
    free(path);
    fclose(file);
}

static void detail_decides_which_rows_stay_apart(void **state)
{
    (void)state;
    static const struct {
        unsigned detail;
        uint32_t rows, thread;
        uint64_t address;
    } cases[] = {
        {0, 2, 7, 0},
        {DETAIL_LINES, 3, 7, 0},
        {DETAIL_ADDRESSES, 4, 7, 0x10},
        {DETAIL_PARTS, 3, 7, 0},
        {DETAIL_LINES | DETAIL_ADDRESSES | DETAIL_PARTS, 5, 7, 0x10},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        FILE *file = tmpfile();
        fputs("positions: instr line\nevents: Ir\nfn=f\n0x10 1 1\n+4 * 1\n+4 +1 1\n"
              "part: 2\nthread: 7\nfn=f\n0x10 1 1\npart: 3\nthread: 7\nfn=f\n0x10 1 1\n",
              file);
        Profile profile;
        read_back(file, &profile, cases[i].detail);
        assert_int_equal(profile.costs.count, cases[i].rows);
        const Site *last = table_key(&profile.costs, profile.costs.count - 1);
        assert_int_equal(last->address, cases[i].address);
        assert_int_equal(profile_scope(&profile, last->scope)->thread, cases[i].thread);
        profile_free(&profile);
    }
}

enum {
    FUNCTIONS = 300,
    LINES = 50,
    RECORDS = 100000 /* several blocks of input */
};

static void write_random_profile(FILE *file, Cost (*expected)[LINES])
{
    unsigned seed = 1;
    int line = 0;
    fputs("events: Ir\n", file);
    for (int function = 0; function < FUNCTIONS; function++)
        fprintf(file, "fn=(%d) %d\n", function, function);
    for (int record = 0; record < RECORDS; record++) {
        const int function = rand_r(&seed) % FUNCTIONS, next = rand_r(&seed) % LINES;
        const Cost cost = (Cost)rand_r(&seed) * 1000 - RAND_MAX;
        const bool relative = rand_r(&seed) % 2;
        fprintf(file, "fn=(%d)\n", function);
        fprintf(file, relative ? "%+d" : "%d", relative ? next - line : next);
        fprintf(file, " %" PRId64 "%s", cost, rand_r(&seed) % 2 ? "\n" : "\r\n");
        expected[function][next] += cost;
        line = next;
    }
}

static void random_costs_come_back(void **state)
{
    (void)state;
    static Cost expected[FUNCTIONS][LINES];
    FILE *file = tmpfile();
    write_random_profile(file, expected);
    Profile profile;
    Summary summary;
    Error error;
    read_back(file, &profile, DETAIL_LINES);
    assert_true(query_run(&summary, &profile, &(Filter){0}, &error));
    for (uint32_t row = 0; row < summary.lines.count; row++) {
        const Line *line = table_key(&summary.lines, row);
        const char *name = profile_text(&profile, profile_function(&profile, line->function)->name);
        expected[strtol(name, NULL, 10)][line->line] -= *table_values(&summary.lines, row);
    }
    for (int function = 0; function < FUNCTIONS; function++)
        for (int line = 0; line < LINES; line++)
            assert_int_equal(expected[function][line], 0);
    summary_free(&summary);
    profile_free(&profile);
}

enum {
    STACKS = 5000,
    STACK_FUNCTIONS = 12, /* few, so that most stacks are recursive */
    MAX_DEPTH = 20
};

static void write_random_stacks(FILE *file, Cost *self, Cost *inclusive)
{
    unsigned seed = 2;
    for (int stack = 0; stack < STACKS; stack++) {
        const Cost cost = rand_r(&seed);
        bool seen[STACK_FUNCTIONS] = {false};
        for (int left = rand_r(&seed) % MAX_DEPTH; left >= 0; left--) {
            const int function = rand_r(&seed) % STACK_FUNCTIONS;
            fprintf(file, "f%d%c", function, left > 0 ? ';' : ' ');
            self[function] += left == 0 ? cost : 0;
            inclusive[function] += seen[function] ? 0 : cost;
            seen[function] = true;
        }
        fprintf(file, "%" PRId64 "\n", cost);
    }
}

static void random_stacks_come_back(void **state)
{
    (void)state;
    Cost self[STACK_FUNCTIONS] = {0}, inclusive[STACK_FUNCTIONS] = {0};
    FILE *file = tmpfile();
    write_random_stacks(file, self, inclusive);
    Profile profile;
    Summary summary;
    Error error;
    read_back(file, &profile, DETAIL_CONTEXTS);
    assert_true(query_run(&summary, &profile, &(Filter){0}, &error));
    assert_int_equal(summary.function_count, STACK_FUNCTIONS + 1);
    for (FunctionId id = {0}; id.index < summary.function_count; id.index++) {
        if (profile_is_stand_in(&profile, id))
            continue;
        const char *name = profile_text(&profile, profile_function(&profile, id)->name);
        const long function = strtol(name + 1, NULL, 10);
        assert_int_equal(summary.functions[id.index].self[0], self[function]);
        assert_int_equal(summary.functions[id.index].inclusive[0], inclusive[function]);
    }
    assert_int_equal(summary.tree.nodes[CONTEXT_ROOT].inclusive[0], summary.totals[0]);
    summary_free(&summary);
    profile_free(&profile);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(detail_decides_which_rows_stay_apart),
        cmocka_unit_test(random_costs_come_back),
        cmocka_unit_test(random_stacks_come_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
