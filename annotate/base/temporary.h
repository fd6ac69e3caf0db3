/* Temporary files and folders. Each is removed if the process exits early, and a
 * file also if a fatal signal arrives. Only SIGKILL or a crash leaves one.
 *
 * A file is locked for as long as it is temporary. That tells `cgprof clean` that its writer lives,
 * even in another container. */
#ifndef ANNOTATE_BASE_TEMPORARY_H
#define ANNOTATE_BASE_TEMPORARY_H

#include <stdbool.h>
#include <stdio.h>

/* A file is named PREFIX, six random characters, SUFFIX. The tool puts its pid between the two. */
#define TEMPORARY_PREFIX ".cgprof-"
#define TEMPORARY_SUFFIX ".tmp"

typedef struct Temporary {
    char *path;
    int descriptor;         /* holds the lock, so close only a copy of it; -1 for a folder */
    struct Temporary *next; /* private */
} Temporary;

/* TMPDIR or /tmp. An absolute path, since a program may change folder. */
const char *temporary_system_folder(void);

/* These give NULL and set errno on failure. A signal handler cannot walk a folder, so hold the
 * fatal signals (base/signals.h) while one exists. */
Temporary *temporary_file(const char *parent);
Temporary *temporary_folder(const char *parent);

/* Either of these frees the Temporary. The first is false if the file was gone already. If the
 * second fails, it removes the file and sets errno. */
bool temporary_remove(Temporary *temporary);
bool temporary_rename(Temporary *temporary, const char *target);

/* A file without a name, for another program's input or output. It is in memory, since such
 * programs do not all report a full disk. NULL on failure, with errno. */
FILE *temporary_stream(void);

/* Removes a folder and all that is in it. */
void temporary_remove_tree(const char *path);

/* Whether a process holds the lock of that file. */
bool temporary_is_locked(const char *path);

#endif
