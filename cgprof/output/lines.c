#include "output/lines.h"

#include "base/memory.h"
#include "cgprof_format.h"
#include "options/options.h"
#include "output/file.h"
#include "output/labels.h"

#define RECORD(name) CGPROF_RECORD_PREFIX CGPROF_RECORD_##name

/* What a reader knows at this point of the file. */
static struct {
    const Function *function;
    const Name *object, *function_file, *file;
    UInt inline_id;
    Bool has_position;
    Addr offset;
    UInt line;
    WordFM *inline_ids; /* by the call's source and the inlined function */
    WordFM *line_ids;   /* by function and source */
    Bool *has_id;       /* by function id */
} reader;

static void write_coordinate(ULong value, ULong previous, Bool is_address)
{
    const ULong distance = value > previous ? value - previous : previous - value;
    if (options.compress_pos && reader.has_position && distance < 100) {
        file_character((HChar)(distance == 0 ? '*' : value > previous ? '+' : '-'));
        if (distance != 0)
            file_number(distance);
    } else if (is_address) {
        file_printf("0x%llx", value);
    } else {
        file_number(value);
    }
}

/* A target is relative to the last position, and does not move it. */
static void write_target(Addr offset, UInt line)
{
    if (options.dump_instr)
        write_coordinate(offset, reader.offset, True);
    if (options.dump_instr && options.dump_line)
        file_character(' ');
    if (options.dump_line)
        write_coordinate(line, reader.line, False);
}

static void write_position(const Row *row)
{
    const UInt line = source_get(row->source)->line;
    write_target(row->offset, line);
    reader.offset = row->offset;
    reader.line = line;
    reader.has_position = True;
}

static void switch_file(const Name *file)
{
    if (file != reader.file)
        labels_write(file == reader.function_file ? "fe=" : "fi=", LABEL_FILE, file);
    reader.file = file;
}

static UWord inline_key(const Source *source)
{
    return (UWord)source->call << 32 | source->inlined->id;
}

/* 0 outside inlined code, and for a copy that the file has not defined yet. */
static UInt inline_id_of(const Source *source)
{
    UWord id = 0;
    if (source->inlined != NULL)
        VG_(lookupFM)(reader.inline_ids, NULL, &id, inline_key(source));
    return id;
}

static Bool needs_definition(const Source *source)
{
    return source->inlined != NULL && inline_id_of(source) == 0;
}

/* Defines the outermost copy of the chain that is still unknown. */
static void define_next_inline(const Source *source)
{
    while (needs_definition(source_get(source->call)))
        source = source_get(source->call);
    const Source *call = source_get(source->call);
    const UInt id = VG_(sizeFM)(reader.inline_ids) + 1;
    switch_file(call->file);
    file_printf(RECORD(INLINE) " %u %u %u ", id, inline_id_of(call), call->line);
    file_name(source->inlined->text);
    file_character('\n');
    VG_(addToFM)(reader.inline_ids, inline_key(source), id);
}

static void switch_source(const Source *source)
{
    while (needs_definition(source))
        define_next_inline(source);
    switch_file(source->file);
    const UInt id = inline_id_of(source);
    if (id != reader.inline_id)
        file_printf(RECORD(IN_INLINE) " %u\n", id);
    reader.inline_id = id;
}

void lines_begin_function(const Function *function)
{
    file_character('\n');
    if (function->object->path != reader.object)
        labels_write("ob=", LABEL_OBJECT, function->object->path);
    if (function->file != reader.function_file || function->file != reader.file)
        labels_write("fl=", LABEL_FILE, function->file);
    labels_write_function("fn=", function);
    if ((options.contexts || options.heap) && !reader.has_id[function->id])
        file_printf(RECORD(FUNCTION) " %u\n", function->id);
    reader.has_id[function->id] = True;
    reader.function = function;
    reader.object = function->object->path;
    reader.function_file = reader.file = function->file;
    reader.inline_id = 0;
    reader.has_position = False;
}

static void write_call(const Row *row)
{
    const Function *callee = row->callee;
    if (callee->object->path != reader.object)
        labels_write("cob=", LABEL_OBJECT, callee->object->path);
    if (callee->file != reader.file || callee->file != reader.function_file)
        labels_write("cfi=", LABEL_FILE, callee->file);
    labels_write_function("cfn=", callee);
    file_text(row->count == 0 ? RECORD(OPEN) "\ncalls=" : "calls=");
    file_number(VG_MAX(row->count, 1));
    file_character(' ');
    write_target(callee->offset, source_outermost(callee->entry_source)->line);
    file_character('\n');
}

static void write_jump(const Row *row)
{
    const Jump *jump = row->jump;
    const Source *target = source_get(jump->target_source);
    if (target->file != reader.file)
        labels_write("jfi=", LABEL_FILE, target->file);
    /* KCachegrind would place a function that is first named here in the current object. */
    if (jump->target_function != reader.function &&
        jump->target_function->object == reader.function->object &&
        target->file == jump->target_function->file)
        labels_write_function("jfn=", jump->target_function);
    if (jump->is_conditional)
        file_printf("jcnd=%llu/%llu ", row->count, row->executed);
    else
        file_printf("jump=%llu ", row->count);
    write_target(jump->target_offset, target->line);
    file_character('\n');
}

void lines_write_row(const Row *row)
{
    switch_source(source_get(row->source));
    if (row->kind == ROW_CALL)
        write_call(row);
    else if (row->kind == ROW_JUMP)
        write_jump(row);
    write_position(row);
    if (row->kind == ROW_JUMP)
        file_character('\n');
    else
        file_costs(row->cost);
}

void lines_define_function(const Function *function)
{
    if (!reader.has_id[function->id])
        lines_begin_function(function);
}

static UWord line_key(const Function *function, SourceId source)
{
    return (UWord)function->id << 32 | source;
}

void lines_define(const Function *function, SourceId source)
{
    if (source == 0 || VG_(lookupFM)(reader.line_ids, NULL, NULL, line_key(function, source)))
        return;
    if (reader.function != function)
        lines_begin_function(function);
    switch_source(source_get(source));
    const UWord id = VG_(sizeFM)(reader.line_ids) + 1;
    file_printf(RECORD(LINE) " %lu %u\n", id, source_get(source)->line);
    VG_(addToFM)(reader.line_ids, line_key(function, source), id);
}

UWord lines_id(const Function *function, SourceId source)
{
    UWord id;
    if (source == 0)
        return 0;
    const Bool is_defined = VG_(lookupFM)(reader.line_ids, NULL, &id, line_key(function, source));
    tl_assert(is_defined);
    return id;
}

void lines_write_from(const Function *function, SourceId source)
{
    if (source == 0)
        return;
    file_text(RECORD(FROM) " ");
    file_number(lines_id(function, source));
    file_character('\n');
}

void lines_begin(void)
{
    VG_(memset)(&reader, 0, sizeof reader);
    reader.inline_ids = VG_(newFM)(VG_(malloc), "cgprof.inlines", VG_(free), NULL);
    reader.line_ids = VG_(newFM)(VG_(malloc), "cgprof.lines", VG_(free), NULL);
    reader.has_id = memory_new(functions_end());
}

void lines_end(void)
{
    VG_(free)(reader.has_id);
    VG_(deleteFM)(reader.inline_ids, NULL, NULL);
    VG_(deleteFM)(reader.line_ids, NULL, NULL);
}
