/* LLVM's text sample profile. Each level of inlining is one more leading space. */
#include "analysis/binary/samples.h"
#include "base/text.h"
#include "render/feedback/feedback.h"

#include <inttypes.h>

static void write_place(FILE *out, Cost depth, const SampleKey *key)
{
    fprintf(out, "%*s%" PRIu32, (int)depth, "", key->offset);
    if (key->discriminator != 0)
        fprintf(out, ".%" PRIu32, key->discriminator);
    fputs(": ", out);
}

static void write_name_and_count(FILE *out, const Samples *samples, const Table *table,
                                 uint32_t row)
{
    const SampleKey *key = table_key(table, row);
    text_write(out, interner_text(&samples->names, key->name), SYNTAX_PLAIN);
    fprintf(out, ":%" PRId64, *table_values(table, row));
}

static void write_location(FILE *out, const Samples *samples, Cost depth, uint32_t row)
{
    write_place(out, depth, table_key(&samples->locations.rows, row));
    fprintf(out, "%" PRId64, *table_values(&samples->locations.rows, row));
    const SampleRows targets = samples_owned(&samples->targets, row + 1);
    for (uint32_t i = 0; i < targets.count; i++) {
        fputc(' ', out);
        write_name_and_count(out, samples, &samples->targets.rows, targets.rows[i]);
    }
    fputc('\n', out);
}

static void write_instance(FILE *out, const Samples *samples, uint32_t row)
{
    const Table *instances = &samples->instances.rows;
    const Cost *values = table_values(instances, row);
    if (values[SAMPLE_DEPTH] > 0)
        write_place(out, values[SAMPLE_DEPTH], table_key(instances, row));
    write_name_and_count(out, samples, instances, row);
    if (values[SAMPLE_DEPTH] == 0)
        fprintf(out, ":%" PRId64, values[SAMPLE_ENTRIES]);
    fputc('\n', out);
    const SampleRows locations = samples_owned(&samples->locations, row + 1);
    for (uint32_t i = 0; i < locations.count; i++)
        write_location(out, samples, values[SAMPLE_DEPTH] + 1, locations.rows[i]);
}

bool feedback_llvm_sample(FILE *out, const Binary *binary, const Executions *executions,
                          Error *error)
{
    Samples samples;
    const bool ok = samples_build(&samples, binary, executions, true, error);
    for (uint32_t i = 0; ok && i < samples.instances.rows.count; i++)
        write_instance(out, &samples, samples.preorder[i]);
    samples_free(&samples);
    return ok;
}
