/* Finds the tool, starts Valgrind, and sees whether a profile came of it. */
#include "run/launch.h"

#include "base/process.h"
#include "base/temporary.h"
#include "cgprof_format.h"
#include "run/valgrind_version.h"

#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool use_tool_folder(const char *libexec)
{
    char *folder = memory_printf("%s/cgprof", libexec);
    char *tool = memory_printf("%s/" TOOL_NAME, folder);
    char *canonical = access(tool, X_OK) == 0 ? realpath(folder, NULL) : NULL;
    const bool found = canonical != NULL && setenv("VALGRIND_LIB", canonical, 1) == 0;
    free(canonical);
    free(tool);
    free(folder);
    return found;
}

/* The tool beside this program comes first, so that a build tree never runs an installed one. */
bool launch_find_tool(Warn *warn, Error *error)
{
    static bool found; /* so that a command which measures many times warns once */
    if (found)
        return true;
    if (!valgrind_check_version(warn, error))
        return false;
    char *self = realpath("/proc/self/exe", NULL);
    char *beside = memory_printf("%s/../libexec", self != NULL ? dirname(self) : ".");
    found = use_tool_folder(beside) || use_tool_folder(CGPROF_LIBEXECDIR);
    if (!found)
        error_set(error,
                  TOOL_NAME
                  " is in neither %s/cgprof nor %s/cgprof. Run make, or install cgprof again.",
                  beside, CGPROF_LIBEXECDIR);
    free(beside);
    free(self);
    return found;
}

char *launch_file_format(const char *name, bool expands_pid)
{
    char *format = memory_zeroed(2 * strlen(name) + 1, 1);
    for (char *next = format; *name != '\0'; name++) {
        if (name[0] == '%' && !(expands_pid && name[1] == 'p'))
            *next++ = '%';
        *next++ = *name;
    }
    return format;
}

/* Writes what Valgrind makes of the start of the format, and returns the rest. */
static const char *expand_next(FILE *out, const char *format, pid_t pid)
{
    const char *brace = strncmp(format, "%q{", 3) == 0 ? strchr(format, '}') : NULL;
    if (brace != NULL) {
        char *variable = memory_printf("%.*s", (int)(brace - format - 3), format + 3);
        const char *value = getenv(variable);
        fputs(value != NULL ? value : "", out);
        free(variable);
        return brace + 1;
    }
    if (format[0] != '%' || format[1] == '\0') {
        fputc(*format, out);
        return format + 1;
    }
    if (format[1] == 'p')
        fprintf(out, "%d", (int)pid);
    else
        fputc(format[1] == 'n' ? '1' : format[1], out); /* %n counts from 1 */
    return format + 2;
}

static char *expand_file_format(const char *format, pid_t pid)
{
    MemoryStream path;
    FILE *out = memory_stream_open(&path);
    if (strncmp(format, "~/", 2) == 0 && getenv("HOME") != NULL) {
        expand_next(out, "%q{HOME}", pid);
        format++;
    }
    while (*format != '\0')
        format = expand_next(out, format, pid);
    return memory_stream_close(&path);
}

/* Saves the user a long run whose result could not be kept. */
static bool check_writable(const char *format, Error *error)
{
    char *path = expand_file_format(format, 0);
    char *folder = memory_printf("%s", path);
    struct stat file;
    int cause = 0;
    const bool exists = stat(path, &file) == 0;
    if (exists && !S_ISREG(file.st_mode))
        cause = S_ISDIR(file.st_mode) ? EISDIR : 0;
    else if ((!exists && errno != ENOENT) || access(dirname(folder), W_OK | X_OK) != 0)
        cause = errno;
    free(folder);
    free(path);
    return cause == 0 ||
           FAIL(error, "cannot write %s: %s. Name another file with -o.", format, strerror(cause));
}

static bool run_valgrind(const char *const *argv, const char *format, LaunchResult *result,
                         Error *error)
{
    Process process;
    if (!process_create(&process, argv, PROCESS_INHERIT, PROCESS_INHERIT, error))
        return false;
    result->profile = expand_file_format(format, process.pid);
    return process_run(&process, &result->status, error);
}

bool launch_run(const Launch *launch, LaunchResult *result, Error *error)
{
    *result = (LaunchResult){0};
    if (!launch_find_tool(launch->warn, error) || !check_writable(launch->file_format, error))
        return false;

    /* An empty file that the tool removes once all its output is whole. That needs no room on the
     * disk and no descriptor of the program's, and it works for a pipe as for a file. */
    Temporary *receipt = temporary_file(temporary_system_folder());
    if (receipt == NULL)
        return FAIL(error, "cannot make a file in %s: %s. Set TMPDIR to a writable folder.",
                    temporary_system_folder(), strerror(errno));
    char *receipt_option = memory_printf(CGPROF_RECEIPT_OPTION "%s", receipt->path);
    char *file_option = memory_printf("--cgprof-out-file=%s", launch->file_format);
    const char *const first[] = {valgrind_launcher(), "--tool=cgprof", receipt_option, file_option};
    TextList argv = {0};
    for (size_t i = 0; i < COUNT_OF(first); i++)
        ARRAY_PUSH(argv, first[i]);
    for (size_t i = 0; i < launch->options.count; i++)
        ARRAY_PUSH(argv, launch->options.items[i]);
    ARRAY_PUSH(argv, (const char *)"--");
    for (char *const *word = launch->program; *word != NULL; word++)
        ARRAY_PUSH(argv, *word);
    ARRAY_PUSH(argv, NULL);

    const bool ok = run_valgrind(argv.items, launch->file_format, result, error);
    free(argv.items);
    result->profile_is_new = !temporary_remove(receipt);
    free(receipt_option);
    free(file_option);
    return ok;
}
