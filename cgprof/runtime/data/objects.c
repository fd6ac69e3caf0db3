#include "runtime/data/objects.h"

#include "base/memory.h"
#include "sim/geometry.h"

enum {
    MAX_COUNTED_OFFSETS = 1 << 21, /* of all sites together */
    GLOBAL_ADDRESS_BITS = 40
};

DataObject *data_objects;

static DataObjectId objects_end = 1;
static XArray *by_site;
static WordFM *globals, *others;
static ULong counted_offsets;

void data_objects_init(void)
{
    by_site = array_new(sizeof(DataObjectId));
    globals = VG_(newFM)(VG_(malloc), "cgprof.data", VG_(free), NULL);
    others = VG_(newFM)(VG_(malloc), "cgprof.data", VG_(free), NULL);
}

DataObjectId data_objects_end(void)
{
    return objects_end;
}

static DataObjectId add(const DataObject *object)
{
    if (is_power_of_two(objects_end))
        data_objects =
            VG_(realloc)("cgprof.data", data_objects, 2UL * objects_end * sizeof *object);
    data_objects[objects_end] = *object;
    return objects_end++;
}

static DataObjectId intern(WordFM *map, UWord key, const DataObject *object)
{
    UWord id;
    if (!VG_(lookupFM)(map, NULL, &id, key)) {
        id = add(object);
        VG_(addToFM)(map, key, id);
    }
    return id;
}

static NEVER_INLINE DataObjectId add_site(const HeapSite *site, ULong size)
{
    DataObject object = {.kind = DATA_HEAP,
                         .heap = {.site = site, .smallest = size, .largest = size}};
    if (size <= CGPROF_DATA_MAX_COUNTED_SIZE && counted_offsets + size <= MAX_COUNTED_OFFSETS) {
        object.heap.offset_changes = memory_permanent((size + 1) * sizeof(ULong));
        counted_offsets += size;
    }
    return add(&object);
}

DataObjectId data_object_of_site(const HeapSite *site, ULong size)
{
    while (VG_(sizeXA)(by_site) <= site->id)
        VG_(addToXA)(by_site, &(DataObjectId){0});
    DataObjectId *id = VG_(indexXA)(by_site, site->id);
    if (*id == 0)
        *id = add_site(site, size);
    HeapObject *heap = &data_objects[*id].heap;
    heap->smallest = VG_MIN(heap->smallest, size);
    heap->largest = VG_MAX(heap->largest, size);
    return *id;
}

DataObjectId data_object_of_global(const HChar *name, const HChar *file, Addr address, ULong size)
{
    const DataObject object = {.kind = DATA_GLOBAL,
                               .global = {name_intern(name), name_intern(file), address, size}};
    return intern(globals, (UWord)object.global.file->id << GLOBAL_ADDRESS_BITS ^ address, &object);
}

DataObjectId data_object_of_stack(UInt thread)
{
    return add(&(DataObject){.kind = DATA_STACK, .thread = thread});
}

DataObjectId data_object_named(const HChar *name)
{
    const DataObject object = {.kind = DATA_OTHER, .name = name_intern(name)};
    return intern(others, object.name->id, &object);
}

Bool data_object_is_of_thread(const DataObject *object, UInt thread)
{
    return object->kind == DATA_HEAP && context_is_of_thread(object->heap.site->context, thread);
}

void data_objects_zero(UInt thread)
{
    for (DataObjectId id = 1; id < objects_end; id++) {
        if (!data_object_is_of_thread(&data_objects[id], thread))
            continue;
        HeapObject *heap = &data_objects[id].heap;
        heap->blocks = heap->bytes = heap->unread = 0;
        if (data_object_offset_changes(id) != NULL)
            VG_(memset)(heap->offset_changes, 0, (heap->largest + 1) * sizeof(ULong));
    }
}
