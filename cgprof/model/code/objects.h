/* Executables and libraries, and where they are loaded at the moment. */
#ifndef CGPROF_MODEL_CODE_OBJECTS_H
#define CGPROF_MODEL_CODE_OBJECTS_H

#include "model/code/elf_image.h"
#include "model/code/names.h"

/* Keyed by path and build id. Lives to the end of the run, through dlclose. */
typedef struct Object {
    struct Object *next;
    const Name *path;
    const Name *build_id; /* its text can be empty */
    Bool is_loader;       /* glibc's. In musl the C library does that job */
    Bool is_libc;
    Bool is_executable, is_in_system_folder;
    Bool has_rust_code, is_stripped;
    Bool has_unread_symbols; /* the file has them, but the core could not read it */
} Object;

/* Valid until the program maps or unmaps something over it. */
typedef struct {
    const Object *object;
    const DebugInfo *debug_info; /* can be NULL */
    ElfImage image;
} Mapping;

void objects_init(void);
Bool is_in_system_folder(const HChar *path);

/* Code that no ELF file holds is in the object "???", with bias 0 and an empty range. */
const Mapping *mapping_at(Addr address);
/* Returns whether any known code was in the range. */
Bool mappings_forget(Range range);
/* Every object whose code was looked at, the latest first. */
const Object *objects_first(void);

typedef struct {
    const DebugInfo *object;
    Range range;
    const HChar *name;     /* mangled */
    const HChar **aliases; /* NULL, or a list that NULL ends */
} Symbol;

Bool mapping_symbol(const Mapping *mapping, Addr address, Symbol *symbol);
/* Whether any function passes the test: of one object, or of all that are loaded for NULL. */
Bool symbols_any(const DebugInfo *object, Bool (*test)(const Symbol *symbol));
/* Visits the symbols of data, in any object, that overlap the range. */
void symbols_each_variable(Range range, void (*visit)(const Symbol *symbol, void *data),
                           void *data);
Bool mapping_in_plt(const Mapping *mapping, Addr address);

#endif
