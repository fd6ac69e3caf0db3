/* The options by which cgprof check and cgprof history choose and run benchmarks. */
#ifndef ANNOTATE_CLI_SUITE_OPTIONS_H
#define ANNOTATE_CLI_SUITE_OPTIONS_H

#include "cli/options.h"
#include "run/benchmarks.h"

#define DEFAULT_CONFIG "cgprof.ini"

/* The options that are also keys of a benchmark in cgprof.ini. */
enum {
    KEY_HARNESS,
    KEY_LIMIT,
    KEY_REGION,
    KEY_ENV,
    KEY_TIMEOUT,
    KEY_EXIT_STATUS,
    KEYS
};

typedef struct {
    const char *config, *name, *input, *build;
    TextList keys[KEYS], only, tool_options;
    RunPlan plan;
    char **program; /* NULL-terminated, and empty for the benchmarks of a file */
} SuiteOptions;

/* Parses the command's own options and the shared ones, up to the program. As in cgprof run, any
 * other is for the tool. If `operand` is given, it takes the first word that is no option. Exits as
 * options_parse does. */
void suite_options_parse(SuiteOptions *options, const Command *command, const Option *own,
                         char **argv, const char **operand);
void suite_options_free(SuiteOptions *options);

/* Reads cgprof.ini or takes the program, and applies the options. */
bool suite_options_load(const SuiteOptions *options, Suite *suite, Error *error);

/* False if writing `report`, which can be NULL, would replace a file that the suite reads. */
bool suite_options_protect(const SuiteOptions *options, Suite *suite, const char *report,
                           Error *error);

/* Shows the end of a failed build's output, or nothing for NULL. */
void suite_show_log(const char *log);

#endif
