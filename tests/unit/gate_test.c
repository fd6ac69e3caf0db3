/* The gate on profiles whose warnings put some figures in doubt. */
#include "analysis/gate/measure.h"
#include "analysis/summary/self_check.h"
#include "cgprof_format.h"
#include "read/read.h"
#include "render/gate/gate.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>

#include <cmocka.h>

#define UNSEEN "desc: Warning: " CGPROF_WARNING_UNSEEN_HEAP "no allocator\n"

typedef struct {
    const char *header;
    int work, call; /* what f costs, and what the call to it says */
} Run;

static const Run SOUND = {"", 100, 100};

static Measurement measure(Run run)
{
    FILE *file = tmpfile();
    fprintf(file,
            "creator: cgprof-0.1.0\n%sevents: Ir Allocs AllocBytes Frees FreeBytes\n"
            "fn=main\n1 10 7\ncfn=f\ncalls=1 1\n1 %d\nfn=f\n1 %d\ntotals: %d 7\n",
            run.header, run.call, run.work, 10 + run.work);
    assert_int_equal(fflush(file), 0);
    char *path = memory_printf("/dev/fd/%d", fileno(file));
    Profile profile;
    profile_init(&profile, DETAIL_HEAP);
    Error error;
    Measurement measurement = measurement_make("b");
    Measuring measuring = measure_begin(&measurement, &(Benchmark){0});
    bool is_last = false;
    if (!read_profile(&profile, path, &error))
        fail_msg("%s", error.text);
    self_check(&profile);
    if (!measure_add(&measuring, &profile, &is_last, &error))
        fail_msg("%s", error.text);
    measure_end(&measuring);
    profile_free(&profile);
    free(path);
    fclose(file);
    return measurement;
}

/* Judges the run against SOUND by Ir=0% and one more limit. The caller frees the report. */
static char *judge(Run run, const char *limit, GateRenderer *render, Verdict expected)
{
    Interner strings = {0};
    Limit limits[2];
    Error error;
    assert_true(limit_parse(limit, &strings, &limits[0], &error));
    assert_true(limit_parse("Ir=0%", &strings, &limits[1], &error));
    const Benchmark benchmark = {.name = "b", .limits = {.items = limits, .count = 2}};
    Outcome outcome = {
        .benchmark = &benchmark, .runs = memory_zeroed(1, sizeof(Measurement)), .run_count = 1};
    outcome.runs[0] = measure(run);
    Measurement baseline = measure(SOUND);
    gate_examine(&outcome);
    /* --update stops here, and must not record what cannot be judged. */
    assert_int_equal(outcome.verdict == VERDICT_BROKEN, expected == VERDICT_BROKEN);
    gate_compare(&outcome, &baseline);
    assert_int_equal(outcome.verdict, expected);
    MemoryStream stream;
    render(memory_stream_open(&stream), &outcome, 1);
    outcome_free(&outcome);
    measurement_free(&baseline);
    interner_free(&strings);
    return memory_stream_close(&stream);
}

static void assert_holds(const char *report, const char *text)
{
    if (strstr(report, text) == NULL)
        fail_msg("no '%s' in:\n%s", text, report);
}

static void unseen_allocations_break_every_heap_limit_and_no_other(void **state)
{
    (void)state;
    static const char *const limits[] = {"Allocs=0%",    "AllocBytes=+0", "Frees=5",
                                         "FreeBytes=1%", "PeakBytes=1%",  "Allocs:main=0%"};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        char *report = judge((Run){UNSEEN, 101, 101}, limits[i], render_gate_text, VERDICT_BROKEN);
        assert_holds(report, "cannot be judged, because " CGPROF_WARNING_UNSEEN_HEAP);
        assert_holds(report, ": not judged");
        assert_holds(report, "Ir: 110 -> 111, +1 (+0.91%), OVER");
        assert_null(strstr(report, "unchanged"));
        free(report);
    }
    char *report = judge((Run){UNSEEN, 100, 100}, limits[0], render_gate_markdown, VERDICT_BROKEN);
    assert_holds(report, "| Allocs | | | | 0% | **broken** |");
    assert_holds(report, "| Ir | 110 | 110 | unchanged | 0% | passed |");
    free(report);
    report = judge((Run){UNSEEN, 100, 100}, "Ir:f=0%", render_gate_bencher, VERDICT_PASSED);
    assert_holds(report, "\"b\":{\"Ir\":{\"value\":110}}");
    free(report);
}

static void a_breach_breaks_limits_on_functions_and_no_other(void **state)
{
    (void)state;
    static const Run runs[] = {{"desc: Warning: " CGPROF_WARNING_BREACH "so\n", 100, 100},
                               {"", 100, 40}};
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        char *report = judge(runs[i], "Ir:f=0%", render_gate_text, VERDICT_BROKEN);
        assert_holds(report, "Ir in f cannot be judged, because " CGPROF_WARNING_BREACH);
        assert_holds(report, "Ir: 110 -> 110, unchanged, within");
        free(report);
        free(judge(runs[i], "Allocs=0%", render_gate_text, VERDICT_PASSED));
    }
    free(judge(SOUND, "Ir:f=0%", render_gate_text, VERDICT_PASSED));
}

/* Each function costs 100 times its place in the list. */
static Measurement measure_names(const char *const *names)
{
    Measurement measurement = measurement_make("b");
    measurement_add_quantity(&measurement, "Ir");
    for (Cost i = 0; names[i] != NULL; i++)
        measurement_add_function(&measurement, names[i])[INCLUSIVE_COSTS] = 100 * (i + 1);
    return measurement;
}

static void a_limit_means_the_function_that_it_matches_most_closely(void **state)
{
    (void)state;
    static const struct {
        const char *limit, *before[4], *after[4], *report;
    } cases[] = {
        {"Ir:f=0%", {"f(int)", "f"}, {"f(int)", "f"}, "200 -> 200"},
        {"Ir:f=0%", {"f(int)"}, {"void f<int>()", "void f<char>()", "f(int)"}, "100 -> 300"},
        {"Ir:f=0%", {"f(int)"}, {"f(int)::{lambda()#1}::operator()()", "f(long)"}, "100 -> 200"},
        {"Ir:A::operator*=0%",
         {"A::operator+()", "A::operator*()"},
         {"A::operator*()"},
         "200 -> 100"},
        {"Ir:ns::f=0%", {"long ns::f<long>(long)"}, {"g", "long ns::f<long>(long)"}, "100 -> 200"},
        {"Ir:f<int>=0%", {"void f<int>()"}, {"void f<char>()", "void f<int>()"}, "100 -> 200"},
        {"Ir:*fun*=0%", {OTHER_FUNCTIONS, "fun"}, {"fun"}, "200 -> 100"},
        {"Ir:f=0%", {"f(int)"}, {"f(int)", "f(char)"}, "'f' can mean f(int) or f(char)"},
        {"Ir:f=0%", {"f(int)"}, {"f(int)::{lambda()#1}::operator()()"}, "has no function 'f'"},
        {"Ir:f*=0%", {"fast"}, {"free"}, "'f*' means fast in the baseline and free in this run"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Interner strings = {0};
        Limit limit;
        Error error;
        assert_true(limit_parse(cases[i].limit, &strings, &limit, &error));
        const Benchmark benchmark = {.name = "b", .limits = {.items = &limit, .count = 1}};
        Outcome outcome = {
            .benchmark = &benchmark, .runs = memory_zeroed(1, sizeof(Measurement)), .run_count = 1};
        outcome.runs[0] = measure_names(cases[i].after);
        Measurement baseline = measure_names(cases[i].before);
        gate_examine(&outcome);
        gate_compare(&outcome, &baseline);
        MemoryStream stream;
        render_gate_text(memory_stream_open(&stream), &outcome, 1);
        char *report = memory_stream_close(&stream);
        assert_holds(report, cases[i].report);
        free(report);
        outcome_free(&outcome);
        measurement_free(&baseline);
        interner_free(&strings);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unseen_allocations_break_every_heap_limit_and_no_other),
        cmocka_unit_test(a_breach_breaks_limits_on_functions_and_no_other),
        cmocka_unit_test(a_limit_means_the_function_that_it_matches_most_closely),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
