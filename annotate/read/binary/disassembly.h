/* The instructions of a range of addresses in an object file, from objdump. */
#ifndef ANNOTATE_READ_BINARY_DISASSEMBLY_H
#define ANNOTATE_READ_BINARY_DISASSEMBLY_H

#include "base/error.h"
#include "base/memory.h"

#include <stdint.h>

typedef struct {
    uint64_t address;
    char *text;
} Instruction;

/* A zeroed one is empty. */
typedef ARRAY(Instruction) Disassembly;

/* Gets an instruction, or the demangled name of a symbol. The text lasts for the call. */
typedef void DisassemblyVisitor(void *context, uint64_t address, const char *text, bool is_name);

/* Visits what starts from `first` to `last`. */
bool disassembly_visit(const char *object, uint64_t first, uint64_t last, DisassemblyVisitor *visit,
                       void *context, Error *error);

/* Appends the instructions that start from `first` to `last`. */
bool disassembly_read(Disassembly *code, const char *object, uint64_t first, uint64_t last,
                      Error *error);
void disassembly_free(Disassembly *code);

#endif
