/* A line is frames with semicolons between them, outermost first, then a blank and a count. */
#include "read/stacks/folded.h"

#include "read/input/scan.h"
#include "read/stacks/stacks.h"

enum {
    ONLY_THREAD = 1
};

/* difffolded.pl writes two counts a line, but a name such as "worker 2" ends in a number too. It is
 * taken for names if some line has one count, or some caller's name ends in a number. */
typedef struct {
    Stacks stacks;
    size_t event;
    bool has_one_count;
} FoldedReader;

static const char *last_field(const char *start, const char *end)
{
    while (end > start && !is_blank(end[-1]))
        end--;
    return end;
}

static bool ends_in_number(const char *name, const char *end)
{
    const char *field = last_field(name, end);
    return field > name && field < end && field + strspn(field, "0123456789") == end;
}

bool folded_stacks_recognise(const char *line)
{
    /* A row of numbers alone is a piece of something else. */
    const char *count = last_field(line, strchr(line, '\0'));
    return count > line && is_digit(count[*count == '-']) &&
           line[strspn(line, "0123456789+-*. \t")] != '\0';
}

static bool push_frames(FoldedReader *reader, const char *frame, const char *end, Error *error)
{
    Stacks *stacks = &reader->stacks;
    while (end > frame && is_blank(end[-1]))
        end--;
    reader->has_one_count |= !ends_in_number(frame, end);
    while (frame < end) {
        const char *separator = memchr(frame, ';', (size_t)(end - frame));
        const size_t length = (size_t)((separator != NULL ? separator : end) - frame);
        if (separator != NULL && !reader->has_one_count)
            reader->has_one_count = ends_in_number(frame, separator);
        const Function function = {.name = profile_add_name(stacks->profile, frame, length)};
        if (!stacks_push(stacks, function, error))
            return false;
        frame += length + 1;
    }
    return true;
}

static bool read_line(FoldedReader *reader, const char *line, Error *error)
{
    if (*line == '\0' || *line == '#')
        return true;
    const char *count = last_field(line, strchr(line, '\0')), *rest = count;
    Cost cost = 0;
    if (!scan_cost(&rest, &cost))
        return scan_failed(count, "a whole 64-bit count at the end of the stack", error);
    return push_frames(reader, line, count, error) &&
           stacks_charge(&reader->stacks, ONLY_THREAD, reader->event, cost, error);
}

bool folded_stacks_read(Profile *profile, Input *input, Error *error)
{
    FoldedReader reader = {.stacks = stacks_make(profile)};
    bool ok =
        profile_add_event(profile, profile_add_text(profile, "Samples"), &reader.event, error);
    profile_add_thread(profile, ONLY_THREAD, UNKNOWN_NAME);
    char *line = NULL;
    while (ok && (ok = input_next_line(input, &line, error)) && line != NULL)
        ok = read_line(&reader, skip_blanks(line), error);
    stacks_free(&reader.stacks);
    return ok &&
           (reader.has_one_count ||
            FAIL(error, "every stack has two counts, as difffolded.pl writes them. Give its two "
                        "inputs to 'cgprof diff'. If the first number is part of a name, put a ';' "
                        "after it."));
}
