/* The baseline, line by line. Anything unexpected, such as a merge conflict, is an error. */
#include "read/baseline.h"

#include "read/input/input.h"
#include "read/input/scan.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/param.h>

typedef struct {
    Baseline *baseline;
    Measurement *open; /* between "benchmark" and "end" */
    const char *file;  /* of the own lines that follow, or NULL */
    uint32_t line;     /* the last of those */
    bool has_version;
    Error *error;
} BaselineReader;

static bool take_count(const char **text, Cost *count, Error *error)
{
    uint64_t number = 0;
    if (!scan_number(text, &number) || number > INT64_MAX)
        return scan_failed(*text, "a count", error);
    *count = (Cost)number;
    return true;
}

static bool take_last_count(const char *text, Cost *count, Error *error)
{
    return take_count(&text, count, error) &&
           (*text == '\0' || scan_failed(text, "the end of the line", error));
}

/* A count in the unit of the open benchmark. */
static bool take_cost(const BaselineReader *reader, const char **text, Cost *cost)
{
    const char *start = *text;
    Cost place = unit_one(reader->open->unit);
    if (!take_count(text, cost, reader->error))
        return false;
    bool overflow = __builtin_mul_overflow(*cost, place, cost);
    if (place > 1 && scan_prefix(text, "."))
        for (; place > 1 && isdigit((unsigned char)**text); ++*text)
            overflow |= __builtin_add_overflow(*cost, (**text - '0') * (place /= 10), cost);
    return !overflow || scan_failed(start, "a count", reader->error);
}

static bool take_last_cost(const BaselineReader *reader, const char *text, Cost *cost)
{
    return take_cost(reader, &text, cost) &&
           (*text == '\0' || scan_failed(text, "the end of the line", reader->error));
}

static bool take_costs(const BaselineReader *reader, const char **text, Cost *costs)
{
    size_t column = 0;
    do {
        if (column == reader->open->quantities.strings.count)
            return FAIL(reader->error, "there are more counts than total lines");
        if (!take_cost(reader, text, &costs[column++]))
            return false;
    } while (scan_prefix(text, ","));
    return true;
}

static bool read_function(const BaselineReader *reader, const char *text)
{
    Cost costs[MAX_EVENTS] = {0};
    if (!take_costs(reader, &text, costs))
        return false;
    if (!scan_prefix(&text, "/"))
        memcpy(costs + INCLUSIVE_COSTS, costs, MAX_QUANTITIES * sizeof *costs);
    else if (!take_costs(reader, &text, costs + INCLUSIVE_COSTS))
        return false;
    if (!is_blank(*text))
        return scan_failed(text, "a blank and a function's name", reader->error);
    text = skip_blanks(text);
    if (measurement_find_function(reader->open, text) != NULL)
        return FAIL(reader->error, "the function %s is listed twice", text);
    memcpy(measurement_add_function(reader->open, text), costs, sizeof costs);
    return true;
}

static bool read_file(BaselineReader *reader, const char *text)
{
    Interner *files = &reader->open->lines.files;
    if (*text == '\0')
        return scan_failed(text, "a file's name", reader->error);
    if (interner_find(files, text, &(StringId){0}))
        return FAIL(reader->error, "the file %s is listed twice", text);
    reader->file = interner_keep(files, text);
    reader->line = 0;
    return true;
}

static bool read_own_line(BaselineReader *reader, const char *text)
{
    if (reader->file == NULL)
        return FAIL(reader->error, "a line comes before any file");
    const char *start = text;
    uint64_t distance = 0;
    if (!scan_prefix(&text, "+") || !scan_number(&text, &distance) ||
        distance > UINT32_MAX - reader->line || !is_blank(*text))
        return scan_failed(start, "+ and a distance in lines", reader->error);
    reader->line += (uint32_t)distance;
    text = skip_blanks(text);
    const bool is_estimate = scan_prefix(&text, "~");
    Cost costs[MAX_QUANTITIES] = {0};
    if (!take_costs(reader, &text, costs))
        return false;
    if (!ends_field(*text))
        return scan_failed(text, "a blank and a function's name", reader->error);
    MeasuredLines *lines = &reader->open->lines;
    const uint32_t known = lines->rows.count;
    Cost *values = measured_lines_add(lines, reader->file, reader->line, skip_blanks(text));
    memcpy(values, costs, sizeof costs);
    values[LINE_IS_ESTIMATE] = is_estimate;
    return lines->rows.count > known ||
           FAIL(reader->error, "line %u of %s is listed twice", reader->line, reader->file);
}

static bool read_other_lines(const BaselineReader *reader, const char *text)
{
    MeasuredLines *lines = &reader->open->lines;
    return take_costs(reader, &text, lines->others) &&
           (scan_prefix(&text, "/") || scan_failed(text, "/", reader->error)) &&
           take_costs(reader, &text, lines->largest_other) &&
           (*text == '\0' || scan_failed(text, "the end of the line", reader->error));
}

static bool read_total(const BaselineReader *reader, const char *text)
{
    const size_t length = strcspn(text, " \t"), known = reader->open->quantities.strings.count;
    char *name = memory_printf("%.*s", (int)length, text);
    const int column = measurement_add_quantity(reader->open, name);
    free(name);
    if (column != (int)known)
        return FAIL(reader->error, "the total %.*s is one too many", (int)length, text);
    return take_last_cost(reader, skip_blanks(text + length), &reader->open->totals[column]);
}

static bool read_version(BaselineReader *reader, const char *line)
{
    Cost version = 0;
    if (!scan_word(&line, BASELINE_MAGIC))
        return scan_failed(line, "'" BASELINE_MAGIC "', which starts a baseline", reader->error);
    reader->has_version = true;
    return take_last_count(line, &version, reader->error) &&
           ((version >= 1 && version <= BASELINE_VERSION) ||
            FAIL(reader->error,
                 "the baseline has version %" PRId64 ", and this cgprof reads 1 to %d", version,
                 BASELINE_VERSION));
}

static bool begin_benchmark(BaselineReader *reader, const char *line)
{
    if (!scan_word(&line, "benchmark"))
        return scan_failed(line, "benchmark NAME", reader->error);
    if (baseline_find(reader->baseline, line) != NULL)
        return FAIL(reader->error, "the benchmark '%s' is listed twice", line);
    ARRAY_PUSH(*reader->baseline, measurement_make(line));
    reader->open = &reader->baseline->items[reader->baseline->count - 1];
    return true;
}

/* Version 0.1.0 counted namesakes twice where one ran under the other. A figure above the total
 * would let a regression pass. */
static void cap_functions(const Measurement *measurement)
{
    for (uint32_t row = 0; row < measurement->functions.count; row++) {
        Cost *inclusive = table_values(&measurement->functions, row) + INCLUSIVE_COSTS;
        for (size_t column = 0; column < measurement->quantities.strings.count; column++)
            inclusive[column] = MIN(inclusive[column], measurement->totals[column]);
    }
}

static bool end_benchmark(BaselineReader *reader)
{
    const Measurement *measurement = reader->open;
    reader->open = NULL;
    reader->file = NULL;
    cap_functions(measurement);
    if (!measured_lines_sum(&measurement->lines, (Cost[MAX_QUANTITIES]){0}))
        return FAIL(reader->error, COST_OVERFLOW_TEXT);
    return (measurement_find_quantity(measurement, "Ir") == 0 && measurement->totals[0] > 0) ||
           FAIL(reader->error, "the totals of '%s' do not start with an Ir above zero",
                measurement->name);
}

static bool read_line(BaselineReader *reader, const char *line)
{
    if (*line == '\0' || *line == '#')
        return true;
    if (!reader->has_version)
        return read_version(reader, line);
    if (reader->open == NULL)
        return begin_benchmark(reader, line);
    if (scan_word(&line, "fn"))
        return read_function(reader, line);
    if (scan_word(&line, "line"))
        return read_own_line(reader, line);
    if (scan_word(&line, "file"))
        return read_file(reader, line);
    if (scan_word(&line, "other-lines"))
        return read_other_lines(reader, line);
    if (scan_word(&line, "total"))
        return read_total(reader, line);
    if (scan_word(&line, "folded-below"))
        return take_last_cost(reader, line, &reader->open->summed_below);
    if (strcmp(line, "rough-misses") == 0) {
        reader->open->has_rough_misses = true;
        return true;
    }
    if (strcmp(line, "per-iteration") == 0) {
        reader->open->unit = UNIT_PER_ITERATION;
        return reader->open->quantities.strings.count == 0 ||
               FAIL(reader->error, "per-iteration comes after a total");
    }
    if (strcmp(line, "end") == 0)
        return end_benchmark(reader);
    const bool setting = scan_word(&line, "setting");
    if (!setting && !scan_word(&line, "context"))
        return scan_failed(
            line,
            "setting, context, per-iteration, total, folded-below, rough-misses, fn, other-lines, "
            "file, line or end",
            reader->error);
    measurement_add_fact(reader->open, setting ? FACT_SETTING : FACT_CONTEXT, line);
    return true;
}

bool read_baseline(Baseline *baseline, const char *path, Error *error)
{
    Input input;
    if (!input_open(&input, path, error))
        return false;
    BaselineReader reader = {.baseline = baseline, .error = error};
    char *line = NULL;
    bool ok = true;
    while (ok && (ok = input_next_line(&input, &line, error)) && line != NULL)
        ok = read_line(&reader, skip_blanks(line));
    if (ok && reader.open != NULL)
        ok = FAIL(error, "the baseline is cut off before the end of '%s'", reader.open->name);
    if (!ok)
        input_locate(&input, error);
    input_close(&input);
    return ok;
}
