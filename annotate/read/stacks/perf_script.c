/* A sample is a heading, `COMMAND PID/TID [CPU] MODE TIME: PERIOD EVENT:`, and frames of the form
 * `ADDRESS SYMBOL+OFFSET (OBJECT)`: one after the heading, or one a line, innermost first.
 *
 * Any field but the event can be missing, and a command can hold blanks, numbers and colons. So the
 * time or the event is found first, and the fields before it are read backwards. Without a time,
 * only the width that perf pads a number to tells a period from a thread id, and that from the end
 * of a command. */
#include "read/stacks/perf_script.h"

#include "base/text.h"
#include "read/input/scan.h"
#include "read/stacks/folded.h"
#include "read/stacks/stacks.h"

#include <ctype.h>
#include <stdlib.h>

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdef"

typedef struct {
    const char *start, *end;
} Span;

typedef struct {
    Span command;
    bool has_time, has_thread, has_numbers; /* the last: any field between command and event */
    uint64_t thread_id;
    const char *rest; /* from the period on */
} Heading;

/* With the blank before them. A thread id has 5 places, or 7 in later versions of perf. */
enum {
    LEAST_THREAD_WIDTH = 6,
    LEAST_PERIOD_WIDTH = 11
};

/* Threads without an id are told apart by their command. */
typedef struct {
    uint64_t id, command;
} ThreadKey;

typedef struct {
    Stacks stacks;
    Error *error;
    Table thread_ids; /* ThreadKey; the row plus one is the thread's number */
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

static bool is_made_of(Span field, const char *characters)
{
    return span_length(field) > 0 && strspn(field.start, characters) >= span_length(field);
}

static bool is_cpu(Span field)
{
    return span_length(field) > 2 && *field.start == '[' && field.end[-1] == ']' &&
           is_made_of((Span){field.start + 1, field.end - 1}, DIGITS "-");
}

static Span last_field(Span text)
{
    const char *start = text.end;
    while (start > text.start && !is_blank(start[-1]))
        start--;
    return (Span){start, text.end};
}

/* What comes before a field of the text, without the blanks between. */
static Span before(Span text, Span field)
{
    text.end = field.start;
    while (text.end > text.start && is_blank(text.end[-1]))
        text.end--;
    return text;
}

/* Of the text's last field with its padding, which for a first field is that of the line. */
static size_t last_width(const char *line, Span text)
{
    const Span earlier = before(text, last_field(text));
    return (size_t)(text.end - (span_length(earlier) > 0 ? earlier.end : line - 1));
}

/* "TID" or "PID/TID". Either is -1 for a task that has ended. */
static bool is_thread_id(Span field)
{
    return is_made_of(field, DIGITS "/-");
}

/* Splits what comes before the time, or before the event if there is no time. */
static void scan_task(const char *line, Span text, Heading *heading)
{
    const char *end = text.end;
    Span field = last_field(text);
    if (!heading->has_time && is_made_of(field, DIGITS) &&
        last_width(line, text) >= LEAST_PERIOD_WIDTH) {
        heading->rest = field.start;
        field = last_field(text = before(text, field));
    }
    const Span earlier = last_field(before(text, field));
    if (is_made_of(field, "KUHGgMESp") && (is_cpu(earlier) || is_thread_id(earlier)))
        field = last_field(text = before(text, field));
    if (is_cpu(field))
        field = last_field(text = before(text, field));
    const char *slash = memchr(field.start, '/', span_length(field));
    heading->has_thread = is_thread_id(field) && (heading->has_time || slash != NULL ||
                                                  last_width(line, text) >= LEAST_THREAD_WIDTH);
    if (heading->has_thread) {
        heading->thread_id = strtoull(slash != NULL ? slash + 1 : field.start, NULL, 10);
        text = before(text, field);
    }
    heading->has_numbers = text.end != end;
    heading->command = text;
}

static bool is_event(Span field)
{
    return text_starts_with(field.start, "PERF_RECORD_") ||
           (span_length(field) > 1 && field.end[-1] == ':' && isalnum((unsigned char)*field.start));
}

/* Whether the text is nothing, or starts with an address, which perf pads to 16 places. */
static bool is_end_of_heading(const char *text)
{
    const Span address = next_field(text);
    return *text == '\0' || (is_made_of(address, HEX_DIGITS) && address.end - text > 16);
}

static bool scan_heading(const char *line, Heading *heading)
{
    enum {
        MAX_FIELDS = 16 /* a command has at most 15 characters */
    };
    const Span whole = {skip_blanks(line), line + strlen(line)};
    Span field = next_field(line);
    for (size_t i = 0; i < MAX_FIELDS && *field.start != '\0'; i++, field = next_field(field.end)) {
        const bool has_time = is_time(field);
        if (!has_time && !is_event(field))
            continue;
        *heading = (Heading){.has_time = has_time,
                             .rest = has_time ? skip_blanks(field.end) : field.start};
        scan_task(line, before(whole, field), heading);
        if (has_time || heading->has_numbers || (i > 0 && is_end_of_heading(field.end)))
            return true;
    }
    return false;
}

bool perf_script_recognise(const char *line)
{
    Heading heading;
    /* The names in a folded stack can hold numbers and colons too. */
    return scan_heading(line, &heading) &&
           ((heading.has_time && heading.has_thread) || strchr(line, ';') == NULL ||
            !folded_stacks_recognise(line));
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
    if (!is_made_of(address, HEX_DIGITS))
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
        return scan_failed(rest, "an event such as cpu-clock: (perf script -F +event)",
                           reader->error);
    const StringId command = add_name(reader, heading->command);
    const ThreadKey key = {heading->thread_id, heading->has_thread ? 0 : command.index};
    reader->thread = table_add(&reader->thread_ids, &key) + 1;
    profile_add_thread(profile, reader->thread, command);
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
        return scan_failed(skip_blanks(line),
                           "a sample or a frame of perf script, without source lines",
                           reader->error);
    return stacks_push(&reader->stacks, function, reader->error);
}

bool perf_script_read(Profile *profile, Input *input, Error *error)
{
    PerfReader reader = {.stacks = stacks_make(profile),
                         .error = error,
                         .thread_ids = table_make(sizeof(ThreadKey), 0)};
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
