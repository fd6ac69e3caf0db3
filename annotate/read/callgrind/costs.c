/* Cost, call and jump lines: nearly all of a large file. A line costs at most one table look-up,
 * and none if it falls on the same site as the one before. */
#include "read/callgrind/state.h"
#include "read/input/scan.h"

/* Reads "N", "+N", "-N" or "*" over the earlier value of the position. */
static inline bool scan_position(const char **text, uint64_t *position)
{
    const char sign = **text;
    const char *next = is_digit(sign) ? *text : *text + 1;
    uint64_t number = 0;
    if (sign == '\0' || (sign != '*' && !scan_number(&next, &number)) || !ends_field(*next))
        return false;
    if (is_digit(sign))
        *position = number;
    else if (sign == '+')
        *position += number;
    else if (sign == '-')
        *position -= number;
    else if (sign != '*')
        return false;
    *text = skip_blanks(next);
    return true;
}

/* Some writers give -1 for a function without source. */
static uint32_t line_of(const CallgrindReader *reader, const uint64_t *positions)
{
    const uint64_t line = positions[reader->line_position];
    return (reader->profile->detail & DETAIL_LINES) && line <= UINT32_MAX ? (uint32_t)line : 0;
}

static uint64_t address_of(const CallgrindReader *reader, const uint64_t *positions)
{
    return reader->profile->detail & DETAIL_ADDRESSES ? positions[reader->address_position] : 0;
}

static void move_site(CallgrindReader *reader)
{
    const unsigned detail = reader->profile->detail;
    Site *site = &reader->site;
    if (!reader->function_bound) {
        site->function = callgrind_function(reader, reader->function);
        reader->function_bound = true;
        reader->site_row = TABLE_NO_ROW;
    }
    if (reader->part.scope.inlined != 0)
        profile_note_copy_file(reader->profile, reader->part.scope.inlined - 1, reader->line_file);
    const uint32_t line = line_of(reader, reader->positions);
    const StringId file = detail & DETAIL_LINES ? reader->line_file : UNKNOWN_NAME;
    const uint64_t address = address_of(reader, reader->positions);
    if (line != site->line || address != site->address || !same_string(file, site->file)) {
        site->line = line;
        site->file = file;
        site->address = address;
        reader->site_row = TABLE_NO_ROW;
    }
}

/* Adds the costs in `fields` to `row`, and to `sums` unless that is NULL. */
static inline bool add_costs(CallgrindReader *reader, const char *fields, Cost *row, Cost *sums)
{
    for (size_t column = 0; *fields != '\0'; column++) {
        Cost cost = 0;
        if (!scan_cost(&fields, &cost))
            return scan_failed(fields, "a 64-bit count", reader->error);
        if (column == reader->column_count)
            return FAIL(reader->error, "there are more counts than the %zu on the events: line",
                        reader->column_count);
        const size_t event = reader->column_events[column];
        if (!costs_add(&row[event], &cost, 1) ||
            (sums != NULL && !costs_add(&sums[event], &cost, 1)))
            return FAIL(reader->error, COST_OVERFLOW_TEXT);
    }
    return true;
}

bool callgrind_add_costs(CallgrindReader *reader, const char *fields, Cost *row, Cost *sums)
{
    return add_costs(reader, fields, row, sums);
}

static bool add_call(CallgrindReader *reader, const char *fields)
{
    Profile *profile = reader->profile;
    const NextCall next = reader->call;
    /* The callee's name lasts until the next cfn=; all else is for one call. */
    reader->call = (NextCall){.has_name = true, .callee.name = next.callee.name};

    const Call call = {reader->site, next.address, callgrind_function(reader, next.callee),
                       next.line};
    Cost *row = table_add_values(&profile->calls, &call);
    if (!next.open && !costs_add(&row[CALL_COUNT], &next.count, 1))
        return FAIL(reader->error, COST_OVERFLOW_TEXT);
    return add_costs(reader, fields, row + CALL_COSTS, NULL);
}

static bool add_jump(CallgrindReader *reader)
{
    NextJump next = reader->jump;
    reader->jump = (NextJump){0};
    const StringId file = next.has_file ? next.file : reader->line_file;
    next.key.site = reader->site;
    next.key.target_file = reader->profile->detail & DETAIL_LINES ? file : UNKNOWN_NAME;
    next.key.target_function =
        next.has_name
            ? callgrind_function(reader, (Function){reader->function.object, file, next.name})
            : reader->site.function;
    return costs_add_row(&reader->profile->jumps, &next.key, next.counts) ||
           FAIL(reader->error, COST_OVERFLOW_TEXT);
}

/* At most 18 digits, which cannot overflow. NULL if there are none, or more. */
static inline const char *scan_short_number(const char *text, uint64_t *number)
{
    enum {
        MAX_DIGITS = 18
    };
    const char *next = text;
    uint64_t value = 0;
    for (; is_digit(*next); next++)
        value = value * 10 + (uint64_t)(*next - '0');
    *number = value;
    return next > text && next - text <= MAX_DIGITS ? next : NULL;
}

/* Reads short decimal fields with single spaces between them, up to a bare line break. Gives the
 * next line, or NULL for a line in any other form. */
static inline const char *scan_plain_line(const CallgrindReader *reader, const char *text,
                                          uint64_t *positions, Cost *costs, size_t *count)
{
    uint64_t number = 0;
    for (size_t i = 0; i < reader->position_count; i++, text++) {
        const char sign = *text;
        const bool relative = sign == '+' || sign == '-';
        if (sign == '*')
            text++;
        else if ((text = scan_short_number(text + relative, &number)) != NULL)
            positions[i] = (relative ? positions[i] : 0) + (sign == '-' ? 0 - number : number);
        if (text == NULL || *text != ' ')
            return NULL;
    }
    for (*count = 0; *count < reader->column_count; text++) {
        if ((text = scan_short_number(text, &number)) == NULL)
            return NULL;
        costs[(*count)++] = (Cost)number;
        if (*text != ' ')
            return *text == '\n' ? text + 1 : NULL;
    }
    return NULL;
}

static inline Cost *site_costs(CallgrindReader *reader)
{
    Table *costs = &reader->profile->costs;
    if (reader->site_row == TABLE_NO_ROW)
        reader->site_row = table_add(costs, &reader->site);
    return table_values(costs, reader->site_row);
}

/* Takes the plain cost lines that follow a cost line straight from the input's buffer, so that
 * their bytes are looked at once. Whatever is unusual is left for callgrind_cost_line. */
static bool read_plain_lines(CallgrindReader *reader)
{
    const bool site_can_move = reader->profile->detail & (DETAIL_LINES | DETAIL_ADDRESSES);
    uint64_t positions[COUNT_OF(reader->positions)], lines = 0;
    Cost costs[MAX_EVENTS];
    size_t count = 0;
    bool overflow = false;
    const char *line = input_unread(reader->input), *next = NULL;
    memcpy(positions, reader->positions, sizeof positions);
    while (!overflow && (next = scan_plain_line(reader, line, positions, costs, &count)) != NULL) {
        memcpy(reader->positions, positions, sizeof positions);
        if (site_can_move)
            move_site(reader);
        Cost *row = site_costs(reader);
        for (size_t column = 0; column < count; column++) {
            const size_t event = reader->column_events[column];
            overflow |= !costs_add(&row[event], &costs[column], 1);
            overflow |= !costs_add(&reader->part.sums[event], &costs[column], 1);
        }
        line = next;
        lines++;
    }
    input_skip(reader->input, line, lines);
    return !overflow || FAIL(reader->error, COST_OVERFLOW_TEXT);
}

bool callgrind_cost_line(CallgrindReader *reader, const char *line)
{
    if (reader->column_count == 0)
        return FAIL(reader->error,
                    "numbers come before any events: line, so this is not a profile");
    for (size_t i = 0; i < reader->position_count; i++)
        if (!scan_position(&line, &reader->positions[i]))
            return scan_failed(line, "a line number or an address", reader->error);
    reader->part.in_body = true;
    reader->part.closed = false;
    move_site(reader);
    if (reader->jump.pending && !add_jump(reader))
        return false;
    if (reader->call.pending)
        return add_call(reader, line);
    if (*line == '\0')
        return true;
    return add_costs(reader, line, site_costs(reader), reader->part.sums) &&
           read_plain_lines(reader);
}

/* A target is relative to the current position and leaves it alone. Xdebug adds a field. */
static bool scan_target(const CallgrindReader *reader, const char *fields, const char *what,
                        uint64_t *target)
{
    memcpy(target, reader->positions, sizeof reader->positions);
    for (size_t i = 0; i < reader->position_count && *fields != '\0'; i++)
        if (!scan_position(&fields, &target[i]))
            return scan_failed(fields, what, reader->error);
    return true;
}

/* Xdebug 2.0 writes no cfl=. But it writes a function when it returns, so the callee is the latest
 * function of that name. */
static StringId unstated_callee_file(const CallgrindReader *reader)
{
    const NumberMap *latest = &reader->latest_functions;
    const uint32_t name = reader->call.callee.name.index;
    if (reader->producer != PRODUCER_XDEBUG || name >= latest->capacity ||
        latest->values[name] == 0)
        return reader->line_file;
    return profile_function(reader->profile, (FunctionId){latest->values[name] - 1})->file;
}

/* Xdebug gives every call a target of two numbers. A file without them only borrows its heading. */
static void confirm_xdebug(CallgrindReader *reader, const char *target)
{
    if (reader->producer == PRODUCER_XDEBUG && strpbrk(target, " \t") == NULL)
        reader->producer = PRODUCER_OTHER;
}

bool callgrind_calls_line(CallgrindReader *reader, const char *fields)
{
    NextCall *call = &reader->call;
    if (!call->has_name)
        return FAIL(reader->error, "calls= comes before any cfn= line");
    const char *count = fields = skip_blanks(fields);
    if (!scan_cost(&fields, &call->count) || call->count < 0)
        return scan_failed(count, "a number of calls", reader->error);

    uint64_t target[COUNT_OF(reader->positions)];
    if (!scan_target(reader, fields, "the position of the callee", target))
        return false;
    confirm_xdebug(reader, fields);
    call->address = address_of(reader, target);
    call->line = line_of(reader, target);
    if (!call->has_object)
        call->callee.object = reader->function.object;
    if (!call->has_file)
        call->callee.file = unstated_callee_file(reader);
    call->pending = reader->has_calls = true;
    return true;
}

/* Valgrind's tools write a branch as TAKEN/EXECUTED, and their manual as EXECUTED TAKEN. */
static bool scan_jump_counts(const char **text, bool conditional, Cost *counts)
{
    uint64_t first = 0;
    if (!scan_number(text, &first) || first > INT64_MAX)
        return false;
    const bool slash = conditional && scan_prefix(text, "/");
    if (!slash && !ends_field(**text))
        return false;
    *text = skip_blanks(*text);
    counts[JUMP_TAKEN] = counts[JUMP_EXECUTED] = (Cost)first;
    return !conditional ||
           (is_digit(**text) && scan_cost(text, &counts[slash ? JUMP_EXECUTED : JUMP_TAKEN]) &&
            counts[JUMP_TAKEN] >= 0 && counts[JUMP_EXECUTED] >= 0);
}

bool callgrind_jump_line(CallgrindReader *reader, const char *fields, bool conditional)
{
    if (!(reader->profile->detail & DETAIL_JUMPS))
        return true;
    NextJump *jump = &reader->jump;
    const char *counts = fields = skip_blanks(fields);
    if (!scan_jump_counts(&fields, conditional, jump->counts))
        return scan_failed(counts, "the counts of a jump", reader->error);
    uint64_t target[COUNT_OF(reader->positions)];
    if (!scan_target(reader, fields, "the target of the jump", target))
        return false;
    jump->key.target_address = address_of(reader, target);
    jump->key.target_line = line_of(reader, target);
    jump->key.conditional = conditional;
    jump->pending = reader->has_jumps = true;
    return true;
}
