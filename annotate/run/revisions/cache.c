/* Keys and entries of the cache. `results` is written last, so an entry that has it is whole. */
#include "run/revisions/cache.h"

#include "base/files.h"
#include "base/output.h"
#include "base/process.h"
#include "base/temporary.h"
#include "base/text.h"
#include "cgprof_config.h"
#include "read/baseline.h"
#include "render/gate/baseline.h"

#include <dirent.h>
#include <fcntl.h>
#include <fnmatch.h>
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

/* A makefile can read any variable, so all count but those of a terminal, a login or a CI job. */
#define PASSING_VARIABLES                                                                          \
    "@(_|PWD|OLDPWD|SHLVL|TERM*|COLORTERM|COLUMNS|LINES|DISPLAY|WINDOWID|TMUX*|STY|SSH_*|DBUS_*|"  \
    "XDG_SESSION_*|HOSTNAME|INVOCATION_ID|JOURNAL_STREAM|SYSTEMD_*|GIT_*|GITHUB_*|RUNNER_*|"       \
    "ACTIONS_*|Image*|CI_*|GITLAB_*|BUILDKITE_*|CIRCLE_*|CGPROF_ACTION_*)=*"

/* Prints the version of each compiler, since a wrapper such as ccache or rustup outlives it, and a
 * sum of each program that the build is likely to run. The list of packages stands for the
 * system's headers and static libraries. The build command is $1. */
#define TOOLCHAIN_PROBE                                                                            \
    "exec 2>/dev/null </dev/null; set -f;"                                                         \
    "for c in cc c++ clang rustc \"$CC\" \"$CXX\"; do [ -z \"$c\" ] || $c --version; done;"        \
    "go version; cksum /var/lib/dpkg/status /var/lib/rpm/rpmdb.sqlite; ls /var/lib/pacman/local;"  \
    "for c in cc c++ gcc g++ clang clang++ as ld rustc cargo go make cmake ninja meson $CC $CXX "  \
    "$1; do p=$(command -v -- \"${c#*=}\") && case $p in /*) cksum \"$p\" ;; esac; done"

/* 0 if the file cannot be read. */
static uint64_t hash_file(const char *path)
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

static void describe_file(FILE *out, const char *folder, const char *name)
{
    char *path = memory_printf("%s%s", folder, name);
    fprintf(out, "%016" PRIx64 "\n", hash_file(path));
    free(path);
}

static void describe_words(FILE *out, const TextList *words)
{
    for (size_t i = 0; i < words->count; i++)
        fprintf(out, "%zu:%s", strlen(words->items[i]), words->items[i]);
    fputc('\n', out);
}

static void describe_environment(FILE *out)
{
    TextList variables = {0};
    for (char **variable = environ; *variable != NULL; variable++)
        if (fnmatch(PASSING_VARIABLES, *variable, FNM_EXTMATCH) != 0)
            ARRAY_PUSH(variables, *variable);
    if (variables.count > 0)
        qsort(variables.items, variables.count, sizeof *variables.items, text_compare_indirect);
    describe_words(out, &variables);
    free(variables.items);
}

static void describe_toolchain(FILE *out, const char *build)
{
    FILE *answer = temporary_stream();
    if (answer == NULL)
        memory_exhausted();
    Process process;
    Error unused; /* without a shell the build fails too */
    if (process_create(&process, (const char *[]){"sh", "-c", TOOLCHAIN_PROBE, "sh", build, NULL},
                       PROCESS_INHERIT, fileno(answer), &unused))
        process_run(&process, &(int){0}, &unused);
    if (fseek(answer, 0, SEEK_SET) == 0)
        for (int byte; (byte = fgetc(answer)) != EOF;)
            fputc(byte, out);
    fclose(answer);
}

char *cache_describe(const Suite *suite)
{
    MemoryStream text;
    FILE *out = memory_stream_open(&text);
    const char *tools = getenv("VALGRIND_LIB");
    describe_file(out, "/proc/self", "/exe");
    describe_file(out, tools, "/cgprof-" CGPROF_PLATFORM);
    describe_file(out, tools, "/cgprof-symbolize");
    describe_environment(out);
    if (suite->build != NULL) {
        fprintf(out, "build %s\n", suite->build);
        describe_toolchain(out, suite->build);
    }
    fprintf(out, "in %s\n", suite->folder);
    describe_words(out, &suite->only);
    for (size_t i = 0; i < suite->benchmarks.count; i++) {
        const Benchmark *benchmark = &suite->benchmarks.items[i];
        char *keys = benchmark_describe(benchmark);
        fputs(keys, out);
        free(keys);
        if (benchmark->input != NULL)
            describe_file(out, "", benchmark->input);
    }
    return memory_stream_close(&text);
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
             strtoull(line, NULL, 16) == hash_file(line + HASH_DIGITS + 1);
    }
    free(line);
    fclose(needs);
    return ok;
}

bool cache_load(const char *entry, Baseline *results)
{
    char *needs = memory_printf("%s/needs", entry), *path = memory_printf("%s/results", entry);
    const bool ok =
        needs_are_met(needs) && read_baseline(results, path, &(Error){0}) && results->count > 0;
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
        fprintf(out, "%016" PRIx64 " %s\n", hash_file(paths.strings.items[i]),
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
