/* The one source of bytes for every reader, cut into lines. Memory is bounded by the longest line.
 */
#ifndef ANNOTATE_READ_INPUT_H
#define ANNOTATE_READ_INPUT_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

enum {
    MAX_LINE_BYTES = 16 << 20
};

typedef struct {
    const char *name; /* for messages */
    int descriptor;
    char *buffer;
    size_t capacity, start, end; /* the unread bytes are [start, end) */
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

#endif
