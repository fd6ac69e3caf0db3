/* pprof's format: a gzipped protocol buffer, with a sample for each path and a value for each
 * event. A function's location has the function's id, and a mapping has its path's index. */
#include "analysis/trees/estimated.h"
#include "base/text.h"
#include "render/export/export.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* The field numbers of profile.proto. */
enum {
    PROFILE_SAMPLE_TYPE = 1,
    PROFILE_SAMPLE = 2,
    PROFILE_MAPPING = 3,
    PROFILE_LOCATION = 4,
    PROFILE_FUNCTION = 5,
    PROFILE_STRING = 6,
    PROFILE_COMMENT = 13,
    PROFILE_DEFAULT_TYPE = 14,
    TYPE_NAME = 1,
    TYPE_UNIT = 2,
    SAMPLE_LOCATIONS = 1,
    SAMPLE_VALUES = 2,
    MAPPING_ID = 1,
    MAPPING_FILE = 5,
    MAPPING_HAS_FUNCTIONS = 7,
    LOCATION_ID = 1,
    LOCATION_MAPPING = 2,
    LOCATION_LINE = 4,
    LINE_FUNCTION = 1,
    FUNCTION_ID = 1,
    FUNCTION_NAME = 2,
    FUNCTION_FILE = 4
};

enum {
    WIRE_NUMBER = 0,
    WIRE_BYTES = 2,
    GZIP_WINDOW_BITS = MAX_WBITS + 16,
    GZIP_MEMORY_LEVEL = 8
};

enum {
    MAX_FRAMES = 100000000
};

typedef ARRAY(unsigned char) Bytes;

typedef struct {
    FILE *out;
    z_stream gzip;
    const Profile *profile;
    Interner strings;
    Table mappings;            /* the ids written so far */
    Bytes top, message, inner; /* one for each level of nesting */
} Writer;

static void put_varint(Bytes *bytes, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        ARRAY_PUSH(*bytes, (unsigned char)(value | 0x80));
    ARRAY_PUSH(*bytes, (unsigned char)value);
}

static void put_number(Bytes *bytes, unsigned field, uint64_t value)
{
    put_varint(bytes, field << 3 | WIRE_NUMBER);
    put_varint(bytes, value);
}

static void put_bytes(Bytes *bytes, unsigned field, const unsigned char *data, size_t size)
{
    put_varint(bytes, field << 3 | WIRE_BYTES);
    put_varint(bytes, size);
    for (size_t i = 0; i < size; i++)
        ARRAY_PUSH(*bytes, data[i]);
}

/* Empties `content`. */
static void put_nested(Bytes *bytes, unsigned field, Bytes *content)
{
    put_bytes(bytes, field, content->items, content->count);
    content->count = 0;
}

static void compress_top(Writer *writer, int flush)
{
    unsigned char block[BUFSIZ];
    writer->gzip.next_in = writer->top.items;
    writer->gzip.avail_in = (uInt)writer->top.count;
    do {
        writer->gzip.next_out = block;
        writer->gzip.avail_out = sizeof block;
        deflate(&writer->gzip, flush);
        fwrite(block, 1, sizeof block - writer->gzip.avail_out, writer->out);
    } while (writer->gzip.avail_out == 0);
    writer->gzip.next_out = NULL;
    writer->top.count = 0;
}

static void end_message(Writer *writer, unsigned field)
{
    put_nested(&writer->top, field, &writer->message);
    if (writer->top.count >= BUFSIZ)
        compress_top(writer, Z_NO_FLUSH);
}

/* Its index in the string table, which gains it if it is new. */
static uint32_t string_index(Writer *writer, const char *text)
{
    char *inert = text_inert(text);
    const size_t known = writer->strings.strings.count;
    const uint32_t index = interner_add_text(&writer->strings, inert).index;
    if (index == known)
        put_bytes(&writer->top, PROFILE_STRING, (const unsigned char *)inert, strlen(inert));
    free(inert);
    return index;
}

static uint32_t name_index(Writer *writer, StringId name)
{
    return string_index(writer, profile_text(writer->profile, name));
}

static void write_header(Writer *writer, const Export *export)
{
    const Profile *profile = writer->profile;
    string_index(writer, "");
    for (size_t event = 0; event < profile->event_count; event++) {
        const char *name = profile_event_name(profile, event);
        put_number(&writer->message, TYPE_NAME, string_index(writer, name));
        put_number(&writer->message, TYPE_UNIT,
                   string_index(writer, strstr(name, "Bytes") != NULL ? "bytes" : "count"));
        end_message(writer, PROFILE_SAMPLE_TYPE);
    }
    put_number(&writer->top, PROFILE_DEFAULT_TYPE, string_index(writer, export->metric.name));
    if (export->estimated)
        put_number(&writer->top, PROFILE_COMMENT,
                   string_index(writer, "Warning: " ESTIMATED_TREE_TEXT));
    const char *note = profile_next_note(profile, NOTE_TREE, &(uint32_t){0});
    if (note != NULL)
        put_number(&writer->top, PROFILE_COMMENT, string_index(writer, note));
    uint32_t cursor = 0;
    for (const char *text; (text = profile_next_note(profile, NOTE_WARNING, &cursor)) != NULL;)
        put_number(&writer->top, PROFILE_COMMENT, string_index(writer, text));
}

static uint32_t mapping_id(Writer *writer, StringId object)
{
    const uint32_t id = name_index(writer, object), known = writer->mappings.count;
    if (table_add(&writer->mappings, &id) == known) {
        put_number(&writer->message, MAPPING_ID, id);
        put_number(&writer->message, MAPPING_FILE, id);
        put_number(&writer->message, MAPPING_HAS_FUNCTIONS, 1);
        end_message(writer, PROFILE_MAPPING);
    }
    return id;
}

static void write_function(Writer *writer, FunctionId function)
{
    const Function *names = profile_function(writer->profile, function);
    const uint32_t id = function.index + 1, mapping = mapping_id(writer, names->object);
    put_number(&writer->message, FUNCTION_ID, id);
    put_number(&writer->message, FUNCTION_NAME, name_index(writer, names->name));
    put_number(&writer->message, FUNCTION_FILE, name_index(writer, names->file));
    end_message(writer, PROFILE_FUNCTION);
    put_number(&writer->message, LOCATION_ID, id);
    put_number(&writer->message, LOCATION_MAPPING, mapping);
    put_number(&writer->inner, LINE_FUNCTION, id);
    put_nested(&writer->message, LOCATION_LINE, &writer->inner);
    end_message(writer, PROFILE_LOCATION);
}

static void write_sample(Writer *writer, const ContextTree *tree, uint32_t node)
{
    const Cost *costs = tree->nodes[node].self;
    if (!costs_any(costs, writer->profile->event_count))
        return;
    for (uint32_t at = node; at != CONTEXT_ROOT; at = tree->nodes[at].parent)
        put_varint(&writer->inner, tree->nodes[at].function.index + 1);
    put_nested(&writer->message, SAMPLE_LOCATIONS, &writer->inner);
    for (size_t event = 0; event < writer->profile->event_count; event++)
        put_varint(&writer->inner, (uint64_t)costs[event]);
    put_nested(&writer->message, SAMPLE_VALUES, &writer->inner);
    end_message(writer, PROFILE_SAMPLE);
}

static int64_t count_frames(const ContextTree *tree, size_t events)
{
    int64_t frames = 0;
    for (uint32_t node = 1; node < tree->count; node++)
        if (costs_any(tree->nodes[node].self, events))
            frames += tree->nodes[node].depth;
    return frames;
}

bool export_pprof(FILE *out, const Export *export, Error *error)
{
    Writer writer = {.out = out,
                     .profile = export->summary->profile,
                     .mappings = table_make(sizeof(uint32_t), 0)};
    if (profile_find_event(writer.profile, export->metric.name) == NO_EVENT)
        return FAIL(error, "pprof files hold the recorded events, and %s is a derived one",
                    export->metric.name);
    const int64_t frames = count_frames(export->paths, writer.profile->event_count);
    if (frames > MAX_FRAMES)
        return FAIL(
            error,
            "the stacks have %s frames in all, and the limit for pprof is %s. " SMALLER_EXPORT_TEXT,
            text_count(frames).text, text_count(MAX_FRAMES).text);
    if (deflateInit2(&writer.gzip, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW_BITS,
                     GZIP_MEMORY_LEVEL, Z_DEFAULT_STRATEGY) != Z_OK)
        memory_exhausted();
    write_header(&writer, export);
    for (uint32_t i = 0; i < export->summary->function_count; i++)
        write_function(&writer, (FunctionId){i});
    for (uint32_t node = 1; node < export->paths->count; node++)
        write_sample(&writer, export->paths, node);
    compress_top(&writer, Z_FINISH);
    deflateEnd(&writer.gzip);
    interner_free(&writer.strings);
    table_free(&writer.mappings);
    free(writer.top.items);
    free(writer.message.items);
    free(writer.inner.items);
    return true;
}
