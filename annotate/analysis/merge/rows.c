/* Renumbers one profile's rows as the result's, and adds their weighted counts to the sums. */
#include "analysis/merge/rows.h"

#include "analysis/heap/parts.h"
#include "model/data.h"

#include <stdlib.h>

/* Each array gives the result's number for the profile's. */
typedef struct {
    Merge *merge;
    const Profile *from;
    Exact weight;
    size_t events[MAX_EVENTS];
    StringId *names;
    FunctionId *functions;
    ScopeId *scopes;
    uint32_t *regions, *copies, *contexts;
    bool overflow;
} Addition;

static void map_events(Addition *add)
{
    for (size_t i = 0; i < add->from->event_count; i++)
        add->events[i] = profile_find_event(&add->merge->result, profile_event_name(add->from, i));
}

/* On demand, so that the notes of thousands of files are not kept. */
static StringId name_of(const Addition *add, StringId name)
{
    StringId *mapped = &add->names[name.index];
    if (same_string(*mapped, UNKNOWN_NAME) && !same_string(name, UNKNOWN_NAME))
        *mapped = profile_add_text(&add->merge->result, profile_text(add->from, name));
    return *mapped;
}

static void map_functions(Addition *add)
{
    const Table *functions = &add->from->functions;
    add->functions = memory_zeroed(functions->count, sizeof *add->functions);
    for (uint32_t row = 0; row < functions->count; row++) {
        const Function *old = table_key(functions, row);
        Function function = {.object = name_of(add, old->object)};
        function.file = name_of(add, old->file);
        function.name = name_of(add, old->name);
        add->functions[row] = profile_add_function(&add->merge->result, function);
    }
}

static void map_copies(Addition *add)
{
    const Table *from = &add->from->copies;
    Table *to = &add->merge->result.copies;
    add->copies = memory_zeroed(from->count + 1, sizeof *add->copies);
    for (uint32_t row = 0; row < from->count; row++) {
        InlinedCopy copy = *(const InlinedCopy *)table_key(from, row);
        copy.parent = add->copies[copy.parent];
        copy.name = name_of(add, copy.name);
        copy.call_file = name_of(add, copy.call_file);
        const uint32_t merged = table_add(to, &copy);
        add->copies[row + 1] = merged + 1;
        const int64_t *old = table_values(from, row);
        table_values(to, merged)[COPY_DEPTH] = old[COPY_DEPTH];
        if (old[COPY_FILE] != UNKNOWN_NAME.index)
            profile_note_copy_file(&add->merge->result, merged,
                                   name_of(add, (StringId){(uint32_t)old[COPY_FILE]}));
    }
}

static void map_scopes(Addition *add)
{
    const Profile *from = add->from;
    Profile *to = &add->merge->result;
    add->regions = memory_zeroed(from->regions.count + 1, sizeof *add->regions);
    for (uint32_t number = 1; number <= from->regions.count; number++) {
        const Region *old = profile_region(from, number);
        const Region region = {add->regions[old->parent], name_of(add, old->name)};
        add->regions[number] = table_add(&to->regions, &region) + 1;
    }
    for (uint32_t row = 0; row < from->threads.count; row++)
        profile_add_thread(to, *(const uint32_t *)table_key(&from->threads, row),
                           name_of(add, (StringId){(uint32_t)*table_values(&from->threads, row)}));
    add->scopes = memory_zeroed(from->scopes.count, sizeof *add->scopes);
    for (uint32_t row = 0; row < from->scopes.count; row++) {
        Scope scope = *profile_scope(from, (ScopeId){row});
        scope.region = add->regions[scope.region];
        scope.inlined = add->copies[scope.inlined];
        add->scopes[row] = profile_add_scope(to, scope);
    }
}

static Site site_of(const Addition *add, Site site)
{
    site.function = add->functions[site.function.index];
    site.file = name_of(add, site.file);
    site.scope = add->scopes[site.scope.index];
    return site;
}

static void add_count(Addition *add, Exact *sum, Cost count)
{
    add->overflow |= count != 0 && !exact_add(sum, count, add->weight);
}

static void add_costs(Addition *add, Exact *sums, const Cost *costs)
{
    for (size_t i = 0; i < add->from->event_count; i++)
        add_count(add, &sums[add->events[i]], costs[i]);
}

static Exact *sums_of(Table *table, const void *key)
{
    return merge_sums(table, table_add(table, key));
}

static void add_lines(Addition *add)
{
    const Profile *from = add->from;
    for (uint32_t row = 0; row < from->costs.count; row++) {
        const Site site = site_of(add, *(const Site *)table_key(&from->costs, row));
        add_costs(add, sums_of(&add->merge->costs, &site), table_values(&from->costs, row));
        add_costs(add, add->merge->totals, table_values(&from->costs, row));
    }
    for (uint32_t row = 0; row < from->calls.count; row++) {
        Call call = *(const Call *)table_key(&from->calls, row);
        call.site = site_of(add, call.site);
        call.callee = add->functions[call.callee.index];
        Exact *sums = sums_of(&add->merge->calls, &call);
        add_count(add, &sums[CALL_COUNT], table_values(&from->calls, row)[CALL_COUNT]);
        add_costs(add, sums + CALL_COSTS, table_values(&from->calls, row) + CALL_COSTS);
    }
}

static void add_jumps(Addition *add)
{
    const Table *jumps = &add->from->jumps;
    for (uint32_t row = 0; row < jumps->count; row++) {
        Jump jump = *(const Jump *)table_key(jumps, row);
        jump.site = site_of(add, jump.site);
        jump.target_function = add->functions[jump.target_function.index];
        jump.target_file = name_of(add, jump.target_file);
        Exact *sums = sums_of(&add->merge->jumps, &jump);
        for (size_t i = 0; i < JUMP_VALUES; i++)
            add_count(add, &sums[i], table_values(jumps, row)[i]);
    }
}

static void add_contexts(Addition *add)
{
    const Table *contexts = &add->from->contexts;
    add->contexts = memory_zeroed(contexts->count + 1, sizeof *add->contexts);
    for (uint32_t row = 0; row < contexts->count; row++) {
        const Context *old = table_key(contexts, row);
        const Place from = {name_of(add, old->from.file), old->from.line,
                            add->copies[old->from.inlined]};
        const Context context = {add->contexts[old->parent], add->functions[old->function.index],
                                 add->scopes[old->scope.index], from};
        const uint32_t merged = table_add(&add->merge->contexts, &context);
        add->contexts[row + 1] = merged + 1;
        add_costs(add, merge_sums(&add->merge->contexts, merged), table_values(contexts, row));
    }
}

static void add_heap_values(Addition *add, Exact *sums, const Cost *values)
{
    for (HeapField field = 0; field < HEAP_FIELDS; field++)
        if (field != HEAP_LIFETIME)
            add_count(add, &sums[field], values[field]);
        else if (!exact_add(&sums[field], values[field], add->weight))
            sums[field] = EXACT_MAX;
}

static void keep_highest_timeline(Addition *add, HeapTimeline *timeline)
{
    Merge *merge = add->merge;
    Exact peak = 0;
    add_count(add, &peak, timeline->peak_bytes);
    if (merge->timeline.count > 0 && peak <= merge->timeline_peak)
        return;
    const HeapTimeline lower = merge->timeline;
    merge->timeline = *timeline;
    merge->timeline_peak = peak;
    *timeline = lower;
}

/* All processes become one, which has the sum of their peaks and of their live blocks. */
static void add_heap(Addition *add)
{
    const Table *sites = &add->from->heap.sites;
    HeapSummary heap = {.profile = add->from};
    add->overflow |= !heap_combine_parts(&heap, 0);
    for (uint32_t row = 0; row < sites->count; row++) {
        HeapSite site = *(const HeapSite *)table_key(sites, row);
        site.function = add->functions[site.function.index];
        site.file = name_of(add, site.file);
        site.scope = add->scopes[site.scope.index];
        site.context = add->contexts[site.context];
        site.inlined = add->copies[site.inlined];
        site.series = 0;
        Cost values[HEAP_FIELDS];
        add->overflow |= !heap_site_values(&heap, row, values);
        add_heap_values(add, sums_of(&add->merge->heap_sites, &site), values);
        add_heap_values(add, add->merge->heap_totals, values);
    }
    keep_highest_timeline(add, &heap.timeline);
    heap_summary_free(&heap);
}

static void map_data_key(const Addition *add, DataTable table, AnyDataKey *any,
                         const uint32_t *objects)
{
    DataPlace *at = &any->key.at;
    const bool is_heap = table == DATA_OBJECTS && any->object.kind == DATA_HEAP;
    if (is_heap || at->address != 0)
        at->function = add->functions[at->function.index];
    if (is_heap || table == DATA_USES || table == DATA_WRITERS)
        at->scope = add->scopes[at->scope.index];
    at->place =
        (Place){name_of(add, at->place.file), at->place.line, add->copies[at->place.inlined]};
    at->context = add->contexts[at->context];
    if (table == DATA_OBJECTS) {
        any->object.name = name_of(add, any->object.name);
        any->object.file = name_of(add, any->object.file);
    } else {
        any->key.object = objects[any->key.object];
    }
    if (table == DATA_WRITERS)
        any->writer.line += add->merge->result.data.shared_lines;
}

static void add_data(Addition *add)
{
    const DataRecords *data = &add->from->data;
    uint32_t *objects = memory_zeroed(data->tables[DATA_OBJECTS].count, sizeof *objects);
    for (DataTable table = 0; table < DATA_TABLES; table++) {
        const Table *from = &data->tables[table];
        for (uint32_t row = 0; row < from->count; row++) {
            AnyDataKey key = data_key_copy(from, row);
            map_data_key(add, table, &key, objects);
            const uint32_t merged = table_add(&add->merge->data[table], &key);
            if (table == DATA_OBJECTS)
                objects[row] = merged;
            for (size_t i = 0; i < from->width; i++)
                add_count(add, &merge_sums(&add->merge->data[table], merged)[i],
                          table_values(from, row)[i]);
        }
    }
    add->merge->result.data.shared_lines += data->shared_lines;
    free(objects);
}

bool merge_add_rows(Merge *merge, const Profile *profile, Exact weight)
{
    Addition add = {.merge = merge, .from = profile, .weight = weight};
    add.names = memory_zeroed(profile->strings.strings.count, sizeof *add.names);
    map_events(&add);
    map_functions(&add);
    map_copies(&add);
    map_scopes(&add);
    add_lines(&add);
    add_jumps(&add);
    add_contexts(&add);
    if (profile->heap.parts.count > 0)
        add_heap(&add);
    add_data(&add);
    free(add.names);
    free(add.functions);
    free(add.scopes);
    free(add.regions);
    free(add.copies);
    free(add.contexts);
    return !add.overflow;
}
