/* Reads CGPROF_DIR, and chooses among the profiles there. */
#include "cli/training.h"

#include "base/text.h"
#include "cgprof_format.h"
#include "cli/options.h"
#include "read/profile_folder.h"
#include "run/launch.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char *training_folder(void)
{
    const char *folder = getenv(CGPROF_FOLDER_VARIABLE);
    return folder != NULL && *folder != '\0' ? folder : NULL;
}

char *training_file_format(Error *error)
{
    const char *folder = training_folder();
    if (folder == NULL)
        return memory_printf("%s", CGPROF_DEFAULT_FILE_PREFIX "%p");
    if (mkdir(folder, ACCESSPERMS) != 0 && errno != EEXIST) {
        error_set(error, CGPROF_FOLDER_VARIABLE ": cannot make the folder %s: %s", folder,
                  strerror(errno));
        return NULL;
    }
    struct stat file;
    if (stat(folder, &file) != 0 || !S_ISDIR(file.st_mode)) {
        error_set(error, CGPROF_FOLDER_VARIABLE ": %s is not a folder", folder);
        return NULL;
    }
    /* Not %q{...}: a traced child may have lost the variable. */
    char *escaped = launch_file_format(folder, false);
    char *format = memory_printf("%s/%s", escaped, CGPROF_DEFAULT_FILE_PREFIX "%p");
    free(escaped);
    return format;
}

static void announce(ProfileChoice choice, char *const *paths, size_t count)
{
    char *text = choice == CHOOSE_TWO_NEWEST
                     ? memory_printf("the two newest, %s and %s", paths[0], paths[1])
                 : count == 1           ? memory_printf("the only one, %s", paths[0])
                 : choice == CHOOSE_ALL ? memory_printf("all %zu in %s", count, training_folder())
                                        : memory_printf("the newest of %zu, %s", count, paths[0]);
    text_write_line(stderr, "cgprof: no profile was named; reading ", text);
    free(text);
}

char **training_profiles(const Command *command)
{
    static FoundProfiles found;
    static char **paths;
    const size_t least = command->choice == CHOOSE_TWO_NEWEST ? 2 : 1;
    Error error;
    bool ok = profile_folder_list(training_folder(), command_warn, &found, &error);
    if (ok && found.count < least)
        ok = FAIL(&error, "%s has %s of cgprof's. 'cgprof run PROGRAM' makes one.",
                  training_folder(), found.count == 0 ? "no profile" : "only one profile");
    if (!ok)
        options_refuse(command, CGPROF_FOLDER_VARIABLE ": %s", error.text);
    const size_t count = command->choice == CHOOSE_ALL ? found.count : least;
    paths = (char **)memory_zeroed(count + 1, sizeof *paths);
    for (size_t i = 0; i < count; i++)
        paths[i] = found.items[found.count - count + i].path;
    announce(command->choice, paths, found.count);
    return paths;
}
