/* What a profile cannot say of code that never ran: its branches, and its functions' full names. */
#ifndef ANNOTATE_READ_BINARY_OUTLINE_H
#define ANNOTATE_READ_BINARY_OUTLINE_H

#include "read/binary/binary.h"

typedef struct {
    ARRAY(uint64_t) branches; /* the addresses of the conditional jumps */
    char **names;             /* for each of the binary's functions; NULL if it is not mangled */
    const Binary *binary;
} BinaryOutline;

/* Covers the code that has lines. Call binary_outline_free, before binary_close, in either case. */
bool binary_outline_read(BinaryOutline *outline, const Binary *binary, Error *error);
void binary_outline_free(BinaryOutline *outline);

#endif
