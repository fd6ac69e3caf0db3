/* The data records, all in the last part. */
#include "model/data.h"
#include "render/export/callgrind_writer.h"

#include <inttypes.h>
#include <stdlib.h>

static void write_counts(FILE *out, const Cost *counts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        fprintf(out, " %" PRId64, counts[i]);
}

static void write_heap_object(CallgrindWriter *writer, uint32_t row)
{
    const DataObject *object = data_object(writer->profile, row);
    const Cost *values = table_values(&writer->profile->data.tables[DATA_OBJECTS], row);
    const uint32_t line =
        callgrind_define_heap_line(writer, (FunctionPlace){object->at.function, object->at.place});
    fprintf(writer->out, RECORD(DATA_HEAP) " %u %u", row + 1, line);
    callgrind_write_circumstances(writer, object->at.scope, object->at.context);
    write_counts(writer->out, values, OBJECT_UNREAD);
    fprintf(writer->out, " %" PRIu64 " %" PRIu64 " %" PRId64 "\n", object->smallest,
            object->largest, values[OBJECT_UNREAD]);
}

static void write_objects(CallgrindWriter *writer)
{
    const Profile *profile = writer->profile;
    FILE *out = writer->out;
    Table files = table_make(sizeof(StringId), 0);
    for (uint32_t row = 0; row < profile->data.tables[DATA_OBJECTS].count; row++) {
        const DataObject *object = data_object(profile, row);
        const char *name = profile_text(profile, object->name);
        if (object->kind == DATA_HEAP) {
            write_heap_object(writer, row);
        } else if (object->kind == DATA_GLOBAL) {
            const uint32_t known = files.count, file = table_add(&files, &object->file) + 1;
            if (file > known)
                fprintf(out, RECORD(DATA_FILE) " %u %s\n", file,
                        profile_text(profile, object->file));
            fprintf(out, RECORD(DATA_GLOBAL) " %u %u 0x%" PRIx64 " %" PRIu64 " %s\n", row + 1, file,
                    object->address, object->largest, name);
        } else if (object->kind == DATA_STACK) {
            fprintf(out, RECORD(DATA_STACK) " %u %" PRIu64 "\n", row + 1, object->address);
        } else {
            fprintf(out, RECORD(DATA_OTHER) " %u %s\n", row + 1, name);
        }
    }
    table_free(&files);
}

static void open_record(CallgrindWriter *writer, const char *name, const DataKey *key)
{
    const DataPlace *at = &key->at;
    uint32_t function = 0, line = 0;
    if (at->address != 0) {
        function = callgrind_define_function(writer, at->function);
        line = callgrind_define_line(writer, (FunctionPlace){at->function, at->place});
    }
    fprintf(writer->out, "%s %u", name, key->object + 1);
    callgrind_write_circumstances(writer, at->scope, at->context);
    fprintf(writer->out, " %u %u 0x%" PRIx64, function, line, at->address);
}

static void write_uses(CallgrindWriter *writer, const Table *uses)
{
    for (uint32_t row = 0; row < uses->count; row++) {
        const DataUse *use = table_key(uses, row);
        const Cost *values = table_values(uses, row);
        size_t count = USE_VALUES;
        while (count > 0 && values[count - 1] == 0)
            count--;
        open_record(writer, RECORD(DATA_USE), table_key(uses, row));
        fprintf(writer->out, " %u %" PRIu64 " %" PRIu64 " %" PRIu64 " %" PRId64, use->size,
                use->lowest, use->highest, use->stride, use->step);
        write_counts(writer->out, values, count);
        fputc('\n', writer->out);
    }
}

/* A record's runs ascend. Those of another part start a new one, and readers add them up. */
static void write_offsets(FILE *out, const Table *runs)
{
    for (uint32_t row = 0; row < runs->count;) {
        const DataOffsets *run = table_key(runs, row);
        const uint32_t object = run->object;
        fprintf(out, RECORD(DATA_OFFSETS) " %u", object + 1);
        for (int end = 0; row < runs->count; row++) {
            run = table_key(runs, row);
            if (run->object != object || run->first < end)
                break;
            if (run->first > end)
                fprintf(out, " 0*%d", run->first - end);
            fprintf(out, " %" PRId64 "*%d", *table_values(runs, row), run->length);
            end = run->first + run->length;
        }
        fputc('\n', out);
    }
}

static void write_writers(CallgrindWriter *writer, const Table *writers)
{
    for (uint32_t row = 0, line = 0; row < writers->count; row++) {
        const DataWriter *key = table_key(writers, row);
        if (key->line != line)
            fputs(RECORD(DATA_SHARED) "\n", writer->out);
        line = key->line;
        open_record(writer, RECORD(DATA_WRITER), table_key(writers, row));
        fprintf(writer->out, " %" PRIu64 " 0x%" PRIx64 " %" PRId64 "\n", key->offset, key->mask,
                *table_values(writers, row));
    }
}

void callgrind_write_data(CallgrindWriter *writer)
{
    const DataRecords *data = &writer->profile->data;
    if (data->line_size == 0)
        return;
    fprintf(writer->out, RECORD(DATA) " %u\n", data->line_size);
    write_objects(writer);
    write_offsets(writer->out, &data->tables[DATA_OFFSETS]);
    write_uses(writer, &data->tables[DATA_USES]);
    write_writers(writer, &data->tables[DATA_WRITERS]);
}
