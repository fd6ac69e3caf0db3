/* The types of a program's data, from its DWARF and its machine code. Each answer is what the
 * source says at one place, and a cast can make that wrong: analysis/data/ checks it against the
 * run. Addresses are link-time addresses. */
#ifndef ANNOTATE_READ_TYPES_TYPES_H
#define ANNOTATE_READ_TYPES_TYPES_H

#include "base/error.h"
#include "base/memory.h"

#include <stdint.h>

/* A member that is not split further: a scalar, an array, a union, or adjacent bit fields. */
typedef struct {
    uint64_t offset, size;
    char *name; /* such as pos.x, or a|b for members that share bytes */
    char *type;
    bool is_scalar;
} TypeField;

/* Equal types of one binary are one DataType, which lives as long as the BinaryTypes. */
typedef struct {
    char *name;
    uint64_t size;           /* above 0 */
    ARRAY(TypeField) fields; /* by offset, without overlap; empty unless it is a record */
    bool is_open_ended;      /* its last field is an array that runs on to the end of the block */
} DataType;

typedef ARRAY(const DataType *) DataTypeList;

typedef struct {
    const DataType *type; /* NULL if unknown */
    int64_t offset;       /* from the start of one element; it can lie outside of it */
    bool is_pair;         /* the instruction makes a second access, just above this one */
} TypedAddress;

/* A call on the way to an allocator. */
typedef struct {
    const char *function; /* the real one, demangled */
    const char *file;
    const uint32_t *lines; /* of the call, then of the inlined calls around it */
    size_t line_count;
} AllocatingCall;

typedef struct {
    const char *file; /* NULL if unknown */
    uint32_t line;
} Declaration;

typedef struct {
    DataTypeList types;
    bool is_generic; /* a library's generic code allocates elements of them, and no cast is involved
                      */
    bool hands_on;   /* the function returns the block, so its caller may know better */
} AllocatedTypes;

typedef struct BinaryTypes BinaryTypes;

/* NULL if the file is gone, has no DWARF or is another build. `build_id` can be NULL. */
BinaryTypes *binary_types_open(const char *path, const char *build_id, Error *error);
void binary_types_close(BinaryTypes *types);

/* Why machine code could not be read, or NULL. */
const char *binary_types_problem(const BinaryTypes *types);

/* Of the variable that starts at this address, or of its elements if it is an array. */
const DataType *binary_types_of_global(BinaryTypes *types, uint64_t address);
Declaration binary_types_declaration(const BinaryTypes *types, uint64_t address);

/* What the instruction's memory operand points into. Decodes each function once. */
TypedAddress binary_types_of_access(BinaryTypes *types, uint64_t instruction);

/* What the call's code takes the block for. The caller frees the list. */
AllocatedTypes binary_types_of_allocation(BinaryTypes *types, const AllocatingCall *call);

/* The index of the field that has this byte, or the number of fields for padding. */
size_t data_type_field_at(const DataType *type, uint64_t offset);

#endif
