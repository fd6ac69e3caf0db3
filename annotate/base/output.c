/* Checked output, by way of a temporary file beside the target. */
#include "base/output.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool output_is_stdout(const char *path)
{
    return path == NULL || strcmp(path, "-") == 0;
}

bool output_would_replace(const char *path, const char *file)
{
    struct stat left, right;
    return !output_is_stdout(path) && stat(path, &left) == 0 && stat(file, &right) == 0 &&
           S_ISREG(left.st_mode) && left.st_dev == right.st_dev && left.st_ino == right.st_ino;
}

/* True for /dev/stdout when that is a file: replacing it would lose what else is written there. */
static bool is_open_as_stdout(const struct stat *file)
{
    struct stat out;
    return fstat(STDOUT_FILENO, &out) == 0 && out.st_dev == file->st_dev &&
           out.st_ino == file->st_ino;
}

static mode_t new_file_mode(void)
{
    const mode_t mask = umask(0);
    umask(mask);
    return DEFFILEMODE & ~mask;
}

static FILE *open_temporary(Output *output, const char *path, mode_t mode)
{
    output->target = realpath(path, NULL); /* keeps a symbolic link in place */
    if (output->target == NULL)
        output->target = memory_printf("%s", path);
    char *copy = memory_printf("%s", output->target);
    output->temporary = temporary_file(dirname(copy));
    free(copy);
    if (output->temporary == NULL)
        return NULL;
    fchmod(output->temporary->descriptor, mode); /* some file systems have no modes */
    const int descriptor = fcntl(output->temporary->descriptor, F_DUPFD_CLOEXEC, 0);
    return descriptor >= 0 ? fdopen(descriptor, "w") : NULL;
}

bool output_open(Output *output, const char *path, Error *error)
{
    *output = (Output){.name = output_is_stdout(path) ? "standard output" : path};
    struct stat old;
    const bool exists = !output_is_stdout(path) && stat(path, &old) == 0;
    if (output_is_stdout(path) || (exists && is_open_as_stdout(&old)))
        output->stream = stdout;
    else if (exists && !S_ISREG(old.st_mode))
        output->stream = fopen(path, "we");
    else if (!exists || access(path, W_OK) == 0)
        output->stream =
            open_temporary(output, path, exists ? old.st_mode & ACCESSPERMS : new_file_mode());
    if (output->stream != NULL)
        return true;
    error_set(error, "cannot write %s: %s. Name another file with -o.", path, strerror(errno));
    output_discard(output);
    return false;
}

bool output_commit(Output *output, Error *error)
{
    bool ok = fflush(output->stream) == 0 && !ferror(output->stream);
    if (ok && output->stream != stdout) {
        ok = fclose(output->stream) == 0;
        output->stream = NULL;
    }
    if (ok && output->temporary != NULL) {
        ok = temporary_rename(output->temporary, output->target);
        output->temporary = NULL;
    }
    if (!ok)
        error_set(error, "cannot write %s: %s", output->name, strerror(errno));
    output_discard(output);
    return ok;
}

void output_discard(Output *output)
{
    if (output->stream != NULL && output->stream != stdout)
        fclose(output->stream);
    if (output->temporary != NULL)
        temporary_remove(output->temporary);
    free(output->target);
    *output = (Output){0};
}
