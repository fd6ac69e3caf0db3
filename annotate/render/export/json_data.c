/* Streams a data summary as JSON, with one object on each line. */
#include "render/export/json_data.h"

#include <sys/param.h>

static void write_cost(Json *json, const DataSummary *data, const char *key, const Cost *values)
{
    json_object(json, key);
    for (UseValue i = 0; i < USE_VALUES; i++)
        if (use_value_event(i) != NULL && (i != USE_STALLS || data->has_stalls))
            json_integer(json, use_value_event(i), values[i]);
    json_end(json);
}

static void write_figures(Json *json, const DataSummary *data, const Cost *values)
{
    write_cost(json, data, "cost", values);
    json_integer(json, "fetched_bytes", values[USE_FETCHED]);
    json_integer(json, "used_bytes", values[USE_USED]);
    json_object(json, "causes");
    json_integer(json, "cold", values[USE_COLD]);
    json_integer(json, "capacity", values[USE_CAPACITY]);
    json_integer(json, "conflict", values[USE_CONFLICT]);
    json_end(json);
}

static void write_optional(Json *json, const char *key, const char *text)
{
    if (text == NULL)
        json_null(json, key);
    else
        json_string(json, key, text);
}

static void write_code_line(Json *json, const DataSummary *data, CodeLine line)
{
    json_string(json, "file", profile_text(data->summary->profile, line.file));
    json_integer(json, "line", line.line);
    json_string(json, "function", profile_text(data->summary->profile, line.function));
}

static void write_fields(Json *json, const DataSummary *data, const LayoutSummary *layout)
{
    json_array(json, "fields");
    for (size_t i = 0; layout != NULL && i < layout->fields.count; i++) {
        const FieldSummary *field = &layout->fields.items[i];
        json_object(json, NULL);
        json_string(json, "name", field->name);
        json_integer(json, "offset", (int64_t)field->offset);
        json_integer(json, "size", (int64_t)field->size);
        json_string(json, "type", field->type);
        json_string(json, "heat", field->is_hot ? "hot" : field->reach > 0 ? "used" : "cold");
        write_cost(json, data, "cost", field->values);
        json_end(json);
    }
    json_end(json);
}

static void write_layouts(Json *json, const DataSummary *data, const ObjectSummary *object)
{
    static const char *const sources[] = {"blocks", "pointers", "stride"};
    json_array(json, "layouts");
    for (size_t i = 0; i < object->layouts.count; i++) {
        const LayoutSummary *layout = &object->layouts.items[i];
        json_object(json, NULL);
        write_optional(json, "type", layout->type != NULL ? layout->type->name : NULL);
        json_string(json, "source", sources[layout->source]);
        json_integer(json, "size", (int64_t)layout->size);
        write_figures(json, data, layout->values);
        write_cost(json, data, "no_field", layout->spread);
        write_fields(json, data, layout);
        json_end(json);
    }
    json_end(json);
}

static void write_sharing(Json *json, const DataSummary *data, const ObjectSummary *object)
{
    json_array(json, "sharing");
    for (SharingKind kind = 0; kind < SHARING_KINDS; kind++) {
        const Sharing *sharing = &object->sharing[kind];
        if (sharing->lines == 0)
            continue;
        json_object(json, NULL);
        json_string(json, "kind", kind == SHARING_FALSE ? "false" : "true");
        json_integer(json, "cache_lines", sharing->lines);
        json_integer(json, "contended_writes", sharing->contended);
        json_array(json, "sides");
        for (size_t i = 0; i < sharing->sides.count; i++) {
            const SharingSide *side = &sharing->sides.items[i];
            json_object(json, NULL);
            json_integer(json, "thread", side->thread);
            json_string(json, "field", side->what);
            write_code_line(json, data, side->line);
            json_integer(json, "writes", side->writes);
            json_end(json);
        }
        json_end(json);
        json_end(json);
    }
    json_end(json);
}

static void write_findings(Json *json, const ObjectSummary *object)
{
    json_array(json, "findings");
    for (size_t i = 0; i < object->findings.count; i++) {
        json_object(json, NULL);
        json_string(json, "kind", object->findings.items[i].kind);
        json_string(json, "text", object->findings.items[i].text);
        json_string(json, "advice", object->findings.items[i].advice);
        json_end(json);
    }
    json_end(json);
}

static void write_identity(Json *json, const DataSummary *data, const ObjectSummary *object)
{
    json_string(json, "kind", data_kind_name(object->kind));
    json_string(json, "name", object->name);
    if (object->kind == DATA_HEAP) {
        write_code_line(json, data, object->line);
        json_integer(json, "blocks", object->blocks[OBJECT_BLOCKS]);
        json_integer(json, "bytes", object->blocks[OBJECT_BYTES]);
        json_integer(json, "unread_bytes", object->blocks[OBJECT_UNREAD]);
    } else {
        json_string(json, "file",
                    object->declared.file != NULL
                        ? object->declared.file
                        : profile_text(data->summary->profile, UNKNOWN_NAME));
        json_integer(json, "line", object->declared.line);
    }
    if (object->kind == DATA_GLOBAL) {
        json_string(json, "binary", profile_text(data->summary->profile, object->file));
        json_integer(json, "bytes", (int64_t)object->largest);
    }
    write_optional(json, "type", data_object_type(object));
}

static void write_object(Json *json, const DataSummary *data, const ObjectSummary *object,
                         size_t most)
{
    json_break(json);
    json_object(json, NULL);
    write_identity(json, data, object);
    write_figures(json, data, object->values);
    json_bool(json, "false_sharing", data_object_is_falsely_shared(object));
    write_findings(json, object);
    write_fields(json, data, object->layouts.items);
    write_layouts(json, data, object);
    json_array(json, "lines");
    for (size_t i = 0; i < MIN(most, object->lines.count); i++) {
        json_object(json, NULL);
        write_code_line(json, data, object->lines.items[i].line);
        write_figures(json, data, object->lines.items[i].values);
        json_end(json);
    }
    json_end(json);
    write_sharing(json, data, object);
    if (object->offsets.count > 0)
        json_integers(json, "offset_counts", object->offsets.items, object->offsets.count);
    json_end(json);
}

void render_json_data(Json *json, const DataSummary *data, size_t most)
{
    if (data->line_size == 0)
        return;
    json_object(json, "data");
    json_integer(json, "line_size", data->line_size);
    write_figures(json, data, data->totals);
    json_integer(json, "named_misses", data->named);
    json_integer(json, "typed_misses", data->typed);
    json_strings(json, "warnings", data->warnings.items, data->warnings.count);
    json_integer(json, "object_count", (int64_t)data->objects.count);
    json_array(json, "objects");
    for (size_t i = 0; i < data->objects.count; i++)
        if (i < most || data->objects.items[i].findings.count > 0)
            write_object(json, data, &data->objects.items[i], most);
    json_end(json);
    json_end(json);
}
