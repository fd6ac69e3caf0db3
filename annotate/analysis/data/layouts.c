/* Lays an object's uses over types. The sites of one own line can have different types, so an
 * object has a layout for each, and one more for what is left. */
#include "analysis/data/steps.h"

#include "cgprof_format.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum {
    /* Asking can cost a run of objdump, so a site or a use needs one in this many of the misses. */
    ASKING_SHARE = 20000,
    MAX_STRIDE_FIELDS = 256
};

typedef ARRAY(uint32_t) Rows;

static LayoutSummary *layout_of_type(ObjectSummary *object, const DataType *type,
                                     LayoutSource source)
{
    for (size_t i = 0; i < object->layouts.count; i++)
        if (object->layouts.items[i].type == type && object->layouts.items[i].source == source)
            return &object->layouts.items[i];
    LayoutSummary layout = {source, type, .size = type->size};
    for (size_t i = 0; i < type->fields.count; i++) {
        const TypeField *field = &type->fields.items[i];
        ARRAY_PUSH(layout.fields,
                   ((FieldSummary){field->offset, field->size, field->name, .type = field->type}));
    }
    ARRAY_PUSH(object->layouts, layout);
    return &object->layouts.items[object->layouts.count - 1];
}

/* `index` is that of the field with the first byte, or past the last field if there is none. */
static void charge(LayoutSummary *layout, size_t index, uint64_t end, const Cost *values)
{
    FieldSummary *fields = layout->fields.items;
    use_values_add(layout->values, values);
    use_values_add(index < layout->fields.count ? fields[index].values : layout->spread, values);
    for (size_t i = index; i < layout->fields.count && (i == index || fields[i].offset < end); i++)
        fields[i].reach += use_accesses(values);
}

static void charge_at(LayoutSummary *layout, uint64_t offset, uint32_t size, const Cost *values)
{
    charge(layout, data_type_field_at(layout->type, offset), offset + size, values);
}

static bool is_worth_asking(const DataBuild *build, Cost misses)
{
    return misses > use_misses(build->data->totals) / ASKING_SHARE;
}

static void charge_to_block(DataBuild *build, LayoutSummary *layout, const DataUse *use,
                            const Cost *values)
{
    const DataType *type = layout->type;
    const uint64_t first = data_type_offset(type, use->lowest), span = use->highest - use->lowest;
    const size_t field = data_type_field_at(type, first);
    const bool stays_in_field = use->size != 0 && data_type_field_at(type, first + span) == field;
    if (stays_in_field || (!type->is_open_ended && data_use_has_one_offset(use, type->size))) {
        charge_at(layout, first, use->size, values);
        return;
    }
    /* An array in each element has many offsets, and only the code tells which member it is. */
    const TypedAddress address =
        type->fields.count > 0 && is_worth_asking(build, use_misses(values))
            ? data_typing_of_use(build->typing, use)
            : (TypedAddress){0};
    const bool is_known =
        address.type == type && data_type_field_at(type, (uint64_t)address.offset) == field;
    charge(layout, is_known ? field : SIZE_MAX, 0, values);
}

/* The blocks' size if they are small and alike, or else the stride that has most of the misses. */
static uint64_t usual_stride(const DataBuild *build, const Rows *rows)
{
    const Table *uses = &build->profile->data.tables[DATA_USES];
    Table strides = table_make(sizeof(uint64_t), 1);
    for (size_t i = 0; i < rows->count; i++) {
        const DataUse *use = table_key(uses, rows->items[i]);
        const DataObject *object = data_object(build->profile, use->object);
        const bool is_alike = object->kind == DATA_HEAP && object->smallest == object->largest &&
                              object->largest <= CGPROF_DATA_MAX_COUNTED_SIZE;
        const uint64_t stride = use->stride == 0 && is_alike ? object->largest : use->stride;
        if (stride != 0)
            *table_add_values(&strides, &stride) += use_misses(table_values(uses, rows->items[i]));
    }
    uint32_t *ranked = table_rows_by_value(&strides, 0);
    const uint64_t usual =
        strides.count > 0 ? *(const uint64_t *)table_key(&strides, ranked[0]) : 0;
    free(ranked);
    table_free(&strides);
    return usual;
}

/* Each offset is a field, as wide as its widest access. */
static size_t field_at_offset(DataSummary *data, LayoutSummary *layout, const DataUse *use)
{
    const uint64_t offset = use->lowest % layout->size;
    size_t index = 0;
    while (index < layout->fields.count && layout->fields.items[index].offset != offset)
        index++;
    if (index == layout->fields.count && index < MAX_STRIDE_FIELDS)
        ARRAY_PUSH(layout->fields,
                   ((FieldSummary){offset,
                                   .name = data_keep_text(data, memory_printf("+%" PRIu64, offset)),
                                   .type = ""}));
    if (index < layout->fields.count)
        layout->fields.items[index].size = MAX(layout->fields.items[index].size, use->size);
    return index;
}

static int compare_offsets(const void *a, const void *b)
{
    return COMPARE(((const FieldSummary *)a)->offset, ((const FieldSummary *)b)->offset);
}

static void add_stride_layout(DataBuild *build, ObjectSummary *object, const Rows *rows)
{
    const Table *uses = &build->profile->data.tables[DATA_USES];
    LayoutSummary layout = {LAYOUT_OF_STRIDE, .size = usual_stride(build, rows)};
    if (layout.size == 0)
        return;
    for (size_t i = 0; i < rows->count; i++) {
        const DataUse *use = table_key(uses, rows->items[i]);
        const size_t index = data_use_has_one_offset(use, layout.size)
                                 ? field_at_offset(build->data, &layout, use)
                                 : SIZE_MAX;
        charge(&layout, index, 0, table_values(uses, rows->items[i]));
    }
    FieldSummary *fields = layout.fields.items;
    if (layout.fields.count > 0)
        qsort(fields, layout.fields.count, sizeof *fields, compare_offsets);
    for (size_t i = 0; i < layout.fields.count; i++)
        fields[i].size =
            MIN(fields[i].size, (i + 1 < layout.fields.count ? fields[i + 1].offset : layout.size) -
                                    fields[i].offset);
    ARRAY_PUSH(object->layouts, layout);
}

/* Fields with the same reach are hot together, so their order decides nothing. */
static void mark_hot_fields(LayoutSummary *layout)
{
    const double placed = (double)(use_accesses(layout->values) - use_accesses(layout->spread));
    for (double taken = 0; 100 * taken < HOT_PERCENT * placed;) {
        Cost most = 0;
        for (size_t i = 0; i < layout->fields.count; i++)
            if (!layout->fields.items[i].is_hot)
                most = MAX(most, layout->fields.items[i].reach);
        if (most == 0)
            return;
        for (size_t i = 0; i < layout->fields.count; i++) {
            FieldSummary *field = &layout->fields.items[i];
            if (!field->is_hot && field->reach >= most - most / 8) {
                field->is_hot = true;
                taken += (double)use_accesses(field->values);
            }
        }
    }
}

static int compare_layouts(const void *a, const void *b)
{
    const LayoutSummary *left = a, *right = b;
    int order = use_values_compare(left->values, right->values);
    if (order == 0)
        order = COMPARE(left->source, right->source);
    if (order == 0 && left->type != NULL)
        order = strcmp(left->type->name, right->type->name);
    return order != 0 ? order : COMPARE(left->size, right->size);
}

/* Only blocks and globals have offsets that tell the halves of a pair apart. */
static uint32_t width_of(const ObjectSummary *object, const DataUse *use, TypedAddress address)
{
    return address.is_pair && object->kind > DATA_GLOBAL ? 2 * use->size : use->size;
}

void data_add_layouts(DataBuild *build, ObjectSummary *object)
{
    const Table *uses = &build->profile->data.tables[DATA_USES];
    const DataUse *first = table_key(uses, object->uses.items[0]);
    if (object->kind == DATA_GLOBAL)
        object->declared =
            data_typing_declaration(build->typing, data_object(build->profile, first->object));
    Rows untyped = {0};
    for (size_t i = 0; i < object->uses.count; i++) {
        const DataUse *use = table_key(uses, object->uses.items[i]);
        const Cost *values = table_values(uses, object->uses.items[i]);
        const DataType *type =
            is_worth_asking(build, build->site_misses[use->object]) || is_contended(object)
                ? data_typing_of_object(build->typing, use->object)
                : NULL;
        const TypedAddress address = type == NULL && is_worth_asking(build, use_misses(values))
                                         ? data_typing_of_use(build->typing, use)
                                         : (TypedAddress){0};
        if (type != NULL)
            charge_to_block(build, layout_of_type(object, type, LAYOUT_OF_BLOCKS), use, values);
        else if (address.type != NULL)
            charge_at(layout_of_type(object, address.type, LAYOUT_OF_POINTERS),
                      (uint64_t)address.offset, width_of(object, use, address), values);
        else
            ARRAY_PUSH(untyped, object->uses.items[i]);
    }
    add_stride_layout(build, object, &untyped);
    free(untyped.items);
    for (size_t i = 0; i < object->layouts.count; i++)
        mark_hot_fields(&object->layouts.items[i]);
    if (object->layouts.count > 0)
        qsort(object->layouts.items, object->layouts.count, sizeof(LayoutSummary), compare_layouts);
}
