#include "run/harness.h"

#include "analysis/gate/measure.h"
#include "base/text.h"
#include "cgprof_format.h"
#include "read/input/input.h"
#include "run/tool_runs.h"

#include <stdlib.h>

#define TOOL_OPTION "--harness=google-benchmark"
#define REGION_OPTION "--marked-region="
#define FILTER_FLAG "--benchmark_filter="

/* What one benchmark of the suite turns out to hold. A Google Benchmark is listed twice, the second
 * time with a filter that matches nothing, to tell its names from whatever else it prints. */
typedef struct {
    Table lines; /* the StringId of a name -> how often it is listed */
    Interner names;
    bool has_failed;
    Error problem;
    char *log;
} Listing;

typedef struct {
    Listing *listing;
    int weight; /* of each line */
} Inquiry;

static void add_name(Listing *listing, const char *name, int weight)
{
    const StringId id = interner_add_text(&listing->names, name);
    *table_add_values(&listing->lines, &id) += weight;
}

static bool take_output(const ToolRun *run, const Inquiry *inquiry, Error *error)
{
    Input input;
    if (!input_open(&input, run->job->output, error))
        return false;
    char *line = NULL;
    bool ok = true;
    while ((ok = input_next_line(&input, &line, error)) && line != NULL)
        add_name(inquiry->listing, line, inquiry->weight);
    input_close(&input);
    return ok;
}

static bool take_regions(const Profile *profile, bool *is_last, void *context, Error *error)
{
    Listing *listing = context;
    *is_last = true; /* the measurement itself sees to that */
    for (uint32_t number = 1; number <= profile->regions.count; number++) {
        const char *name = profile_text(profile, profile_region(profile, number)->name);
        if (!interner_find(&listing->names, name, &(StringId){0}))
            add_name(listing, name, 1);
    }
    uint32_t cursor = 0;
    for (const char *text; (text = profile_next_note(profile, NOTE_WARNING, &cursor)) != NULL;)
        if (text_starts_with(text, CGPROF_WARNING_MANY_REGIONS))
            return FAIL(error, "%s", text);
    return true;
}

static void on_listed(const ToolRun *run, void *context)
{
    const Inquiry *inquiry = &((const Inquiry *)context)[run->index];
    Listing *listing = inquiry->listing;
    if (inquiry->weight < 0) { /* a program may well fail when it has nothing to run */
        take_output(run, inquiry, &(Error){0});
        return;
    }
    listing->log = tool_run_log(run);
    listing->has_failed = !tool_run_ended_well(run, &listing->problem) ||
                          !(run->benchmark->harness == HARNESS_REGIONS
                                ? tool_run_read(run, 0, take_regions, listing, &listing->problem)
                                : take_output(run, inquiry, &listing->problem));
}

static const Benchmark *listing_run(Suite *suite, const Benchmark *origin, const char *filter)
{
    Benchmark *run = suite_derive(suite, origin, origin->name);
    ARRAY_PUSH(run->options, "--cache-sim=no");
    if (origin->harness == HARNESS_GOOGLE_BENCHMARK) {
        ARRAY_PUSH(run->options, TOOL_OPTION);     /* or the user's --iterations is refused */
        ARRAY_PUSH(run->options, "--pin-pid=yes"); /* so that a log reads the same both times */
        ARRAY_PUSH(run->command, "--benchmark_list_tests=true");
    }
    if (filter != NULL)
        ARRAY_PUSH(run->command, filter);
    return run;
}

static bool list_all(Suite *suite, size_t at_once, Listing *listings, Error *error)
{
    BenchmarkList runs = {0};
    ARRAY(Inquiry) inquiries = {0};
    for (size_t i = 0; i < suite->benchmarks.count; i++) {
        const Benchmark *origin = &suite->benchmarks.items[i];
        listings[i].lines = table_make(sizeof(StringId), 1);
        if (origin->harness == HARNESS_NONE)
            continue;
        ARRAY_PUSH(runs, listing_run(suite, origin, NULL));
        ARRAY_PUSH(inquiries, ((Inquiry){&listings[i], 1}));
        if (origin->harness != HARNESS_GOOGLE_BENCHMARK)
            continue;
        ARRAY_PUSH(runs, listing_run(suite, origin, FILTER_FLAG "^$"));
        ARRAY_PUSH(inquiries, ((Inquiry){&listings[i], -1}));
    }
    const bool ok = tool_runs_execute(suite, &runs, at_once, on_listed, inquiries.items, error);
    free(runs.items);
    free(inquiries.items);
    return ok;
}

/* The library's filter is a POSIX extended regular expression. */
static char *exact_filter(const char *name)
{
    MemoryStream text;
    FILE *out = memory_stream_open(&text);
    fputs(FILTER_FLAG "^", out);
    for (; *name != '\0'; name++)
        fprintf(out, "%s%c", strchr("\\.[()*+?{|^$", *name) != NULL ? "\\" : "", *name);
    fputc('$', out);
    return memory_stream_close(&text);
}

/* The tool needs two runs of the benchmark, and the library should then stop. So its warm-up and
 * its one repetition are each long enough at once. */
static void aim_at_google_benchmark(Suite *suite, Benchmark *benchmark, const char *name)
{
    TextList *command = &benchmark->command;
    size_t kept = 0;
    for (size_t i = 0; i < command->count; i++)
        if (!text_starts_with(command->items[i], FILTER_FLAG))
            command->items[kept++] = command->items[i];
    command->count = kept;
    ARRAY_PUSH(*command, suite_keep(suite, exact_filter(name)));
    ARRAY_PUSH(*command, "--benchmark_min_warmup_time=1e-9");
    ARRAY_PUSH(*command, "--benchmark_min_time=0");
    ARRAY_PUSH(*command, "--benchmark_repetitions=1");
    ARRAY_PUSH(benchmark->options, TOOL_OPTION);
    if (strstr(name, "/iterations:") != NULL) /* as the library names one that fixes them */
        ARRAY_PUSH(benchmark->options, "--iterations=own");
}

static const Benchmark *derive_part(Suite *suite, const Benchmark *origin, const char *name,
                                    const char *full_name)
{
    Benchmark *benchmark = suite_derive(suite, origin, full_name);
    if (origin->harness == HARNESS_REGIONS)
        ARRAY_PUSH(benchmark->options, suite_keep(suite, memory_printf(REGION_OPTION "%s", name)));
    else
        aim_at_google_benchmark(suite, benchmark, name);
    return benchmark;
}

static void add_found(Suite *suite, const Benchmark *origin, const char *name, Cost count,
                      Outcomes *outcomes)
{
    const char *full_name = suite_keep(suite, benchmark_part_name(origin, name));
    if (!suite_wants(suite, origin, full_name))
        return;
    Outcome outcome = {.benchmark = derive_part(suite, origin, name, full_name)};
    bool is_taken = count > 1;
    for (size_t i = 0; i < outcomes->count; i++)
        is_taken |= strcmp(outcomes->items[i].benchmark->name, full_name) == 0;
    if (is_taken) {
        outcome.verdict = VERDICT_BROKEN;
        error_set(&outcome.problem, "several benchmarks have this name. Rename them%s.",
                  origin->harness == HARNESS_REGIONS ? ""
                                                     : ", or leave them out with " FILTER_FLAG
                                                       "-REGEX in the command");
    }
    ARRAY_PUSH(*outcomes, outcome);
}

static void add_listed(Suite *suite, const Benchmark *origin, Listing *listing, Outcomes *outcomes)
{
    bool has_any = false;
    for (uint32_t row = 0; !listing->has_failed && row < listing->lines.count; row++) {
        const Cost count = *table_values(&listing->lines, row);
        if (count > 0)
            add_found(suite, origin, listing->names.strings.items[row], count, outcomes);
        has_any |= count > 0;
    }
    if (has_any)
        return;
    if (listing->has_failed)
        error_prefix(&listing->problem, "when its benchmarks were listed");
    else if (origin->harness == HARNESS_REGIONS)
        error_set(&listing->problem, "it entered no named region. Mark some with cgprof.h or "
                                     "cgprof.rs, and build without CGPROF_DISABLE.");
    else
        error_set(&listing->problem,
                  "it lists no benchmark. The command has to pass its last arguments on to "
                  "benchmark::Initialize, and a filter of its own has to match.");
    ARRAY_PUSH(*outcomes, ((Outcome){.benchmark = origin,
                                     .verdict = VERDICT_BROKEN,
                                     .problem = listing->problem,
                                     .log = listing->log}));
    listing->log = NULL;
}

bool harness_find_benchmarks(Suite *suite, size_t at_once, Outcomes *outcomes, Error *error)
{
    Listing *listings = memory_zeroed(suite->benchmarks.count, sizeof *listings);
    const bool ok = list_all(suite, at_once, listings, error);
    for (size_t i = 0; i < suite->benchmarks.count; i++) {
        const Benchmark *origin = &suite->benchmarks.items[i];
        if (ok && origin->harness == HARNESS_NONE)
            ARRAY_PUSH(*outcomes, (Outcome){.benchmark = origin});
        else if (ok)
            add_listed(suite, origin, &listings[i], outcomes);
        table_free(&listings[i].lines);
        interner_free(&listings[i].names);
        free(listings[i].log);
    }
    free(listings);
    return ok;
}

static bool has_filter(const Benchmark *benchmark)
{
    bool found = false;
    for (size_t i = 0; i < benchmark->command.count; i++)
        found |= text_starts_with(benchmark->command.items[i], FILTER_FLAG);
    return found;
}

static bool has_marked_region(const Measurement *entry, const char *name)
{
    char *option = memory_printf(" " REGION_OPTION "%s", name);
    bool found = false;
    for (size_t i = 0; i < entry->facts.count; i++)
        found |= entry->facts.items[i].kind == FACT_SETTING &&
                 strstr(entry->facts.items[i].text, option) != NULL;
    free(option);
    return found;
}

bool harness_would_find(Suite *suite, const Benchmark *origin, const Measurement *entry)
{
    if (origin->harness == HARNESS_NONE || has_filter(origin))
        return false;
    const char *prefix = suite_keep(suite, benchmark_part_name(origin, ""));
    if (*prefix != '\0')
        return text_starts_with(entry->name, prefix);
    /* Without a name, only what was recorded tells its parts from other programs' entries. */
    const Fact command = {
        FACT_CONTEXT, measure_command_fact(derive_part(suite, origin, entry->name, entry->name))};
    const bool is_part =
        measurement_has_fact(entry, &command) &&
        (origin->harness != HARNESS_REGIONS || has_marked_region(entry, entry->name));
    free(command.text);
    return is_part;
}
