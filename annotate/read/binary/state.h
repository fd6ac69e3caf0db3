/* What the files behind binary.h share. */
#ifndef ANNOTATE_READ_BINARY_STATE_H
#define ANNOTATE_READ_BINARY_STATE_H

#include "read/binary/binary.h"

#include <libelf.h>

typedef struct {
    Elf *elf; /* NULL if the file is not open */
    int descriptor;
} ElfFile;

typedef struct BinaryFiles {
    ElfFile program, debug;
} BinaryFiles;

void binary_free_dwarf(Binary *binary);

#endif
