/* A sample is a heading, `COMMAND [PID/]TID [CPU] TIME: [PERIOD] EVENT:`, and frames of the form
 * `ADDRESS SYMBOL+OFFSET (OBJECT)`: one after the heading, or one a line, innermost first. */
#include "read/perf_script.h"

#include "read/scan.h"
#include "read/stacks.h"

#include <stdlib.h>

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdef"

typedef struct {
    const char *start, *end;
} Span;

typedef struct {
    Span command;
    uint64_t thread_id;
    const char *rest; /* after the time */
} Heading;

typedef struct {
    Stacks stacks;
    Error *error;
    Table thread_ids; /* perf's uint64_t id; the row plus one is the thread's number */
    bool in_sample;
    uint32_t thread;
    size_t event;
    Cost period;
    Function heading_frame; /* stands in if no frames follow */
} PerfReader;

static size_t span_length(Span span)
{
    return (size_t)(span.end - span.start);
}

static bool span_is(Span span, const char *text)
{
    return span_length(span) == strlen(text) && memcmp(span.start, text, strlen(text)) == 0;
}

static Span next_field(const char *text)
{
    text = skip_blanks(text);
    return (Span){text, text + strcspn(text, " \t")};
}

static bool is_time(Span field)
{
    const char *point = field.start + strspn(field.start, DIGITS);
    return point > field.start && *point == '.' &&
           point + 1 + strspn(point + 1, DIGITS) == field.end - 1 && field.end[-1] == ':';
}

/* "TID" or "PID/TID". Either is -1 for a task that has ended. */
static bool scan_thread_id(Span field, uint64_t *id)
{
    if (field.start + strspn(field.start, DIGITS "/-") != field.end)
        return false;
    const char *slash = memchr(field.start, '/', span_length(field));
    *id = strtoull(slash != NULL ? slash + 1 : field.start, NULL, 10);
    return true;
}

/* A command can hold blanks and numbers, so the fields are found backwards from the time. */
static bool scan_heading(const char *line, Heading *heading)
{
    const char *start = skip_blanks(line), *previous_end = start;
    bool has_thread = false;
    for (Span field = next_field(start); *field.start != '\0'; field = next_field(field.end)) {
        if (has_thread && is_time(field)) {
            heading->rest = skip_blanks(field.end);
            return true;
        }
        if (*field.start != '[' || !is_digit(field.start[1])) {
            has_thread = scan_thread_id(field, &heading->thread_id);
            heading->command = (Span){start, previous_end};
        }
        previous_end = field.end;
    }
    return false;
}

bool perf_script_recognise(const char *line)
{
    Heading heading;
    return scan_heading(line, &heading);
}

static StringId add_name(const PerfReader *reader, Span name)
{
    if (span_is(name, "[unknown]"))
        return UNKNOWN_NAME;
    return profile_add_name(reader->stacks.profile, name.start, span_length(name));
}

/* Takes " (OBJECT)" off the end. Paths and C++ names can both hold parentheses. */
static Span take_object(Span *frame)
{
    size_t depth = 0;
    for (const char *at = frame->end; frame->end[-1] == ')' && at-- > frame->start;) {
        depth += *at == ')';
        if (*at != '(' || --depth > 0)
            continue;
        if (!is_blank(at[-1]))
            break;
        const Span object = {at + 1, frame->end - 1};
        frame->end = at > frame->start ? at - 1 : at;
        return object;
    }
    return (Span){frame->end, frame->end};
}

static bool scan_frame(const PerfReader *reader, const char *text, Function *function)
{
    const Span address = next_field(text);
    if (span_length(address) == 0 || strspn(address.start, HEX_DIGITS) != span_length(address))
        return false;
    Span symbol = {skip_blanks(address.end), address.end + strlen(address.end)};
    const Span object = take_object(&symbol);
    const char *plus = memrchr(symbol.start, '+', span_length(symbol));
    if (plus != NULL && strncmp(plus, "+0x", 3) == 0)
        symbol.end = plus;
    *function =
        (Function){.object = span_is(object, "inlined") ? UNKNOWN_NAME : add_name(reader, object),
                   .name = add_name(reader, symbol)};
    return true;
}

static bool end_sample(PerfReader *reader)
{
    Stacks *stacks = &reader->stacks;
    if (!reader->in_sample)
        return true;
    reader->in_sample = false;
    if (stacks->frames.count == 0 && !stacks_push(stacks, reader->heading_frame, reader->error))
        return false;
    FunctionId *frames = stacks->frames.items;
    for (size_t low = 0, high = stacks->frames.count; low + 1 < high; low++, high--) {
        const FunctionId inner = frames[low];
        frames[low] = frames[high - 1];
        frames[high - 1] = inner;
    }
    return stacks_charge(stacks, reader->thread, reader->event, reader->period, reader->error);
}

static bool begin_sample(PerfReader *reader, const Heading *heading)
{
    Profile *profile = reader->stacks.profile;
    const char *rest = heading->rest;
    if (scan_prefix(&rest, "PERF_RECORD_")) /* not a sample */
        return true;
    reader->period = 1;
    if (is_digit(*rest) && (!scan_cost(&rest, &reader->period) || reader->period < 0))
        return scan_failed(heading->rest, "a period below 2^63", reader->error);
    const Span event = next_field(rest);
    if (span_length(event) < 2 || event.end[-1] != ':')
        return scan_failed(rest, "an event such as cpu-clock:", reader->error);
    reader->thread = table_add(&reader->thread_ids, &heading->thread_id) + 1;
    profile_add_thread(profile, reader->thread, add_name(reader, heading->command));
    if (!scan_frame(reader, event.end, &reader->heading_frame))
        reader->heading_frame = (Function){0};
    reader->in_sample = true;
    return profile_add_event(profile, add_name(reader, (Span){event.start, event.end - 1}),
                             &reader->event, reader->error);
}

static bool read_line(PerfReader *reader, const char *line)
{
    if (*line == '\0' || *line == '#')
        return true;
    Heading heading;
    if (*line != '\t' && scan_heading(line, &heading))
        return end_sample(reader) && begin_sample(reader, &heading);
    Function function;
    if (!reader->in_sample || !scan_frame(reader, line, &function))
        return scan_failed(skip_blanks(line), "a sample or a frame in perf script's default fields",
                           reader->error);
    return stacks_push(&reader->stacks, function, reader->error);
}

bool perf_script_read(Profile *profile, Input *input, Error *error)
{
    PerfReader reader = {.stacks = stacks_make(profile),
                         .error = error,
                         .thread_ids = table_make(sizeof(uint64_t), 0)};
    char *line = NULL;
    bool ok = true;
    while (ok && (ok = input_next_line(input, &line, error)) && line != NULL)
        ok = read_line(&reader, line);
    ok = ok && end_sample(&reader) &&
         (reader.thread_ids.count > 0 || FAIL(error, "perf recorded no samples"));
    table_free(&reader.thread_ids);
    stacks_free(&reader.stacks);
    return ok;
}
