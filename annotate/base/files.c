/* Makes folders, and copies files. */
#include "base/files.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    TAIL_BYTES = 2000,
    COPY_BYTES = 1 << 30
};

bool files_make_folder(const char *path, Error *error)
{
    char *copy = memory_printf("%s/", path);
    int cause = 0;
    for (char *slash = copy; cause == 0 && (slash = strchr(slash + 1, '/')) != NULL;) {
        *slash = '\0';
        cause = mkdir(copy, ACCESSPERMS) == 0 || errno == EEXIST ? 0 : errno;
        *slash = '/';
    }
    if (cause == 0 && access(copy, X_OK) != 0) /* the last slash tells a file from a folder */
        cause = errno;
    free(copy);
    return cause == 0 || FAIL(error, "cannot make the folder %s: %s", path, strerror(cause));
}

static bool copy_from(int source, const char *to)
{
    struct stat file;
    if (fstat(source, &file) != 0 || (unlink(to) != 0 && errno != ENOENT))
        return false;
    const int target =
        open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, file.st_mode & ACCESSPERMS);
    if (target < 0)
        return false;
    ssize_t copied = 1;
    while (copied > 0)
        copied = sendfile(target, source, NULL, COPY_BYTES);
    return close(target) == 0 && copied == 0;
}

bool files_copy(const char *from, const char *to, Error *error)
{
    const int source = open(from, O_RDONLY | O_CLOEXEC);
    const bool ok = (source >= 0 && copy_from(source, to)) ||
                    FAIL(error, "cannot copy %s to %s: %s", from, to, strerror(errno));
    if (source >= 0)
        close(source);
    return ok;
}

bool files_exist(const char *folder, const char *name)
{
    char *path = memory_printf("%s/%s", folder, name);
    const bool exists = access(path, F_OK) == 0;
    free(path);
    return exists;
}

bool files_is_within(const char *path, const char *folder)
{
    const size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

char *files_tail(const char *path)
{
    FILE *file = fopen(path, "re");
    if (file == NULL)
        return NULL;
    char tail[TAIL_BYTES + 1] = {0};
    fseek(file, -TAIL_BYTES, SEEK_END); /* a shorter file is read from its start */
    const size_t length = fread(tail, 1, TAIL_BYTES, file);
    fclose(file);
    for (size_t i = 0; i < length; i++)
        if (tail[i] == '\0' || tail[i] == '\t')
            tail[i] = ' ';
    return length > 0 ? memory_printf("%s", tail) : NULL;
}
