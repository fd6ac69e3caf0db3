/* Opens a file, gives it to the reader of its format, and says where an error is. */
#include "read/read.h"

#include "base/text.h"
#include "cgprof_format.h"
#include "model/measurement.h"
#include "read/callgrind/callgrind.h"
#include "read/input/scan.h"
#include "read/stacks/folded.h"
#include "read/stacks/perf_script.h"

#include <sys/stat.h>

static InputProgress *progress_handler;

void read_on_progress(InputProgress *handler)
{
    progress_handler = handler;
}

static bool says_nothing(const char *line)
{
    line = skip_blanks(line);
    return *line == '\0' || (*line == '#' && !scan_prefix(&line, CGPROF_RECORD_PREFIX));
}

/* The first line that says something decides the format. */
static bool read_any_format(Profile *profile, Input *input, Error *error)
{
    char *line = NULL;
    do {
        if (!input_next_line(input, &line, error))
            return false;
        if (line == NULL)
            return FAIL(error, "there are only comments and blank lines, so this is not a profile");
        if (strchr(line, '\r') != NULL)
            return FAIL(error, "lines end in CR alone. Convert them with: tr '\\r' '\\n'");
    } while (says_nothing(line));
    input_put_back(input, line);
    if (text_starts_with(line, BASELINE_MAGIC " "))
        return FAIL(error,
                    "this is a baseline, not a profile. cgprof diff --baselines compares two.");
    if (callgrind_recognise(line))
        return callgrind_read(profile, input, error);
    if (perf_script_recognise(line))
        return perf_script_read(profile, input, error);
    if (folded_stacks_recognise(line))
        return folded_stacks_read(profile, input, error);
    return scan_failed(skip_blanks(line),
                       "a line of a cgprof, callgrind or cachegrind profile, of folded stacks or "
                       "of perf script",
                       error);
}

bool read_is_baseline(const char *path)
{
    struct stat file;
    Input input;
    Error unused;
    if (stat(path, &file) != 0 || !S_ISREG(file.st_mode) || !input_open(&input, path, &unused))
        return false;
    char *line = NULL;
    bool ok = true;
    do
        ok = input_next_line(&input, &line, &unused) && line != NULL;
    while (ok && says_nothing(line));
    ok = ok && text_starts_with(skip_blanks(line), BASELINE_MAGIC " ");
    input_close(&input);
    return ok;
}

bool read_profile(Profile *profile, const char *path, Error *error)
{
    Input input;
    if (!input_open(&input, path, error))
        return false;
    input.progress = progress_handler;
    const bool ok = read_any_format(profile, &input, error);
    if (!ok && input.line_number == 0)
        error_set(error, "%s is empty", input.name);
    else if (!ok)
        input_locate(&input, error);
    input_close(&input);
    if (profile->lacks_calls && profile->calls.count > 0)
        profile_add_note(profile, NOTE_WARNING, PARTIAL_CALLS_WARNING);
    return ok;
}
