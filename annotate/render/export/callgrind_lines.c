/* Cost lines, calls and jumps, after whatever names and records it takes to get to their site. */
#include "render/export/callgrind_writer.h"

#include <inttypes.h>

/* True the first time in each part. */
static bool define(const CallgrindWriter *writer, DefinedKind kind, uint32_t index)
{
    const bool is_new = writer->defined[kind][index] != writer->part;
    writer->defined[kind][index] = writer->part;
    return is_new;
}

static void write_label(const CallgrindWriter *writer, const char *key, DefinedKind kind,
                        uint32_t index, StringId name)
{
    if (define(writer, kind, index))
        fprintf(writer->out, "%s=(%u) %s\n", key, index + 1, profile_text(writer->profile, name));
    else
        fprintf(writer->out, "%s=(%u)\n", key, index + 1);
}

static void write_name(const CallgrindWriter *writer, const char *key, DefinedKind kind,
                       StringId name)
{
    write_label(writer, key, kind, name.index, name);
}

/* KCachegrind binds a number to one function, so namesakes cannot share it. */
static void write_function_name(const CallgrindWriter *writer, const char *key, FunctionId id)
{
    write_label(writer, key, DEFINED_NAME, id.index, profile_function(writer->profile, id)->name);
}

void callgrind_write_costs(const CallgrindWriter *writer, const Cost *costs)
{
    size_t count = writer->profile->event_count;
    while (count > 1 && costs[count - 1] == 0)
        count--;
    for (size_t event = 0; event < count; event++)
        fprintf(writer->out, " %" PRId64, costs[event]);
    fputc('\n', writer->out);
}

void callgrind_write_function(CallgrindWriter *writer, FunctionId id)
{
    const Function *function = profile_function(writer->profile, id);
    fputc('\n', writer->out);
    write_name(writer, "ob", DEFINED_OBJECT, function->object);
    write_name(writer, "fl", DEFINED_FILE, function->file);
    write_function_name(writer, "fn", id);
    if (define(writer, DEFINED_FUNCTION, id.index))
        fprintf(writer->out, RECORD(FUNCTION) " %u\n", id.index + 1);
    writer->function = id.index;
    writer->file = function->file;
    writer->copy = 0;
}

static void enter_file(CallgrindWriter *writer, StringId file)
{
    if (!same_string(file, writer->file))
        write_name(writer, "fi", DEFINED_FILE, file);
    writer->file = file;
}

static const InlinedCopy *copy_of(const CallgrindWriter *writer, uint32_t number)
{
    return table_key(&writer->profile->copies, number - 1);
}

static bool is_copy_known(const CallgrindWriter *writer, uint32_t number)
{
    return number == 0 || writer->defined[DEFINED_COPY][number - 1] == writer->part;
}

/* The outermost first. The reader bounds the depth. */
static void define_copies(CallgrindWriter *writer, uint32_t innermost)
{
    while (!is_copy_known(writer, innermost)) {
        uint32_t number = innermost;
        while (!is_copy_known(writer, copy_of(writer, number)->parent))
            number = copy_of(writer, number)->parent;
        const InlinedCopy *copy = copy_of(writer, number);
        enter_file(writer, copy->call_file);
        define(writer, DEFINED_COPY, number - 1);
        fprintf(writer->out, RECORD(INLINE) " %u %u %u %s\n", number, copy->parent, copy->call_line,
                profile_text(writer->profile, copy->name));
    }
}

static void enter_copy(CallgrindWriter *writer, FunctionId function, uint32_t copy)
{
    if (function.index != writer->function)
        callgrind_write_function(writer, function);
    define_copies(writer, copy);
    if (copy != writer->copy)
        fprintf(writer->out, RECORD(IN_INLINE) " %u\n", copy);
    writer->copy = copy;
}

static void enter_site(CallgrindWriter *writer, const Site *site)
{
    const Scope *scope = profile_scope(writer->profile, site->scope);
    if (scope->thread != writer->thread)
        fprintf(writer->out, RECORD(IN_THREAD) " %u\n", scope->thread);
    writer->thread = scope->thread;
    if (scope->region != writer->region)
        fprintf(writer->out, RECORD(IN_REGION) " %u\n", scope->region);
    writer->region = scope->region;
    enter_copy(writer, site->function, scope->inlined);
    if (writer->profile->detail & DETAIL_LINES)
        enter_file(writer, site->file);
}

uint32_t callgrind_define_function(CallgrindWriter *writer, FunctionId id)
{
    if (writer->defined[DEFINED_FUNCTION][id.index] != writer->part)
        callgrind_write_function(writer, id);
    return id.index + 1;
}

uint32_t callgrind_define_line(CallgrindWriter *writer, FunctionPlace line)
{
    const Place *place = &line.place;
    if (same_string(place->file, UNKNOWN_NAME) && place->line == 0 && place->inlined == 0)
        return 0;
    const uint32_t known = writer->places.count, id = table_add(&writer->places, &line) + 1;
    if (id > known) {
        enter_copy(writer, line.function, place->inlined);
        enter_file(writer, place->file);
        fprintf(writer->out, RECORD(LINE) " %u %u\n", id, place->line);
    }
    return id;
}

void callgrind_write_from(CallgrindWriter *writer, FunctionPlace from)
{
    const uint32_t id = callgrind_define_line(writer, from);
    if (id != 0)
        fprintf(writer->out, RECORD(FROM) " %u\n", id);
}

static void write_position(const CallgrindWriter *writer, uint64_t address, uint32_t line)
{
    if (writer->has_addresses)
        fprintf(writer->out, "0x%" PRIx64 " ", address);
    fprintf(writer->out, "%u", line);
}

static void write_cost_line(const CallgrindWriter *writer, const Site *site, const Cost *costs)
{
    write_position(writer, site->address, site->line);
    callgrind_write_costs(writer, costs);
}

void callgrind_write_self(CallgrindWriter *writer, const Site *site, const Cost *costs)
{
    enter_site(writer, site);
    write_cost_line(writer, site, costs);
}

void callgrind_write_call(CallgrindWriter *writer, const Call *call, const Cost *values)
{
    enter_site(writer, &call->site);
    const Function *callee = profile_function(writer->profile, call->callee);
    if (!same_string(callee->object,
                     profile_function(writer->profile, call->site.function)->object))
        write_name(writer, "cob", DEFINED_OBJECT, callee->object);
    write_name(writer, "cfi", DEFINED_FILE, callee->file);
    write_function_name(writer, "cfn", call->callee);
    if (values[CALL_COUNT] == 0)
        fputs(RECORD(OPEN) "\n", writer->out);
    fprintf(writer->out, "calls=%" PRId64 " ", values[CALL_COUNT] == 0 ? 1 : values[CALL_COUNT]);
    write_position(writer, call->callee_address, call->callee_line);
    fputc('\n', writer->out);
    write_cost_line(writer, &call->site, values + CALL_COSTS);
}

void callgrind_write_jump(CallgrindWriter *writer, const Jump *jump, const Cost *values)
{
    enter_site(writer, &jump->site);
    if (!same_string(jump->target_file, writer->file))
        write_name(writer, "jfi", DEFINED_FILE, jump->target_file);
    if (jump->target_function.index != jump->site.function.index)
        write_function_name(writer, "jfn", jump->target_function);
    if (jump->conditional)
        fprintf(writer->out, "jcnd=%" PRId64 "/%" PRId64 " ", values[JUMP_TAKEN],
                values[JUMP_EXECUTED]);
    else
        fprintf(writer->out, "jump=%" PRId64 " ", values[JUMP_TAKEN]);
    write_position(writer, jump->target_address, jump->target_line);
    fputc('\n', writer->out);
    write_position(writer, jump->site.address, jump->site.line);
    fputc('\n', writer->out);
}
