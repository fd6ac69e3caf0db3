/* Reads in large blocks and hands out lines in place. */
#include "read/input/input.h"

#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    BLOCK_BYTES = 256 << 10
};

static const char byte_order_mark[] = "\xef\xbb\xbf";
static const char perf_magic[] = "PERFILE2";

bool input_open(Input *input, const char *path, Error *error)
{
    const bool standard = strcmp(path, "-") == 0;
    *input = (Input){.name = standard ? "standard input" : path};
    const int descriptor = standard ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return FAIL(error, "cannot open %s: %s", input->name, strerror(errno));
    input->bytes = bytes_open(descriptor);
    input->buffer = memory_reserve(NULL, &input->capacity, BLOCK_BYTES + 1, 1);
    input->buffer[0] = '\0';
    return true;
}

static void report_progress(const Input *input, bool finished)
{
    if (input->progress != NULL)
        input->progress(bytes_taken(input->bytes), bytes_size(input->bytes), finished);
}

void input_close(Input *input)
{
    report_progress(input, true);
    bytes_close(input->bytes);
    free(input->buffer);
}

void input_locate(const Input *input, Error *error)
{
    error_prefix(error, "%s:%" PRIu64, input->name, input->line_number);
}

void input_put_back(Input *input, char *line)
{
    input->put_back = line;
}

static bool refuse_binary(const char *block, size_t size, Error *error)
{
    if (size >= strlen(perf_magic) && memcmp(block, perf_magic, strlen(perf_magic)) == 0)
        return FAIL(error, "this is perf's binary data. Give the output of 'perf script' instead.");
    return FAIL(error, "this is binary data, not a profile in text form");
}

/* Appends a block to the unfinished line. At the end of the input, it finishes that line. */
static bool refill(Input *input, Error *error)
{
    const size_t kept = input->end - input->start;
    if (kept > MAX_LINE_BYTES)
        return FAIL(error, "the line is longer than %d MiB", MAX_LINE_BYTES >> 20);
    if (input->start > 0)
        memmove(input->buffer, input->buffer + input->start, kept);
    input->buffer = memory_reserve(input->buffer, &input->capacity, kept + BLOCK_BYTES + 1, 1);
    size_t count = BLOCK_BYTES;
    if (!bytes_read(input->bytes, input->buffer + kept, &count, error))
        return false;
    if (memchr(input->buffer + kept, '\0', count) != NULL)
        return refuse_binary(input->buffer, kept + count, error);
    report_progress(input, false);
    input->start = 0;
    input->end = kept + count;
    input->exhausted = count == 0;
    if (input->exhausted && kept > 0) {
        input->buffer[input->end++] = '\n';
        input->unterminated = true;
    }
    input->buffer[input->end] = '\0';
    return true;
}

bool input_next_line(Input *input, char **line, Error *error)
{
    if (input->put_back != NULL) {
        *line = input->put_back;
        input->put_back = NULL;
        return true;
    }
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
    if (++input->line_number == 1 && text_starts_with(start, byte_order_mark))
        start += strlen(byte_order_mark);
    *line = start;
    return true;
}
