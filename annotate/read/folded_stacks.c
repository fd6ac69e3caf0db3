/* A line is frames with semicolons between them, outermost first, then a blank and a count. */
#include "read/folded_stacks.h"

#include "read/scan.h"
#include "read/stacks.h"

enum {
    ONLY_THREAD = 1
};

static const char event_name[] = "Samples";

static const char *last_field(const char *line)
{
    const char *field = line + strlen(line);
    while (field > line && !is_blank(field[-1]))
        field--;
    return field;
}

bool folded_stacks_recognise(const char *line)
{
    /* A row of numbers alone is a piece of something else. */
    const char *count = last_field(line);
    return count > line && is_digit(count[*count == '-']) &&
           line[strspn(line, "0123456789+-*. \t")] != '\0';
}

static bool push_frames(Stacks *stacks, const char *frame, const char *end, Error *error)
{
    while (end > frame && is_blank(end[-1]))
        end--;
    while (frame < end) {
        const char *separator = memchr(frame, ';', (size_t)(end - frame));
        const size_t length = (size_t)((separator != NULL ? separator : end) - frame);
        const Function function = {.name = profile_add_name(stacks->profile, frame, length)};
        if (!stacks_push(stacks, function, error))
            return false;
        frame += length + 1;
    }
    return true;
}

static bool read_line(Stacks *stacks, const char *line, size_t event, Error *error)
{
    if (*line == '\0' || *line == '#')
        return true;
    const char *count = last_field(line), *rest = count;
    Cost cost = 0;
    if (!scan_cost(&rest, &cost))
        return scan_failed(count, "a whole 64-bit count at the end of the stack", error);
    return push_frames(stacks, line, count, error) &&
           stacks_charge(stacks, ONLY_THREAD, event, cost, error);
}

bool folded_stacks_read(Profile *profile, Input *input, Error *error)
{
    size_t event = 0;
    const StringId name = profile_add_text(profile, event_name);
    bool ok = profile_add_event(profile, name, &event, error);
    profile_add_thread(profile, ONLY_THREAD, UNKNOWN_NAME);
    Stacks stacks = stacks_make(profile);
    char *line = NULL;
    while (ok && (ok = input_next_line(input, &line, error)) && line != NULL)
        ok = read_line(&stacks, skip_blanks(line), event, error);
    stacks_free(&stacks);
    return ok;
}
