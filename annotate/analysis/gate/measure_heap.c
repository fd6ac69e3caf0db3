/* The heap's peak over the files of one run, which are read one at a time and in any order. */
#include "analysis/gate/measure.h"
#include "analysis/heap/own_sites.h"
#include "analysis/names/spellings.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    NAMED_LINES = 5
};

/* The values of a process's row: its highest part so far. */
enum {
    HIGHEST_BYTES,
    HIGHEST_NUMBER,
    HIGHEST_VALUES
};

typedef struct {
    uint32_t process, number;
    StringId function, place;
    StringId own_file, own_function;
    uint32_t own_line;
    HeapLineKind kind;
} PeakShare;

PeakMeasuring measure_peak_begin(void)
{
    return (PeakMeasuring){.processes = table_make(sizeof(uint64_t), HIGHEST_VALUES),
                           .shares = table_make(sizeof(PeakShare), 1)};
}

static void note_part(PeakMeasuring *peak, const HeapPart *part)
{
    const uint32_t known = peak->processes.count, row = table_add(&peak->processes, &part->pid);
    Cost *highest = table_values(&peak->processes, row);
    const Cost bytes = part->timeline.peak_bytes;
    if (row == known || bytes > highest[HIGHEST_BYTES] ||
        (bytes == highest[HIGHEST_BYTES] && part->number < highest[HIGHEST_NUMBER])) {
        highest[HIGHEST_BYTES] = bytes;
        highest[HIGHEST_NUMBER] = part->number;
    }
}

/* The caller frees it. */
static char *describe_line(const Profile *profile, HeapLine line)
{
    char *name = heap_line_is_own(&line) ? stable_function_name(profile_text(profile, line.name))
                                         : measure_row_name(profile, line.function);
    if (line.line == 0)
        return name;
    const char *doubt = heap_line_doubt(&line);
    char *text = memory_printf("%s:%u in %s%s%s", text_base_name(profile_text(profile, line.file)),
                               line.line, name, *doubt != '\0' ? ", " : "", doubt);
    free(name);
    return text;
}

void measure_peak_add(PeakMeasuring *peak, const Profile *profile)
{
    const HeapRecords *heap = &profile->heap;
    for (size_t i = 0; i < heap->parts.count; i++)
        note_part(peak, &heap->parts.items[i]);
    const Filter filter = {0};
    OwnSites own_sites = own_sites_make(profile, &filter, NULL, NULL);
    for (uint32_t row = 0; row < heap->sites.count; row++) {
        Cost values[HEAP_FIELDS];
        heap_records_values(heap, row, values);
        const Cost bytes = values[HEAP_PEAK_BYTES];
        if (bytes == 0)
            continue;
        const HeapSite *site = table_key(&heap->sites, row);
        const HeapPart *part = &heap->parts.items[heap->series.items[site->series].highest];
        const StringId function =
            interner_take(&peak->texts, measure_row_name(profile, site->function));
        const HeapContext allocating = {
            .line = {site->function, site->file, site->line, .kind = HEAP_LINE_ALLOCATING}};
        const HeapLine line = own_sites_charge(&own_sites, site, allocating).line;
        const PeakShare share = {table_find(&peak->processes, &part->pid),
                                 part->number,
                                 function,
                                 interner_take(&peak->texts, describe_line(profile, line)),
                                 interner_add_text(&peak->texts, profile_text(profile, line.file)),
                                 interner_add_text(&peak->texts, profile_text(profile, line.name)),
                                 line.line,
                                 line.kind};
        *table_add_values(&peak->shares, &share) += bytes;
    }
    own_sites_free(&own_sites);
}

typedef struct {
    Table bytes; /* by the StringId of a place */
    const Interner *texts;
} PeakLines;

static const char *line_text(const PeakLines *lines, uint32_t row)
{
    return interner_text(lines->texts, *(const StringId *)table_key(&lines->bytes, row));
}

static int compare_lines(const void *a, const void *b, void *context)
{
    const PeakLines *lines = context;
    const uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
    const int order =
        COMPARE(*table_values(&lines->bytes, right), *table_values(&lines->bytes, left));
    return order != 0 ? order : strcmp(line_text(lines, left), line_text(lines, right));
}

static void name_lines(Measurement *measurement, const PeakLines *lines)
{
    uint32_t *rows = table_sorted_rows(&lines->bytes, compare_lines, lines);
    for (uint32_t i = 0; i < lines->bytes.count && i < NAMED_LINES; i++)
        ARRAY_PUSH(measurement->peak_lines,
                   memory_printf("At the peak: %s bytes from %s",
                                 text_count(*table_values(&lines->bytes, rows[i])).text,
                                 line_text(lines, rows[i])));
    free(rows);
}

static void add_own_line(const PeakMeasuring *peak, uint32_t row, Measurement *measurement,
                         int column)
{
    const PeakShare *share = table_key(&peak->shares, row);
    measurement->lines.has_unplaced |= share->kind == HEAP_LINE_OWN_UNKNOWN;
    if (!heap_line_is_own(&(HeapLine){.kind = share->kind}))
        return;
    Cost *values =
        measure_own_line(measurement, interner_text(&peak->texts, share->own_file), share->own_line,
                         interner_text(&peak->texts, share->own_function));
    values[column] += *table_values(&peak->shares, row);
    values[LINE_IS_ESTIMATE] |= share->kind == HEAP_LINE_SHARED;
}

void measure_peak_end(PeakMeasuring *peak, Measurement *measurement)
{
    const int column =
        peak->processes.count > 0 ? measurement_add_quantity(measurement, PEAK_QUANTITY) : -1;
    PeakLines lines = {table_make(sizeof(StringId), 1), &peak->texts};
    for (uint32_t row = 0; column >= 0 && row < peak->shares.count; row++) {
        const PeakShare *share = table_key(&peak->shares, row);
        if (share->number != table_values(&peak->processes, share->process)[HIGHEST_NUMBER])
            continue;
        const Cost bytes = *table_values(&peak->shares, row);
        Cost *costs =
            measurement_add_function(measurement, interner_text(&peak->texts, share->function));
        costs[column] += bytes;
        costs[INCLUSIVE_COSTS + column] += bytes;
        measurement->totals[column] += bytes;
        *table_add_values(&lines.bytes, &share->place) += bytes;
        add_own_line(peak, row, measurement, column);
    }
    name_lines(measurement, &lines);
    table_free(&lines.bytes);
    table_free(&peak->processes);
    table_free(&peak->shares);
    interner_free(&peak->texts);
}
