/* Header lines, and the parts that they open and close. */
#include "base/text.h"
#include "cgprof_cycles.h"
#include "cgprof_format.h"
#include "model/architecture.h"
#include "model/formula.h"
#include "read/callgrind/state.h"
#include "read/input/scan.h"

#include <inttypes.h>
#include <stdlib.h>

void callgrind_enter_scope(CallgrindReader *reader)
{
    reader->site.scope = profile_add_scope(reader->profile, reader->part.scope);
    reader->site_row = TABLE_NO_ROW;
}

void callgrind_begin_part(CallgrindReader *reader)
{
    /* Only the first part of a file need name its creator. */
    reader->part = (Part){.own = reader->part.own, .scope.part = ++reader->profile->part_count};
    memset(reader->positions, 0, sizeof reader->positions);
    callgrind_forget_ids(reader);
    callgrind_enter_scope(reader);
}

static void add_doubt(CallgrindReader *reader)
{
    input_locate(reader->input, reader->error);
    profile_add_note(reader->profile, NOTE_DOUBT, reader->error->text);
}

static bool has_column(const CallgrindReader *reader, const char *event)
{
    for (size_t column = 0; column < reader->column_count; column++)
        if (strcmp(profile_event_name(reader->profile, reader->column_events[column]), event) == 0)
            return true;
    return false;
}

bool callgrind_end_part(CallgrindReader *reader)
{
    callgrind_end_threads(reader);
    if (costs_any(reader->part.sums, MAX_EVENTS)) {
        reader->profile->mixes_threads |= reader->part.thread == 0;
        reader->profile->lacks_contexts |= !reader->part.has_tree;
        reader->profile->lacks_places |= !reader->part.has_places;
        reader->profile->lacks_cycles |= !has_column(reader, cycle_event_name(CYCLE_CYCLES));
        /* Without Ir, it is an export of sampled stacks, which can be from anywhere. */
        reader->profile->implies_x86_64 |=
            reader->part.own && !reader->names_architecture && has_column(reader, "Ir");
        reader->needs_jumps |= reader->part.number <= 1;
    }
    if (!reader->part.own)
        reader->profile->foreign = true;
    else if (!reader->part.closed)
        return FAIL(reader->error, "the profile is cut off before the end of its totals: line. "
                                   "Copy it again, or profile again with enough disk space.");
    return callgrind_end_data(reader) && callgrind_check_part(reader);
}

static bool read_events(CallgrindReader *reader, const char *names)
{
    uint64_t seen = 0;
    for (reader->column_count = 0; *names != '\0'; reader->column_count++) {
        const size_t length = strcspn(names, " \t");
        const StringId name = profile_add_name(reader->profile, names, length);
        size_t event = 0;
        if (!profile_add_event(reader->profile, name, &event, reader->error))
            return false;
        if (seen >> event & 1)
            return FAIL(reader->error, "the event %.*s is listed twice", (int)length, names);
        seen |= UINT64_C(1) << event;
        reader->column_events[reader->column_count] = event;
        names = skip_blanks(names + length);
    }
    return reader->column_count > 0 || FAIL(reader->error, "the events: line names no event");
}

static bool read_positions(CallgrindReader *reader, const char *names)
{
    reader->line_position = reader->address_position = MAX_POSITIONS;
    for (reader->position_count = 0; *names != '\0'; reader->position_count++) {
        if (reader->position_count == MAX_POSITIONS)
            return FAIL(reader->error, "there are more than %d positions", MAX_POSITIONS);
        if (scan_word(&names, "line"))
            reader->line_position = reader->position_count;
        else if (scan_word(&names, "instr"))
            reader->address_position = reader->position_count;
        else if (!scan_word(&names, "bb"))
            return scan_failed(names, "instr, bb or line", reader->error);
    }
    return reader->position_count > 0 || FAIL(reader->error, "the positions: line is empty");
}

static bool read_creator(CallgrindReader *reader, const char *creator)
{
    reader->names_architecture = false;
    reader->part.own = scan_prefix(&creator, CGPROF_CREATOR_PREFIX);
    reader->producer = reader->part.own                      ? PRODUCER_OTHER
                       : scan_prefix(&creator, "callgrind-") ? PRODUCER_CALLGRIND
                       : scan_word(&creator, "xdebug")       ? PRODUCER_XDEBUG
                                                             : PRODUCER_OTHER;
    return true;
}

/* Xdebug 2.0 names no creator, and is known by its version of the format. */
static bool read_version(CallgrindReader *reader, const char *version)
{
    reader->producer = strcmp(version, "0.9.6") == 0 ? PRODUCER_XDEBUG : PRODUCER_OTHER;
    return true;
}

/* These two only tell runs apart, so another tool's odd value is no error. */
static bool read_pid(CallgrindReader *reader, const char *text)
{
    scan_number(&text, &reader->pid);
    reader->heading_count++;
    reader->run = (Run){0};
    table_free(&reader->latest_heap_parts);
    reader->latest_heap_parts = table_make(sizeof(uint32_t), 1);
    return true;
}

static bool read_part_number(CallgrindReader *reader, const char *text)
{
    uint64_t number = 0;
    scan_number(&text, &number);
    reader->part.number = (uint32_t)number;
    return true;
}

static bool read_command(CallgrindReader *reader, const char *command)
{
    reader->has_command = true;
    profile_add_note(reader->profile, NOTE_COMMAND, command);
    return true;
}

static bool read_description(CallgrindReader *reader, const char *text)
{
    reader->partial_jumps |= strcmp(text, PARTIAL_JUMPS_NOTE) == 0;
    reader->names_architecture |= architecture_in_description(text) != NULL;
    const char *trigger = text;
    if (scan_prefix(&trigger, CGPROF_DESC_TRIGGER ":"))
        callgrind_note_trigger(reader, skip_blanks(trigger));
    const bool warning = scan_prefix(&text, CGPROF_DESC_WARNING ":");
    reader->profile->lacks_calls |=
        warning && strcmp(skip_blanks(text), PARTIAL_CALLS_WARNING) == 0;
    profile_add_note(reader->profile, warning ? NOTE_WARNING : NOTE_DESCRIPTION, skip_blanks(text));
    return true;
}

static bool read_thread(CallgrindReader *reader, const char *text)
{
    uint64_t thread = 0;
    if (!scan_number(&text, &thread) || thread > UINT32_MAX)
        return scan_failed(text, "a thread number", reader->error);
    reader->part.thread = reader->part.scope.thread = (uint32_t)thread;
    if (thread != 0)
        profile_add_thread(reader->profile, (uint32_t)thread, UNKNOWN_NAME);
    callgrind_enter_scope(reader);
    return true;
}

/* The lines are the truth. Totals that differ are damage in our own file, and a doubt in others. */
static bool read_totals(CallgrindReader *reader, const char *fields)
{
    Profile *profile = reader->profile;
    for (size_t column = 0; column < reader->column_count; column++) {
        const size_t event = reader->column_events[column];
        Cost stated = 0;
        if (*fields != '\0' && !scan_cost(&fields, &stated))
            return scan_failed(fields, "a 64-bit count", reader->error);
        if (stated == reader->part.sums[event])
            continue;
        error_set(reader->error, "totals: gives %" PRId64 " %s, but the lines add up to %" PRId64,
                  stated, profile_event_name(profile, event), reader->part.sums[event]);
        if (reader->part.own)
            return false;
        add_doubt(reader);
        break;
    }
    const Part *part = &reader->part;
    if (part->has_tree && memcmp(part->tree_sums, part->sums, sizeof part->sums) != 0) {
        error_set(reader->error, "the calling contexts do not add up to the totals");
        add_doubt(reader);
    }
    reader->part.closed = reader->part.in_body = true;
    return true;
}

/* The keys that open a part when they follow a body. */
static const struct {
    const char *key;
    bool (*read)(CallgrindReader *reader, const char *value);
    bool in_cachegrind;
} headers[] = {
    {"version:", read_version, false},  {"creator:", read_creator, false},
    {"pid:", read_pid, false},          {"cmd:", read_command, true},
    {"part:", read_part_number, false}, {"thread:", read_thread, false},
    {"desc:", read_description, true},  {"positions:", read_positions, false},
    {"events:", read_events, true},
};

bool callgrind_is_header_line(const char *line)
{
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        if (scan_prefix(&line, headers[i].key))
            return true;
    return false;
}

bool callgrind_header_line(CallgrindReader *reader, const char *line)
{
    if (scan_prefix(&line, "event:")) {
        formula_define(reader->profile, line); /* most only describe an event */
        return true;
    }
    if (scan_prefix(&line, "totals:"))
        return read_totals(reader, skip_blanks(line));
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        if (!scan_prefix(&line, headers[i].key))
            continue;
        if (reader->part.in_body) {
            if (!callgrind_end_part(reader))
                return false;
            callgrind_begin_part(reader);
        }
        reader->has_callgrind_header |= !headers[i].in_cachegrind;
        return headers[i].read(reader, skip_blanks(line));
    }
    /* Other keys are skipped, and the figures of summary: too: many writers get them wrong. */
    reader->part.has_summary |= text_starts_with(line, "summary:");
    const size_t key_length = strspn(line, "abcdefghijklmnopqrstuvwxyz_");
    if (key_length > 0 && line[key_length] == ':')
        return true;
    return scan_failed(line, "a line of a cgprof, callgrind or cachegrind profile", reader->error);
}
