/* cgprof.ini. No INI library reads it: inih, as distributions build it, stops at lines of 200 bytes
 * and takes the semicolon of a quoted command for a comment. */
#include "read/suite.h"

#include "base/text.h"
#include "model/architecture.h"
#include "read/input/input.h"
#include "read/input/scan.h"

#include <ctype.h>
#include <libgen.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MAX_INI_LINE = 16384
};

typedef struct {
    Suite *suite;
    Input input;
    Error *error;
    Warn *warn;
    uint64_t section_line;
    bool has_command, has_input; /* in this section */
    bool has_host_baseline; /* from a key such as baseline.arm64, which wins over the plain one */
} SuiteReader;

static Benchmark *current(const SuiteReader *reader)
{
    Suite *suite = reader->suite;
    const size_t count = suite->benchmarks.count;
    return count == 0 ? &suite->defaults : &suite->benchmarks.items[count - 1];
}

static bool end_section(SuiteReader *reader)
{
    const Benchmark *benchmark = current(reader);
    if (benchmark->name == NULL || benchmark->command.count > 0)
        return true;
    reader->input.line_number = reader->section_line;
    return FAIL(reader->error, "the benchmark '%s' has no command", benchmark->name);
}

static bool begin_section(SuiteReader *reader, char *line)
{
    char *end = strchr(line, ']');
    if (end == NULL || strchr(";#", *skip_blanks(end + 1)) == NULL)
        return FAIL(reader->error, "expected [NAME], found '%s'", line);
    while (is_blank(end[-1]))
        end--;
    *end = '\0';
    if (!end_section(reader))
        return false;
    reader->section_line = reader->input.line_number;
    reader->has_command = reader->has_input = false;
    return suite_add(reader->suite, skip_blanks(line + 1), reader->error);
}

static char *trim(char *text)
{
    while (isspace((unsigned char)*text))
        text++;
    for (char *end = strchr(text, '\0'); end > text && isspace((unsigned char)end[-1]);)
        *--end = '\0';
    return text;
}

/* The first # or ; that starts a word, or NULL. */
static char *find_comment(char *text)
{
    for (char *at = text; (at = strpbrk(at, "#;")) != NULL; at++)
        if (at == text || is_blank(at[-1]))
            return at;
    return NULL;
}

/* What is inside the quotes, if they hold all of the value but a comment. Otherwise NULL. */
static char *unquote(char *value)
{
    char *end = *value == '"' || *value == '\'' ? strchr(value + 1, *value) : NULL;
    if (end == NULL || strchr(";#", *skip_blanks(end + 1)) == NULL)
        return NULL;
    *end = '\0';
    return value + 1;
}

/* A shell would take "make all" for the name of a program, which is meant only if there is one. */
static const char *unquote_build(Suite *suite, char *value)
{
    char *copy = memory_printf("%s", value);
    const char *inside = unquote(copy);
    const bool is_whole = inside != NULL && *skip_blanks(strchr(inside, '\0') + 1) != ';' &&
                          access(suite_path(suite, inside), F_OK) != 0;
    free(copy);
    return is_whole ? unquote(value) : value;
}

/* Takes off quotes and a comment. A path, a region's name and a variable can hold a # or a ; of
 * their own, so where that is likely they stay whole. */
static const char *plain_value(const SuiteReader *reader, const char *key, char *value)
{
    if (strcmp(key, "build") == 0)
        return unquote_build(reader->suite, value);
    const bool is_path = strcmp(key, "baseline") == 0 || strcmp(key, "input") == 0;
    if (strcmp(key, "command") == 0 || strcmp(key, "options") == 0 ||
        (is_path && access(suite_path(reader->suite, value), F_OK) == 0))
        return value; /* words have quoting of their own */
    const char *quoted = unquote(value);
    char *comment = find_comment(value);
    if (quoted != NULL || comment == NULL)
        return quoted != NULL ? quoted : value;
    if (is_path ? ends_field(comment[1]) : strcmp(key, "region") != 0 && strcmp(key, "env") != 0) {
        *comment = '\0';
        return trim(value);
    }
    Error doubt;
    error_set(&doubt,
              "'%s' is read as part of the value of %s. Put the value in quotes to show where it "
              "ends.",
              comment, key);
    input_locate(&reader->input, &doubt);
    reader->warn(doubt.text);
    return value;
}

static bool set_key(SuiteReader *reader, const char *key, bool is_for_host, const char *value)
{
    Suite *suite = reader->suite;
    if (strcmp(key, "baseline") == 0 && suite->benchmarks.count == 0) {
        const char *path = suite_path(suite, value);
        if (is_for_host || !reader->has_host_baseline)
            suite->baseline = is_for_host ? path : suite_host_baseline(suite, path);
        reader->has_host_baseline |= is_for_host;
        return *value != '\0' || FAIL(reader->error, "baseline has no value");
    }
    if (strcmp(key, "build") == 0 && suite->benchmarks.count == 0) {
        if (suite->build != NULL)
            return FAIL(reader->error, "build is given twice. Join the commands with &&");
        suite->build = interner_keep(&suite->strings, value);
        return *value != '\0' || FAIL(reader->error, "build has no value");
    }
    bool *seen = strcmp(key, "command") == 0 ? &reader->has_command
                 : strcmp(key, "input") == 0 ? &reader->has_input
                                             : &(bool){false};
    if (*seen)
        return FAIL(reader->error, "%s is given twice", key);
    *seen = true;
    return suite_set(suite, current(reader), key, value, reader->error);
}

static bool read_line(SuiteReader *reader, char *line)
{
    if (strchr(line, '\r') != NULL)
        return FAIL(reader->error, "lines end in CR alone. Convert them with: tr '\\r' '\\n'");
    if (*line == '[')
        return begin_section(reader, line);
    if (strlen(line) > MAX_INI_LINE)
        return FAIL(reader->error, "the line is longer than %d bytes", MAX_INI_LINE);
    if (*line == '\0' || *line == '#' || *line == ';')
        return true;
    char *separator = strpbrk(line, "=:");
    if (separator == NULL)
        return FAIL(reader->error, "expected KEY = VALUE, [NAME] or a comment");
    *separator = '\0';
    char *key = trim(line);
    for (char *letter = key; *letter != '\0'; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    char *dot = strchr(key, '.');
    const bool names_architecture = dot != NULL && architecture_is_known(dot + 1);
    if (names_architecture) {
        if (strcmp(dot + 1, architecture_of_host()) != 0)
            return true;
        *dot = '\0';
    }
    return set_key(reader, key, names_architecture, plain_value(reader, key, trim(separator + 1)));
}

static bool read_lines(SuiteReader *reader)
{
    for (char *line = NULL; input_next_line(&reader->input, &line, reader->error);) {
        if (line == NULL)
            return end_section(reader);
        if (!read_line(reader, trim(line)))
            break;
    }
    return false;
}

bool read_suite(Suite *suite, const char *path, Warn *warn, Error *error)
{
    SuiteReader reader = {.suite = suite, .error = error, .warn = warn};
    if (!input_open(&reader.input, path, error))
        return false;
    char *copy = memory_printf("%s", path);
    suite->folder = interner_keep(&suite->strings, dirname(copy));
    free(copy);
    suite->file = interner_keep(&suite->strings, text_base_name(path));

    const bool ok = read_lines(&reader);
    if (!ok)
        input_locate(&reader.input, error);
    input_close(&reader.input);
    return ok &&
           (suite->benchmarks.count > 0 || FAIL(error, "%s has no [NAME] of a benchmark", path));
}
