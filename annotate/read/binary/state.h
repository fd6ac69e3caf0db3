/* What the files behind binary.h share. */
#ifndef ANNOTATE_READ_BINARY_STATE_H
#define ANNOTATE_READ_BINARY_STATE_H

#include "read/binary/binary.h"

#include <elfutils/libdw.h>
#include <libelf.h>

typedef struct {
    Elf *elf; /* NULL if the file is not open */
    int descriptor;
} ElfFile;

typedef struct BinaryFiles {
    ElfFile program, debug;
} BinaryFiles;

/* After binary_read_dwarf. */
Dwarf *binary_dwarf_handle(const Binary *binary);
/* The file that an attribute names, or NULL. */
const char *binary_entry_file(Dwarf_Die *entry, unsigned name);
void binary_free_dwarf(Binary *binary);

#endif
