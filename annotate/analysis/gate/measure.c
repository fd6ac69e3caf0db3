/* From profiles to a measurement. Functions are known by their stable names alone, so that nothing
 * depends on where they were built. */
#include "analysis/gate/measure.h"

#include "analysis/filter/query.h"
#include "analysis/names/comparable.h"
#include "analysis/names/spellings.h"
#include "analysis/summary/namesakes.h"
#include "base/text.h"
#include "cgprof_format.h"
#include "model/cycle_model.h"

#include <stdlib.h>
#include <string.h>

static void add_owned_fact(Measurement *measurement, FactKind kind, char *text)
{
    measurement_add_fact(measurement, kind, text);
    free(text);
}

/* An absolute path, also as the value of an option, loses its folders. */
static char *describe_words(const char *key, const char *const *words, size_t count)
{
    char *text = memory_printf("%s:", key);
    for (size_t i = 0; i < count; i++) {
        const char *word = words[i], *value = strstr(word, "=/");
        const char *path = *word == '/' ? word : value != NULL ? value + 1 : NULL;
        char *longer = path == NULL ? memory_printf("%s %s", text, word)
                                    : memory_printf("%s %.*s.../%s", text, (int)(path - word), word,
                                                    text_base_name(path));
        free(text);
        text = longer;
    }
    return text;
}

char *measure_command_fact(const Benchmark *benchmark)
{
    return describe_words("Command", benchmark->command.items, benchmark->command.count);
}

Measuring measure_begin(Measurement *measurement, const Benchmark *benchmark)
{
    add_owned_fact(measurement, FACT_CONTEXT, measure_command_fact(benchmark));
    if (benchmark->input != NULL)
        add_owned_fact(
            measurement, FACT_CONTEXT,
            describe_words("Input", (const char *[]){text_base_name(benchmark->input)}, 1));
    return (Measuring){.peak = measure_peak_begin(),
                       .measurement = measurement,
                       .needs_iterations = benchmark->harness == HARNESS_GOOGLE_BENCHMARK,
                       .misses = table_make(sizeof(StringId), 1)};
}

static void add_descriptions(Measuring *measuring, const Profile *profile, bool *is_last)
{
    static const struct {
        const char *prefix;
        FactKind kind;
    } kept[] = {
        {CGPROF_DESC_ARCHITECTURE ":", FACT_SETTING},
        {CGPROF_DESC_CPU ":", FACT_SETTING},
        {CGPROF_DESC_PAGE_SIZE ":", FACT_SETTING},
        {CGPROF_DESC_OPTIONS ":", FACT_SETTING},
        {CGPROF_DESC_CYCLE_MODEL ":", FACT_SETTING},
        {"I1 cache:", FACT_SETTING},
        {"D1 cache:", FACT_SETTING},
        {"LL cache:", FACT_SETTING},
        {CGPROF_DESC_VALGRIND ":", FACT_CONTEXT},
        {CGPROF_DESC_UNPINNED ":", FACT_REMARK},
    };
    bool ended = false;
    uint32_t cursor = 0;
    for (const char *text;
         (text = profile_next_note(profile, NOTE_DESCRIPTION, &cursor)) != NULL;) {
        for (size_t i = 0; i < COUNT_OF(kept); i++)
            if (text_starts_with(text, kept[i].prefix))
                measurement_add_fact(measuring->measurement, kept[i].kind, text);
        if (!text_starts_with(text, CGPROF_DESC_END ":"))
            continue;
        ended = true;
        *is_last |= !text_starts_with(text, CGPROF_DESC_END ": exec");
        measuring->died_of_signal |= text_starts_with(text, CGPROF_DESC_END ": signal");
    }
    measuring->endings += ended;
}

static void add_warnings(Measuring *measuring, const Profile *profile)
{
    uint32_t cursor = 0;
    for (const char *text; (text = profile_next_note(profile, NOTE_WARNING, &cursor)) != NULL;) {
        const char *end = strstr(text, " matched nothing");
        if (end == NULL) {
            measurement_add_warning(measuring->measurement, text);
            continue;
        }
        const StringId pattern = interner_add(&measuring->patterns, text, (size_t)(end - text));
        ++*table_add_values(&measuring->misses, &pattern);
    }
}

char *measure_row_name(const Profile *profile, FunctionId id)
{
    const Function *function = profile_function(profile, id);
    const char *name = profile_text(profile, function->name);
    if (text_starts_with(name, "0x")) /* an address, which the next build moves */
        return memory_printf("(unnamed in %s)",
                             text_base_name(profile_text(profile, function->object)));
    char *stable = stable_function_name(name);
    name_drop_ordinal(stable); /* it is numbered by address */
    return stable;
}

/* `columns` gives the quantity of each event. */
static void add_costs(Cost *sums, const int *columns, const Summary *summary, const Cost *costs)
{
    for (size_t event = 0; event < summary->profile->event_count; event++)
        if (columns[event] != NO_QUANTITY)
            sums[columns[event]] += costs[event];
}

static bool add_functions(Measurement *measurement, const Summary *summary, const int *columns)
{
    Interner names = {0};
    uint32_t *row_of = memory_zeroed(summary->function_count, sizeof *row_of);
    for (uint32_t id = 0; id < summary->function_count; id++) {
        row_of[id] = TABLE_NO_ROW;
        if (!summary->functions[id].present)
            continue;
        const StringId name =
            interner_take(&names, measure_row_name(summary->profile, (FunctionId){id}));
        row_of[id] = name.index;
        add_costs(measurement_add_function(measurement, interner_text(&names, name)), columns,
                  summary, summary->functions[id].self);
    }
    Cost *inclusive = namesakes_inclusive(summary, row_of, (uint32_t)names.strings.count);
    const bool ok = inclusive != NULL;
    for (size_t row = 0; ok && row < names.strings.count; row++)
        add_costs(measurement_add_function(measurement, names.strings.items[row]) + INCLUSIVE_COSTS,
                  columns, summary, inclusive + row * summary->profile->event_count);
    free(inclusive);
    free(row_of);
    interner_free(&names);
    return ok;
}

/* The cycle model's details would double every row of a baseline. */
static bool is_kept(const char *event)
{
    return !cycle_is_detail(event) || strcmp(event, cycle_event_name(CYCLE_MISPREDICTS)) == 0;
}

bool measure_add(Measuring *measuring, const Profile *profile, bool *is_last, Error *error)
{
    Measurement *measurement = measuring->measurement;
    int columns[MAX_EVENTS] = {0};
    for (size_t event = 0; event < profile->event_count; event++) {
        const char *name = profile_event_name(profile, event);
        columns[event] = NO_QUANTITY;
        if (is_kept(name) && (columns[event] = measurement_add_quantity(measurement, name)) < 0)
            return FAIL(error, "there are more than %d events", MAX_QUANTITIES);
    }
    add_descriptions(measuring, profile, is_last);
    measuring->iterations += profile->iterations;
    measurement->times_its_work |= profile->times_its_work;
    add_warnings(measuring, profile);
    measure_objects_add(measurement, profile);
    measure_peak_add(&measuring->peak, profile);
    Summary summary = {0};
    const bool ok =
        query_run(&summary, profile, &(Filter){0}, error) &&
        (add_functions(measurement, &summary, columns) || FAIL(error, COST_OVERFLOW_TEXT)) &&
        measure_lines_add(measurement, &summary, columns, error);
    if (ok)
        add_costs(measurement->totals, columns, &summary, summary.totals);
    summary_free(&summary);
    return ok;
}

bool measure_validate(const Measuring *measuring, Error *error)
{
    if (measuring->died_of_signal)
        return FAIL(error, "a child process was killed by a signal");
    if (measuring->needs_iterations && !measure_iterations_validate(measuring, error))
        return false;
    for (uint32_t row = 0; row < measuring->misses.count; row++)
        if (*table_values(&measuring->misses, row) >= measuring->endings)
            return FAIL(error, "%s matched nothing that ran. Was it renamed, inlined or stripped?",
                        measuring->patterns.strings.items[row]);
    return measuring->measurement->totals[0] > 0 ||
           FAIL(error, "the count of instructions is zero: nothing was measured");
}

void measure_end(Measuring *measuring)
{
    measure_peak_end(&measuring->peak, measuring->measurement);
    measure_lines_end(measuring->measurement);
    measure_iterations_end(measuring);
    interner_free(&measuring->patterns);
    table_free(&measuring->misses);
}
