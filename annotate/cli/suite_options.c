/* From a command line to a suite. */
#include "cli/suite_options.h"

#include "base/output.h"
#include "read/suite.h"
#include "render/gate/gate.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_REPEAT = 1000
};

static const char *const key_names[KEYS] = {"harness", "limit",   "region",
                                            "env",     "timeout", "exit-status"};

void suite_options_parse(SuiteOptions *options, const Command *command, const Option *own,
                         char **argv, const char **operand)
{
    *options = (SuiteOptions){
        .plan = {.at_once = 1, .repeat = 1, .uses_cache = true, .warn = command_warn}};
    TextList *keys = options->keys;
    const Option shared[] = {
        {"build", 0, "COMMAND", option_text, &options->build, "a shell command that builds"},
        {"cache", 0, NULL, option_yes_no, &options->plan.uses_cache,
         "reuse the results of commits [yes]"},
        {"harness", 0, "NAME", option_text_list, &keys[KEY_HARNESS],
         "google-benchmark or regions: a result for each"},
        {"limit", 0, "LIMIT", option_text_list, &keys[KEY_LIMIT],
         "EVENT[:FUNCTION]=P%, =+N or =N; repeatable [" DEFAULT_LIMIT "]"},
        {"region", 0, "GLOB", option_text_list, &keys[KEY_REGION], "count only there; repeatable"},
        {"input", 0, "FILE", option_text, &options->input, "the program's stdin [/dev/null]"},
        {"env", 0, "NAME=VALUE", option_text_list, &keys[KEY_ENV], "a variable for the program"},
        {"timeout", 0, "SECONDS", option_text_list, &keys[KEY_TIMEOUT], "0 is none [600]"},
        {"exit-status", 0, "N", option_text_list, &keys[KEY_EXIT_STATUS], "the expected one [0]"},
        {"name", 0, "NAME", option_text, &options->name, "the program's benchmark [default]"},
        {"config", 0, "FILE", option_text, &options->config,
         "the benchmarks, if no program is named [" DEFAULT_CONFIG "]"},
        {"only", 0, "GLOB", option_text_list, &options->only, "run only these; repeatable"},
        {"jobs", 'j', "N", option_ordinal, &options->plan.at_once, "runs at a time [1]"},
        {"quiet", 'q', NULL, option_yes_no, &options->plan.quiet, "show no progress"},
        {0},
    };
    for (argv++; *argv != NULL && strcmp(*argv, "--") != 0; argv++) {
        if (**argv != '-') {
            if (operand == NULL || *operand != NULL)
                break;
            *operand = *argv;
            continue;
        }
        options_answer_standard(command, (const Option *[]){own, shared, NULL}, *argv);
        if (!options_take(command, own, &argv) && !options_take(command, shared, &argv))
            ARRAY_PUSH(options->tool_options, *argv);
    }
    options->program = *argv != NULL && strcmp(*argv, "--") == 0 ? argv + 1 : argv;
}

void suite_options_free(SuiteOptions *options)
{
    for (size_t key = 0; key < KEYS; key++)
        free(options->keys[key].items);
    free(options->only.items);
    free(options->tool_options.items);
}

static bool load_benchmarks(const SuiteOptions *options, Suite *suite, Error *error)
{
    if (*options->program == NULL) {
        if (options->name != NULL)
            return FAIL(error, "--name is for a program; --only chooses among benchmarks");
        if (options->config == NULL && access(DEFAULT_CONFIG, F_OK) != 0)
            return FAIL(error, "name a program to run, or list benchmarks in " DEFAULT_CONFIG);
        return read_suite(suite, options->config != NULL ? options->config : DEFAULT_CONFIG,
                          command_warn, error);
    }
    if (options->config != NULL)
        return FAIL(error, "give either --config or a program; --only chooses among benchmarks");
    for (char **word = options->program; *word != NULL; word++)
        ARRAY_PUSH(suite->defaults.command, *word);
    return suite_add(suite, options->name != NULL ? options->name : DEFAULT_NAME, error);
}

static bool add_default_limits(Suite *suite, Benchmark *benchmark, Error *error)
{
    if (!suite_set(suite, benchmark, "limit", DEFAULT_LIMIT, error) ||
        !suite_set(suite, benchmark, "limit", DEFAULT_CYCLES_LIMIT, error))
        return false;
    benchmark->limits.items[benchmark->limits.count - 1].is_optional = true;
    return true;
}

static bool apply_options(const SuiteOptions *options, Suite *suite, Benchmark *benchmark,
                          Error *error)
{
    for (size_t key = 0; key < KEYS; key++) {
        for (size_t i = 0; i < options->keys[key].count; i++) {
            if (!suite_set(suite, benchmark, key_names[key], options->keys[key].items[i], error)) {
                error_prefix(error, "--%s", key_names[key]);
                return false;
            }
        }
    }
    for (size_t i = 0; i < options->tool_options.count; i++)
        if (!benchmark_add_option(benchmark, options->tool_options.items[i], error))
            return false;
    if (options->input != NULL)
        benchmark->input = options->input;
    return benchmark->limits.count > 0 || add_default_limits(suite, benchmark, error);
}

bool suite_options_load(const SuiteOptions *options, Suite *suite, Error *error)
{
    if (options->plan.repeat > MAX_REPEAT)
        return FAIL(error, "--repeat: the most is %d", MAX_REPEAT);
    if (!load_benchmarks(options, suite, error))
        return false;
    for (size_t i = 0; i < suite->benchmarks.count; i++)
        if (!apply_options(options, suite, &suite->benchmarks.items[i], error))
            return false;
    if (options->build != NULL)
        suite->build = options->build;
    return suite_choose(suite, options->only.items, options->only.count, error);
}

static bool spares(const char *report, const char *file, Error *error)
{
    return file == NULL || !output_would_replace(report, file) ||
           FAIL(error, "a report would replace %s", file);
}

bool suite_options_protect(const SuiteOptions *options, Suite *suite, const char *report,
                           Error *error)
{
    bool ok = spares(report, suite->baseline, error) &&
              spares(report, options->config != NULL ? options->config : DEFAULT_CONFIG, error);
    for (size_t i = 0; ok && i < suite->benchmarks.count; i++) {
        const Benchmark *benchmark = &suite->benchmarks.items[i];
        ok = spares(report, benchmark->input, error) &&
             spares(report, suite_path(suite, benchmark->command.items[0]), error);
    }
    return ok;
}

void suite_show_log(const char *log)
{
    if (log != NULL)
        gate_write_log(stderr, log);
}
