/* The search for a source file. */
#include "read/source.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Takes over `path`. */
static bool try_path(Source *source, char *path)
{
    struct stat file;
    Error ignored;
    if (stat(path, &file) == 0 && S_ISREG(file.st_mode) &&
        input_open(&source->input, path, &ignored)) {
        source->path = path;
        return true;
    }
    free(path);
    return false;
}

bool source_open(Source *source, const char *name, const SourcePath *search)
{
    if (try_path(source, memory_printf("%s", name)))
        return true;
    for (const char *tail = name; tail != NULL; tail = strchr(tail, '/')) {
        tail += strspn(tail, "/");
        for (size_t i = 0; i < search->count; i++)
            if (try_path(source, memory_printf("%s/%s", search->folders[i], tail)))
                return true;
    }
    return false;
}

void source_close(Source *source)
{
    input_close(&source->input);
    free(source->path);
}

const char *source_next_line(Source *source)
{
    char *line = NULL;
    Error ignored;
    return input_next_line(&source->input, &line, &ignored) ? line : NULL;
}
