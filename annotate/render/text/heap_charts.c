/* The heap as a whole: totals, live bytes over time, and block sizes. */
#include "base/text.h"
#include "render/text/heap.h"
#include "render/text/terminal.h"

#include <string.h>
#include <sys/param.h>

enum {
    CHART_WIDTH = 64,
    CHART_HEIGHT = 6,
    BAR_WIDTH = 40
};

static const char *plural(Cost count)
{
    return count == 1 ? "" : "s";
}

/* `amount` is blocks, then bytes. */
static void write_amount(FILE *out, const char *title, const Cost *amount)
{
    fprintf(out, "%-12s %15s bytes in %s block%s\n", title, text_count(amount[1]).text,
            text_count(amount[0]).text, plural(amount[0]));
}

static void write_share(FILE *out, const char *title, Cost count, const char *unit, Cost whole,
                        const char *of)
{
    fprintf(out, "%-12s %15s %s", title, text_count(count).text, unit);
    if (whole > 0)
        fprintf(out, ", %s of %s", text_percent(count, whole).text, of);
    fputc('\n', out);
}

static void write_totals(FILE *out, const HeapSummary *heap, const Summary *summary)
{
    const Cost *totals = heap->totals;
    terminal_heading(out, "Heap", "");
    write_amount(out, "Allocated", &totals[HEAP_BLOCKS]);
    write_amount(out, "At the peak", &totals[HEAP_PEAK_BLOCKS]);
    write_amount(out, "At exit", &totals[HEAP_LIVE_BLOCKS]);
    write_share(out, "Temporary", totals[HEAP_TEMPORARY], "blocks freed before the next allocation",
                totals[HEAP_BLOCKS], "all");
    write_share(out, "Allocator", heap_allocator_cost(totals), "instructions", summary->totals[0],
                "all");
    if (heap->processes > 1)
        fprintf(out,
                "The peak is the sum of the peaks of %u processes, which need not have "
                "coincided.\n",
                heap->processes);
}

/* Rounded up, so that anything above zero shows. */
static int scaled(Cost value, Cost most, int size)
{
    return value <= 0 ? 0 : 1 + (int)((double)(value - 1) / (double)most * size * 0.999999);
}

static Cost column_bytes(const HeapTimeline *timeline, uint32_t column)
{
    const uint32_t first = column * timeline->count / CHART_WIDTH;
    Cost most = timeline->bytes[first];
    for (uint32_t i = first; i < (column + 1) * timeline->count / CHART_WIDTH; i++)
        most = MAX(most, timeline->bytes[i]);
    return most;
}

static void write_timeline(FILE *out, const HeapSummary *heap)
{
    const HeapTimeline *timeline = &heap->timeline;
    if (timeline->peak_bytes == 0)
        return;
    terminal_heading(out, "Live bytes over instructions, in the ",
                     heap->processes > 1 ? "process with the highest peak" : "whole process");
    for (int level = CHART_HEIGHT; level > 0; level--) {
        char row[CHART_WIDTH + 1] = {0};
        int length = 0;
        for (uint32_t column = 0; column < CHART_WIDTH; column++) {
            const Cost bytes = column_bytes(timeline, column);
            const bool filled = scaled(bytes, timeline->peak_bytes, CHART_HEIGHT) >= level;
            row[column] = filled ? '#' : ' ';
            length = filled ? (int)column + 1 : length;
        }
        fprintf(out, "%15s |%.*s\n",
                level == CHART_HEIGHT ? text_count(timeline->peak_bytes).text : "", length, row);
    }
    char axis[CHART_WIDTH + 1] = {0};
    fprintf(out, "%15s +%s\n", "0", (char *)memset(axis, '-', CHART_WIDTH));
    fprintf(out, "%17s0%*s\n", "", CHART_WIDTH - 1,
            text_count(timeline->step * timeline->count).text);
    fprintf(out, "%17sThe peak came after %s instructions.\n", "",
            text_count(timeline->peak_time).text);
}

static void write_sizes(FILE *out, const Cost *totals)
{
    const Cost *sizes = &totals[HEAP_SIZES];
    Cost most = 0;
    for (size_t i = 0; i < CGPROF_HEAP_SIZE_CLASSES; i++)
        most = MAX(most, sizes[i]);
    if (most == 0)
        return;
    terminal_heading(out, "Blocks by size in bytes", "");
    char bar[BAR_WIDTH + 1] = {0};
    memset(bar, '#', BAR_WIDTH);
    for (size_t i = 0; i < CGPROF_HEAP_SIZE_CLASSES; i++) {
        const bool is_last = i + 1 == CGPROF_HEAP_SIZE_CLASSES;
        if (sizes[i] != 0)
            fprintf(out, "%5s %9s %15s %6s  %.*s\n", is_last ? "over" : "up to",
                    text_count(heap_size_limit(i - is_last)).text, text_count(sizes[i]).text,
                    text_percent(sizes[i], totals[HEAP_BLOCKS]).text,
                    scaled(sizes[i], most, BAR_WIDTH), bar);
    }
}

void render_heap_overview(FILE *out, const HeapSummary *heap, const Summary *summary)
{
    write_totals(out, heap, summary);
    write_timeline(out, heap);
    write_sizes(out, heap->totals);
}
