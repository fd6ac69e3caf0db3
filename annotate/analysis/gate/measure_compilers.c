/* The objects of a run, and the compilers and flags that made the user's own. */
#include "analysis/gate/measure.h"
#include "analysis/own/ownership.h"
#include "base/text.h"
#include "read/binary/binary.h"

#include <stdlib.h>

static void add_list(Measurement *measurement, const char *key, const char *object,
                     const Interner *words, const char *separator)
{
    const size_t count = words->strings.count;
    if (count == 0)
        return;
    char **sorted = memory_zeroed(count, sizeof *sorted);
    memcpy(sorted, words->strings.items, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, text_compare_indirect);
    MemoryStream stream;
    FILE *out = memory_stream_open(&stream);
    fprintf(out, "%s of %s:", key, text_base_name(object));
    for (size_t i = 0; i < count; i++)
        fprintf(out, "%s%s", i > 0 ? separator : " ", sorted[i]);
    char *text = memory_stream_close(&stream);
    measurement_add_fact(measurement, FACT_CONTEXT, text);
    free(text);
    free(sorted);
}

static void add_producers(Measurement *measurement, const char *path)
{
    Binary binary;
    Interner compilers = {0}, flags = {0};
    if (binary_open(&binary, path, &(Error){0})) /* the program may have removed it */
        binary_read_producers(&binary, &compilers, &flags);
    binary_close(&binary);
    add_list(measurement, COMPILER_KEY, path, &compilers, "; ");
    add_list(measurement, FLAGS_KEY, path, &flags, " ");
    interner_free(&compilers);
    interner_free(&flags);
}

void measure_compilers_add(Measurement *measurement, const Profile *profile)
{
    const Filter filter = {0};
    Ownership ownership = ownership_make(profile, &filter);
    for (uint32_t row = 0; row < profile->objects.count; row++) {
        const StringId id = ((const LoadedObject *)table_key(&profile->objects, row))->path;
        const char *path = profile_text(profile, id);
        const size_t known = measurement->objects.strings.count;
        if (interner_add_text(&measurement->objects, path).index == known &&
            !text_starts_with(text_base_name(path), "cgprof-") &&
            ownership_owns(&ownership, id, id))
            add_producers(measurement, path);
    }
    ownership_free(&ownership);
}
