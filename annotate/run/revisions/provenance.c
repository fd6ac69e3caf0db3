#include "run/revisions/provenance.h"

#include "analysis/gate/measure.h"
#include "base/files.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define NOTHING_TO_BUILD "true"

static bool names_file_of_checkout(const Relocation *relocation, const Benchmark *benchmark)
{
    bool found = false;
    for (size_t i = 0; i < benchmark->command.count; i++) {
        const char *word = benchmark->command.items[i];
        found |= files_is_within(word, relocation->tree) ||
                 (*word != '/' && *word != '\0' && files_exist(relocation->suite->folder, word));
    }
    return found;
}

bool provenance_check_commands(const Relocation *relocation, Error *error)
{
    const Suite *suite = relocation->suite;
    for (size_t i = 0; suite->build == NULL && i < suite->benchmarks.count; i++)
        if (!names_file_of_checkout(relocation, &suite->benchmarks.items[i]))
            return FAIL(error,
                        "'%s' runs no file of the repository. Say how to build it, with --build or "
                        "the key build (--build=" NOTHING_TO_BUILD
                        " if there is nothing to build).",
                        suite->benchmarks.items[i].name);
    return true;
}

static bool has_changed_since(const char *path, struct timespec start)
{
    struct stat file;
    return stat(path, &file) == 0 &&
           (file.st_ctim.tv_sec != start.tv_sec ? file.st_ctim.tv_sec > start.tv_sec
                                                : file.st_ctim.tv_nsec >= start.tv_nsec);
}

static bool check_run(const Relocation *relocation, struct timespec start, Outcome *outcome)
{
    const Interner *objects = &outcome->runs[0].objects;
    bool is_built = false;
    for (size_t i = 0; i < objects->strings.count; i++) {
        const char *path = objects->strings.items[i];
        if (measure_is_valgrinds(path))
            continue;
        if (files_is_within(path, relocation->tree))
            is_built = true;
        else if (!files_is_within(path, relocation->root))
            is_built |= has_changed_since(path, start);
        else if (access(relocate_text(relocation, path), F_OK) == 0)
            return FAIL(&outcome->problem,
                        "it ran your own %s, and not that of the revision. Reach it by a relative "
                        "path, and not through PATH, LD_LIBRARY_PATH or a link.",
                        path);
    }
    const char *build = relocation->suite->build;
    if (is_built || build == NULL || strcmp(build, NOTHING_TO_BUILD) == 0)
        return true;
    if (!names_file_of_checkout(relocation, outcome->benchmark))
        return FAIL(&outcome->problem,
                    "it ran nothing that the build made, so no change could show. Give the path "
                    "of a program or a script in the repository, such as ./bench.");
    ARRAY_PUSH(outcome->notes, memory_printf("Warning: it ran no program or library that the build "
                                             "made, so only a change of scripts or data can show"));
    return true;
}

void provenance_check_runs(const Relocation *relocation, struct timespec start, Outcomes *outcomes)
{
    for (size_t i = 0; i < outcomes->count; i++) {
        Outcome *outcome = &outcomes->items[i];
        if (outcome->verdict != VERDICT_BROKEN && !check_run(relocation, start, outcome))
            outcome->verdict = VERDICT_BROKEN;
    }
}
