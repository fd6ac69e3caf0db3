/* Points a suite at the checkout in place of the user's work tree. An absolute path into the
 * repository would otherwise make both sides run the user's one program. */
#ifndef ANNOTATE_RUN_REVISIONS_RELOCATE_H
#define ANNOTATE_RUN_REVISIONS_RELOCATE_H

#include "model/suite.h"

/* The strings belong to the suite. */
typedef struct {
    Suite *suite;
    const char *root; /* of the user's work tree, without links */
    const char *tree; /* where revisions are checked out */
    TextList inputs;  /* of each benchmark, among the user's files; free the list */
} Relocation;

/* Changes the suite's folder, build, commands and variables, for good. */
Relocation relocate_suite(Suite *suite, const char *root, const char *tree);

const char *relocate_text(const Relocation *relocation, const char *text);

/* The checkout reads its own copy of each input, and the user's if it has none. */
void relocate_inputs(const Relocation *relocation);

#endif
