/* The AutoFDO file of gcc 12, which is version 2: names, functions, and an empty list of modules.
 * Nothing is padded, and gcc ignores the sections' lengths. */
#include "analysis/samples.h"
#include "render/feedback.h"

#include <endian.h>
#include <string.h>

static const uint32_t magic = 0x67636461, version = 2;
static const uint32_t names_tag = 0xaa000000, functions_tag = 0xac000000, modules_tag = 0xae000000;
static const uint32_t indirect_call_histogram = 3;

static void write_words(FILE *out, uint32_t first, uint32_t second, uint32_t third)
{
    const uint32_t words[] = {htole32(first), htole32(second), htole32(third)};
    fwrite(words, sizeof words, 1, out);
}

static void write_word(FILE *out, uint32_t word)
{
    fwrite(&(uint32_t){htole32(word)}, sizeof word, 1, out);
}

static void write_counter(FILE *out, Cost count)
{
    fwrite(&(uint64_t){htole64((uint64_t)count)}, sizeof count, 1, out);
}

static void write_location(FILE *out, const Samples *samples, uint32_t row)
{
    const SampleKey *key = table_key(&samples->locations.rows, row);
    const SampleRows targets = samples_owned(&samples->targets, row + 1);
    write_word(out, key->offset << 16);
    write_word(out, targets.count);
    write_counter(out, *table_values(&samples->locations.rows, row));
    for (uint32_t i = 0; i < targets.count; i++) {
        const SampleKey *target = table_key(&samples->targets.rows, targets.rows[i]);
        write_word(out, indirect_call_histogram);
        write_counter(out, target->name.index);
        write_counter(out, *table_values(&samples->targets.rows, targets.rows[i]));
    }
}

static void write_instance(FILE *out, const Samples *samples, uint32_t row)
{
    const SampleKey *key = table_key(&samples->instances.rows, row);
    const SampleRows locations = samples_owned(&samples->locations, row + 1);
    if (key->owner == 0)
        write_counter(out, table_values(&samples->instances.rows, row)[SAMPLE_ENTRIES]);
    else
        write_word(out, key->offset << 16);
    write_words(out, key->name.index, locations.count,
                samples_owned(&samples->instances, row + 1).count);
    for (uint32_t i = 0; i < locations.count; i++)
        write_location(out, samples, locations.rows[i]);
}

static void write_samples(FILE *out, const Samples *samples)
{
    write_words(out, magic, version, 0);
    write_words(out, names_tag, 0, (uint32_t)samples->names.strings.count);
    for (size_t i = 0; i < samples->names.strings.count; i++) {
        const char *name = samples->names.strings.items[i];
        const size_t size = strlen(name) + 1;
        write_word(out, (uint32_t)size);
        fwrite(name, size, 1, out);
    }
    write_words(out, functions_tag, 0, samples_owned(&samples->instances, 0).count);
    for (uint32_t i = 0; i < samples->instances.rows.count; i++)
        write_instance(out, samples, samples->preorder[i]);
    write_words(out, modules_tag, 0, 0);
}

bool feedback_afdo(FILE *out, const Binary *binary, const Executions *executions, Error *error)
{
    Samples samples;
    const bool ok = samples_build(&samples, binary, executions, false, error);
    if (ok)
        write_samples(out, &samples);
    samples_free(&samples);
    return ok;
}
