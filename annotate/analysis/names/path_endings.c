/* Starts with the base names, and lengthens those that clash until none does. */
#include "analysis/names/path_endings.h"

#include <stdlib.h>
#include <string.h>

/* The ending with one more part than `ending` has, or the whole path. */
static const char *longer_ending(const char *path, const char *ending)
{
    if (ending > path)
        ending--;
    while (ending > path && ending[-1] != '/')
        ending--;
    return ending;
}

/* Gives another part to each ending that is not unique. False if there is none. */
static bool lengthen_endings(char *const *paths, const char **endings, size_t count)
{
    Interner seen = {0};
    uint32_t *uses = memory_zeroed(count, sizeof *uses);
    for (size_t i = 0; i < count; i++)
        uses[interner_add_text(&seen, endings[i]).index]++;
    const bool has_namesakes = seen.strings.count < count;
    for (size_t i = 0; i < count; i++)
        if (uses[interner_add_text(&seen, endings[i]).index] > 1)
            endings[i] = longer_ending(paths[i], endings[i]);
    free(uses);
    interner_free(&seen);
    return has_namesakes;
}

Interner path_endings_make(const Interner *paths)
{
    char *const *texts = paths->strings.items;
    const size_t count = paths->strings.count;
    const char **endings = memory_zeroed(count, sizeof *endings);
    for (size_t i = 0; i < count; i++)
        endings[i] = longer_ending(texts[i], strchr(texts[i], '\0'));
    for (bool has_namesakes = true; has_namesakes;)
        has_namesakes = lengthen_endings(texts, endings, count);
    Interner result = {0};
    for (size_t i = 0; i < count; i++)
        interner_add_text(&result, endings[i]); /* they differ, so each gets the next id */
    free(endings);
    return result;
}
