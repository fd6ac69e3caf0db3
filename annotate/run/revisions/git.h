/* Asks git about the user's repository. Nothing here writes to it, or runs one of its hooks. */
#ifndef ANNOTATE_RUN_REVISIONS_GIT_H
#define ANNOTATE_RUN_REVISIONS_GIT_H

#include "base/error.h"
#include "base/memory.h"

enum {
    SHORT_COMMIT = 10 /* the digits of an id that are shown */
};

/* The arguments of git_run. */
#define GIT(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Without its last line break. After -z it holds strings one after another. Free `text`. */
typedef struct {
    char *text;
    size_t length;
} GitOutput;

/* Runs git in a folder. `output` can be NULL, and is empty after an error. */
bool git_run(const char *folder, const char *const *arguments, GitOutput *output, Error *error);

/* What git prints, or NULL if it fails. The caller frees it. */
char *git_text(const char *folder, const char *const *arguments, Error *error);

/* The top of the work tree that has this folder, or NULL. The caller frees it. It also clears the
 * variables by which git points a hook at a repository, so that no build follows them. */
char *git_find_root(const char *folder, Error *error);

/* The id of the newest commit that HEAD shares with the revision, or NULL. The caller frees it. */
char *git_merge_base(const char *root, const char *revision, Error *error);

/* The commits of a range along first parents, oldest first, after the one that they start from.
 * Each is three strings: its id, date and subject. */
bool git_list_commits(const char *root, const char *range, Warn *warn, GitOutput *log,
                      Error *error);

#endif
