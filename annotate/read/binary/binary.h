/* An executable or shared library on disk: its code, function symbols and DWARF.
 * Addresses are link-time addresses, as in a profile. Strings live until binary_close. */
#ifndef ANNOTATE_READ_BINARY_BINARY_H
#define ANNOTATE_READ_BINARY_BINARY_H

#include "model/profile.h"
#include "read/binary/machine.h"

typedef struct {
    uint64_t address, end;
    const char *name; /* as the linker knows it, such as _Z4stepi or step.cold */
    bool is_local;
} BinaryFunction;

/* A row of the line table. It is empty if the next row has the same address. */
typedef struct {
    uint64_t address, end;
    const char *file; /* with the folder of the compilation */
    uint32_t line;    /* 0 for code of no line */
    uint32_t discriminator;
    bool is_statement;
} BinaryLine;

/* A function as DWARF describes it, or an inlined copy of one. */
typedef struct BinaryScope {
    const struct BinaryScope *caller; /* what it was inlined into, or NULL */
    const char *name;                 /* the linkage name if it has one */
    const char *file, *call_file;     /* NULL if unknown */
    uint32_t first_line;              /* of its declaration */
    uint32_t call_line, call_discriminator;
    uint32_t gcc_version; /* the major one, or 0 for another compiler */
    bool is_from_llvm;    /* whose discriminators pack several numbers */
    void *entry;          /* for dwarf_die_addr_die */
} BinaryScope;

typedef struct {
    uint64_t address, end;
    const uint8_t *bytes;
} BinarySection;

typedef struct {
    const char *path;
    const Machine *machine;
    char *build_id;                  /* hexadecimal, or NULL */
    ARRAY(BinarySection) sections;   /* those with code */
    ARRAY(BinaryFunction) functions; /* by address; of aliases, one */
    ARRAY(BinaryLine) lines;         /* by address; empty until binary_read_dwarf */
    struct BinaryFiles *files;
    struct BinaryDwarf *dwarf;
} Binary;

/* Also opens a separate debug file, found on this machine by build id or debuglink.
 * Call binary_close even after an error. */
bool binary_open(Binary *binary, const char *path, Error *error);
void binary_close(Binary *binary);

/* Reads the lines and scopes. Fails if there are none. */
bool binary_read_dwarf(Binary *binary, Error *error);

/* Adds the names of the compilers that made it, and the flags that they recorded. */
void binary_read_producers(const Binary *binary, Interner *compilers, Interner *flags);

/* False if the profile is of another architecture. binary_find_objects checks this too. */
bool binary_check_machine(const Binary *binary, const Profile *profile, Error *error);

/* Which of the profile's objects this is, as in Function.object. It goes by build id, or by path if
 * the profile has no id. Another build of the same program is an error. A copy of one build may
 * have run from several paths, so the result is a flag for each StringId. The caller frees it. */
bool *binary_find_objects(const Binary *binary, const Profile *profile, Error *error);

/* Each of these is NULL if the address has none. */
const BinaryFunction *binary_function_at(const Binary *binary, uint64_t address);
const BinaryLine *binary_line_at(const Binary *binary, uint64_t address);

/* The innermost; following `caller` gives the inline stack. */
const BinaryScope *binary_scope_at(const Binary *binary, uint64_t address);

/* The outermost: the function that the others were inlined into. */
const BinaryScope *binary_outer_scope_at(const Binary *binary, uint64_t address);

/* Its size is 0 outside the sections with code. */
Code binary_code_at(const Binary *binary, uint64_t address);

/* How many of the sorted items, each of which begins with its address, start at or before one. */
size_t binary_count_up_to(const void *items, size_t count, size_t size, uint64_t address);

#define COUNT_UP_TO(array, address)                                                                \
    binary_count_up_to((array).items, (array).count, sizeof *(array).items, address)

#endif
