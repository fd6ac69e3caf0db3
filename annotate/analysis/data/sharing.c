/* Tells false sharing from true. A writer shares truly if other threads write one of its bytes at
 * least a tenth as often as it does, so one store that sets a counter up changes nothing. A line
 * can have both kinds. Each kind's contended writes are those beyond its busiest thread's. */
#include "analysis/data/steps.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    MASK_BITS = 64,
    MAX_SIDES = 256
};

typedef struct {
    const DataWriter *key;
    Cost writes;
    uint32_t thread;
    SharingKind kind;
} Writer;

typedef struct {
    Writer *items;
    size_t count;
} SharedLine;

static int compare_threads(const void *a, const void *b)
{
    const Writer *left = a, *right = b;
    return left->thread != right->thread ? COMPARE(left->thread, right->thread)
                                         : COMPARE(left->key, right->key);
}

static size_t end_of_thread(SharedLine line, size_t first)
{
    size_t end = first;
    while (end < line.count && line.items[end].thread == line.items[first].thread)
        end++;
    return end;
}

static void count_bytes(const Writer *writers, size_t count, Cost writes[MASK_BITS])
{
    for (size_t i = 0; i < count; i++)
        for (int bit = 0; bit < MASK_BITS; bit++)
            writes[bit] += (writers[i].key->mask >> bit & 1) != 0 ? writers[i].writes : 0;
}

static void classify(SharedLine line)
{
    Cost all[MASK_BITS] = {0};
    count_bytes(line.items, line.count, all);
    for (size_t first = 0, end = 0; first < line.count; first = end) {
        Cost own[MASK_BITS] = {0};
        end = end_of_thread(line, first);
        count_bytes(line.items + first, end - first, own);
        for (Writer *writer = line.items + first; writer < line.items + end; writer++)
            for (int bit = 0; bit < MASK_BITS; bit++)
                if ((writer->key->mask >> bit & 1) != 0 &&
                    all[bit] - own[bit] > writer->writes / 10)
                    writer->kind = SHARING_TRUE;
    }
}

static Cost contended_writes(SharedLine line, SharingKind kind)
{
    Cost all = 0, busiest = 0;
    for (size_t first = 0, end = 0; first < line.count; first = end) {
        Cost own = 0;
        end = end_of_thread(line, first);
        for (size_t i = first; i < end; i++)
            own += line.items[i].kind == kind ? line.items[i].writes : 0;
        all += own;
        busiest = MAX(busiest, own);
    }
    return all - busiest;
}

/* Such as "a", "[3].count" or "+24". */
static void write_field(FILE *out, DataBuild *build, const DataWriter *key, bool ask, bool follows)
{
    const DataObject *object = data_object(build->profile, key->object);
    const DataType *type = ask ? data_typing_of_object(build->typing, key->object) : NULL;
    if (type == NULL) {
        fprintf(out, "+%" PRIu64,
                object->kind <= DATA_GLOBAL
                    ? key->offset
                    : (uint64_t)__builtin_ctzll(key->mask | 1ULL << (MASK_BITS - 1)));
        return;
    }
    const size_t field = data_type_field_at(type, data_type_offset(type, key->offset));
    const bool is_array = !type->is_open_ended && object->largest > type->size;
    if (is_array)
        fprintf(out, "[%" PRIu64 "]", key->offset / type->size);
    if (field < type->fields.count)
        fprintf(out, "%s%s", is_array || follows ? "." : "", type->fields.items[field].name);
}

static const char *describe(DataBuild *build, const DataWriter *key, bool ask)
{
    const ObjectSummary *object = &build->data->objects.items[build->owners[key->object]];
    MemoryStream text;
    FILE *out = memory_stream_open(&text);
    if (object->kind != DATA_HEAP)
        fputs(object->name, out);
    write_field(out, build, key, ask && build->typing != NULL, object->kind != DATA_HEAP);
    if (ftell(out) == 0)
        fprintf(out, "the block of %s", object->name);
    return data_keep_text(build->data, memory_stream_close(&text));
}

static void add_side(Sharing *sharing, SharingSide side)
{
    for (size_t i = 0; i < sharing->sides.count; i++) {
        SharingSide *known = &sharing->sides.items[i];
        if (known->what == side.what && known->thread == side.thread &&
            memcmp(&known->line, &side.line, sizeof side.line) == 0) {
            known->writes += side.writes;
            return;
        }
    }
    if (sharing->sides.count < MAX_SIDES || side.writes >= LEAST_CONTENDED_WRITES)
        ARRAY_PUSH(sharing->sides, side);
}

/* Each object on the line gets all of its sides. */
static void charge_line(DataBuild *build, SharedLine line, SharingKind kind)
{
    const Cost contended = contended_writes(line, kind);
    Table objects = table_make(sizeof(uint32_t), 1);
    for (size_t i = 0; contended > 0 && i < line.count; i++)
        if (line.items[i].kind == kind && line.items[i].writes >= contended / 100)
            *table_add_values(&objects, &build->owners[line.items[i].key->object]) +=
                line.items[i].writes;
    uint32_t *ranked = table_rows_by_value(&objects, 0);
    for (uint32_t rank = 0; rank < MIN(objects.count, MASK_BITS); rank++) {
        const uint32_t *owner = table_key(&objects, ranked[rank]);
        Sharing *sharing = &build->data->objects.items[*owner].sharing[kind];
        sharing->lines++;
        sharing->contended += contended;
        sharing->led += rank == 0 ? contended : 0;
        for (const Writer *writer = line.items; writer < line.items + line.count; writer++)
            if (writer->kind == kind)
                add_side(sharing,
                         (SharingSide){describe(build, writer->key,
                                                sharing->contended >= LEAST_CONTENDED_WRITES / 10),
                                       data_places_access_line(&build->places, &writer->key->at),
                                       writer->thread, writer->writes});
    }
    free(ranked);
    table_free(&objects);
}

static int compare_sides(const void *a, const void *b)
{
    const SharingSide *left = a, *right = b;
    const int orders[] = {COMPARE(right->writes, left->writes),
                          COMPARE(left->thread, right->thread), strcmp(left->what, right->what)};
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (orders[i] != 0)
            return orders[i];
    return memcmp(&left->line, &right->line, sizeof left->line);
}

/* The filters keep a line with all its sides, if they keep one of them. */
void data_add_sharing(DataBuild *build)
{
    const Table *table = &build->profile->data.tables[DATA_WRITERS];
    Writer *writers = memory_zeroed(table->count, sizeof *writers);
    for (uint32_t row = 0; row < table->count;) {
        SharedLine line = {writers, 0};
        bool is_kept = false;
        const DataWriter *first = table_key(table, row), *key;
        for (; row < table->count && (key = table_key(table, row))->line == first->line; row++) {
            writers[line.count++] =
                (Writer){key, *table_values(table, row),
                         profile_scope(build->profile, key->at.scope)->thread, SHARING_FALSE};
            is_kept |= data_places_keep(&build->places, &key->at);
        }
        qsort(writers, line.count, sizeof *writers, compare_threads);
        classify(line);
        for (SharingKind kind = 0; is_kept && kind < SHARING_KINDS; kind++)
            charge_line(build, line, kind);
    }
    free(writers);
    for (size_t i = 0; i < build->data->objects.count; i++) {
        for (SharingKind kind = 0; kind < SHARING_KINDS; kind++) {
            const Sharing *sharing = &build->data->objects.items[i].sharing[kind];
            if (sharing->sides.count > 0)
                qsort(sharing->sides.items, sharing->sides.count, sizeof(SharingSide),
                      compare_sides);
        }
    }
}
