/* The instructions of a range of addresses in an object file, from objdump. */
#ifndef ANNOTATE_READ_DISASSEMBLY_H
#define ANNOTATE_READ_DISASSEMBLY_H

#include "base/error.h"
#include "base/memory.h"

#include <stdint.h>

typedef struct {
    uint64_t address;
    char *text;
} Instruction;

/* A zeroed one is empty. */
typedef ARRAY(Instruction) Disassembly;

/* Appends the instructions that start from `first` to `last`. */
bool disassembly_read(Disassembly *code, const char *object, uint64_t first, uint64_t last,
                      Error *error);
void disassembly_free(Disassembly *code);

#endif
