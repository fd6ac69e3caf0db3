/* cgprof.ini, through inih. Sections are taken as the lines go by, since inih cuts their names
 * short and does not report an empty one. */
#include "read/suite.h"

#include "read/input.h"
#include "read/scan.h"

#include <ini.h>
#include <libgen.h>
#include <stdlib.h>

enum {
    MAX_INI_LINE = 16384
};

typedef struct {
    Suite *suite;
    Input input;
    Error *error;
    bool failed;
    uint64_t section_line;
    bool has_command, has_input; /* in this section */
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

static bool fetch_line(SuiteReader *reader, char **line, size_t room)
{
    if (!input_next_line(&reader->input, line, reader->error))
        return false;
    if (*line == NULL)
        return end_section(reader);
    *line += strspn(*line, " \t"); /* or inih would take it to continue the line before */
    if (**line != '[')
        return strlen(*line) + 2 < room ||
               FAIL(reader->error, "the line is longer than %zu bytes", room - 3);
    const bool ok = begin_section(reader, *line);
    **line = '\0';
    return ok;
}

static char *give_line(char *buffer, int size, void *context)
{
    SuiteReader *reader = context;
    char *line = NULL;
    reader->failed = !fetch_line(reader, &line, (size_t)size);
    if (reader->failed || line == NULL)
        return NULL;
    snprintf(buffer, (size_t)size, "%s\n", line);
    return buffer;
}

static bool set_key(SuiteReader *reader, const char *key, const char *value)
{
    Suite *suite = reader->suite;
    if (strcmp(key, "baseline") == 0 && suite->benchmarks.count == 0) {
        suite->baseline = suite_path(suite, value);
        return *value != '\0' || FAIL(reader->error, "baseline has no value");
    }
    bool *seen = strcmp(key, "command") == 0 ? &reader->has_command
                 : strcmp(key, "input") == 0 ? &reader->has_input
                                             : &(bool){false};
    if (*seen)
        return FAIL(reader->error, "%s is given twice", key);
    *seen = true;
    return suite_set(suite, current(reader), key, value, reader->error);
}

static int take_key(void *context, const char *section, const char *key, const char *value)
{
    (void)section;
    SuiteReader *reader = context;
    reader->failed = !set_key(reader, key, value);
    return !reader->failed;
}

bool read_suite(Suite *suite, const char *path, Error *error)
{
    SuiteReader reader = {.suite = suite, .error = error};
    if (!input_open(&reader.input, path, error))
        return false;
    char *copy = memory_printf("%s", path);
    suite->folder = interner_keep(&suite->strings, dirname(copy));
    free(copy);

    ini_allow_inline_comments = false; /* a command can hold a semicolon */
    ini_stop_on_first_error = true;
    ini_use_stack = false;
    ini_initial_alloc = ini_max_line = MAX_INI_LINE;
    if (ini_parse_stream(give_line, &reader, take_key, &reader) != 0 && !reader.failed)
        reader.failed = !FAIL(error, "expected KEY = VALUE, [NAME] or a comment");
    if (reader.failed)
        input_locate(&reader.input, error);
    input_close(&reader.input);
    return !reader.failed &&
           (suite->benchmarks.count > 0 || FAIL(error, "%s has no [NAME] of a benchmark", path));
}
