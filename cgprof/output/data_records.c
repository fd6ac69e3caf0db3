#include "output/data_records.h"

#include "base/memory.h"
#include "output/file.h"
#include "output/heap_records.h"
#include "output/lines.h"
#include "runtime/data/sharing.h"
#include "runtime/data/uses.h"

#define RECORD(name) CGPROF_RECORD_PREFIX CGPROF_RECORD_##name

enum {
    MAX_WRITTEN_USES = 100000,
    MAX_WRITTEN_SHARED_LINES = 4096
};

/* From data_records_prepare to the end of data_records_write. */
static Bool *is_written; /* by object */
static XArray *shared_lines;

static void need_object(DataObjectId id, Bool *is_needed)
{
    if (!is_written[id] && data_objects[id].kind == DATA_HEAP) {
        const HeapSite *site = data_objects[id].heap.site;
        is_needed[site->context] = True;
        lines_define_function(site->site->function);
        lines_define(site->site->function, site->site->source);
    }
    is_written[id] = True;
}

static void need_place(const Probe *probe, ContextId context, Bool *is_needed)
{
    const ProbePlace place = probe_place(probe);
    is_needed[context] = True;
    if (place.function == NULL)
        return;
    lines_define_function(place.function);
    lines_define(place.function, place.source);
}

static Bool has_offset_counts(DataObjectId id)
{
    const ULong *changes = data_object_offset_changes(id);
    for (ULong offset = 0; changes != NULL && offset < data_objects[id].heap.largest; offset++) {
        if (changes[offset] != 0)
            return True;
    }
    return False;
}

static Bool has_own_counts(DataObjectId id, UInt thread)
{
    const DataObject *object = &data_objects[id];
    return data_object_is_of_thread(object, thread) &&
           (object->heap.blocks != 0 || object->heap.unread != 0 || has_offset_counts(id));
}

void data_records_prepare(UInt thread, Bool *is_needed)
{
    uses_settle_cache();
    uses_fold(MAX_WRITTEN_USES);
    sharing_prune(MAX_WRITTEN_SHARED_LINES);
    is_written = memory_new(data_objects_end());
    shared_lines = sharing_lines(thread);
    for (DataObjectId id = 1; id < data_objects_end(); id++) {
        if (has_own_counts(id, thread))
            need_object(id, is_needed);
    }
    for (UseId id = 1; id < uses_end(); id++) {
        const Use *use = use_get(id);
        if (!context_is_of_thread(use->context, thread))
            continue;
        need_object(use->object, is_needed);
        need_place(use->probe, use->context, is_needed);
    }
    for (Word i = 0; i < VG_(sizeXA)(shared_lines); i++) {
        const SharedLine *line = ARRAY_AT(SharedLine *, shared_lines, i);
        for (const Writer *writer = line->writers; writer != NULL; writer = writer->next) {
            need_object(writer->object, is_needed);
            need_place(writer->probe, writer->context, is_needed);
        }
    }
}

static void end_with_name(const HChar *name)
{
    file_character(' ');
    file_name(name);
    file_character('\n');
}

static void write_offsets(DataObjectId id, const HeapObject *heap)
{
    file_printf(RECORD(DATA_OFFSETS) " %u", id);
    for (ULong offset = 0, count = 0, repeats; offset < heap->largest; offset += repeats) {
        count += heap->offset_changes[offset];
        repeats = 1;
        while (offset + repeats < heap->largest && heap->offset_changes[offset + repeats] == 0)
            repeats++;
        file_numbers(&count, 1);
        if (repeats > 1)
            file_printf("*%llu", repeats);
    }
    file_character('\n');
}

/* Blocks of another thread's site are counted in that thread's part. */
static void write_heap_object(DataObjectId id, UInt thread, const UInt *ordinals)
{
    const HeapObject *heap = &data_objects[id].heap;
    const Bool is_own = data_object_is_of_thread(&data_objects[id], thread);
    const HeapObject *counts = is_own ? heap : &(HeapObject){0};
    const Tree *tree = tree_get(context_get(heap->site->context)->tree);
    const ULong fields[] = {id,
                            heap_records_line_id(heap->site->site),
                            tree->thread,
                            tree->region,
                            ordinals[heap->site->context],
                            counts->blocks,
                            counts->bytes,
                            heap->smallest,
                            heap->largest,
                            counts->unread};
    file_text(RECORD(DATA_HEAP));
    file_numbers(fields, COUNT_OF(fields));
    file_character('\n');
    if (is_own && has_offset_counts(id))
        write_offsets(id, heap);
}

static void write_global(DataObjectId id, WordFM *file_ids)
{
    const DataObject *object = &data_objects[id];
    UWord file;
    if (!VG_(lookupFM)(file_ids, NULL, &file, object->global.file->id)) {
        file = VG_(sizeFM)(file_ids) + 1;
        VG_(addToFM)(file_ids, object->global.file->id, file);
        file_printf(RECORD(DATA_FILE) " %lu", file);
        end_with_name(object->global.file->text);
    }
    const HChar *name;
    VG_(demangle)(VG_(clo_demangle), False, object->global.name->text, &name);
    file_printf(RECORD(DATA_GLOBAL) " %u %lu 0x%lx %llu", id, file, object->global.address,
                object->global.size);
    end_with_name(name);
}

static void write_objects(UInt thread, const UInt *ordinals)
{
    WordFM *file_ids = VG_(newFM)(VG_(malloc), "cgprof.data", VG_(free), NULL);
    for (DataObjectId id = 1; id < data_objects_end(); id++) {
        if (!is_written[id])
            continue;
        switch (data_objects[id].kind) {
        case DATA_HEAP:
            write_heap_object(id, thread, ordinals);
            break;
        case DATA_GLOBAL:
            write_global(id, file_ids);
            break;
        case DATA_STACK:
            file_printf(RECORD(DATA_STACK) " %u %u\n", id, data_objects[id].thread);
            break;
        case DATA_OTHER:
            file_printf(RECORD(DATA_OTHER) " %u", id);
            end_with_name(data_objects[id].name->text);
            break;
        }
    }
    VG_(deleteFM)(file_ids, NULL, NULL);
}

static void write_place(DataObjectId object, UInt thread, ContextId context, const Probe *probe,
                        const UInt *ordinals)
{
    const ProbePlace place = probe_place(probe);
    const ULong fields[] = {object,
                            thread,
                            tree_get(context_get(context)->tree)->region,
                            ordinals[context],
                            place.function != NULL ? place.function->id : 0,
                            lines_id(place.function, place.source)};
    file_numbers(fields, COUNT_OF(fields));
    file_printf(" 0x%lx", place.address);
}

static void write_pattern(const Use *use, const Misses *misses)
{
    const Bool is_remainder = use->probe->block == 0;
    const Offsets offsets =
        !is_remainder && data_object_has_offsets(use->object) ? use->offsets : (Offsets){0};
    const Steps steps = is_remainder ? (Steps){0} : misses->steps;
    const ULong fields[] = {use->probe->size, offsets.lowest, offsets.highest, offsets.stride};
    file_numbers(fields, COUNT_OF(fields));
    file_printf(" %lld %llu", (Long)steps.usual, (ULong)steps.regular);
}

static void write_use(const Use *use, const UInt *ordinals)
{
    const Misses *misses = use->misses != NULL ? use->misses : &(Misses){0};
    ULong fields[] = {0,
                      0,
                      0,
                      0,
                      0,
                      0,
                      misses->by_cause[CAUSE_COLD],
                      misses->by_cause[CAUSE_CAPACITY],
                      misses->by_cause[CAUSE_CONFLICT],
                      misses->fetched,
                      misses->used,
                      misses->stalled};
    /* The first six are pairs for reads and writes. */
    const ULong by_level[] = {use->accesses, use_first_level_misses(use), misses->last_level};
    for (UInt level = 0; level < COUNT_OF(by_level); level++)
        fields[2 * level + use->probe->writes] = by_level[level];
    UInt count = COUNT_OF(fields);
    while (count > 0 && fields[count - 1] == 0)
        count--;
    file_text(RECORD(DATA_USE));
    write_place(use->object, tree_get(context_get(use->context)->tree)->thread, use->context,
                use->probe, ordinals);
    write_pattern(use, misses);
    file_numbers(fields, count);
    file_character('\n');
}

static void write_shared_line(const SharedLine *line, const UInt *ordinals)
{
    file_text(RECORD(DATA_SHARED) "\n");
    for (const Writer *writer = line->writers; writer != NULL; writer = writer->next) {
        const Long offset = writer->line_offset + __builtin_ctzll(writer->bytes);
        file_text(RECORD(DATA_WRITER));
        write_place(writer->object, writer->thread, writer->context, writer->probe, ordinals);
        file_printf(" %lld 0x%llx %llu\n", data_object_has_offsets(writer->object) ? offset : 0,
                    writer->bytes, writer->writes);
    }
}

void data_records_write(UInt thread, const UInt *ordinals)
{
    file_printf(RECORD(DATA) " %d\n", DATA_LINE_SIZE);
    write_objects(thread, ordinals);
    for (UseId id = 1; id < uses_end(); id++) {
        if (context_is_of_thread(use_get(id)->context, thread))
            write_use(use_get(id), ordinals);
    }
    for (Word i = 0; i < VG_(sizeXA)(shared_lines); i++)
        write_shared_line(ARRAY_AT(SharedLine *, shared_lines, i), ordinals);
    VG_(deleteXA)(shared_lines);
    VG_(free)(is_written);
}
