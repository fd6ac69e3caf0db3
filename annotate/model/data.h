/* The keys and values of a profile's DataRecords. Every value is a count that adds up over parts
 * and profiles. analysis/data/ gives them their meaning.
 *
 * Contexts and inlined copies here are those of profile_as_read: inlines_expand leaves them alone.
 */
#ifndef ANNOTATE_MODEL_DATA_H
#define ANNOTATE_MODEL_DATA_H

#include "model/profile.h"

typedef enum {
    DATA_HEAP,
    DATA_GLOBAL,
    DATA_STACK,
    DATA_OTHER
} DataKind;

/* An instruction as it ran. Its function is known only if the address is not 0. */
typedef struct {
    uint64_t address;
    FunctionId function;
    Place place;
    ScopeId scope;
    uint32_t context;
} DataPlace;

/* Each key starts with a DataPlace and an object's row, which are 0 where they do not apply. */
typedef struct {
    DataPlace at;
    uint32_t object;
} DataKey;

typedef struct {
    DataPlace at; /* of a heap object's allocation, without an address */
    uint32_t none;
    DataKind kind;
    uint64_t smallest, largest; /* of the blocks, or both a global's size */
    uint64_t address;           /* of a global, in `file`; or a stack's thread */
    StringId name, file;
} DataObject;

typedef enum {
    OBJECT_BLOCKS,
    OBJECT_BYTES,
    OBJECT_UNREAD,
    OBJECT_VALUES
} ObjectValue;

/* Accesses of `size` bytes at lowest + N * stride. A size of 0 is an object's remainder. */
typedef struct {
    DataPlace at;
    uint32_t object, size;
    uint64_t lowest, highest, stride;
    int64_t step;          /* the usual distance between misses */
    uint64_t displacement; /* from the instruction's operand: `size` for the upper half of a pair */
} DataUse;

/* In the order of the fields of #:data-use. */
typedef enum {
    USE_REGULAR,
    USE_READS,
    USE_WRITES,
    USE_READ_MISSES,
    USE_WRITE_MISSES,
    USE_LAST_READ_MISSES,
    USE_LAST_WRITE_MISSES,
    USE_COLD,
    USE_CAPACITY,
    USE_CONFLICT,
    USE_FETCHED,
    USE_USED,
    USE_STALLS,
    USE_VALUES
} UseValue;

/* Neighbouring bytes of a small block. The one value is the accesses to each of them. */
typedef struct {
    DataPlace none;
    uint32_t object;
    uint16_t first, length;
} DataOffsets;

/* The one value is its writes. */
typedef struct {
    DataPlace at;
    uint32_t object;
    uint32_t line; /* a shared cache line, from 1 */
    uint64_t offset, mask;
} DataWriter;

static inline const DataObject *data_object(const Profile *profile, uint32_t row)
{
    return table_key(&profile->data.tables[DATA_OBJECTS], row);
}

/* Room for the key of any of the tables. */
typedef union {
    DataKey key;
    DataObject object;
    DataUse use;
    DataOffsets offsets;
    DataWriter writer;
} AnyDataKey;

AnyDataKey data_key_copy(const Table *table, uint32_t row);

#endif
