/* cgprof coverage: which functions, lines and branches of a program ran. */
#include "render/coverage/coverage.h"

#include "analysis/binary/coverage_lcov.h"
#include "analysis/binary/executions.h"
#include "analysis/names/spellings.h"
#include "base/text.h"
#include "cli/report.h"

#include <stdlib.h>
#include <unistd.h>

#define FORMAT_NAMES "text|json|lcov"

static void (*const writers[])(FILE *out, const Coverage *coverage) = {
    render_coverage_tables, render_coverage_json, render_coverage_lcov};

typedef struct {
    int format; /* a place in FORMAT_NAMES and in `writers` */
    TextList binaries, functions;
} Settings;

/* `seen` has the builds added so far: two copies of one would double its counts. */
static bool add_binary(Coverage *coverage, const Summary *summary, const char *path, Interner *seen,
                       Error *error)
{
    Binary binary;
    BinaryOutline outline = {0};
    bool ok =
        binary_open(&binary, path, error) && binary_check_machine(&binary, summary->profile, error);
    const char *build = binary.build_id != NULL ? binary.build_id : path;
    if (ok && !interner_find(seen, build, &(StringId){0})) {
        interner_add_text(seen, build);
        ok = binary_read_dwarf(&binary, error) && binary_outline_read(&outline, &binary, error) &&
             coverage_add(coverage, summary->profile, &summary->filter, &binary, &outline, error);
    }
    binary_outline_free(&outline);
    binary_close(&binary);
    return ok;
}

static bool add_programs(Coverage *coverage, const Summary *summary, Interner *seen, Error *error)
{
    const Profile *profile = summary->profile;
    for (uint32_t row = 0; row < profile->objects.count; row++) {
        const LoadedObject *object = table_key(&profile->objects, row);
        const char *path = profile_text(profile, object->path);
        if (!text_names_library(path) && !add_binary(coverage, summary, path, seen, error)) {
            error_prefix(error, "the profile's program (--binary names another file)");
            return false;
        }
    }
    return coverage->binary_count > 0 ||
           FAIL(error, "the profile names no program. Name one with --binary.");
}

static bool build(Coverage *coverage, const Summary *summary, const TextList *binaries,
                  Error *error)
{
    if (!executions_check_filter(&summary->filter, error))
        return false;
    if (summary->profile->jumps.count == 0)
        return FAIL(error, "coverage needs the counts of instructions and jumps. "
                           "Record them with 'cgprof run --feedback'.");
    Interner seen = {0};
    bool ok = binaries->count > 0 || add_programs(coverage, summary, &seen, error);
    for (size_t i = 0; ok && i < binaries->count; i++)
        ok = add_binary(coverage, summary, binaries->items[i], &seen, error);
    interner_free(&seen);
    return ok && (coverage_finish(coverage) || FAIL(error, COST_OVERFLOW_TEXT));
}

static bool write_details(FILE *out, const Coverage *coverage, const char *glob, Error *error)
{
    bool found = false;
    for (size_t i = 0; i < coverage->functions.count; i++) {
        const CoveredFunction *function = &coverage->functions.items[i];
        if (name_match(glob, function->name) >= CGPROF_MATCH_PATTERN ||
            name_match(glob, function->symbol) >= CGPROF_MATCH_PATTERN) {
            render_coverage_details(out, function);
            found = true;
        }
    }
    return found || FAIL(error, "--function: no function matches '%s'", glob);
}

static void warn_of_genhtml(const Coverage *coverage)
{
    char *omissions = lcov_describe_omissions(coverage);
    if (omissions != NULL)
        command_warn(omissions);
    free(omissions);
    const char *example = NULL;
    size_t missing = 0;
    for (size_t i = 0; i < coverage->files.count; i++) {
        if (access(coverage->files.items[i].name, R_OK) != 0 && missing++ == 0)
            example = coverage->files.items[i].name;
    }
    if (example == NULL)
        return;
    char *text = memory_printf(
        "genhtml stops at a source file that it cannot read, such as %s (%zu of %zu here). "
        "To keep your own: lcov --extract ALL.info \"$PWD/*\" -o OWN.info",
        example, missing, coverage->files.count);
    command_warn(text);
    free(text);
}

static bool write_coverage(FILE *out, const Summary *summary, const Summary *base,
                           const void *context, Error *error)
{
    (void)base;
    const Settings *settings = context;
    Coverage coverage = {0};
    bool ok = build(&coverage, summary, &settings->binaries, error);
    if (ok && settings->functions.count == 0)
        writers[settings->format](out, &coverage);
    if (ok && writers[settings->format] == render_coverage_lcov)
        warn_of_genhtml(&coverage);
    for (size_t i = 0; ok && i < settings->functions.count; i++)
        ok = write_details(out, &coverage, settings->functions.items[i], error);
    coverage_free(&coverage);
    return ok;
}

static int run(int argc, char **argv)
{
    Settings settings = {0};
    Choice format = {FORMAT_NAMES, &settings.format, 0};
    const Option options[] = {
        {"to", 0, "FORMAT", option_choice, &format, "text, json or lcov [text]"},
        {"binary", 0, "FILE", option_text_list, &settings.binaries,
         "a library, or a program that has moved; repeatable [the program]"},
        {"function", 0, "GLOB", option_text_list, &settings.functions,
         "list call sites, branches and missed lines; repeatable"},
        {0},
    };
    Report report = report_parse(&coverage_command, options, argc, argv);
    report.warns_on_stderr = true;
    if (settings.functions.count > 0 && writers[settings.format] != render_coverage_tables)
        options_refuse(&coverage_command,
                       "--function is for text: json and lcov hold every function");
    for (size_t i = 0; i < settings.binaries.count; i++)
        options_protect(&coverage_command, report.output, "program", settings.binaries.items[i]);
    const int status = report_run(&report, COVERAGE_DETAIL, write_coverage, &settings);
    free((void *)settings.binaries.items);
    free((void *)settings.functions.items);
    return status;
}

const Command coverage_command = {
    .name = "coverage",
    .purpose = "Show which functions, lines and branches ran",
    .arguments = "[OPTIONS] [PROFILE...]",
    .examples =
        "  cgprof run --feedback -o tests.out ./tests\n"
        "  cgprof coverage tests.out\n"
        "  cgprof coverage --function='parse*' tests.out\n"
        "  cgprof coverage --to=lcov -o tests.info tests.out && genhtml -o html tests.info\n",
    .run = run,
    .choice = CHOOSE_ALL,
};
