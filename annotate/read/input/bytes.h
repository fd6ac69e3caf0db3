/* The bytes of a file or a pipe, unpacked if they are gzip or zstd. */
#ifndef ANNOTATE_READ_INPUT_BYTES_H
#define ANNOTATE_READ_INPUT_BYTES_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct ByteStream ByteStream;

/* Takes over the descriptor. */
ByteStream *bytes_open(int descriptor);
void bytes_close(ByteStream *stream);

/* Reads up to *count bytes, and sets *count to their number: 0 at the end. */
bool bytes_read(ByteStream *stream, char *bytes, size_t *count, Error *error);

/* How much of the file has been taken, and its size: 0 for a pipe. */
uint64_t bytes_taken(const ByteStream *stream);
uint64_t bytes_size(const ByteStream *stream);

#endif
