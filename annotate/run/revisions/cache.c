/* The entries of the cache. `results` is written last, so an entry that has it is whole. */
#include "run/revisions/cache.h"

#include "base/files.h"
#include "base/output.h"
#include "base/temporary.h"
#include "base/text.h"
#include "read/baseline.h"
#include "render/gate/baseline.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

enum {
    UNUSED_SECONDS = 30 * 24 * 60 * 60,
    BLOCK_BYTES = 1 << 16,
    HASH_DIGITS = 16
};

uint64_t cache_hash_file(const char *path)
{
    FILE *file = fopen(path, "re");
    if (file == NULL)
        return 0;
    static char block[BLOCK_BYTES];
    uint64_t hash = 1;
    for (size_t length = sizeof block; length == sizeof block;) {
        length = fread(block, 1, sizeof block, file);
        hash = XXH3_64bits_withSeed(block, length, hash);
    }
    fclose(file);
    return hash;
}

char *cache_entry(const char *folder, const char *description, const char *commit)
{
    return memory_printf("%s/%s-%016" PRIx64, folder, commit,
                         (uint64_t)XXH3_64bits(description, strlen(description)));
}

static bool needs_are_met(const char *path)
{
    FILE *needs = fopen(path, "re");
    if (needs == NULL)
        return false;
    char *line = NULL;
    bool ok = true;
    for (size_t capacity = 0; ok && getline(&line, &capacity, needs) > 0;) {
        line[strcspn(line, "\n")] = '\0';
        ok = strlen(line) > HASH_DIGITS &&
             strtoull(line, NULL, 16) == cache_hash_file(line + HASH_DIGITS + 1);
    }
    free(line);
    fclose(needs);
    return ok;
}

bool cache_load(const char *entry, Baseline *results)
{
    char *needs = memory_printf("%s/needs", entry), *path = memory_printf("%s/results", entry);
    const bool ok = needs_are_met(needs) && read_baseline(results, path, &(Error){0}) &&
                    results->count > 0 && baseline_other_architecture(results) == NULL;
    free(needs);
    free(path);
    if (ok) {
        utimensat(AT_FDCWD, entry, NULL, 0);
    } else {
        baseline_free(results);
        *results = (Baseline){0};
    }
    return ok;
}

static void write_needs(FILE *out, const Baseline *results, const char *checkout)
{
    Interner paths = {0};
    for (size_t i = 0; i < results->count; i++) {
        const Interner *objects = &results->items[i].objects;
        for (size_t row = 0; row < objects->strings.count; row++)
            if (!text_starts_with(objects->strings.items[row], checkout))
                interner_add_text(&paths, objects->strings.items[row]);
    }
    for (size_t i = 0; i < paths.strings.count; i++)
        fprintf(out, "%016" PRIx64 " %s\n", cache_hash_file(paths.strings.items[i]),
                paths.strings.items[i]);
    interner_free(&paths);
}

bool cache_store(const char *entry, Baseline *results, const char *checkout, Error *error)
{
    char *needs = memory_printf("%s/needs", entry), *path = memory_printf("%s/results", entry);
    Output output;
    bool ok = files_make_folder(entry, error) && output_open(&output, needs, error);
    if (ok) {
        write_needs(output.stream, results, checkout);
        ok = output_commit(&output, error) && output_open(&output, path, error);
    }
    if (ok) {
        render_baseline(output.stream, results);
        ok = output_commit(&output, error);
    }
    free(needs);
    free(path);
    return ok;
}

void cache_prune(const char *folder)
{
    DIR *entries = opendir(folder);
    if (entries == NULL)
        return;
    for (const struct dirent *entry; (entry = readdir(entries)) != NULL;) {
        char *path = memory_printf("%s/%s", folder, entry->d_name);
        struct stat file;
        if (entry->d_name[0] != '.' && lstat(path, &file) == 0 &&
            time(NULL) - file.st_mtime > UNUSED_SECONDS)
            temporary_remove_tree(path);
        free(path);
    }
    closedir(entries);
}
