/* The search for a source file. */
#include "read/source.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Takes over `path`, and gives it back if it will do. */
static char *try_path(char *path)
{
    struct stat file;
    if (stat(path, &file) == 0 && S_ISREG(file.st_mode))
        return path;
    free(path);
    return NULL;
}

static char *try_map(const char *name, const char *map)
{
    size_t length = strcspn(map, "=");
    const char *replacement = map + length + 1;
    while (length > 0 && map[length - 1] == '/')
        length--;
    if (strncmp(name, map, length) != 0 || (name[length] != '/' && name[length] != '\0'))
        return NULL;
    return try_path(memory_printf("%s%s", *replacement != '\0' ? replacement : ".", name + length));
}

char *source_find(const char *name, const SourcePath *search)
{
    char *path = NULL;
    for (size_t i = 0; path == NULL && i < search->map_count; i++)
        path = try_map(name, search->maps[i]);
    if (path == NULL)
        path = try_path(memory_printf("%s", name));
    for (const char *tail = name; path == NULL && tail != NULL; tail = strchr(tail, '/')) {
        tail += strspn(tail, "/");
        for (size_t i = 0; path == NULL && i < search->count; i++)
            path = try_path(memory_printf("%s/%s", search->folders[i], tail));
    }
    return path;
}

bool source_is_newer(const char *path, const SourcePath *search)
{
    struct stat file;
    return search->profile_time != 0 && stat(path, &file) == 0 &&
           file.st_mtime > search->profile_time;
}

bool source_open(Source *source, const char *name, const SourcePath *search)
{
    Error ignored;
    source->path = source_find(name, search);
    if (source->path != NULL && input_open(&source->input, source->path, &ignored))
        return true;
    free(source->path);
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

static CachedSource read_whole(const char *name, const SourcePath *search)
{
    CachedSource file = {.name = name};
    Source source;
    if (!source_open(&source, name, search))
        return file;
    file.newer = source_is_newer(source.path, search);
    for (const char *text; (text = source_next_line(&source)) != NULL;)
        ARRAY_PUSH(file.lines, memory_printf("%s", text + strspn(text, " \t")));
    source_close(&source);
    return file;
}

const char *source_cache_line(SourceCache *cache, const char *name, uint32_t line, bool *newer)
{
    size_t at = 0;
    while (at < cache->files.count && strcmp(cache->files.items[at].name, name) != 0)
        at++;
    if (at == cache->files.count)
        ARRAY_PUSH(cache->files, read_whole(name, cache->search));
    const CachedSource *file = &cache->files.items[at];
    *newer = file->newer;
    return line >= 1 && line <= file->lines.count ? file->lines.items[line - 1] : "";
}

void source_cache_free(SourceCache *cache)
{
    for (size_t i = 0; i < cache->files.count; i++) {
        for (size_t line = 0; line < cache->files.items[i].lines.count; line++)
            free(cache->files.items[i].lines.items[line]);
        free(cache->files.items[i].lines.items);
    }
    free(cache->files.items);
}
