/* The objects of a run: its libraries, and the compilers and flags that made the user's own. */
#include "analysis/gate/measure.h"
#include "analysis/own/ownership.h"
#include "base/text.h"
#include "cgprof_config.h"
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

bool measure_is_valgrinds(const char *path)
{
    const char *name = text_base_name(path);
    return strcmp(name, "cgprof-" CGPROF_PLATFORM) == 0 || text_starts_with(name, "vgpreload_");
}

static void add_library(Measurement *measurement, const char *name, const char *build_id)
{
    char *text = memory_printf("Library %s: %s", name, build_id);
    measurement_add_fact(measurement, FACT_CONTEXT, text);
    free(text);
}

void measure_objects_add(Measurement *measurement, const Profile *profile)
{
    const Filter filter = {0};
    Ownership ownership = ownership_make(profile, &filter);
    for (uint32_t row = 0; row < profile->objects.count; row++) {
        const LoadedObject *object = table_key(&profile->objects, row);
        const char *path = profile_text(profile, object->path), *name = text_base_name(path);
        const size_t known = measurement->objects.strings.count;
        if (interner_add_text(&measurement->objects, path).index < known ||
            measure_is_valgrinds(path))
            continue;
        const bool is_own = ownership_owns(&ownership, object->path, object->path);
        if (is_own)
            add_producers(measurement, path);
        if (text_names_library(name))
            add_library(measurement, name,
                        is_own ? OWN_LIBRARY : profile_text(profile, object->build_id));
    }
    ownership_free(&ownership);
}
