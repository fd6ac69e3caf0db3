/* cgprof merge: the weighted sum of profiles, read one at a time. */
#include "analysis/merge/merge.h"

#include "analysis/summary/load.h"
#include "base/output.h"
#include "base/text.h"
#include "cli/commands/merge_inputs.h"
#include "cli/report.h"
#include "cli/training.h"
#include "render/export/callgrind.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>

typedef struct {
    MergeInputs inputs;
    bool normalize, verbose, no_addresses;
} Settings;

/* The target is 0 while no weight waits for its file. */
static bool option_weight(const char *text, void *target, Error *error)
{
    return *(Exact *)target == 0 ? weight_parse(text, target, error)
                                 : FAIL(error, "two weights are given for one profile");
}

typedef struct {
    const char *text;
    Exact weight;
} Argument;

static bool add_default_inputs(MergeInputs *inputs, Error *error)
{
    if (training_folder() == NULL)
        return FAIL(error, "name the profiles to merge, or their folder in CGPROF_DIR");
    for (char **path = training_profiles(&merge_command); *path != NULL; path++)
        if (!merge_inputs_add_found(inputs, *path, EXACT_ONE, error))
            return false;
    return true;
}

/* getopt_long would move the files away from their weights. */
static bool parse(Settings *settings, char **argv, Error *error)
{
    Exact weight = 0;
    const Option options[] = {
        {"output", 'o', "FILE", option_text, &settings->inputs.output,
         "write to FILE, which can be an input [standard output]"},
        {"weight", 'r', "WEIGHT", option_weight, &weight,
         "multiply the next profile, folder or list by this [1]"},
        {"normalize", 0, NULL, option_yes_no, &settings->normalize,
         "first scale every profile to the largest total"},
        {"no-addresses", 0, NULL, option_yes_no, &settings->no_addresses,
         "keep lines only, so that different builds merge"},
        {"verbose", 'v', NULL, option_yes_no, &settings->verbose, "print each profile's factor"},
        {0},
    };
    ARRAY(Argument) arguments = {0};
    for (bool files_only = false; *++argv != NULL;) {
        if (files_only || **argv != '-' || strcmp(*argv, "-") == 0) {
            ARRAY_PUSH(arguments, ((Argument){*argv, weight != 0 ? weight : EXACT_ONE}));
            weight = 0;
        } else if (strcmp(*argv, "--") == 0) {
            files_only = true;
        } else if (!options_take(&merge_command, options, &argv)) {
            options_answer_standard(&merge_command, (const Option *[]){options, NULL}, *argv);
            options_refuse(&merge_command, "unknown option %s", *argv);
        }
    }
    bool ok =
        weight == 0 || FAIL(error, "no profile follows the last weight: write -r WEIGHT FILE");
    for (size_t i = 0; ok && i < arguments.count; i++)
        ok = merge_inputs_add(&settings->inputs, arguments.items[i].text, arguments.items[i].weight,
                              error);
    free(arguments.items);
    return ok && (arguments.count > 0 || add_default_inputs(&settings->inputs, error));
}

/* `event` is the name of the first file's first event, and is set by the first call. */
static bool read_total(MergeInput *input, char **event, Error *error)
{
    struct stat file;
    if (strcmp(input->path, "-") == 0 || (stat(input->path, &file) == 0 && !S_ISREG(file.st_mode)))
        return FAIL(error, "--normalize reads each profile twice, and %s is no regular file",
                    input->path);
    Profile profile;
    profile_init(&profile, 0);
    bool ok = load_profile(&profile, input->path, error);
    if (ok && *event == NULL)
        *event = memory_printf("%s", profile_event_name(&profile, 0));
    /* merge_add explains a missing event. */
    const size_t column = ok ? profile_find_event(&profile, *event) : NO_EVENT;
    for (uint32_t row = 0; ok && column != NO_EVENT && row < profile.costs.count; row++)
        ok = costs_add(&input->total, &table_values(&profile.costs, row)[column], 1) ||
             FAIL(error, "%s: " COST_OVERFLOW_TEXT, input->path);
    profile_free(&profile);
    return ok;
}

/* Scaling up, to the largest total, rounds nothing away. A profile with no cost stays as it is. */
static bool normalize(MergeInputs *inputs, Error *error)
{
    char *event = NULL;
    Cost largest = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < inputs->files.count; i++) {
        ok = read_total(&inputs->files.items[i], &event, error);
        largest = MAX(largest, inputs->files.items[i].total);
    }
    for (size_t i = 0; ok && i < inputs->files.count; i++) {
        MergeInput *input = &inputs->files.items[i];
        ok = input->total <= 0 || weight_scale(&input->weight, largest, input->total) ||
             FAIL(error, "%s: " COST_OVERFLOW_TEXT ". Use smaller weights.", input->path);
    }
    free(event);
    return ok;
}

/* Says each warning once, with the first input that gave the result cause for it. */
static void warn_of_input(const Profile *result, uint32_t cursor, const char *path)
{
    for (const char *text; (text = profile_next_note(result, NOTE_WARNING, &cursor)) != NULL;) {
        char *warning = memory_printf("%s: %s", path, text);
        command_warn(warning);
        free(warning);
    }
}

static bool add_input(Merge *merge, const MergeInput *input, bool verbose, Error *error)
{
    if (verbose) {
        fprintf(stderr, "cgprof: factor %s", weight_text(input->weight).text);
        text_write_line(stderr, " for ", input->path);
    }
    Profile profile;
    profile_init(&profile, merge->result.detail);
    const uint32_t known_notes = merge->result.notes.count;
    const bool ok = load_profile(&profile, input->path, error) &&
                    merge_add(merge, &profile, input->path, input->weight, error);
    if (ok) {
        report_warn_notes(&profile, NOTE_DOUBT);
        warn_of_input(&merge->result, known_notes, input->path);
    }
    profile_free(&profile);
    return ok;
}

static bool write_merged(FILE *out, const Settings *settings, Error *error)
{
    Merge merge;
    merge_init(&merge, CALLGRIND_DETAIL & ~(settings->no_addresses ? DETAIL_ADDRESSES : 0));
    bool ok = true;
    for (size_t i = 0; ok && i < settings->inputs.files.count; i++)
        ok = add_input(&merge, &settings->inputs.files.items[i], settings->verbose, error);
    if (ok) {
        merge_finish(&merge);
        report_warn_notes(&merge.result, NOTE_DOUBT);
        ok = render_callgrind(out, &merge.result, true, error);
    }
    merge_free(&merge);
    return ok;
}

static int run(int argc, char **argv)
{
    (void)argc;
    Settings settings = {0};
    Output output = {0};
    Error error;
    bool ok = parse(&settings, argv, &error);
    merge_inputs_sort(&settings.inputs);
    ok = ok && output_open(&output, settings.inputs.output, &error) &&
         (!settings.normalize || normalize(&settings.inputs, &error)) &&
         write_merged(output.stream, &settings, &error) && output_commit(&output, &error);
    output_discard(&output);
    merge_inputs_free(&settings.inputs);
    return ok ? STATUS_OK : command_fail(&error);
}

const Command merge_command = {
    .name = "merge",
    .purpose = "Add up profiles, with weights, into one",
    .arguments = "[OPTIONS] [[-r WEIGHT] PROFILE|FOLDER|@LIST]...",
    .examples = "  cgprof merge -o all.out -r 100 typical.out -r 0.5 rare.out\n"
                "  cgprof merge -o all.out --normalize -v small.out large.out\n"
                "  find . -name 'cgprof.out.*' | cgprof merge -o all.out @-\n"
                "  CGPROF_DIR=training cgprof merge -o all.out\n",
    .run = run,
    .choice = CHOOSE_ALL,
};
