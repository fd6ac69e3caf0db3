/* Sorts a profile's rows into parts, and writes each part's header, body and trees. */
#include "render/export/callgrind.h"

#include "cgprof_config.h"
#include "render/export/callgrind_writer.h"

#include <stdlib.h>
#include <string.h>

typedef enum {
    ITEM_SELF,
    ITEM_CALL,
    ITEM_JUMP,
    ITEM_TREE /* an outermost context */
} ItemKind;

/* A row to write. */
typedef struct {
    uint32_t part_thread; /* 0 if the part is of all threads */
    uint32_t thread, region, copy, row;
    bool is_stray; /* not in its inlined copy's file, which a reader takes from the first line */
    ItemKind kind;
    Site site;
} Item;

typedef ARRAY(Item) Items;

/* By context number. */
typedef struct {
    uint32_t first_child, next_sibling;
} Links;

static int compare_items(const void *a, const void *b)
{
    const Item *left = a, *right = b;
    const int orders[] = {
        COMPARE(left->part_thread, right->part_thread),
        COMPARE(left->kind == ITEM_TREE, right->kind == ITEM_TREE),
        left->kind == ITEM_TREE ? 0 : COMPARE(left->thread, right->thread),
        COMPARE(left->region, right->region),
        left->kind == ITEM_TREE ? COMPARE(left->site.scope.index, right->site.scope.index) : 0,
        COMPARE(left->site.function.index, right->site.function.index),
        COMPARE(left->copy, right->copy),
        COMPARE(left->is_stray, right->is_stray),
        COMPARE(left->site.file.index, right->site.file.index),
        COMPARE(left->site.line, right->site.line),
        COMPARE(left->site.address, right->site.address),
        COMPARE(left->kind, right->kind),
        COMPARE(left->row, right->row),
    };
    for (size_t i = 0; i < COUNT_OF(orders); i++)
        if (orders[i] != 0)
            return orders[i];
    return 0;
}

static Items sorted_items(const Profile *profile, bool by_thread)
{
    Items items = {0};
    for (ItemKind kind = ITEM_SELF; kind <= ITEM_JUMP; kind++) {
        const Table *table = kind == ITEM_SELF   ? &profile->costs
                             : kind == ITEM_CALL ? &profile->calls
                                                 : &profile->jumps;
        for (uint32_t row = 0; row < table->count; row++) {
            const Site *site = table_key(table, row); /* every key starts with one */
            if (costs_any(table_values(table, row), table->width))
                ARRAY_PUSH(items, ((Item){.row = row, .kind = kind, .site = *site}));
        }
    }
    for (uint32_t row = 0; row < profile->contexts.count && !profile->lacks_contexts; row++) {
        const Context *context = table_key(&profile->contexts, row);
        if (context->parent == 0)
            ARRAY_PUSH(items,
                       ((Item){.row = row, .kind = ITEM_TREE, .site.scope = context->scope}));
    }
    for (size_t i = 0; i < items.count; i++) {
        Item *item = &items.items[i];
        const Scope *scope = profile_scope(profile, item->site.scope);
        item->part_thread = by_thread ? scope->thread : 0;
        item->thread = scope->thread;
        item->region = scope->region;
        item->copy = scope->inlined;
        item->is_stray =
            item->copy != 0 &&
            table_values(&profile->copies, item->copy - 1)[COPY_FILE] != item->site.file.index;
    }
    if (items.count > 0)
        qsort(items.items, items.count, sizeof(Item), compare_items);
    return items;
}

static Links *link_contexts(const Table *contexts)
{
    Links *links = memory_zeroed(contexts->count + 1, sizeof *links);
    for (uint32_t number = contexts->count; number > 0; number--) {
        const Context *context = table_key(contexts, number - 1);
        links[number].next_sibling = links[context->parent].first_child;
        links[context->parent].first_child = number;
    }
    return links;
}

static void write_notes(FILE *out, const Profile *profile, NoteKind kind, const char *key)
{
    uint32_t cursor = 0;
    for (const char *text; (text = profile_next_note(profile, kind, &cursor)) != NULL;)
        fprintf(out, "%s %s\n", key, text);
}

static void write_header(const CallgrindWriter *writer, uint32_t thread, const Cost *totals)
{
    const Profile *profile = writer->profile;
    FILE *out = writer->out;
    if (writer->part == 1) {
        fprintf(out, CGPROF_FIRST_LINE "\nversion: 1\ncreator: %s" PACKAGE_VERSION "\npid: 0\n",
                profile->foreign ? "converted by cgprof " : CGPROF_CREATOR_PREFIX);
        write_notes(out, profile, NOTE_COMMAND, "cmd:");
    }
    fprintf(out, "part: %u\n", thread != 0 ? 1 : writer->part); /* threads share a dump */
    if (thread != 0)
        fprintf(out, "thread: %u\n", thread);
    write_notes(out, profile, NOTE_DESCRIPTION, "desc:");
    write_notes(out, profile, NOTE_WARNING, "desc: " CGPROF_DESC_WARNING ":");
    if (writer->heap.processes > 1)
        fputs("desc: " CGPROF_DESC_WARNING ": " HEAP_SUMMED_TEXT "\n", out);
    fprintf(out, "positions: %sline\nevents:", writer->has_addresses ? "instr " : "");
    for (size_t event = 0; event < profile->event_count; event++)
        fprintf(out, " %s", profile_event_name(profile, event));
    fputs("\nsummary:", out);
    callgrind_write_costs(writer, totals);
}

static void write_definitions(const CallgrindWriter *writer)
{
    const Profile *profile = writer->profile;
    FILE *out = writer->out;
    if (!profile->foreign)
        fprintf(out, RECORD(FORMAT) " %d\n",
                profile->lacks_places ? CGPROF_FORMAT_WITHOUT_PLACES : CGPROF_FORMAT_VERSION);
    for (uint32_t number = 1; number <= profile->regions.count; number++) {
        const Region *region = profile_region(profile, number);
        fprintf(out, RECORD(REGION) " %u %u %s\n", number, region->parent,
                profile_text(profile, region->name));
    }
    if (writer->part > 1)
        return;
    for (uint32_t row = 0; row < profile->objects.count; row++) {
        const LoadedObject *object = table_key(&profile->objects, row);
        const bool has_id = !same_string(object->build_id, UNKNOWN_NAME);
        fprintf(out, RECORD(OBJECT) " %s %s\n",
                has_id ? profile_text(profile, object->build_id) : "-",
                profile_text(profile, object->path));
    }
    for (uint32_t row = 0; row < profile->threads.count; row++) {
        const uint32_t *thread = table_key(&profile->threads, row);
        fprintf(out, RECORD(THREAD) " %u %s\n", *thread, profile_thread_name(profile, *thread));
    }
}

static void write_context(CallgrindWriter *writer, uint32_t number, uint32_t depth)
{
    const Profile *profile = writer->profile;
    const Context *context = table_key(&profile->contexts, number - 1);
    const Context *caller =
        context->parent != 0 ? table_key(&profile->contexts, context->parent - 1) : context;
    const FunctionId id = context->function;
    const char *name = profile_function_name(profile, id);
    const bool is_pruned = strcmp(name, SMALL_CALLEES_NAME) == 0;
    const uint32_t function = is_pruned ? 0 : callgrind_define_function(writer, id);
    callgrind_write_from(writer, (FunctionPlace){caller->function, context->from});
    writer->context_places[number] = ++writer->written_contexts;
    fprintf(writer->out, RECORD(CONTEXT) " %u %u", depth, function);
    callgrind_write_costs(writer, table_values(&profile->contexts, number - 1));
}

static void write_subtree(CallgrindWriter *writer, const Links *links, uint32_t top)
{
    for (uint32_t at = top, depth = 1;;) {
        write_context(writer, at, depth);
        if (links[at].first_child != 0) {
            at = links[at].first_child;
            depth++;
            continue;
        }
        for (; at != top && links[at].next_sibling == 0; depth--)
            at = ((const Context *)table_key(&writer->profile->contexts, at - 1))->parent;
        if (at == top)
            return;
        at = links[at].next_sibling;
    }
}

static void write_body(CallgrindWriter *writer, const Links *links, const Item *items, size_t count)
{
    const Profile *profile = writer->profile;
    uint32_t tree = TABLE_NO_ROW;
    for (size_t i = 0; i < count; i++) {
        const Item *item = &items[i];
        if (item->kind == ITEM_SELF) {
            callgrind_write_self(writer, &item->site, table_values(&profile->costs, item->row));
        } else if (item->kind == ITEM_CALL) {
            callgrind_write_call(writer, table_key(&profile->calls, item->row),
                                 table_values(&profile->calls, item->row));
        } else if (item->kind == ITEM_JUMP) {
            callgrind_write_jump(writer, table_key(&profile->jumps, item->row),
                                 table_values(&profile->jumps, item->row));
        } else {
            if (tree != item->site.scope.index)
                fprintf(writer->out, RECORD(TREE) " %u %u\n",
                        profile_scope(profile, item->site.scope)->thread, item->region);
            tree = item->site.scope.index;
            write_subtree(writer, links, item->row + 1);
        }
    }
}

static bool write_part(CallgrindWriter *writer, const Links *links, const Item *items, size_t count,
                       bool is_last)
{
    const Table *costs = &writer->profile->costs;
    Cost totals[MAX_EVENTS] = {0};
    for (size_t i = 0; i < count; i++)
        if (items[i].kind == ITEM_SELF &&
            !costs_add(totals, table_values(costs, items[i].row), writer->profile->event_count))
            return false;
    writer->part++;
    writer->function = TABLE_NO_ROW;
    writer->thread = count > 0 ? items[0].part_thread : 0;
    writer->region = 0;
    writer->places = table_make(sizeof(FunctionPlace), 0);
    writer->heap_lines = table_make(sizeof(FunctionPlace), 0);
    writer->earlier_contexts = writer->written_contexts;
    write_header(writer, writer->thread, totals);
    write_definitions(writer);
    write_body(writer, links, items, count);
    callgrind_write_heap(writer, is_last ? UINT32_MAX : items[0].part_thread);
    if (is_last)
        callgrind_write_data(writer);
    table_free(&writer->places);
    table_free(&writer->heap_lines);
    fputs("\ntotals:", writer->out);
    callgrind_write_costs(writer, totals);
    return true;
}

bool render_callgrind(FILE *out, const Profile *profile, bool part_per_thread, Error *error)
{
    CallgrindWriter writer = {.out = out, .profile = profile};
    if (!heap_summary_build(&writer.heap, &(Summary){.profile = profile}, error)) {
        heap_summary_free(&writer.heap);
        return false;
    }
    writer.context_places = memory_zeroed(profile->contexts.count + 1, sizeof(uint32_t));
    for (DefinedKind kind = 0; kind < DEFINED_KINDS; kind++)
        writer.defined[kind] = memory_zeroed(kind == DEFINED_COPY ? profile->copies.count
                                             : kind == DEFINED_FUNCTION || kind == DEFINED_NAME
                                                 ? profile->functions.count
                                                 : profile->strings.strings.count,
                                             sizeof(uint32_t));
    /* A data record can refer to the contexts of two threads. */
    const Items items = sorted_items(profile, part_per_thread && !profile->mixes_threads &&
                                                  profile->data.line_size == 0);
    Links *links = link_contexts(&profile->contexts);
    for (size_t i = 0; i < items.count; i++)
        writer.has_addresses |= items.items[i].site.address != 0;
    bool ok = items.count > 0 || write_part(&writer, links, NULL, 0, true);
    for (size_t first = 0, end = 0; ok && first < items.count; first = end) {
        while (end < items.count && items.items[end].part_thread == items.items[first].part_thread)
            end++;
        ok = write_part(&writer, links, items.items + first, end - first, end == items.count);
    }
    heap_summary_free(&writer.heap);
    free(writer.context_places);
    free(links);
    free(items.items);
    for (DefinedKind kind = 0; kind < DEFINED_KINDS; kind++)
        free(writer.defined[kind]);
    return ok || FAIL(error, COST_OVERFLOW_TEXT);
}
