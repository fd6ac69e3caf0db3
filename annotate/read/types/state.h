/* What the files behind types.h share. */
#ifndef ANNOTATE_READ_TYPES_STATE_H
#define ANNOTATE_READ_TYPES_STATE_H

#include "read/binary/binary.h"
#include "read/types/operations.h"
#include "read/types/types.h"

#include <dwarf.h>
#include <elfutils/libdw.h>

enum {
    MAX_NESTING = 24 /* of types and of scopes; deeper ones are not looked into */
};

/* An address inside an object of some type. */
typedef struct {
    Dwarf_Die type;
    int64_t offset;
} Pointee;

typedef struct {
    uint64_t address;
    Dwarf_Die variable, type;
} Global;

/* Where some bytes of a variable are at one instruction. */
typedef struct {
    Dwarf_Die type;       /* the variable's */
    int64_t start, size;  /* of those bytes within it */
    int64_t displacement; /* they are the register plus this, or in memory at that address */
    Register base;
    bool in_memory;
} Holding;

typedef ARRAY(Holding) Holdings;

typedef struct {
    Operations operations;
    Holdings *holdings; /* by operation; found when first needed */
    bool *has_holdings;
} FunctionCode;

struct BinaryTypes {
    Binary binary;
    char *path;
    const Decoder *decoder;
    Dwarf *dwarf;
    Dwarf_CFI *frames;
    Error problem;
    ARRAY(Global) globals; /* by address */
    Interner record_names;
    ARRAY(Dwarf_Die) records; /* by those names: the definition, or zeros if several differ */
    Interner signatures;
    ARRAY(DataType *) layouts; /* by those signatures */
    Table laid_out;            /* a DIE's address -> its index in `layouts` */
    FunctionCode **code;       /* by the binary's functions */
};

/* entries.c: small questions about DWARF entries. */
const char *entry_name(Dwarf_Die *entry); /* empty if it has none */
bool entry_type(Dwarf_Die *entry, Dwarf_Die *type);
bool entry_number(Dwarf_Die *entry, unsigned name, uint64_t *number);
bool entry_is_record(Dwarf_Die *entry);
/* Whether it is a data member or a base class, at a fixed place. */
bool entry_member_offset(Dwarf_Die *entry, uint64_t *offset);
bool entry_template_type(Dwarf_Die *entry, const char *name, Dwarf_Die *type);
/* Without typedefs and qualifiers, and defined. False for void. */
bool type_resolve(BinaryTypes *types, Dwarf_Die *type);
uint64_t type_size(BinaryTypes *types, Dwarf_Die type); /* 0 if unknown */
/* What the pointer that is stored at this address points to. */
bool type_load_pointer(BinaryTypes *types, Pointee address, Pointee *loaded);

#define FOR_EACH_CHILD(child, parent)                                                              \
    for (int status_ = dwarf_child(parent, &(child)); status_ == 0;                                \
         status_ = dwarf_siblingof(&(child), &(child)))

/* layouts.c: of an array's elements, or of the type itself. NULL if it has no size. */
const DataType *layout_of(BinaryTypes *types, Dwarf_Die type);
void layouts_free(BinaryTypes *types);

/* types.c */
bool types_find_global(BinaryTypes *types, uint64_t address, Pointee *found);
/* NULL if no instruction starts there. */
FunctionCode *types_find_code(BinaryTypes *types, uint64_t address, size_t *index);
Dwarf_Die types_scope_entry(const BinaryTypes *types, const BinaryScope *scope);
/* What the function with code at this address returns a pointer to. */
bool types_find_result(BinaryTypes *types, uint64_t address, Pointee *result);

/* variables.c: what the variables say before an operation runs. */
bool variables_pointer_in(BinaryTypes *types, FunctionCode *code, size_t at, Register reg,
                          Pointee *found);
bool variables_at_operand(BinaryTypes *types, FunctionCode *code, size_t at, const Operand *operand,
                          Pointee *found);

/* pointers.c: what a memory operand of an operation points into. */
bool pointers_find_address(BinaryTypes *types, FunctionCode *code, size_t at,
                           const Operand *operand, Pointee *found);

#endif
