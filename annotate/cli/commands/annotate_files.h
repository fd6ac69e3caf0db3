/* What cgprof annotate, browse and html are told of files: profiles, source files, and where source
 * is. */
#ifndef ANNOTATE_CLI_COMMANDS_ANNOTATE_FILES_H
#define ANNOTATE_CLI_COMMANDS_ANNOTATE_FILES_H

#include "cli/options.h"
#include "model/profile.h"
#include "read/source.h"

/* Where the user says that source is. */
typedef struct {
    TextList folders, maps;
} SourceOptions;

OptionParser option_folder, option_path_map; /* TextList */

/* Rows for a table of options. */
/* clang-format off */
#define SOURCE_OPTIONS(target) \
    {"include", 'I', "FOLDER", option_folder, &(target)->folders, \
     "also look for source here; repeatable"}, \
    {"path-map", 0, "OLD=NEW", option_path_map, &(target)->maps, \
     "look in NEW for what was in OLD; repeatable"}
/* clang-format on */

void source_options_free(SourceOptions *options);

/* The first profile in the current folder, or NULL. */
char *annotate_find_profile(void);

/* Moves the source files out of `paths`. Makes `search` of the options and the oldest profile. */
TextList annotate_take_sources(char **paths, const SourceOptions *options, SourcePath *search);

/* Likewise for a command that takes no source files, and exits if there is one. */
void annotate_take_profiles(const Command *command, char **paths, const SourceOptions *options,
                            SourcePath *search);

/* Sets a flag, by StringId, for each of the profile's files that the user named. */
bool annotate_mark_sources(bool *files, const Profile *profile, const TextList *sources,
                           const SourcePath *search, Error *error);

#endif
