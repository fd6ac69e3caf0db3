/* One pass over a file, handing each line to the code for its kind. */
#include "read/callgrind/callgrind.h"

#include "base/text.h"
#include "cgprof_format.h"
#include "read/callgrind/cachegrind.h"
#include "read/callgrind/state.h"
#include "read/input/scan.h"
#include "read/stacks/perf_script.h"

#include <stdlib.h>

bool callgrind_recognise(const char *line)
{
    line = skip_blanks(line);
    const char *rest = line + strspn(line, "abcdefghijklmnopqrstuvwxyz_");
    /* A command can be named "tmux: server". */
    if (!callgrind_is_header_line(line) && perf_script_recognise(line))
        return false;
    if (rest == line)
        return *line == '#' || *line == '=';
    /* A frame such as python:main or std::sort is no header. */
    return *rest == '=' || (*rest == ':' && ends_field(rest[1])) || scan_prefix(&line, "events:") ||
           scan_prefix(&line, "version:");
}

/* Cachegrind gives a command, and nothing that only the callgrind format has. */
static bool is_cachegrind(const CallgrindReader *reader)
{
    return reader->has_command && !reader->has_callgrind_header && !reader->part.own &&
           !reader->has_calls && !reader->part.has_tree;
}

static bool lacks_jumps(const CallgrindReader *reader)
{
    return (reader->profile->detail & DETAIL_JUMPS) &&
           (reader->partial_jumps || (reader->needs_jumps && !reader->has_jumps));
}

static bool read_line(CallgrindReader *reader, const char *line)
{
    const char *rest = line;
    if (is_digit(*line) || *line == '+' || *line == '-' || *line == '*')
        return callgrind_cost_line(reader, line);
    if (*line == '#')
        return !scan_prefix(&rest, CGPROF_RECORD_PREFIX) || callgrind_record(reader, rest);
    if (*line == '\0' || *line == '=') /* Xdebug puts a banner of = before each part */
        return true;
    if (reader->call.pending)
        return FAIL(reader->error, "expected the cost line of the calls= line before this one");
    if (reader->jump.pending)
        return FAIL(reader->error, "expected the position of the jump before this line");

    while (*rest >= 'a' && *rest <= 'z')
        rest++;
    if (*rest != '=')
        return callgrind_header_line(reader, line);
    reader->part.in_body = true;
    reader->part.closed = false;
    rest = line;
    if (scan_prefix(&rest, "calls="))
        return callgrind_calls_line(reader, rest);
    if (*line == 'j' && (scan_prefix(&rest, "jump=") || scan_prefix(&rest, "jcnd=")))
        return callgrind_jump_line(reader, rest, line[1] == 'c');
    return callgrind_name_line(reader, line);
}

/* A producer that is killed stops wherever its buffer ended, and half a number is a wrong one. */
static bool is_half_written(const CallgrindReader *reader, const char *line)
{
    return reader->input->unterminated && callgrind_awaits_end(reader) &&
           !text_starts_with(line, "summary:") && !text_starts_with(line, "totals:");
}

static bool read_lines(CallgrindReader *reader)
{
    for (;;) {
        char *line = NULL;
        if (!input_next_line(reader->input, &line, reader->error))
            return false;
        if (line == NULL || is_half_written(reader, skip_blanks(line)))
            break;
        if (read_line(reader, skip_blanks(line)))
            continue;
        /* Half a line is better explained by the cut than by what it lacks. */
        if (reader->input->unterminated && reader->part.own)
            callgrind_end_part(reader);
        return false;
    }
    if (!callgrind_end_part(reader))
        return false;
    if (reader->call.pending && !callgrind_awaits_end(reader))
        return FAIL(reader->error, "the file ends before the cost line of a call");
    if (reader->jump.pending && !callgrind_awaits_end(reader))
        return FAIL(reader->error, "the file ends before the position of a jump");
    if (reader->column_count == 0)
        return FAIL(reader->error, "there is no events: line, so this is not a profile");
    callgrind_check_file(reader, is_cachegrind(reader));
    reader->profile->lacks_calls |= is_cachegrind(reader);
    if (lacks_jumps(reader))
        reader->profile->without_jumps = profile_add_text(reader->profile, reader->input->name);
    return !is_cachegrind(reader) || cachegrind_join_functions(reader->profile) ||
           FAIL(reader->error, COST_OVERFLOW_TEXT);
}

bool callgrind_read(Profile *profile, Input *input, Error *error)
{
    CallgrindReader reader = {
        .profile = profile,
        .input = input,
        .error = error,
        .position_count = 1,
        .address_position = MAX_POSITIONS,
        .site_row = TABLE_NO_ROW,
        .thread_sums = table_make(sizeof(ScopeId), MAX_EVENTS),
        .latest_heap_parts = table_make(sizeof(uint32_t), 1),
    };
    for (size_t kind = 0; kind < NAME_KINDS; kind++)
        reader.names[kind] = table_make(sizeof(uint64_t), 1);
    callgrind_begin_part(&reader);
    const bool ok = read_lines(&reader);
    for (size_t kind = 0; kind < NAME_KINDS; kind++) {
        table_free(&reader.names[kind]);
        free(reader.small_ids[kind].values);
    }
    free(reader.latest_functions.values);
    callgrind_forget_ids(&reader);
    table_free(&reader.thread_sums);
    table_free(&reader.latest_heap_parts);
    free(reader.places.items);
    free(reader.path.items);
    free(reader.contexts.items);
    free(reader.heap_lines.items);
    free(reader.uses.items);
    return ok;
}
