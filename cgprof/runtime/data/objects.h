/* The things that data accesses are charged to. All live to the end of the run. */
#ifndef CGPROF_RUNTIME_DATA_OBJECTS_H
#define CGPROF_RUNTIME_DATA_OBJECTS_H

#include "model/counts/heap_sites.h"

/* Dense, from 1. */
typedef UInt DataObjectId;

typedef enum {
    DATA_HEAP,
    DATA_GLOBAL,
    DATA_STACK,
    DATA_OTHER
} DataKind;

typedef struct {
    const HeapSite *site;
    ULong smallest, largest;
    ULong blocks, bytes, unread; /* in this part */
    /* For each offset, how many more accesses it has than the one before. Can be NULL, and means
     * nothing once blocks differ in size. */
    ULong *offset_changes;
} HeapObject;

typedef struct {
    DataKind kind;
    union {
        HeapObject heap;
        struct {
            const Name *name, *file; /* the name is mangled */
            Addr address;            /* in the file */
            ULong size;
        } global;
        UInt thread;
        const Name *name;
    };
} DataObject;

/* By id. They move when one is added. */
extern DataObject *data_objects;

void data_objects_init(void);
DataObjectId data_objects_end(void);

/* Also notes that the site has a block of this size. */
DataObjectId data_object_of_site(const HeapSite *site, ULong size);
DataObjectId data_object_of_global(const HChar *name, const HChar *file, Addr address, ULong size);
DataObjectId data_object_of_stack(UInt thread);
DataObjectId data_object_named(const HChar *name);

/* Whether a heap object's own counts belong in the part of this thread, or of all for 0. */
Bool data_object_is_of_thread(const DataObject *object, UInt thread);
void data_objects_zero(UInt thread);

static inline Bool data_object_has_offsets(DataObjectId id)
{
    return data_objects[id].kind <= DATA_GLOBAL;
}

/* For a heap object. NULL unless its offsets are counted. */
static inline ULong *data_object_offset_changes(DataObjectId id)
{
    const HeapObject *heap = &data_objects[id].heap;
    return heap->smallest == heap->largest ? heap->offset_changes : NULL;
}

static inline void offset_changes_add(ULong *changes, ULong offset, ULong size, UInt times)
{
    changes[offset] += times;
    changes[offset + size] -= times;
}

#endif
