/* Fills a new folder with a commit, or with the user's files as they are now, and likewise for the
 * submodules that the user has checked out.
 *
 * The folder becomes a repository of its own that borrows the user's objects, so a build can ask
 * git for a version. `git worktree` is not used, since it registers the folder with the user's
 * repository, where a killed run would leave it. */
#ifndef ANNOTATE_RUN_REVISIONS_CHECKOUT_H
#define ANNOTATE_RUN_REVISIONS_CHECKOUT_H

#include "base/error.h"

/* Both paths are absolute, and `commit` is a full id. For NULL it copies the tracked files and the
 * untracked ones that are not ignored, in a build folder, or an absolute link to a folder. */
bool checkout(const char *root, const char *commit, const char *target, Error *error);

#endif
