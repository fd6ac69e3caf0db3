/* Follows each context from the root once, for its own line and for --focus and --ignore. */
#include "analysis/data/places.h"

#include <stdlib.h>

static PathMatch match_inlined(const DataPlaces *places, PathMatch path, FunctionId outer,
                               uint32_t inlined)
{
    const Profile *profile = &places->profile;
    while (places->filter->inlines && inlined != 0) {
        const InlinedCopy *copy = table_key(&profile->copies, inlined - 1);
        const Function function = {
            profile_function(profile, outer)->object,
            {(uint32_t)table_values(&profile->copies, inlined - 1)[COPY_FILE]},
            copy->name};
        const uint32_t row = table_find(&profile->functions, &function);
        if (row != TABLE_NO_ROW)
            path = path_match_extend(path, places->frames[row]);
        inlined = copy->parent;
    }
    return path;
}

static void match_paths(DataPlaces *places)
{
    const Profile *profile = &places->profile;
    places->paths = memory_zeroed(profile->contexts.count + 1, sizeof *places->paths);
    places->paths[0] = path_match_start(places->filter);
    for (uint32_t number = 1; number <= profile->contexts.count; number++) {
        const Context *context = profile_context(profile, number);
        PathMatch path = places->paths[context->parent];
        if (context->parent != 0)
            path = match_inlined(places, path, profile_context(profile, context->parent)->function,
                                 context->from.inlined);
        places->paths[number] = path_match_extend(path, places->frames[context->function.index]);
    }
}

bool data_places_init(DataPlaces *places, const Summary *summary, Error *error)
{
    *places = (DataPlaces){.profile = profile_as_read(summary->profile),
                           .filter = &summary->filter,
                           .lines = table_make(sizeof(CodeLine), 1)};
    places->ownership = ownership_make(&places->profile, places->filter);
    places->contexts = own_contexts_find(&places->ownership);
    if (filter_narrows(places->filter)) {
        places->frames = frames_classify(summary->profile, places->filter);
        match_paths(places);
    }
    return filter_select(places->filter, summary->profile, &places->selection, error);
}

void data_places_free(DataPlaces *places)
{
    selection_free(&places->selection);
    ownership_free(&places->ownership);
    table_free(&places->lines);
    free(places->contexts);
    free(places->frames);
    free(places->paths);
}

bool data_places_keep(const DataPlaces *places, const DataPlace *at)
{
    if (!places->selection.scopes[at->scope.index])
        return false;
    if (places->frames == NULL)
        return true;
    PathMatch path = places->paths[at->context];
    if (at->address != 0)
        path = match_inlined(places, path_match_extend(path, places->frames[at->function.index]),
                             at->function, at->place.inlined);
    return path_match_keeps(path);
}

CodeLine data_places_line(DataPlaces *places, const DataPlace *at)
{
    const Profile *profile = &places->profile;
    const OwnContext *own = &places->contexts[at->context];
    OwnFrame frame = {at->place.file, at->place.line, profile_function(profile, at->function)->name,
                      UNKNOWN_NAME};
    if (!ownership_find_frame(&places->ownership, at->function, at->place, &frame) &&
        own->has_own && !own->has_gap &&
        profile_context(profile, at->context)->function.index == at->function.index)
        frame = own->frame;
    /* A line is one row, under its first function, however often it was inlined. */
    CodeLine line = {frame.file, frame.line, frame.line == 0 ? frame.function : UNKNOWN_NAME};
    int64_t *listed = table_add_values(&places->lines, &line);
    if (*listed == UNKNOWN_NAME.index)
        *listed = frame.function.index;
    line.function.index = (uint32_t)*listed;
    return line;
}

CodeLine data_places_access_line(DataPlaces *places, const DataPlace *at)
{
    return at->address != 0 ? data_places_line(places, at) : (CodeLine){0};
}

static void flatten_place(Profile *rows, DataPlaces *places, DataPlace *at, bool has_function)
{
    const CodeLine line = has_function ? data_places_line(places, at) : (CodeLine){0};
    const Scope scope = {.thread = profile_scope(&places->profile, at->scope)->thread};
    *at = (DataPlace){
        at->address, at->function, {line.file, line.line, 0}, profile_add_scope(rows, scope), 0};
}

/* By shared line: whether the filters keep one of its writers. The caller frees them. */
static bool *keep_shared_lines(const DataPlaces *places)
{
    const DataRecords *data = &places->profile.data;
    bool *kept = memory_zeroed(data->shared_lines + 1, sizeof *kept);
    for (uint32_t row = 0; row < data->tables[DATA_WRITERS].count; row++) {
        const DataWriter *writer = table_key(&data->tables[DATA_WRITERS], row);
        kept[writer->line] |= data_places_keep(places, &writer->at);
    }
    return kept;
}

static bool flatten_tables(Profile *rows, DataPlaces *places)
{
    const DataRecords *data = &places->profile.data;
    uint32_t *objects = memory_zeroed(data->tables[DATA_OBJECTS].count, sizeof *objects);
    bool *kept_lines = keep_shared_lines(places), ok = true;
    for (DataTable table = 0; table < DATA_TABLES; table++) {
        const Table *from = &data->tables[table];
        for (uint32_t row = 0; table != DATA_OFFSETS && row < from->count; row++) {
            AnyDataKey any = data_key_copy(from, row);
            const bool is_heap = table == DATA_OBJECTS && any.object.kind == DATA_HEAP;
            if ((table == DATA_USES && !data_places_keep(places, &any.key.at)) ||
                (table == DATA_WRITERS && !kept_lines[any.writer.line]))
                continue;
            if (table != DATA_OBJECTS)
                any.key.object = objects[any.key.object];
            if (table != DATA_OBJECTS || is_heap)
                flatten_place(rows, places, &any.key.at, is_heap || any.key.at.address != 0);
            ok &= costs_add_row(&rows->data.tables[table], &any, table_values(from, row));
            if (table == DATA_OBJECTS)
                objects[row] = table_find(&rows->data.tables[table], &any);
        }
    }
    free(kept_lines);
    free(objects);
    return ok;
}

bool data_places_flatten(Profile *rows, const Summary *summary, Error *error)
{
    rows->data = data_records_make();
    rows->data.line_size = summary->profile->data.line_size;
    if (rows->data.line_size == 0)
        return true;
    DataPlaces places;
    const bool ok = data_places_init(&places, summary, error) &&
                    (flatten_tables(rows, &places) || FAIL(error, COST_OVERFLOW_TEXT));
    data_places_free(&places);
    return ok;
}
