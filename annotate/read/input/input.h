/* The one source of bytes for every reader, cut into lines. Memory is bounded by the longest line.
 */
#ifndef ANNOTATE_READ_INPUT_INPUT_H
#define ANNOTATE_READ_INPUT_INPUT_H

#include "read/input/bytes.h"

#include <stddef.h>
#include <stdint.h>

enum {
    MAX_LINE_BYTES = 16 << 20
};

/* Called for each block, and once more when the input is closed. `size` is 0 if it is unknown. */
typedef void InputProgress(uint64_t taken, uint64_t size, bool finished);

typedef struct {
    const char *name; /* for messages */
    ByteStream *bytes;
    InputProgress *progress; /* or NULL */
    char *put_back;
    char *buffer;
    size_t capacity, start, end; /* the unread bytes are [start, end), and a NUL follows */
    uint64_t line_number;
    bool exhausted;
    bool unterminated; /* the last line returned had no line break */
} Input;

/* The path "-" is standard input. */
bool input_open(Input *input, const char *path, Error *error);
void input_close(Input *input);

/* Sets *line to the next line, or to NULL at the end. The line has no byte-order mark, line break
 * or trailing blanks. It is the caller's to change until the next call. A NUL byte is an error. */
bool input_next_line(Input *input, char **line, Error *error);

/* Puts "NAME:LINE: " before the error, for the line last returned. */
void input_locate(const Input *input, Error *error);

/* Makes the line that was just returned the next one too. */
void input_put_back(Input *input, char *line);

/* The bytes after the last line returned, as far as they have been read. */
static inline const char *input_unread(const Input *input)
{
    return input->buffer + input->start;
}

/* Passes over `lines` whole lines of those, up to `next`. */
static inline void input_skip(Input *input, const char *next, uint64_t lines)
{
    input->start = (size_t)(next - input->buffer);
    input->line_number += lines;
}

#endif
