/* Turns an object's figures into sentences. docs/data.md lists each rule and its thresholds. */
#include "analysis/data/steps.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/param.h>

enum {
    /* Misses matter if they are this many, this share of all, and one in this many instructions.
     * With the cycle model, their stalls need that share of all, and this one of the cycles. */
    LEAST_MISSES = 10000,
    LEAST_MISS_PERCENT = 5,
    INSTRUCTIONS_PER_MISS = 1000,
    LEAST_STALL_PERCENT = 1,
    /* A contended write costs far more than a miss of D1. */
    INSTRUCTIONS_PER_CONTENDED_WRITE = 5000,
    FAR_LINES = 4, /* a step of this many lines or elements is no walk along an array */
    ALIASING_STEP = 512,
    MAX_NAMED_FIELDS = 4,
    MAX_SUBJECT = 40 /* a longer name loses its template arguments */
};

typedef struct {
    DataBuild *build;
    ObjectSummary *object;
    const LayoutSummary *layout; /* the one with most misses, or NULL */
    const char *subject;
    Table walks;       /* Walk -> WALK_VALUES */
    MemoryStream text; /* of the finding being written */
} Judge;

/* A function's instructions that miss in one field at one distance, as an unrolled loop's do. */
typedef struct {
    int64_t step;
    uint64_t offset; /* within the element */
    FunctionId function;
    uint32_t context;
} Walk;

enum {
    WALK_COPIES,
    WALK_FIRST, /* the lowest and highest offset at which one of them starts */
    WALK_LAST,
    WALK_VALUES
};

/* The uses of one kind. */
typedef struct {
    Cost values[USE_VALUES];
    const DataUse *top; /* the one with most misses */
    Cost top_misses;
} Pattern;

static double share(Cost part, Cost whole)
{
    return whole > 0 ? 100 * (double)part / (double)whole : 0;
}

static bool matters(const Judge *judge, const Cost *values)
{
    const DataSummary *data = judge->build->data;
    const Cost misses = use_misses(values);
    if (misses < LEAST_MISSES)
        return false;
    if (data->has_stalls)
        return share(values[USE_STALLS], data->totals[USE_STALLS]) >= LEAST_MISS_PERCENT &&
               share(values[USE_STALLS], data_run_total(judge->build, "Cycles")) >=
                   LEAST_STALL_PERCENT;
    return share(misses, use_misses(data->totals)) >= LEAST_MISS_PERCENT &&
           misses >= data_run_total(judge->build, "Ir") / INSTRUCTIONS_PER_MISS;
}

static FILE *begin(Judge *judge, const char *subject)
{
    FILE *out = memory_stream_open(&judge->text);
    const size_t length = strlen(subject) > MAX_SUBJECT ? strcspn(subject, "<") : strlen(subject);
    fprintf(out, "`%.*s%s`: ", (int)length, subject, subject[length] != '\0' ? "<...>" : "");
    return out;
}

__attribute__((format(printf, 3, 4))) static void conclude(Judge *judge, const char *kind,
                                                           const char *advice, ...)
{
    DataSummary *data = judge->build->data;
    fputc('.', judge->text.out);
    Finding finding = {kind, .text = data_keep_text(data, memory_stream_close(&judge->text))};
    va_list arguments;
    va_start(arguments, advice);
    vfprintf(memory_stream_open(&judge->text), advice, arguments);
    va_end(arguments);
    finding.advice = data_keep_text(data, memory_stream_close(&judge->text));
    ARRAY_PUSH(judge->object->findings, finding);
}

static void write_line(const Judge *judge, const char *before, CodeLine line)
{
    char *name = code_line_name(judge->build->profile, line);
    fprintf(judge->text.out, "%s%s", before, name);
    free(name);
}

static void write_place(const Judge *judge, const char *before, const DataUse *use)
{
    write_line(judge, before, data_places_access_line(&judge->build->places, &use->at));
}

static void write_line_use(const Judge *judge, const Cost *values)
{
    const uint32_t size = judge->build->data->line_size;
    fprintf(judge->text.out, "%.0f of each %u bytes fetched are used",
            share(values[USE_USED], values[USE_FETCHED]) * size / 100, size);
}

static bool wastes_lines(const Cost *values)
{
    return values[USE_FETCHED] > 0 && share(values[USE_USED], values[USE_FETCHED]) <= 50;
}

static Walk walk_of(const Judge *judge, const DataUse *use)
{
    return (Walk){use->step, judge->layout != NULL ? use->lowest % judge->layout->size : 0,
                  use->at.function, use->at.context};
}

static void find_walks(Judge *judge)
{
    Table starts = table_make(2 * sizeof(uint64_t), 0); /* a walk's row and an offset */
    for (size_t i = 0; i < judge->object->uses.count; i++) {
        const DataUse *use =
            table_key(&judge->build->profile->data.tables[DATA_USES], judge->object->uses.items[i]);
        const Walk key = walk_of(judge, use);
        const uint32_t row = table_add(&judge->walks, &key), known = starts.count;
        if (table_add(&starts, (const uint64_t[]){row, use->lowest}) < known)
            continue;
        int64_t *walk = table_values(&judge->walks, row);
        const int64_t start = (int64_t)use->lowest;
        walk[WALK_FIRST] = walk[WALK_COPIES]++ == 0 ? start : MIN(walk[WALK_FIRST], start);
        walk[WALK_LAST] = MAX(walk[WALK_LAST], start);
    }
    table_free(&starts);
}

/* The source's step. Each of N unrolled copies takes N steps at once. */
static uint64_t step_of(const Judge *judge, const DataUse *use)
{
    const Walk key = walk_of(judge, use);
    const int64_t *walk = table_values(&judge->walks, table_find(&judge->walks, &key));
    const uint64_t step = cost_size(use->step), single = step / (uint64_t)walk[WALK_COPIES];
    return (uint64_t)(walk[WALK_LAST] - walk[WALK_FIRST]) == step - single ? single : step;
}

static bool steps_far(const Judge *judge, const DataUse *use)
{
    const uint64_t element = judge->layout != NULL ? judge->layout->size : 0;
    return step_of(judge, use) / FAR_LINES >= MAX(judge->build->data->line_size, element);
}

static bool is_regular(const Cost *values)
{
    return 2 * values[USE_REGULAR] >= use_misses(values);
}

typedef bool UseTest(const Judge *judge, const DataUse *use, const Cost *values);

static bool is_conflicting(const Judge *judge, const DataUse *use, const Cost *values)
{
    (void)judge;
    return use->size != 0 && 2 * values[USE_CONFLICT] >= use_misses(values);
}

static bool is_striding(const Judge *judge, const DataUse *use, const Cost *values)
{
    return steps_far(judge, use) && is_regular(values) && !is_conflicting(judge, use, values);
}

static bool is_scattered(const Judge *judge, const DataUse *use, const Cost *values)
{
    return use->size != 0 && 4 * values[USE_REGULAR] < use_misses(values) &&
           !is_conflicting(judge, use, values) &&
           cost_size(use->step) >= (uint64_t)FAR_LINES * judge->build->data->line_size;
}

/* Whether the uses that pass matter, and have a quarter of the object's misses. */
static bool find_pattern(const Judge *judge, UseTest *test, Pattern *pattern)
{
    const Table *uses = &judge->build->profile->data.tables[DATA_USES];
    *pattern = (Pattern){0};
    for (size_t i = 0; i < judge->object->uses.count; i++) {
        const DataUse *use = table_key(uses, judge->object->uses.items[i]);
        const Cost *values = table_values(uses, judge->object->uses.items[i]);
        if (!test(judge, use, values))
            continue;
        use_values_add(pattern->values, values);
        if (use_misses(values) > pattern->top_misses) {
            pattern->top = use;
            pattern->top_misses = use_misses(values);
        }
    }
    return pattern->top != NULL && matters(judge, pattern->values) &&
           4 * use_misses(pattern->values) >= use_misses(judge->object->values);
}

static bool find_conflicts(Judge *judge)
{
    const Cost *values = judge->object->values;
    const uint32_t line = judge->build->data->line_size;
    Pattern pattern;
    if (!find_pattern(judge, is_conflicting, &pattern))
        return false;
    const uint64_t step = step_of(judge, pattern.top);
    FILE *out = begin(judge, judge->subject);
    fprintf(out, "%.0f%% of its misses are conflicts, which a cache of this size need not have",
            share(values[USE_CONFLICT], use_misses(values)));
    if (step != 0 && step % ALIASING_STEP == 0 && is_regular(pattern.values)) {
        write_place(judge, "; the code at ", pattern.top);
        fprintf(out, " steps by %s bytes, and so keeps to few of its sets",
                text_count((Cost)step).text);
        conclude(judge, "conflict", "Pad each row by %u bytes.", line);
    } else {
        write_place(judge, ", as at ", pattern.top);
        conclude(judge, "conflict",
                 "Shift the data that is used together there by %u bytes against each other.",
                 line);
    }
    return true;
}

static bool find_stride(Judge *judge)
{
    Pattern pattern;
    if (!find_pattern(judge, is_striding, &pattern) || !wastes_lines(pattern.values))
        return false;
    FILE *out = begin(judge, judge->subject);
    write_place(judge, "the code at ", pattern.top);
    fprintf(out, " steps by %s bytes; such walks have %.0f%% of its misses, and ",
            text_count((Cost)step_of(judge, pattern.top)).text,
            share(use_misses(pattern.values), use_misses(judge->object->values)));
    write_line_use(judge, pattern.values);
    conclude(judge, "stride",
             "Swap the loops so that the inner one walks along memory, transpose the data, or work "
             "in tiles.");
    return true;
}

/* The busiest field that points to the layout's own type. */
static const FieldSummary *find_link(const LayoutSummary *layout)
{
    const FieldSummary *link = NULL;
    for (size_t i = 0; layout != NULL && layout->type != NULL && i < layout->fields.count; i++) {
        const FieldSummary *field = &layout->fields.items[i];
        if (field->is_hot && text_starts_with(field->type, layout->type->name) &&
            strcmp(field->type + strlen(layout->type->name), " *") == 0 &&
            (link == NULL || field->reach > link->reach))
            link = field;
    }
    return link;
}

/* As std::map's, whose fields the user cannot move. The C++ library has reserved names for them. */
static bool is_container_node(const LayoutSummary *layout)
{
    return layout != NULL && layout->type != NULL && layout->type->name[0] == '_' &&
           memmem(layout->type->name, strcspn(layout->type->name, "<"), "_node", strlen("_node")) !=
               NULL;
}

static void find_scatter(Judge *judge)
{
    Pattern pattern;
    if (!find_pattern(judge, is_scattered, &pattern) ||
        2 * pattern.values[USE_COLD] >= use_misses(pattern.values))
        return;
    const FieldSummary *link = find_link(judge->layout);
    FILE *out = begin(judge, judge->subject);
    fprintf(out, "%.0f%% of its misses jump about, which no prefetcher can follow",
            share(use_misses(pattern.values) - pattern.values[USE_REGULAR],
                  use_misses(judge->object->values)));
    write_place(judge, ", as at ", pattern.top);
    if (is_container_node(judge->layout)) {
        conclude(judge, "pointer-chase",
                 "Use a container without nodes: a vector, sorted if it is searched, or a flat "
                 "hash table.");
    } else if (link != NULL) {
        fprintf(out, "; the pointer `%s` is hot", link->name);
        conclude(judge, "pointer-chase",
                 "Keep the nodes in an array, in the order in which they are visited.");
    } else {
        conclude(
            judge, "scattered",
            "Visit it in the order of memory, make it smaller, or prefetch a few steps ahead.");
    }
}

typedef struct {
    size_t count;
    uint64_t bytes, lines; /* that they take, and that they lie in if the element starts a line */
    Cost accesses;
} HotFields;

static HotFields sum_hot_fields(const LayoutSummary *layout, uint32_t line_size)
{
    HotFields hot = {0};
    uint64_t next_line = 0;
    for (size_t i = 0; i < layout->fields.count; i++) {
        const FieldSummary *field = &layout->fields.items[i];
        if (!field->is_hot)
            continue;
        const uint64_t end = howmany(field->offset + field->size, line_size);
        hot.count++;
        hot.bytes += field->size;
        hot.accesses += use_accesses(field->values);
        hot.lines += end - MAX(next_line, field->offset / line_size);
        next_line = end;
    }
    return hot;
}

static void write_hot_fields(FILE *out, const LayoutSummary *layout, size_t count)
{
    const size_t named = count > MAX_NAMED_FIELDS ? MAX_NAMED_FIELDS - 1 : count;
    for (size_t i = 0, written = 0; i < layout->fields.count && written < named; i++) {
        if (!layout->fields.items[i].is_hot)
            continue;
        fprintf(out, "%s`%s`",
                written == 0           ? ""
                : written + 1 == count ? " and "
                                       : ", ",
                layout->fields.items[i].name);
        written++;
    }
    if (named < count)
        fprintf(out, " and %zu more fields", count - named);
}

/* Filling memory once is no pattern of use. */
static bool is_setting_up(const Cost *values)
{
    return 2 * MIN(values[USE_COLD], values[USE_WRITE_MISSES]) >= use_misses(values);
}

static bool find_cold_fields(Judge *judge, const LayoutSummary *layout)
{
    const uint32_t line = judge->build->data->line_size;
    const HotFields hot = sum_hot_fields(layout, line);
    /* Pointers show only the instructions that miss, and so not all the fields in use. */
    if (layout->source == LAYOUT_OF_POINTERS || is_container_node(layout) || hot.count == 0 ||
        hot.bytes > layout->size / 2 || (layout->type != NULL && layout->type->is_open_ended) ||
        !wastes_lines(layout->values) || !matters(judge, layout->values) ||
        is_setting_up(layout->values) ||
        2 * use_misses(layout->spread) > use_misses(layout->values))
        return false;
    FILE *out = begin(judge, layout->type != NULL ? layout->type->name : judge->object->name);
    write_line_use(judge, layout->values);
    fputs("; ", out);
    write_hot_fields(out, layout, hot.count);
    if (layout->type == NULL)
        fprintf(out, " of each %s bytes", text_count((Cost)layout->size).text);
    fprintf(out, " take%s %.0f%% of the accesses to single fields", hot.count == 1 ? "s" : "",
            share(hot.accesses, use_accesses(layout->values) - use_accesses(layout->spread)));
    if (hot.lines > howmany(hot.bytes, line)) {
        fprintf(out, ", and lie in %" PRIu64 " cache lines", hot.lines);
        conclude(judge, "cold-fields",
                 "Put these %" PRIu64
                 " bytes next to each other, or move the other fields to a struct of their own.",
                 hot.bytes);
    } else {
        conclude(judge, "cold-fields",
                 "Keep these %" PRIu64 " bytes in an array of their own, apart from the other %s.",
                 hot.bytes, text_count((Cost)(layout->size - hot.bytes)).text);
    }
    return true;
}

static void find_unread(Judge *judge)
{
    const ObjectSummary *object = judge->object;
    const Cost unread = object->blocks[OBJECT_UNREAD], bytes = object->blocks[OBJECT_BYTES];
    /* Bytes that were never written either cost no misses. */
    if (share(unread, bytes) < 50 || unread > bytes || is_setting_up(object->values) ||
        2 * object->values[USE_WRITE_MISSES] < use_misses(object->values) ||
        object->values[USE_USED] / 2 < bytes - unread)
        return;
    fprintf(begin(judge, judge->subject),
            "%.0f%% of its %s bytes are never read, and writes have %.0f%% of its misses",
            share(unread, bytes), text_count(bytes).text,
            share(object->values[USE_WRITE_MISSES], use_misses(object->values)));
    conclude(judge, "never-read", "Allocate less, or do not fill it in advance.");
}

static void write_side(const Judge *judge, const SharingSide *side)
{
    fprintf(judge->text.out, "thread %u writes `%s`", side->thread, side->what);
    fprintf(judge->text.out, " %s times", text_count(side->writes).text);
    write_line(judge, " at ", side->line);
}

static void find_sharing(Judge *judge, SharingKind kind)
{
    const Sharing *sharing = &judge->object->sharing[kind];
    const SharingSide *first = sharing->sides.items;
    size_t other = 1;
    while (other < sharing->sides.count && first[other].thread == first->thread)
        other++;
    /* A line that changes hands a few times is how threads pass work on. */
    if (sharing->led < LEAST_CONTENDED_WRITES || other >= sharing->sides.count ||
        sharing->led < data_run_total(judge->build, "Ir") / INSTRUCTIONS_PER_CONTENDED_WRITE ||
        sharing->contended / sharing->lines < LEAST_CONTENDED_WRITES / 10)
        return;
    FILE *out = begin(judge, judge->subject);
    fprintf(out, "%s sharing of %s cache line%s; ", kind == SHARING_FALSE ? "false" : "true",
            text_count(sharing->lines).text, sharing->lines == 1 ? "" : "s");
    write_side(judge, first);
    fputs(", and ", out);
    write_side(judge, &first[other]);
    if (kind == SHARING_FALSE)
        conclude(judge, "false-sharing",
                 "Give each thread's data a line of its own: align it to %u bytes.",
                 judge->build->data->line_size);
    else
        conclude(judge, "true-sharing",
                 "Let each thread work on a copy, and combine them less often.");
}

static void explain_misses(Judge *judge)
{
    find_walks(judge);
    const bool has_conflicts = find_conflicts(judge), has_stride = find_stride(judge);
    find_scatter(judge);
    /* Such a walk wastes its lines whatever the fields. */
    if (has_conflicts || has_stride)
        return;
    bool has_cold_fields = false;
    for (size_t i = 0; i < judge->object->layouts.count; i++)
        has_cold_fields |= find_cold_fields(judge, &judge->object->layouts.items[i]);
    if (!has_cold_fields)
        find_unread(judge);
}

void data_add_findings(DataBuild *build, ObjectSummary *object)
{
    Judge judge = {build, object, object->layouts.items, object->name,
                   .walks = table_make(sizeof(Walk), WALK_VALUES)};
    if (data_object_type(object) != NULL && judge.layout->fields.count > 0 &&
        object->kind == DATA_HEAP)
        judge.subject = judge.layout->type->name;
    for (SharingKind kind = 0; kind < SHARING_KINDS; kind++)
        find_sharing(&judge, kind);
    if (object->kind <= DATA_GLOBAL && matters(&judge, object->values))
        explain_misses(&judge);
    table_free(&judge.walks);
}
