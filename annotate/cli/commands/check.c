/* cgprof check: runs benchmarks deterministically, and compares them with a baseline. */
#include "base/output.h"
#include "cli/options.h"
#include "read/baseline.h"
#include "read/suite.h"
#include "render/gate/baseline.h"
#include "render/gate/gate.h"
#include "run/benchmarks.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DEFAULT_CONFIG "cgprof.ini"
#define DEFAULT_BASELINE "cgprof.baseline"

enum {
    MAX_REPEAT = 1000
};

enum {
    REPORT_TEXT,
    REPORT_MARKDOWN,
    REPORT_JUNIT,
    REPORT_BENCHER,
    REPORT_KINDS
};

/* The options that are also keys of cgprof.ini. */
enum {
    KEY_LIMIT,
    KEY_REGION,
    KEY_ENV,
    KEY_TIMEOUT,
    KEY_EXIT_STATUS,
    KEYS
};
static const char *const key_names[KEYS] = {"limit", "region", "env", "timeout", "exit-status"};

typedef struct {
    const char *config, *baseline, *name, *input;
    const char *reports[REPORT_KINDS];
    TextList keys[KEYS], only, tool_options;
    bool update;
    RunPlan plan;
    char **program;
} Settings;

/* As in cgprof run, an option that is not known here is for the tool. */
static void parse(Settings *settings, char **argv)
{
    TextList *keys = settings->keys;
    const char **reports = settings->reports;
    const Option options[] = {
        {"baseline", 0, "FILE", option_text, &settings->baseline,
         "the counts to compare with [" DEFAULT_BASELINE "]"},
        {"update", 0, NULL, option_yes_no, &settings->update, "record the baseline instead"},
        {"limit", 0, "LIMIT", option_text_list, &keys[KEY_LIMIT],
         "EVENT[:FUNCTION]=P%, =+N or =N; repeatable [" DEFAULT_LIMIT "]"},
        {"region", 0, "GLOB", option_text_list, &keys[KEY_REGION], "count only there; repeatable"},
        {"input", 0, "FILE", option_text, &settings->input, "the program's stdin [/dev/null]"},
        {"env", 0, "NAME=VALUE", option_text_list, &keys[KEY_ENV], "a variable for the program"},
        {"timeout", 0, "SECONDS", option_text_list, &keys[KEY_TIMEOUT], "0 is none [600]"},
        {"exit-status", 0, "N", option_text_list, &keys[KEY_EXIT_STATUS], "the expected one [0]"},
        {"name", 0, "NAME", option_text, &settings->name, "the program's benchmark [default]"},
        {"config", 0, "FILE", option_text, &settings->config,
         "the benchmarks, if no program is named [" DEFAULT_CONFIG "]"},
        {"only", 0, "GLOB", option_text_list, &settings->only, "run only these; repeatable"},
        {"jobs", 'j', "N", option_ordinal, &settings->plan.at_once, "runs at a time [1]"},
        {"repeat", 0, "N", option_ordinal, &settings->plan.repeat, "run N times; name what varies"},
        {"quiet", 'q', NULL, option_yes_no, &settings->plan.quiet, "show no progress"},
        {"output", 'o', "FILE", option_text, &reports[REPORT_TEXT], "the report [standard output]"},
        {"markdown", 0, "FILE", option_text, &reports[REPORT_MARKDOWN], "also write a summary"},
        {"junit", 0, "FILE", option_text, &reports[REPORT_JUNIT], "also write JUnit XML"},
        {"bencher", 0, "FILE", option_text, &reports[REPORT_BENCHER], "also write Bencher's JSON"},
        {0},
    };
    for (argv++; *argv != NULL && **argv == '-' && strcmp(*argv, "--") != 0; argv++) {
        options_answer_standard(&check_command, (const Option *[]){options, NULL}, *argv);
        if (!options_take(&check_command, options, &argv))
            ARRAY_PUSH(settings->tool_options, *argv);
    }
    settings->program = *argv != NULL && strcmp(*argv, "--") == 0 ? argv + 1 : argv;
}

static bool load_benchmarks(const Settings *settings, Suite *suite, Error *error)
{
    if (*settings->program == NULL) {
        if (settings->name != NULL)
            return FAIL(error, "--name is for a program; --only chooses among benchmarks");
        if (settings->config == NULL && access(DEFAULT_CONFIG, F_OK) != 0)
            return FAIL(error, "name a program to run, or list benchmarks in " DEFAULT_CONFIG);
        return read_suite(suite, settings->config != NULL ? settings->config : DEFAULT_CONFIG,
                          command_warn, error);
    }
    if (settings->config != NULL)
        return FAIL(error, "give either --config or a program; --only chooses among benchmarks");
    for (char **word = settings->program; *word != NULL; word++)
        ARRAY_PUSH(suite->defaults.command, *word);
    return suite_add(suite, settings->name != NULL ? settings->name : "default", error);
}

static bool apply_options(const Settings *settings, Suite *suite, Benchmark *benchmark,
                          Error *error)
{
    for (size_t key = 0; key < KEYS; key++) {
        for (size_t i = 0; i < settings->keys[key].count; i++) {
            if (!suite_set(suite, benchmark, key_names[key], settings->keys[key].items[i], error)) {
                error_prefix(error, "--%s", key_names[key]);
                return false;
            }
        }
    }
    for (size_t i = 0; i < settings->tool_options.count; i++)
        if (!benchmark_add_option(benchmark, settings->tool_options.items[i], error))
            return false;
    if (settings->input != NULL)
        benchmark->input = settings->input;
    return benchmark->limits.count > 0 ||
           suite_set(suite, benchmark, "limit", DEFAULT_LIMIT, error);
}

static bool load_suite(const Settings *settings, Suite *suite, Error *error)
{
    if (settings->plan.repeat > MAX_REPEAT)
        return FAIL(error, "--repeat: the most is %d", MAX_REPEAT);
    if (!load_benchmarks(settings, suite, error) ||
        !suite_choose(suite, settings->only.items, settings->only.count, error))
        return false;
    for (size_t i = 0; i < suite->benchmarks.count; i++)
        if (!apply_options(settings, suite, &suite->benchmarks.items[i], error))
            return false;
    if (settings->baseline != NULL)
        suite->baseline = settings->baseline;
    if (suite->baseline == NULL)
        suite->baseline = suite_path(suite, DEFAULT_BASELINE);
    return true;
}

static bool check_outputs(const Settings *settings, const Suite *suite, Error *error)
{
    const char *config = settings->config != NULL ? settings->config : DEFAULT_CONFIG;
    const char *const inputs[] = {suite->baseline, config, settings->input, *settings->program};
    for (size_t kind = 0; kind < REPORT_KINDS; kind++)
        for (size_t i = 0; i < COUNT_OF(inputs); i++)
            if (inputs[i] != NULL && output_would_replace(settings->reports[kind], inputs[i]))
                return FAIL(error, "a report would replace %s", inputs[i]);
    return true;
}

/* Only a program with --repeat, no --baseline and no --limit is run without being judged. */
static bool is_judged(const Settings *settings)
{
    return !settings->update && (settings->plan.repeat == 1 || *settings->program == NULL ||
                                 settings->baseline != NULL || settings->keys[KEY_LIMIT].count > 0);
}

static bool load_baseline(const Settings *settings, const char *path, Baseline *baseline,
                          Error *error)
{
    if (access(path, F_OK) == 0)
        return read_baseline(baseline, path, error);
    return !is_judged(settings) ||
           FAIL(error, "there is no baseline %s. Record one with --update.", path);
}

/* A run of a whole cgprof.ini also drops the benchmarks that it no longer has. */
static bool update_baseline(const Settings *settings, const Suite *suite, Baseline *baseline,
                            const Outcome *outcomes, Error *error)
{
    while (*settings->program == NULL && settings->only.count == 0 && baseline->count > 0)
        measurement_free(&baseline->items[--baseline->count]);
    for (size_t i = 0; i < suite->benchmarks.count; i++) {
        Measurement *old = baseline_find(baseline, outcomes[i].benchmark->name);
        if (old != NULL) {
            measurement_free(old);
            *old = baseline->items[--baseline->count];
        }
        ARRAY_PUSH(*baseline, gate_condense(&outcomes[i]));
    }
    Output output;
    if (!output_open(&output, suite->baseline, error))
        return false;
    render_baseline(output.stream, baseline);
    if (!output_commit(&output, error))
        return false;
    if (!settings->plan.quiet)
        text_write_line(stderr, "Wrote ", suite->baseline);
    return true;
}

/* The text gives way to another report that was sent to stdout. */
static bool write_reports(const Settings *settings, const Outcome *outcomes, size_t count,
                          Error *error)
{
    static GateRenderer *const renderers[REPORT_KINDS] = {render_gate_text, render_gate_markdown,
                                                          render_gate_junit, render_gate_bencher};
    bool stdout_is_taken = false;
    for (size_t kind = REPORT_TEXT + 1; kind < REPORT_KINDS; kind++)
        stdout_is_taken |=
            settings->reports[kind] != NULL && output_is_stdout(settings->reports[kind]);
    for (size_t kind = 0; kind < REPORT_KINDS; kind++) {
        if (settings->reports[kind] == NULL && (kind != REPORT_TEXT || stdout_is_taken))
            continue;
        Output output;
        if (!output_open(&output, settings->reports[kind], error))
            return false;
        renderers[kind](output.stream, outcomes, count);
        if (!output_commit(&output, error))
            return false;
    }
    return true;
}

static int conclude(const Settings *settings, const Suite *suite, Baseline *baseline,
                    Outcome *outcomes)
{
    bool broken = false, regressed = false;
    for (size_t i = 0; i < suite->benchmarks.count; i++) {
        gate_examine(&outcomes[i]);
        if (is_judged(settings))
            gate_compare(&outcomes[i], baseline_find(baseline, outcomes[i].benchmark->name));
        broken |= outcomes[i].verdict == VERDICT_BROKEN;
        regressed |= outcomes[i].verdict == VERDICT_REGRESSED;
    }
    Error error;
    if (!write_reports(settings, outcomes, suite->benchmarks.count, &error))
        return command_fail(&error);
    for (size_t i = 0; i < suite->benchmarks.count; i++) {
        if (outcomes[i].verdict == VERDICT_BROKEN) {
            error_set(&error, "the measurement of '%s' is broken%s: %s",
                      outcomes[i].benchmark->name,
                      settings->update ? ", so the baseline was not written" : "",
                      outcomes[i].problem.text);
            command_fail(&error);
        }
    }
    if (broken)
        return STATUS_ERROR;
    if (settings->update && !update_baseline(settings, suite, baseline, outcomes, &error))
        return command_fail(&error);
    return regressed ? STATUS_LIMIT_EXCEEDED : STATUS_OK;
}

static int check(const Settings *settings, Suite *suite, Baseline *baseline)
{
    Error error;
    if (!load_suite(settings, suite, &error) || !check_outputs(settings, suite, &error) ||
        !load_baseline(settings, suite->baseline, baseline, &error))
        return command_fail(&error);
    Outcome *outcomes = memory_zeroed(suite->benchmarks.count, sizeof *outcomes);
    const int status = benchmarks_run(suite, &settings->plan, outcomes, &error)
                           ? conclude(settings, suite, baseline, outcomes)
                           : command_fail(&error);
    for (size_t i = 0; i < suite->benchmarks.count; i++)
        outcome_free(&outcomes[i]);
    free(outcomes);
    return status;
}

static int run(int argc, char **argv)
{
    (void)argc;
    Settings settings = {.plan = {.at_once = 1, .repeat = 1, .warn = command_warn}};
    parse(&settings, argv);
    Suite suite;
    suite_init(&suite);
    Baseline baseline = {0};
    const int status = check(&settings, &suite, &baseline);
    baseline_free(&baseline);
    suite_free(&suite);
    for (size_t key = 0; key < KEYS; key++)
        free(settings.keys[key].items);
    free(settings.only.items);
    free(settings.tool_options.items);
    return status;
}

const Command check_command = {
    .name = "check",
    .purpose = "Run benchmarks deterministically and compare them with a baseline",
    .arguments = "[OPTIONS] [TOOL OPTIONS] [[--] PROGRAM [ARGUMENTS]]",
    .examples =
        "  cgprof check --baseline=perf.baseline --update -- ./program\n"
        "  cgprof check --baseline=perf.baseline --limit=Ir=1% --limit=Allocs=0% ./program\n"
        "  cgprof check -j4 --markdown=summary.md   # the benchmarks of cgprof.ini\n"
        "  cgprof check --repeat=5 ./program        # do its counts repeat?\n"
        "\nExit status: 0 within the limits, 3 over one, 2 for a broken measurement.\n",
    .run = run,
};
