/* Benchmarks, and the keys that describe them. */
#include "model/suite.h"

#include "base/text.h"
#include "cgprof_format.h"
#include "cgprof_glob.h"
#include "model/architecture.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_SECONDS = 600,
    MAX_EXIT_STATUS = 255
};

void suite_init(Suite *suite)
{
    *suite = (Suite){.folder = ".", .defaults.seconds = DEFAULT_SECONDS};
}

static void free_benchmark(Benchmark *benchmark)
{
    free(benchmark->command.items);
    free(benchmark->options.items);
    free(benchmark->env.items);
    free(benchmark->limits.items);
}

void suite_free(Suite *suite)
{
    for (size_t i = 0; i < suite->benchmarks.count; i++)
        free_benchmark(&suite->benchmarks.items[i]);
    for (size_t i = 0; i < suite->derived.count; i++) {
        free_benchmark(suite->derived.items[i]);
        free(suite->derived.items[i]);
    }
    free(suite->derived.items);
    free(suite->only.items);
    free_benchmark(&suite->defaults);
    free(suite->benchmarks.items);
    interner_free(&suite->strings);
}

const char *suite_keep(Suite *suite, char *text)
{
    return interner_text(&suite->strings, interner_take(&suite->strings, text));
}

const char *suite_path(Suite *suite, const char *path)
{
    return suite_keep(suite, *path == '/' || strcmp(suite->folder, ".") == 0
                                 ? memory_printf("%s", path)
                                 : memory_printf("%s/%s", suite->folder, path));
}

const char *suite_host_baseline(Suite *suite, const char *path)
{
    const char *host = architecture_of_host(), *name = text_base_name(path);
    if (strcmp(host, CGPROF_ARCHITECTURE_X86_64) == 0 || strstr(name, host) != NULL)
        return path;
    const char *extension = strrchr(name, '.');
    if (extension == NULL || extension == name)
        extension = strchr(name, '\0');
    return suite_keep(suite,
                      memory_printf("%.*s.%s%s", (int)(extension - path), path, host, extension));
}

static TextList copy_words(const TextList *words)
{
    TextList copy = {0};
    for (size_t i = 0; i < words->count; i++)
        ARRAY_PUSH(copy, words->items[i]);
    return copy;
}

static Benchmark copy_benchmark(const Benchmark *benchmark)
{
    Benchmark copy = *benchmark;
    copy.command = copy_words(&benchmark->command);
    copy.options = copy_words(&benchmark->options);
    copy.env = copy_words(&benchmark->env);
    memset(&copy.limits, 0, sizeof copy.limits);
    for (size_t i = 0; i < benchmark->limits.count; i++)
        ARRAY_PUSH(copy.limits, benchmark->limits.items[i]);
    return copy;
}

Benchmark *suite_derive(Suite *suite, const Benchmark *benchmark, const char *name)
{
    Benchmark *copy = memory_zeroed(1, sizeof *copy);
    *copy = copy_benchmark(benchmark);
    copy->name = name;
    ARRAY_PUSH(suite->derived, copy);
    return copy;
}

static bool names_its_parts(const Benchmark *origin)
{
    return strcmp(origin->name, DEFAULT_NAME) != 0;
}

char *benchmark_part_name(const Benchmark *origin, const char *part)
{
    char *name = names_its_parts(origin) ? memory_printf("%s/%s", origin->name, part)
                                         : memory_printf("%s", part);
    /* A baseline keeps neither line breaks nor blanks at the ends. */
    for (char *next = name; *next != '\0'; next++)
        if (strchr(next == name || next[1] == '\0' ? " \t\r\n" : "\t\r\n", *next) != NULL)
            *next = '_';
    return name;
}

bool suite_add(Suite *suite, const char *name, Error *error)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    const size_t length = strlen(name);
    if (strpbrk(name, letters) == NULL && (unsigned char)*name < 0x80)
        return FAIL(error, "the name of a benchmark needs a letter or a digit");
    if (strpbrk(name, "\t\r\n") != NULL || *name == ' ' || name[length - 1] == ' ')
        return FAIL(error, "the name '%s' has a tab, a line break or a blank at an end", name);
    for (size_t i = 0; i < suite->benchmarks.count; i++)
        if (strcmp(suite->benchmarks.items[i].name, name) == 0)
            return FAIL(error, "there is already a benchmark '%s'", name);
    Benchmark benchmark = copy_benchmark(&suite->defaults);
    benchmark.name = benchmark.origin = interner_keep(&suite->strings, name);
    ARRAY_PUSH(suite->benchmarks, benchmark);
    return true;
}

char *benchmark_describe(const Benchmark *benchmark)
{
    MemoryStream text;
    FILE *out = memory_stream_open(&text);
    fprintf(out, "[%s] %d %u %s\n", benchmark->name, (int)benchmark->harness,
            benchmark->exit_status, benchmark->input != NULL ? benchmark->input : "");
    const TextList lists[] = {benchmark->command, benchmark->options, benchmark->env};
    for (size_t list = 0; list < COUNT_OF(lists); list++)
        for (size_t i = 0; i < lists[list].count; i++)
            fprintf(out, "%zu %zu %s\n", list, strlen(lists[list].items[i]), lists[list].items[i]);
    return memory_stream_close(&text);
}

bool benchmark_may_have_part(const Benchmark *origin, const char *glob)
{
    if (origin->harness == HARNESS_NONE)
        return false;
    const size_t plain = strcspn(glob, "*?[\\"), length = strlen(origin->name);
    if (!names_its_parts(origin))
        return true;
    return plain <= length ? glob[plain] != '\0' && strncmp(glob, origin->name, plain) == 0
                           : text_starts_with(glob, origin->name) && glob[length] == '/';
}

bool suite_wants(const Suite *suite, const Benchmark *origin, const char *name)
{
    bool is_wanted = suite->only.count == 0;
    for (size_t i = 0; i < suite->only.count; i++)
        is_wanted |= cgprof_glob_matches(suite->only.items[i], origin->name) ||
                     cgprof_glob_matches(suite->only.items[i], name);
    return is_wanted;
}

bool suite_choose(Suite *suite, const char *const *globs, size_t count, Error *error)
{
    Benchmark *items = suite->benchmarks.items;
    size_t chosen = 0;
    for (size_t glob = 0; glob < count; glob++) {
        bool matched = false;
        ARRAY_PUSH(suite->only, globs[glob]);
        for (size_t i = 0; i < suite->benchmarks.count; i++) {
            if (!cgprof_glob_matches(globs[glob], items[i].name) &&
                !benchmark_may_have_part(&items[i], globs[glob]))
                continue;
            matched = true;
            if (i >= chosen) {
                const Benchmark benchmark = items[i];
                memmove(items + chosen + 1, items + chosen, (i - chosen) * sizeof *items);
                items[chosen++] = benchmark;
            }
        }
        if (!matched)
            return FAIL(error, "no benchmark matches '%s'", globs[glob]);
    }
    while (count > 0 && suite->benchmarks.count > chosen)
        free_benchmark(&items[--suite->benchmarks.count]);
    return true;
}

/* Splits at blanks, up to a comment. Either kind of quote keeps blanks, and nothing is expanded. */
static bool add_words(Suite *suite, TextList *words, const char *text, Error *error)
{
    while (*(text += strspn(text, " \t")) != '\0' && *text != '#') {
        char *word = memory_zeroed(strlen(text) + 1, 1), *end = word, quote = 0;
        for (; *text != '\0' && (quote != 0 || strchr(" \t", *text) == NULL); text++) {
            if (*text == quote)
                quote = 0;
            else if (quote == 0 && (*text == '"' || *text == '\''))
                quote = *text;
            else if (quote == 0 && end == word && strchr("<>|;&", *text) != NULL)
                break;
            else
                *end++ = *text;
        }
        const char *kept = suite_keep(suite, word);
        if (quote != 0)
            return FAIL(error, "a %c is not closed", quote);
        if (*text != '\0' && strchr(" \t", *text) == NULL)
            return FAIL(error,
                        "no shell runs here, so '%c' has to be quoted. Use the key input for "
                        "stdin, sh -c '...' for a pipeline, and # for a comment.",
                        *text);
        ARRAY_PUSH(*words, kept);
    }
    return true;
}

static bool set_number(uint32_t *target, const char *text, uint32_t most, Error *error)
{
    const unsigned long long number = strtoull(text, NULL, 10);
    *target = (uint32_t)number;
    return (text[strspn(text, "0123456789")] == '\0' && number <= most) ||
           FAIL(error, "'%s' is not a whole number from 0 to %u", text, most);
}

/* A later limit replaces one of the same kind on the same figure. */
static bool add_limit(Suite *suite, Benchmark *benchmark, const char *text, Error *error)
{
    Limit limit;
    if (!limit_parse(text, &suite->strings, &limit, error))
        return false;
    for (size_t i = 0; i < benchmark->limits.count; i++) {
        Limit *old = &benchmark->limits.items[i];
        if (old->quantity == limit.quantity && old->function == limit.function &&
            old->kind == limit.kind) { /* the strings are interned */
            *old = limit;
            return true;
        }
    }
    ARRAY_PUSH(benchmark->limits, limit);
    return true;
}

static bool add_option(Suite *suite, Benchmark *benchmark, const char *name, const char *value,
                       size_t length)
{
    const char *option = suite_keep(suite, memory_printf("--%s=%.*s", name, (int)length, value));
    ARRAY_PUSH(benchmark->options, option);
    return true;
}

bool benchmark_add_option(Benchmark *benchmark, const char *option, Error *error)
{
    /* What run/benchmarks.c gives to every run. Repeating its value does no harm. */
    static const struct {
        const char *glob, *value, *reason;
    } fixed[] = {
        {"@(cgprof|callgrind|cachegrind)-out-file=*", NULL,
         "names its profiles itself. --keep=FOLDER saves them"},
        {"log-@(file|fd|socket)=*", NULL, "reads Valgrind's log, and shows it if a run fails"},
        {"@(harness|marked-region|clock-probe)=*", NULL, "sets that itself. Use the key harness"},
        {"tool=*", "cgprof", "runs no other tool"},
        {"deterministic=*", "yes", "compares only deterministic runs"},
        {"trace-children=*", "yes", "counts every process. --region counts a part of a run"},
        {"command-line-only=*", "yes", "reads neither .valgrindrc nor VALGRIND_OPTS"},
    };
    static const char tool_prefix[] = "cgprof:"; /* Valgrind allows it before any name */
    const char *name = option + strspn(option, "-");
    if (name == option || *name == '\0')
        return FAIL(error, "'%s' is not an option. The program's arguments go in its command.",
                    option);
    if (text_starts_with(name, tool_prefix))
        name += strlen(tool_prefix);
    for (size_t i = 0; i < COUNT_OF(fixed); i++)
        if (fnmatch(fixed[i].glob, name, FNM_EXTMATCH) == 0 &&
            (fixed[i].value == NULL || strcmp(strchr(name, '=') + 1, fixed[i].value) != 0))
            return FAIL(error, "%s: cgprof check %s.", option, fixed[i].reason);
    ARRAY_PUSH(benchmark->options, option);
    return true;
}

static bool add_options(Suite *suite, Benchmark *benchmark, const char *text, Error *error)
{
    TextList words = {0};
    bool ok = add_words(suite, &words, text, error);
    for (size_t i = 0; ok && i < words.count; i++)
        ok = benchmark_add_option(benchmark, words.items[i], error);
    free((void *)words.items);
    return ok;
}

static bool add_variable(Suite *suite, Benchmark *benchmark, const char *text, Error *error)
{
    const size_t length = strcspn(text, "= \t");
    if (length == 0 || text[length] != '=')
        return FAIL(error, "'%s' is not NAME=VALUE", text);
    const char *variable = interner_keep(&suite->strings, text);
    ARRAY_PUSH(benchmark->env, variable);
    return add_option(suite, benchmark, "keep-env", text, length);
}

static bool set_harness(Benchmark *benchmark, const char *name, Error *error)
{
    static const char *const names[] = {"none", "google-benchmark", "regions"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(name, names[i]) == 0) {
            benchmark->harness = (Harness)i;
            return true;
        }
    }
    return FAIL(error, "the harness must be google-benchmark, regions or none, not '%s'", name);
}

bool suite_set(Suite *suite, Benchmark *benchmark, const char *key, const char *value, Error *error)
{
    if (*value == '\0')
        return FAIL(error, "%s has no value", key);
    if (strcmp(key, "command") == 0) {
        benchmark->command.count = 0;
        return add_words(suite, &benchmark->command, value, error);
    }
    if (strcmp(key, "input") == 0) {
        benchmark->input = suite_path(suite, value);
        return true;
    }
    if (strcmp(key, "options") == 0)
        return add_options(suite, benchmark, value, error);
    if (strcmp(key, "region") == 0)
        return add_option(suite, benchmark, key, value, strlen(value));
    if (strcmp(key, "harness") == 0)
        return set_harness(benchmark, value, error);
    if (strcmp(key, "limit") == 0)
        return add_limit(suite, benchmark, value, error);
    if (strcmp(key, "env") == 0)
        return add_variable(suite, benchmark, value, error);
    if (strcmp(key, "timeout") == 0)
        return set_number(&benchmark->seconds, value, UINT32_MAX, error);
    if (strcmp(key, "exit-status") == 0)
        return set_number(&benchmark->exit_status, value, MAX_EXIT_STATUS, error);
    return FAIL(
        error,
        "there is no key '%s' here. A benchmark has: command, harness, input, region, limit, env, "
        "options, timeout, exit-status. Before the first one there are also: baseline, build. "
        "Any key can end in ." CGPROF_ARCHITECTURE_X86_64 " or ." CGPROF_ARCHITECTURE_ARM64 ".",
        key);
}
