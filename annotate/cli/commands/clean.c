/* cgprof clean: removes cgprof's own profiles, whole or abandoned, from one folder. */
#include "base/text.h"
#include "cgprof_format.h"
#include "cli/options.h"
#include "cli/training.h"
#include "read/profile_folder.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

static bool remove_file(const char *path, bool dry_run)
{
    if (dry_run || unlink(path) == 0) {
        text_write_line(stdout, dry_run ? "would remove " : "removed ", path);
        return true;
    }
    Error error;
    error_set(&error, "cannot remove %s: %s", path, strerror(errno));
    command_fail(&error);
    return false;
}

/* Frees the list. */
static bool remove_files(FoundProfiles *found, bool dry_run)
{
    bool ok = true;
    for (size_t i = 0; i < found->count; i++)
        ok &= remove_file(found->items[i].path, dry_run);
    profile_folder_free(found);
    return ok;
}

static int run(int argc, char **argv)
{
    bool dry_run = false;
    const Option options[] = {
        {"dry-run", 'n', NULL, option_yes_no, &dry_run, "list the profiles, and remove nothing"},
        {0},
    };
    char **rest = options_parse(&clean_command, (const Option *[]){options, NULL}, argc, argv);
    if (*rest != NULL)
        options_refuse(&clean_command, "unexpected argument '%s'. CGPROF_DIR names the folder.",
                       *rest);
    const char *folder = training_folder() != NULL ? training_folder() : ".";
    FoundProfiles found = {0}, abandoned = {0};
    Error error;
    /* A script cleans before the first run has made the folder. */
    const bool is_absent = access(folder, F_OK) != 0 && errno == ENOENT;
    if (!is_absent && !(profile_folder_list(folder, command_warn, &found, &error) &&
                        profile_folder_list_abandoned(folder, &abandoned, &error))) {
        profile_folder_free(&found);
        if (training_folder() != NULL)
            error_prefix(&error, CGPROF_FOLDER_VARIABLE);
        return command_fail(&error);
    }
    if (found.count + abandoned.count == 0)
        text_write_line(stderr, "cgprof: there are no profiles in ", folder);
    bool ok = remove_files(&found, dry_run);
    ok &= remove_files(&abandoned, dry_run);
    return command_finish_stdout() == STATUS_OK && ok ? STATUS_OK : STATUS_ERROR;
}

const Command clean_command = {
    .name = "clean",
    .purpose = "Remove cgprof's profiles from $CGPROF_DIR, or else from the current folder",
    .arguments = "[--dry-run]",
    .examples = "  cgprof clean --dry-run\n"
                "  CGPROF_DIR=training cgprof clean\n",
    .run = run,
};
