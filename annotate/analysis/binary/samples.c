/* Charges each instruction to its inline stack and line. A line's count is that of its busiest
 * instruction, added up over the clones of its function. */
#include "analysis/binary/samples.h"

#include "analysis/names/spellings.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const BinaryScope *function; /* one clone, with its cold part */
    uint64_t location;
} Piece;

typedef struct {
    Samples *samples;
    const Binary *binary;
    bool for_llvm, fits;
    Table instance_of; /* BinaryScope * -> the row of its instance, plus one */
    Table pieces;      /* Piece -> its highest count */
    ARRAY(const BinaryScope *) stack;
} Builder;

/* LLVM packs the discriminator proper, and then how many rounds of a loop one execution stands for.
 * A field is a set bit for 0, or else 7 or 14 bits long. */
static uint32_t packed_field(uint32_t bits)
{
    if (bits & 1)
        return 0;
    return (bits >> 1 & 0x1f) | (bits & 0x40 ? bits >> 2 & 0xfe0 : 0);
}

static uint32_t duplication_factor(uint32_t bits)
{
    const uint32_t factor = packed_field(bits >> (bits & 1 ? 1 : bits & 0x40 ? 14 : 7));
    return factor == 0 ? 1 : factor;
}

/* The discriminator that the compiler will look up. gcc 12 writes them, but asks for none. */
static uint32_t wanted_discriminator(const Builder *builder, const BinaryScope *scope,
                                     uint32_t bits)
{
    if (builder->for_llvm)
        return scope->is_from_llvm ? packed_field(bits) : 0;
    return scope->gcc_version >= 13 ? bits & 0xffff : 0;
}

static SampleKey key_in(const Builder *builder, const BinaryScope *scope, uint32_t owner,
                        uint32_t line, uint32_t discriminator)
{
    return (SampleKey){owner, (line - scope->first_line) & 0xffff,
                       wanted_discriminator(builder, scope, discriminator), UNKNOWN_NAME};
}

static bool is_mangled(const char *name)
{
    return strncmp(name, "_Z", 2) == 0;
}

/* DWARF knows which alias the compiler meant, but gcc gives a static C++ function no linkage name.
 */
static StringId function_name(Builder *builder, const BinaryScope *function, uint64_t address)
{
    const BinaryFunction *symbol = binary_function_at(builder->binary, address);
    Interner *names = &builder->samples->names;
    if (symbol != NULL && is_mangled(symbol->name) && !is_mangled(function->name))
        return interner_add(names, symbol->name, strcspn(symbol->name, "."));
    return interner_add_text(names, function->name);
}

static uint32_t known_instance(const Builder *builder, const BinaryScope *scope)
{
    const uint32_t row = table_find(&builder->instance_of, &scope);
    return row == TABLE_NO_ROW ? 0 : (uint32_t)*table_values(&builder->instance_of, row);
}

static uint32_t add_instance(Builder *builder, const BinaryScope *scope, uint32_t owner,
                             uint64_t address)
{
    Table *instances = &builder->samples->instances.rows;
    SampleKey key = {0};
    if (scope->gcc_version > builder->samples->gcc_version)
        builder->samples->gcc_version = scope->gcc_version;
    if (scope->caller == NULL) {
        key.name = function_name(builder, scope, address);
    } else {
        key = key_in(builder, scope->caller, owner, scope->call_line, scope->call_discriminator);
        key.name = interner_add_text(&builder->samples->names, scope->name);
    }
    const uint32_t row = table_add(instances, &key);
    if (owner != 0)
        table_values(instances, row)[SAMPLE_DEPTH] =
            table_values(instances, owner - 1)[SAMPLE_DEPTH] + 1;
    *table_add_values(&builder->instance_of, &scope) = row + 1;
    return row + 1;
}

/* The row plus one. */
static uint32_t instance_at(Builder *builder, const BinaryScope *scope, uint64_t address)
{
    uint32_t instance = 0;
    for (; scope != NULL && (instance = known_instance(builder, scope)) == 0; scope = scope->caller)
        ARRAY_PUSH(builder->stack, scope);
    while (builder->stack.count > 0)
        instance =
            add_instance(builder, builder->stack.items[--builder->stack.count], instance, address);
    return instance;
}

/* The row, or TABLE_NO_ROW for code of no line. */
static uint32_t location_at(Builder *builder, uint64_t address)
{
    const BinaryScope *scope = binary_scope_at(builder->binary, address);
    const BinaryLine *line = binary_line_at(builder->binary, address);
    if (scope == NULL || line == NULL || line->line == 0)
        return TABLE_NO_ROW;
    const SampleKey key = key_in(builder, scope, instance_at(builder, scope, address), line->line,
                                 line->discriminator);
    return table_add(&builder->samples->locations.rows, &key);
}

static void add_to(Builder *builder, Cost *sum, Cost count)
{
    builder->fits &= costs_add(sum, &count, 1);
}

static Cost *instance_values(const Builder *builder, uint32_t instance)
{
    return table_values(&builder->samples->instances.rows, instance - 1);
}

/* The instance whose entry this is, or 0. */
static uint32_t entered_at(const Builder *builder, uint64_t address)
{
    const BinaryFunction *symbol = binary_function_at(builder->binary, address);
    if (symbol == NULL || symbol->address != address || name_is_fragment(symbol->name))
        return 0;
    return known_instance(builder, binary_outer_scope_at(builder->binary, address));
}

static void add_instruction(Builder *builder, Execution execution)
{
    const BinaryScope *scope = binary_scope_at(builder->binary, execution.address);
    if (scope == NULL)
        return;
    const uint32_t instance = instance_at(builder, scope, execution.address);
    const uint32_t entered = entered_at(builder, execution.address);
    if (entered != 0)
        add_to(builder, instance_values(builder, entered) + SAMPLE_ENTRIES, execution.count);
    const uint32_t location = location_at(builder, execution.address);
    if (location != TABLE_NO_ROW) {
        const uint32_t bits = binary_line_at(builder->binary, execution.address)->discriminator;
        builder->fits &= !__builtin_mul_overflow(
            execution.count, scope->is_from_llvm ? duplication_factor(bits) : 1, &execution.count);
        const Piece piece = {binary_outer_scope_at(builder->binary, execution.address), location};
        Cost *most = table_add_values(&builder->pieces, &piece);
        *most = execution.count > *most ? execution.count : *most;
    }
    add_to(builder, instance_values(builder, instance) + SAMPLE_TOTAL, execution.count);
}

static void add_transfer(Builder *builder, Transfer transfer)
{
    Samples *samples = builder->samples;
    const uint32_t entered = entered_at(builder, transfer.to);
    if (entered == 0)
        return;
    const BinaryFunction *callee = binary_function_at(builder->binary, transfer.to);
    if (transfer.is_jump && callee == binary_function_at(builder->binary, transfer.from)) {
        /* A loop that starts at the first instruction. */
        Cost *entries = instance_values(builder, entered) + SAMPLE_ENTRIES;
        *entries -= transfer.count < *entries ? transfer.count : *entries;
        return;
    }
    const uint32_t location = location_at(builder, transfer.from);
    const SampleKey *function = table_key(&samples->instances.rows, entered - 1);
    if (location != TABLE_NO_ROW)
        add_to(builder,
               table_add_values(&samples->targets.rows,
                                &(SampleKey){.owner = location + 1, .name = function->name}),
               transfer.count);
}

/* To a compiler, a missing line is unknown, while a count of 0 is cold. */
static void add_idle_lines(Builder *builder)
{
    for (size_t i = 0; i < builder->binary->lines.count; i++) {
        const BinaryLine *line = &builder->binary->lines.items[i];
        if (known_instance(builder, binary_outer_scope_at(builder->binary, line->address)))
            location_at(builder, line->address);
    }
}

static void add_up(Builder *builder)
{
    const Table *instances = &builder->samples->instances.rows;
    for (uint32_t row = 0; row < builder->pieces.count; row++) {
        const Piece *piece = table_key(&builder->pieces, row);
        add_to(builder, table_values(&builder->samples->locations.rows, (uint32_t)piece->location),
               *table_values(&builder->pieces, row));
    }
    for (uint32_t row = instances->count; row-- > 0;) {
        const SampleKey *key = table_key(instances, row);
        if (key->owner != 0)
            add_to(builder, instance_values(builder, key->owner) + SAMPLE_TOTAL,
                   table_values(instances, row)[SAMPLE_TOTAL]);
    }
}

typedef struct {
    const Table *rows;
    const Interner *names;
} Order;

static int compare_rows(const void *a, const void *b, void *context)
{
    const Order *order = context;
    const SampleKey *left = table_key(order->rows, *(const uint32_t *)a),
                    *right = table_key(order->rows, *(const uint32_t *)b);
    if (left->owner != right->owner)
        return COMPARE(left->owner, right->owner);
    if (left->offset != right->offset)
        return COMPARE(left->offset, right->offset);
    if (left->discriminator != right->discriminator)
        return COMPARE(left->discriminator, right->discriminator);
    return strcmp(interner_text(order->names, left->name),
                  interner_text(order->names, right->name));
}

static void index_table(SampleTable *table, const Interner *names, uint32_t owner_count)
{
    table->order = table_sorted_rows(&table->rows, compare_rows, &(Order){&table->rows, names});
    table->starts = memory_zeroed((size_t)owner_count + 2, sizeof *table->starts);
    for (uint32_t row = 0; row < table->rows.count; row++)
        table->starts[((const SampleKey *)table_key(&table->rows, row))->owner + 1]++;
    for (uint32_t owner = 0; owner <= owner_count; owner++)
        table->starts[owner + 1] += table->starts[owner];
}

/* The end of the result serves as the stack of instances that are still to visit. */
static uint32_t *list_in_preorder(const SampleTable *instances)
{
    const uint32_t count = instances->rows.count;
    uint32_t *rows = memory_zeroed(count, sizeof *rows);
    uint32_t waiting = count;
    for (uint32_t done = 0; done < count; done++) {
        const SampleRows children = samples_owned(instances, done == 0 ? 0 : rows[done - 1] + 1);
        waiting -= children.count;
        memcpy(rows + waiting, children.rows, children.count * sizeof *rows);
        rows[done] = rows[waiting++];
    }
    return rows;
}

bool samples_build(Samples *samples, const Binary *binary, const Executions *executions,
                   bool for_llvm, Error *error)
{
    *samples = (Samples){.instances.rows = table_make(sizeof(SampleKey), SAMPLE_VALUES),
                         .locations.rows = table_make(sizeof(SampleKey), 1),
                         .targets.rows = table_make(sizeof(SampleKey), 1)};
    interner_add(&samples->names, "", 0);
    Builder builder = {samples,
                       binary,
                       for_llvm,
                       .fits = true,
                       .instance_of = table_make(sizeof(const BinaryScope *), 1),
                       .pieces = table_make(sizeof(Piece), 1)};
    for (size_t i = 0; i < executions->instructions.count; i++)
        add_instruction(&builder, executions->instructions.items[i]);
    for (size_t i = 0; i < executions->transfers.count; i++)
        add_transfer(&builder, executions->transfers.items[i]);
    add_idle_lines(&builder);
    add_up(&builder);
    table_free(&builder.instance_of);
    table_free(&builder.pieces);
    free(builder.stack.items);
    if (samples->instances.rows.count == 0)
        return FAIL(error, "%s: none of the functions that ran has debug information",
                    binary->path);
    index_table(&samples->instances, &samples->names, samples->instances.rows.count);
    index_table(&samples->locations, &samples->names, samples->instances.rows.count);
    index_table(&samples->targets, &samples->names, samples->locations.rows.count);
    samples->preorder = list_in_preorder(&samples->instances);
    return builder.fits || FAIL(error, COST_OVERFLOW_TEXT);
}

void samples_free(Samples *samples)
{
    SampleTable *tables[] = {&samples->instances, &samples->locations, &samples->targets};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        table_free(&tables[i]->rows);
        free(tables[i]->order);
        free(tables[i]->starts);
    }
    interner_free(&samples->names);
    free(samples->preorder);
}
