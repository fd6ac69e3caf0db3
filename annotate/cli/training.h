/* The folder that CGPROF_DIR names: where profiles go, and where commands look for them. */
#ifndef ANNOTATE_CLI_TRAINING_H
#define ANNOTATE_CLI_TRAINING_H

#include "cli/command.h"

/* NULL if the variable is unset or empty. */
const char *training_folder(void);

/* Where a run's profile goes if no file is named, in Valgrind's notation. Makes the folder.
 * The caller frees the text; NULL after an error. */
char *training_file_format(Error *error);

/* The command's choice of the folder's profiles, the oldest first and then NULL, which last as long
 * as the process. Says which they are, and exits if there are too few. Call it at most once. */
char **training_profiles(const Command *command);

#endif
