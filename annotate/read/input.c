/* Reads in large blocks and hands out lines in place. */
#include "read/input.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    BLOCK_BYTES = 256 << 10
};

static const char byte_order_mark[] = "\xef\xbb\xbf";

bool input_open(Input *input, const char *path, Error *error)
{
    const bool standard = strcmp(path, "-") == 0;
    *input = (Input){.name = standard ? "standard input" : path,
                     .descriptor = standard ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC)};
    if (input->descriptor < 0)
        return FAIL(error, "cannot open %s: %s", input->name, strerror(errno));
    input->buffer = memory_reserve(NULL, &input->capacity, BLOCK_BYTES, 1);
    return true;
}

void input_close(Input *input)
{
    close(input->descriptor);
    free(input->buffer);
}

/* Every byte of every input comes through here. */
static bool read_bytes(Input *input, char *bytes, size_t *count, Error *error)
{
    const ssize_t got = TEMP_FAILURE_RETRY(read(input->descriptor, bytes, *count));
    if (got < 0)
        return FAIL(error, "cannot read it: %s", strerror(errno));
    *count = (size_t)got;
    return true;
}

/* Appends a block to the unfinished line. At the end of the input, it finishes that line. */
static bool refill(Input *input, Error *error)
{
    const size_t kept = input->end - input->start;
    if (kept > MAX_LINE_BYTES)
        return FAIL(error, "the line is longer than %d MiB", MAX_LINE_BYTES >> 20);
    if (input->start > 0)
        memmove(input->buffer, input->buffer + input->start, kept);
    input->buffer = memory_reserve(input->buffer, &input->capacity, kept + BLOCK_BYTES, 1);
    size_t count = BLOCK_BYTES;
    if (!read_bytes(input, input->buffer + kept, &count, error))
        return false;
    if (memchr(input->buffer + kept, '\0', count) != NULL)
        return FAIL(error, "this is binary data, not a profile in text form");
    input->start = 0;
    input->end = kept + count;
    input->exhausted = count == 0;
    if (input->exhausted && kept > 0) {
        input->buffer[input->end++] = '\n';
        input->unterminated = true;
    }
    return true;
}

bool input_next_line(Input *input, char **line, Error *error)
{
    char *end = NULL;
    size_t searched = 0;
    while ((end = memchr(input->buffer + input->start + searched, '\n',
                         input->end - input->start - searched)) == NULL) {
        if (input->exhausted) {
            *line = NULL;
            return true;
        }
        searched = input->end - input->start;
        if (!refill(input, error)) {
            input->line_number++;
            return false;
        }
    }
    char *start = input->buffer + input->start;
    input->start = (size_t)(end + 1 - input->buffer);
    while (end > start && (end[-1] == '\r' || end[-1] == ' ' || end[-1] == '\t'))
        end--;
    *end = '\0';
    if (++input->line_number == 1 && strncmp(start, byte_order_mark, strlen(byte_order_mark)) == 0)
        start += strlen(byte_order_mark);
    *line = start;
    return true;
}
