/* Describes everything but the commit that is known beforehand to move the counts. */
#include "run/revisions/cache.h"

#include "base/files.h"
#include "base/process.h"
#include "base/temporary.h"
#include "base/text.h"
#include "cgprof_config.h"
#include "run/revisions/git.h"

#include <fnmatch.h>
#include <fts.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum {
    MOST_FOLDER_ENTRIES = 100000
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

static void describe_file(FILE *out, const char *folder, const char *name)
{
    char *path = memory_printf("%s%s", folder, name);
    fprintf(out, "%016" PRIx64 "\n", cache_hash_file(path));
    free(path);
}

static void describe_words(FILE *out, const TextList *words)
{
    for (size_t i = 0; i < words->count; i++)
        fprintf(out, "%zu:%s", strlen(words->items[i]), words->items[i]);
    fputc('\n', out);
}

/* By the size and time of all that is in it. One that is too large to list always differs. */
static void describe_folder(FILE *out, char *path)
{
    FTS *walk = fts_open((char *[]){path, NULL}, FTS_LOGICAL, NULL);
    const FTSENT *entry = NULL;
    for (size_t count = 0;
         walk != NULL && count < MOST_FOLDER_ENTRIES && (entry = fts_read(walk)) != NULL; count++)
        if (entry->fts_info == FTS_F)
            fprintf(out, "%s %jd %jd.%ld\n", entry->fts_path, (intmax_t)entry->fts_statp->st_size,
                    (intmax_t)entry->fts_statp->st_mtim.tv_sec, entry->fts_statp->st_mtim.tv_nsec);
    if (walk == NULL || entry != NULL)
        fprintf(out, "%jd %jd\n", (intmax_t)time(NULL), (intmax_t)getpid());
    if (walk != NULL)
        fts_close(walk);
}

static void describe_path(FILE *out, const char *start, size_t length, bool with_folders)
{
    char *path = memory_printf("%.*s", (int)length, start);
    struct stat file;
    const bool exists = length > 1 && stat(path, &file) == 0;
    if (exists && S_ISREG(file.st_mode) && file.st_size > 0) /* those of /proc can be endless */
        describe_file(out, "", path);
    else if (exists && S_ISDIR(file.st_mode) && with_folders)
        describe_folder(out, path);
    free(path);
}

/* What a command names by an absolute path is not in the commit. The path can be a whole word, an
 * option's value or a word for a shell, so it is tried up to each place where it could end. */
static void describe_named_paths(FILE *out, const char *text, bool with_folders)
{
    static const char separators[] = " \t'\"=:,;@<>|&()";
    for (const char *start = text; (start = strchr(start, '/')) != NULL; start++) {
        if (start != text && strchr(separators, start[-1]) == NULL)
            continue;
        for (size_t length = 0; start[length] != '\0';) {
            length += 1 + strcspn(start + length + 1, separators);
            describe_path(out, start, length, with_folders);
        }
    }
}

/* A commit is built with the submodules that the user has checked out. */
static void describe_submodules(FILE *out, const char *root)
{
    if (!files_exist(root, ".gitmodules"))
        return;
    char *paths =
        git_text(root, GIT("submodule", "foreach", "--quiet", "--recursive", "pwd"), &(Error){0});
    fprintf(out, "with %s\n", paths != NULL ? paths : "");
    free(paths);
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

char *cache_describe(const Suite *suite, const char *root)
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
        describe_named_paths(out, suite->build, false); /* a prefix such as /usr is too large */
    }
    describe_submodules(out, root);
    fprintf(out, "in %s\n", suite->folder);
    describe_words(out, &suite->only);
    for (size_t i = 0; i < suite->benchmarks.count; i++) {
        const Benchmark *benchmark = &suite->benchmarks.items[i];
        char *keys = benchmark_describe(benchmark);
        fputs(keys, out);
        free(keys);
        if (benchmark->input != NULL)
            describe_file(out, "", benchmark->input);
        const TextList lists[] = {benchmark->command, benchmark->env};
        for (size_t list = 0; list < COUNT_OF(lists); list++)
            for (size_t word = 0; word < lists[list].count; word++)
                describe_named_paths(out, lists[list].items[word], true);
    }
    return memory_stream_close(&text);
}
