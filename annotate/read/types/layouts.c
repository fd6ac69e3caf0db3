/* Flattens a type into fields. Nested records and base classes are opened; arrays, unions and the
 * C++ library's own classes are one field each. */
#include "base/text.h"
#include "read/types/state.h"

#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/param.h>

enum {
    MAX_FIELDS = 4096
};

static void write_bounds(FILE *out, Dwarf_Die *array)
{
    Dwarf_Die range;
    FOR_EACH_CHILD (range, array) {
        uint64_t count = 0;
        if (entry_number(&range, DW_AT_upper_bound, &count))
            fprintf(out, "[%" PRIu64 "]", count + 1);
        else if (entry_number(&range, DW_AT_count, &count))
            fprintf(out, "[%" PRIu64 "]", count);
        else
            fputs("[]", out);
    }
}

/* Without qualifiers or namespaces. */
// NOLINTNEXTLINE(misc-no-recursion): MAX_NESTING bounds it
static void write_name(FILE *out, Dwarf_Die type, int depth)
{
    const int tag = dwarf_tag(&type);
    Dwarf_Die inner;
    if (*entry_name(&type) != '\0') {
        fputs(entry_name(&type), out);
    } else if (entry_is_record(&type) || tag == DW_TAG_enumeration_type) {
        fputs(tag == DW_TAG_union_type         ? "union"
              : tag == DW_TAG_enumeration_type ? "enum"
                                               : "struct",
              out);
    } else if (tag == DW_TAG_subroutine_type) {
        fputs("function", out);
    } else {
        if (depth < MAX_NESTING && entry_type(&type, &inner))
            write_name(out, inner, depth + 1);
        else
            fputs("void", out);
        if (tag == DW_TAG_array_type)
            write_bounds(out, &type);
        fputs(tag == DW_TAG_pointer_type ? " *" : tag == DW_TAG_reference_type ? " &" : "", out);
    }
}

static char *name_of(Dwarf_Die type)
{
    MemoryStream text;
    write_name(memory_stream_open(&text), type, 0);
    return memory_stream_close(&text);
}

static void drop_fields(DataType *layout, size_t kept)
{
    while (layout->fields.count > kept) {
        TypeField *field = &layout->fields.items[--layout->fields.count];
        free(field->name);
        free(field->type);
    }
}

/* Whether the fields from `first` on say nothing to a user that the name around them does not. */
static bool is_opaque(const DataType *layout, size_t first)
{
    for (size_t i = first; i < layout->fields.count && layout->fields.count > first + 1; i++) {
        const char *last = strrchr(layout->fields.items[i].name, '.');
        if (last == NULL || !(text_starts_with(last, "._M_") || text_starts_with(last, ".__")))
            return false;
    }
    return true;
}

static void place_bit_field(Dwarf_Die *member, TypeField *field)
{
    uint64_t bits = 0, first = 0;
    if (!entry_number(member, DW_AT_bit_size, &bits))
        return;
    /* The older attribute counts from the highest bit of the whole unit. */
    if (!entry_number(member, DW_AT_data_bit_offset, &first) &&
        entry_number(member, DW_AT_bit_offset, &first))
        first = field->size * CHAR_BIT - first - bits;
    field->offset += first / CHAR_BIT;
    field->size = (first % CHAR_BIT + bits + CHAR_BIT - 1) / CHAR_BIT;
    field->is_scalar = false;
}

// NOLINTNEXTLINE(misc-no-recursion): MAX_NESTING bounds it
static void add_members(BinaryTypes *types, DataType *layout, Dwarf_Die *record, uint64_t base,
                        const char *prefix, int depth)
{
    Dwarf_Die member, declared;
    FOR_EACH_CHILD (member, record) {
        uint64_t offset = 0;
        if (!entry_member_offset(&member, &offset) || !entry_type(&member, &declared) ||
            layout->fields.count >= MAX_FIELDS)
            continue;
        Dwarf_Die type = declared;
        const char *own = entry_name(&member);
        const bool is_record = type_resolve(types, &type) && entry_is_record(&type);
        const size_t first = layout->fields.count;
        TypeField field = {base + offset, type_size(types, type),
                           memory_printf("%s%s%s", prefix, *prefix && *own ? "." : "", own),
                           .is_scalar = !is_record && dwarf_tag(&type) != DW_TAG_array_type};
        if (is_record && depth < MAX_NESTING &&
            (*own == '\0' || dwarf_tag(&type) != DW_TAG_union_type))
            add_members(types, layout, &type, field.offset, field.name, depth + 1);
        const bool is_empty = is_record && layout->fields.count == first && field.size <= 1;
        if (*own == '\0' || is_empty || !is_opaque(layout, first)) {
            free(field.name);
            continue;
        }
        drop_fields(layout, first);
        place_bit_field(&member, &field);
        field.type = name_of(declared);
        ARRAY_PUSH(layout->fields, field);
    }
}

static int compare_fields(const void *a, const void *b)
{
    const TypeField *left = a, *right = b;
    return left->offset != right->offset ? COMPARE(left->offset, right->offset)
                                         : strcmp(left->name, right->name);
}

static void join_field(TypeField *joined, const TypeField *field)
{
    char *name = memory_printf("%s|%s", joined->name, field->name);
    free(joined->name);
    joined->name = name;
    if (strcmp(joined->type, field->type) != 0)
        *joined->type = '\0';
    joined->size = MAX(joined->size, field->offset + field->size - joined->offset);
    joined->is_scalar = false;
}

/* Sorts the fields, and joins those that share bytes. */
static void settle_fields(DataType *layout)
{
    TypeField *fields = layout->fields.items;
    if (layout->fields.count == 0)
        return;
    qsort(fields, layout->fields.count, sizeof *fields, compare_fields);
    const char *bounds = strchr(fields[layout->fields.count - 1].type, '[');
    layout->is_open_ended = bounds != NULL && strstr("[][0][1]", bounds) != NULL;
    size_t kept = 0;
    for (size_t i = 0; i < layout->fields.count; i++) {
        const TypeField field = fields[i];
        const bool is_inside = field.offset <= layout->size &&
                               field.size <= layout->size - field.offset &&
                               (field.size > 0 || i + 1 == layout->fields.count);
        if (is_inside &&
            (kept == 0 || field.offset >= fields[kept - 1].offset + fields[kept - 1].size)) {
            fields[kept++] = field;
            continue;
        }
        if (is_inside)
            join_field(&fields[kept - 1], &field);
        free(field.name);
        free(field.type);
    }
    layout->fields.count = kept;
    layout->is_open_ended &= kept > 0;
}

static void free_layout(DataType *layout)
{
    drop_fields(layout, 0);
    free(layout->fields.items);
    free(layout->name);
    free(layout);
}

/* Each compilation unit has its own entry for a type. */
static uint32_t keep_distinct(BinaryTypes *types, DataType *layout)
{
    MemoryStream text;
    FILE *out = memory_stream_open(&text);
    fprintf(out, "%s %" PRIu64, layout->name, layout->size);
    for (size_t i = 0; i < layout->fields.count; i++)
        fprintf(out, " %" PRIu64 " %s", layout->fields.items[i].offset,
                layout->fields.items[i].name);
    const StringId id = interner_take(&types->signatures, memory_stream_close(&text));
    if (id.index == types->layouts.count)
        ARRAY_PUSH(types->layouts, layout);
    else
        free_layout(layout);
    return id.index;
}

const DataType *layout_of(BinaryTypes *types, Dwarf_Die type)
{
    Dwarf_Die declared = type;
    for (int depth = 0;; depth++) {
        if (depth > MAX_NESTING || !type_resolve(types, &type))
            return NULL;
        if (dwarf_tag(&type) != DW_TAG_array_type)
            break;
        if (!entry_type(&type, &declared))
            return NULL;
        type = declared;
    }
    const uint64_t size = type_size(types, type);
    if (size == 0)
        return NULL;
    const uint32_t known = types->laid_out.count, row = table_add(&types->laid_out, &type.addr);
    if (row == known) {
        DataType *layout = memory_zeroed(1, sizeof *layout);
        const bool is_anonymous = *entry_name(&type) == '\0' && entry_is_record(&type);
        *layout = (DataType){.name = name_of(is_anonymous ? declared : type), .size = size};
        if (entry_is_record(&type))
            add_members(types, layout, &type, 0, "", 0);
        settle_fields(layout);
        *table_values(&types->laid_out, row) = keep_distinct(types, layout);
    }
    return types->layouts.items[*table_values(&types->laid_out, row)];
}

void layouts_free(BinaryTypes *types)
{
    for (size_t i = 0; i < types->layouts.count; i++)
        free_layout(types->layouts.items[i]);
    free(types->layouts.items);
    interner_free(&types->signatures);
    table_free(&types->laid_out);
}

size_t data_type_field_at(const DataType *type, uint64_t offset)
{
    const size_t count = COUNT_UP_TO(type->fields, offset);
    if (count == 0)
        return type->fields.count;
    const TypeField *field = &type->fields.items[count - 1];
    return offset - field->offset < field->size ||
                   (type->is_open_ended && count == type->fields.count)
               ? count - 1
               : type->fields.count;
}
